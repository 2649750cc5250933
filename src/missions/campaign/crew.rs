//! A campaign's creeps: which it asks for, and what each is to do.

use super::blocker::CampaignBlocker;
use super::course::READING_TICKS;
use super::worth::MOST_LOAD;
use super::{Aim, Campaign, LOOTER, Phase, SPY, USURPER};
use crate::colony::crew::{Activity, Turn, recycle};
use crate::colony::defense::Diplomacy;
use crate::colony::squads::{Orders, porters_for};
use crate::kernel::game::constants::{CREEP_CLAIM_LIFE_TIME, CREEP_SPAWN_TIME};
use crate::kernel::game::{Part, Pos, Resource, Tile};
use crate::kernel::world::{Action, Intent, Room, World};
use crate::services::movement::{Claim, Goal, Journey, TravelPolicy};
use crate::services::roster::{BodyTemplate, Share, SpawnPriority, SpawnRequest};

/// A spy is sent when no observer or scout has looked within this many ticks.
const SPY_AFTER: u32 = 60;
/// A guard looks at its foes this often.
const GUARD_READING_TICKS: u32 = 25;
/// A squad with nothing to break waits this near its place.
const POST_RANGE: u32 = 4;
const USURPER_BODY: BodyTemplate = BodyTemplate::of(Part::Claim).with(Part::Move, Share::Per(1, 1));
const USURPER_PARTS: u32 = 19;

impl Campaign {
    /// Whether it waits for its room to be seen.
    pub(super) fn is_blind(&self) -> bool {
        self.state.blocker == Some(CampaignBlocker::Unseen)
    }

    /// In every tick, since an observer's sight lasts for one.
    pub(super) fn look(&mut self, world: &World, diplomacy: &Diplomacy) {
        let (now, is_watch, state) = (world.time, self.is_watch(), &mut self.state);
        let Some(room) = world.room(self.place.room) else {
            state.blind_since =
                state.blind_since.or(Some(now)).filter(|_| state.blocker == Some(CampaignBlocker::Unseen));
            return;
        };
        if self.aim == Aim::Attack {
            let control = room.control();
            let wait = control.safe_mode.max(if state.phase == Phase::Usurping { control.upgrade_blocked } else { 0 });
            state.waits_until = if wait > 0 { now + wait } else { state.waits_until.min(now) };
        }
        let period = match state.phase {
            Phase::Fighting if is_watch => GUARD_READING_TICKS,
            Phase::Fighting if state.squads.is_empty() || self.aim == Aim::Stronghold => READING_TICKS.0 / 2,
            Phase::Proposed => READING_TICKS.0,
            _ => return,
        };
        state.blind_since = None;
        if state.reading.as_ref().is_none_or(|reading| now >= reading.taken + period) {
            state.planned = if state.reading.is_none() { Default::default() } else { state.planned };
            let reading = self.read(world, room, diplomacy);
            self.state.calm_since = self.state.calm_since.or(Some(now)).filter(|_| reading.foes.is_empty());
            self.state.reading = Some(reading);
        }
    }

    pub(super) fn orders(&mut self, world: &World) -> Orders {
        let mark = world.room(self.place.room).and_then(|room| self.mark(world, room));
        let goal = Goal::new(self.place, POST_RANGE);
        let (engages, avoids, hunts) = (self.engages(), self.avoids(), self.hunts());
        Orders { mark, breaches: true, hunts, engages, avoids, ..Orders::march(goal, self.home) }
    }

    pub(super) fn workers(&self, world: &World, home: &Room) -> Option<SpawnRequest> {
        let (state, post, now) = (&self.state, Some(self.place), world.time);
        let walk = state.travel.unwrap_or(0);
        let needs_spy = state.blind_since.is_some_and(|since| now > since + SPY_AFTER)
            && (self.hunts() || state.phase != Phase::Proposed || state.is_ordered);
        match state.phase {
            _ if needs_spy => Some(SpawnRequest {
                post: Some(self.gate(world)),
                rank: SpawnPriority::Income,
                ..SpawnRequest::optional(SPY, BodyTemplate::of(Part::Move), 1)
            }),
            Phase::Looting if self.wants_looters() => {
                Some(porters_for(home, LOOTER, self.place, state.to_fetch.min(MOST_LOAD)).2)
            }
            Phase::Usurping
                if walk < CREEP_CLAIM_LIFE_TIME
                    && state.waits_until <= now + walk + 2 * USURPER_PARTS * CREEP_SPAWN_TIME =>
            {
                Some(SpawnRequest { post, ..SpawnRequest::optional(USURPER, USURPER_BODY, USURPER_PARTS) })
            }
            _ => None,
        }
    }

    /// A spy's post. No creep is spawned for a post from which no way leads home, and the place may lie in a wall.
    fn gate(&self, world: &World) -> Pos {
        let (room, home) = (self.place.room, Pos::new(self.home, Tile::CENTRE));
        let nearest =
            world.terrain(room).and_then(|it| it.exits().min_by_key(|&exit| Pos::new(room, exit).range(home)));
        nearest.map_or(self.place, |exit| Pos::new(room, exit))
    }

    /// The boosts of the squads that are yet to be raised, once nothing else holds them back.
    pub(super) fn boosts(&self) -> impl Iterator<Item = (Resource, u32)> {
        let state = &self.state;
        let is_due = state.phase == Phase::Fighting || matches!(state.blocker, Some(CampaignBlocker::Boosts { .. }));
        state.plan.iter().filter(move |_| is_due).flat_map(|plan| {
            let waves = plan.waves.saturating_sub(state.squads.iter().filter(|it| !it.is_mustering()).count() as u32);
            plan.design.boosts.iter().map(move |&compound| (compound, waves * plan.design.dose(compound)))
        })
    }

    /// The turn of a spy or a usurper. `None` once it is of no more use.
    pub(super) fn run_errand(&self, turn: &mut Turn) -> Option<Activity> {
        let (world, creep, is_spy) = (turn.world, turn.creep, turn.member.role == SPY);
        let is_wanted = match is_spy {
            true => self.state.squads.is_empty(),
            false => self.state.phase == Phase::Usurping && self.state.waits_until < creep.expires,
        };
        let goal = is_wanted.then(|| if is_spy { self.doorstep() } else { Goal::new(self.place, 1) })?;
        match turn.movement.travel(world, creep, goal.under(TravelPolicy::avoiding(self.avoids())), Claim::Normal) {
            Journey::Arrived if !is_spy && world.time >= self.state.waits_until => {
                let controller = world.room(self.place.room)?.controller()?.handle;
                let _ =
                    world.act(Intent::Do { actor: creep.handle, action: Action::AttackController, target: controller });
                Some(Activity::Working)
            }
            Journey::Going => Some(Activity::Walking),
            _ => Some(Activity::Waiting),
        }
    }
}

pub(super) fn go_home(turn: &mut Turn) -> Activity {
    recycle(turn.world, turn.movement, turn.creep).map_or(Activity::Idle, |()| Activity::Walking)
}
