//! Squads: one, two or four creeps that are raised together, and then move and fight as one.
//!
//! A mission keeps each of its [`Squad`]s in its own state. It chooses a [`Design`], passes on the squad's requests
//! for creeps, and gives it [`Orders`] in each tick. How these are carried out is decided here alone.

mod arms;
mod band;
mod breach;
mod design;
mod formation;
mod porter;
mod sapping;
mod scene;
mod tactics;

pub use breach::Breach;
pub use design::{Design, Kit, Need, Shape};
pub use porter::{Haul, porter_role, porters_for, work_as_porter};
pub use sapping::sap;
pub use scene::{Engage, Scene, Stranger, is_under_rampart};

use serde::{Deserialize, Serialize};

use crate::colony::crew::{Activity, Shift, recycle};
use crate::kernel::game::{Body, Part, Pos, RoomName, Tick, Tile, boosted_part};
use crate::kernel::memory::Dirty;
use crate::kernel::reasons::named;
use crate::kernel::world::{Creep, Handle, Room, Structure, World};
use crate::services::movement::{Goal, Threats};
use crate::services::roster::{BodyTemplate, Fit, Member, Role, RoleSpec, Roster, SpawnPriority, SpawnRequest};

/// A kind of mission's own roles for the front and the back of its squads.
pub type Ranks = [Role; 2];

/// Bodies are designed part by part, so demand is counted in the one part that all have.
pub const fn soldier_role(name: &'static str) -> RoleSpec {
    RoleSpec { is_soldier: true, never_rests: true, ..RoleSpec::new(name, Part::Move) }
}

/// What a squad is to do in this tick.
#[derive(Clone, Copy)]
pub struct Orders {
    pub goal: Goal,
    /// The structure to break, once the goal's room is in sight.
    pub mark: Option<Structure>,
    /// It stands ready at the mark, and does not strike.
    pub holds_fire: bool,
    /// It breaks what stands between it and the mark.
    pub breaches: bool,
    /// Without a mark, it goes after its foes in the goal's room.
    pub hunts: bool,
    pub engages: Engage,
    pub avoids: Threats,
    /// Which way it withdraws.
    pub refuge: Goal,
}

impl Orders {
    /// To go somewhere safely, and fight only the game's own creeps on the way.
    pub fn march(goal: Goal, home: RoomName) -> Orders {
        let (engages, avoids, refuge) = (Engage::Npcs, Threats::ALL, Orders::homeward(home));
        Orders { goal, mark: None, holds_fire: false, breaches: false, hunts: false, engages, avoids, refuge }
    }

    /// It may have come by way of keepers, and so may go back that way.
    pub fn go_home(home: RoomName) -> Orders {
        Orders { avoids: Threats::ALL.except(Threats::KEEPERS), ..Orders::march(Orders::homeward(home), home) }
    }

    fn homeward(home: RoomName) -> Goal {
        Goal::new(Pos::new(home, Tile::CENTRE), tactics::WHOLE_ROOM)
    }
}

named! {
    /// How a squad's last turn went.
    #[derive(Default)]
    pub enum Progress {
        #[default]
        Mustering = "mustering",
        Marching = "marching",
        Holding = "holding",
        Fighting = "fighting",
        /// It stands as near to its goal as it can bear.
        Outgunned = "outgunned",
        Withdrawing = "withdrawing",
        NoWay = "blocked",
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Squad {
    pub design: Design,
    /// When it was ordered.
    pub raised: Tick,
    /// Their names, the front first. Empty until it sets out.
    members: Vec<String>,
    /// How often it has had to withdraw.
    pub retreats: u32,
    is_withdrawing: bool,
    #[serde(skip)]
    mind: Mind,
}

/// What a squad keeps in mind between turns. Each can be worked out again.
#[derive(Debug, Default)]
struct Mind {
    played: Option<Tick>,
    progress: Progress,
    /// Each member's hits in the last turn.
    hits: Vec<(Handle, u32)>,
    /// The member who was last seen to lose hits, and so is likely to be hit again.
    victim: Option<Handle>,
    drill: formation::Drill,
    /// The mark and the room's revision, and the structure that is to fall first.
    breach: Option<((Handle, u32), Structure)>,
    /// The place that it chose against a target, and until when that stands.
    stand: Option<(Tile, Tile, Tick)>,
}

/// Recruits have their colony's controller as their post. When they set out they get another, which makes way for the
/// kind's next squad.
fn muster_post(home: &Room) -> Option<Pos> {
    home.controller().map(|controller| home.pos(controller.tile))
}

impl Squad {
    /// A colony can muster one squad of a kind of mission at a time.
    pub fn raise(design: Design, now: Tick) -> Squad {
        Squad { design, raised: now, ..Squad::default() }
    }

    pub fn is_mustering(&self) -> bool {
        self.members.is_empty()
    }

    pub fn has(&self, creep: &Creep) -> bool {
        self.members.contains(&creep.name)
    }

    /// Those who live, the front first.
    pub fn creeps<'w>(&self, world: &'w World) -> Vec<&'w Creep> {
        self.members.iter().filter_map(|name| world.creeps().iter().find(|creep| creep.name == *name)).collect()
    }

    /// Whether it has set out and lost a member since, be it to age.
    pub fn is_broken(&self, world: &World) -> bool {
        self.creeps(world).len() < self.members.len()
    }

    /// The ticks until its first member dies of age.
    pub fn life_left(&self, world: &World) -> u32 {
        self.creeps(world).iter().map(|creep| creep.life_left(world.time)).min().unwrap_or(0)
    }

    pub fn progress(&self) -> Progress {
        self.mind.progress
    }

    /// Whether all who live are in that room.
    pub fn is_in(&self, world: &World, room: RoomName) -> bool {
        self.creeps(world).iter().all(|creep| creep.pos.room == room)
    }

    /// The creeps that it still waits for.
    pub fn requests(&self, home: &Room, ranks: Ranks) -> Vec<SpawnRequest> {
        let wanted =
            ranks.into_iter().zip(self.design.ranks).filter(|&(_, (_, count))| count > 0 && self.is_mustering());
        let request = |(role, (body, count)): (Role, (Body, u32))| {
            let suits = |compound: &_| boosted_part(*compound).is_some_and(|part| body.count(part) > 0);
            let each = body.count(Part::Move);
            SpawnRequest {
                post: muster_post(home),
                rank: SpawnPriority::Income,
                bodies: (count, count),
                fit: Fit::Exact,
                each: Some(each),
                boosts: self.design.boosts.iter().copied().filter(suits).collect(),
                ..SpawnRequest::optional(role, BodyTemplate::only(body), each * count)
            }
        };
        wanted.map(request).collect()
    }

    /// Sets out for `place` once all its members are born and boosted, and tells whether it has just done so.
    pub fn muster(&mut self, world: &World, (home, ranks): (&Room, Ranks), roster: &mut Roster, place: Pos) -> bool {
        if !self.is_mustering() {
            return false;
        }
        let (mut ready, mut dismissed) = (Vec::new(), Vec::new());
        for (role, (body, count)) in ranks.into_iter().zip(self.design.ranks) {
            let most = ready.len() + count as usize;
            for creep in roster.in_slot(world, home.name, role.at(muster_post(home))) {
                let is_due = |member: &Member| !member.awaits_boosts && !creep.spawning && ready.len() < most;
                // One that was made for an earlier design would keep the right one from being ordered.
                if creep.hits == creep.hits_max && !creep.abilities.parts.has_parts_of(body) {
                    dismissed.push(creep.name.clone());
                } else if roster.member(creep).is_some_and(is_due) {
                    ready.push(creep.name.clone());
                }
            }
        }
        if ready.len() == self.design.size() as usize {
            self.members = ready;
        }
        dismissed.iter().chain(&self.members).for_each(|name| roster.set_post(name, Some(place)));
        roster.sync(world);
        !self.is_mustering()
    }

    /// The first member's turn of a tick decides for all.
    pub fn is_due(&self, now: Tick) -> bool {
        self.mind.played != Some(now)
    }

    /// `dirty` is that of the section in which it is saved.
    pub fn play(&mut self, shift: &mut Shift, orders: &Orders, dirty: &mut Dirty) {
        let before = self.is_withdrawing;
        self.mind.played = Some(shift.world.time);
        self.mind.progress = self.take_turn(shift, orders);
        if before != self.is_withdrawing {
            dirty.mark();
        }
    }

    pub fn activity(&self) -> Activity {
        match self.mind.progress {
            Progress::Marching => Activity::Walking,
            Progress::Fighting => Activity::Fighting,
            Progress::Withdrawing => Activity::Fleeing,
            _ => Activity::Waiting,
        }
    }
}

/// The turn of a soldier who is in no squad. A recruit that is waited for defends its home meanwhile, and any other
/// gives back what it can.
pub fn stand_down(shift: &mut Shift, creep: &Creep, member: &Member, is_mustering: bool) -> Option<Activity> {
    if is_mustering && member.post == shift.world.room(member.home).and_then(muster_post) {
        return None;
    }
    recycle(shift.world, shift.movement, creep).map(|()| Activity::Walking)
}
