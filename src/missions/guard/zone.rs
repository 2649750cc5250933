//! A colony's guarded zone: its remotes, the rooms on the way to them, and the alert ring around those.

use super::GUARDING;
use super::settings::GuardSettings;
use crate::colony::bodies;
use crate::colony::defense::foes::{self, Aim, Foe};
use crate::colony::defense::{DefenseSettings, Diplomacy, Muster, Stance, fighters_of, is_npc};
use crate::colony::roles::{DEFENDER, GUARD};
use crate::kernel::game::constants::{ATTACK_POWER, CREEP_HITS_PER_PART, HEAL_POWER, RANGED_ATTACK_POWER};
use crate::kernel::game::{Body, Part, PerRoom, RoomName, Tick, room_distance};
use crate::kernel::reasons::{named, reasons};
use crate::kernel::settings::Settings;
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Creep, ForeignCreep, Handle, Room, World};
use crate::missions::Mission;
use crate::services::fight::{Fighter, Ground, estimate};
use crate::services::intel::{Force, Intel};
use crate::services::movement::Threats;
use crate::services::roster::{Group, Role, Roster, SpawnPriority, SpawnRequest};

/// Foes who will be gone within this many ticks are waited out.
const LEAST_STAY: u32 = 120;
/// ATTACK parts against a core: those that just break it in one life, and those past which little time is gained.
const CORE_PARTS: (u32, u32) = (4, 16);
/// A zone whose ring holds a player's armed creeps weighs as much as this many more rooms.
const ALERT_WEIGHT: u32 = 4;

named! {
    /// The order gives the numbers in `Memory.stats`.
    #[derive(Default)]
    pub enum Mobilization {
        /// Nothing calls for a force, or the force that it takes is on its way or at work.
        #[default]
        Ready = "ready",
        /// The force is in the spawn.
        Mobilising = "mobilising",
        /// The force is yet to be ordered, or cannot be had.
        Pending = "pending",
    }
}

reasons! {
    /// Why guards are not sent to a room.
    pub enum GuardBlocker {
        Mustering { have: u32, need: u32 } => "it takes {need} RANGED_ATTACK parts, and {have} are ready",
            "debug.why(\"spawn\", room) tells what holds the rest back";
        Outmatched { most: u32, energy: u32 } => "{most} guards of {energy} energy would not win by the overpower ratio, so it is waited out",
            "raise defense.mostGuards, or lower defense.overpower";
        Leaving { ticks: u32 } => "its foes are gone within {ticks} ticks, sooner than a guard could clear it", "";
        Cancelled { ticks: u32 } => "you cancelled that, and it is waited out for {ticks} more ticks", "";
        Neutral => "the armed creeps there are a player's who is not known as an enemy", "debug.player(name, \"enemy\")";
    }
}

/// A room of the zone that is not free to work in.
pub struct Call {
    pub room: RoomName,
    pub is_core: bool,
    /// When its foes will be gone. A core stays.
    pub until: Option<Tick>,
    pub blocker: Option<GuardBlocker>,
}

/// The foes in a room of the zone that is in sight.
pub struct Skirmish {
    pub room: RoomName,
    pub foes: Vec<Foe>,
    pub target: Option<Handle>,
}

#[derive(Default)]
pub struct Zone {
    pub remotes: Vec<RoomName>,
    /// Nearest first, since the way to a further one may lead through it.
    pub calls: Vec<Call>,
    /// The rooms of the ring in which a player's armed creeps were seen.
    pub alerts: Vec<RoomName>,
    pub standing: Mobilization,
    /// The RANGED_ATTACK parts that its calls take.
    pub need: u32,
    pub skirmishes: Vec<Skirmish>,
    pub(super) demand: [Option<SpawnRequest>; 2],
    /// The rooms with invaders that no guard is sent against, which guards therefore go round.
    pub(super) shunned: Vec<RoomName>,
    sightings: Vec<Sighting>,
    pub(super) reviewed: Cadence,
    pub(super) intel_revision: u32,
}

/// The strangers of a room as they were last seen, which says more than its dossier. A global reset loses it.
struct Sighting {
    room: RoomName,
    creeps: Vec<ForeignCreep>,
}

/// What a zone's review reads.
pub(super) struct Outlook<'a> {
    pub world: &'a World,
    pub home: &'a Room,
    pub roster: &'a Roster,
    pub intel: &'a Intel,
    pub diplomacy: &'a Diplomacy,
    pub settings: &'a Settings,
    pub cancelled: &'a PerRoom<Tick>,
}

impl Outlook<'_> {
    fn check_allowed(&self, room: RoomName) -> Result<(), GuardBlocker> {
        self.cancelled
            .get(room)
            .map_or(Ok(()), |until| Err(GuardBlocker::Cancelled { ticks: until.saturating_sub(self.world.time) }))
    }
}

/// A dossier keeps only sums. Each kind of weapon becomes one creep, with an equal share of the hits in front of it.
fn likeness(force: Force) -> Vec<Fighter> {
    let arms = [
        (Part::Attack, force.attack / ATTACK_POWER),
        (Part::RangedAttack, force.ranged / RANGED_ATTACK_POWER),
        (Part::Heal, force.heal / HEAL_POWER),
    ];
    let arms = arms.into_iter().filter(|&(_, count)| count > 0);
    let size = force.hits.div_ceil(CREEP_HITS_PER_PART * arms.clone().count().max(1) as u32);
    arms.map(|(part, count)| {
        Fighter::fresh(Body::default().with(Part::Tough, size.saturating_sub(count)).with(part, count))
    })
    .collect()
}

impl Call {
    pub fn role(&self) -> Role {
        if self.is_core { DEFENDER } else { GUARD }
    }
}

impl Zone {
    pub fn weight(&self) -> u32 {
        1 + self.remotes.len() as u32 + if self.alerts.is_empty() { 0 } else { ALERT_WEIGHT }
    }

    /// The call that fighters of a role answer now. A core waits until its room is cleared of creeps.
    pub fn errand(&self, role: Role) -> Option<&Call> {
        self.calls.iter().find(|call| call.blocker.is_none() && call.role() == role)
    }

    /// Whether a room's foes are left alone, rather than met by guards.
    pub fn waits_out(&self, room: RoomName) -> bool {
        let is_answered = |call: &Call| matches!(call.blocker, None | Some(GuardBlocker::Mustering { .. }));
        self.calls.iter().any(|call| call.room == room && !is_answered(call))
    }

    pub fn skirmish(&self, room: RoomName) -> Option<&Skirmish> {
        self.skirmishes.iter().find(|skirmish| skirmish.room == room)
    }

    /// A remote that is raided stays until it is cleared, although the raid may have cost it its crew and its place.
    pub(super) fn set_remotes(&mut self, mut worked: Vec<RoomName>) {
        self.remotes
            .retain(|room| !worked.contains(room) && self.calls.iter().any(|call| call.room == *room && !call.is_core));
        self.remotes.append(&mut worked);
    }

    fn is_on_the_way(&self, home: RoomName, room: RoomName) -> bool {
        let is_between =
            |&to: &RoomName| room_distance(home, room) + room_distance(room, to) == room_distance(home, to);
        self.remotes.iter().any(is_between)
    }

    /// In every tick. Outside the remotes themselves, only the game's own creeps are fought.
    pub(super) fn watch(&mut self, world: &World, home: RoomName, diplomacy: &Diplomacy) {
        self.skirmishes.clear();
        for room in world.rooms_in_sight().filter(|room| room.foreign_creep_count() > 0 && room.level() == 0) {
            let is_remote = self.remotes.contains(&room.name);
            if !self.is_on_the_way(home, room.name) {
                continue;
            }
            let mut foes = foes::find(room, diplomacy, false);
            foes.retain(|foe| is_remote || foe.is_npc);
            self.sightings.retain(|other| other.room != room.name);
            self.sightings.push(Sighting { room: room.name, creeps: room.foreign_creeps().to_vec() });
            if !foes.is_empty() {
                let ours = || world.creeps().iter().filter(|creep| creep.pos.room == room.name);
                let damage = |tile| ours().map(|creep| foes::blow(creep, tile)).sum();
                let aim = Aim { damage: &damage, is_fair_game: &|_| true, can_heal: true };
                let target = foes::choose_target(&foes, &aim).ok().map(|foe| foe.handle);
                self.skirmishes.push(Skirmish { room: room.name, foes, target });
            }
        }
    }

    pub(super) fn review(&mut self, outlook: &Outlook) {
        let Outlook { world, home, intel, .. } = *outlook;
        let engaged = self.errand(GUARD).map(|call| call.room);
        (self.need, self.demand, self.standing) = (0, [None; 2], Mobilization::Ready);
        self.calls.clear();
        self.alerts.clear();
        self.sightings.retain(|it| intel.dossier(it.room).is_some_and(|it| it.present_hostiles(world.time).is_some()));
        for (room, dossier) in intel.dossiers().filter(|(_, dossier)| dossier.hostiles.is_some() || dossier.core) {
            let is_remote = self.remotes.contains(&room);
            // What another player holds is never contested.
            let is_barred = dossier.towers > 0
                || dossier.keepers
                || dossier.present_holder(world.time).is_some_and(|it| !is_npc(&it.name));
            let is_near = || self.remotes.iter().chain([&home.name]).any(|&other| room_distance(other, room) == 1);
            match dossier.present_hostiles(world.time) {
                Some(force) if !is_barred && (is_remote || (force.invaders && self.is_on_the_way(home.name, room))) => {
                    let blocker = self.answer(outlook, room, force, engaged == Some(room)).err();
                    self.calls.push(Call { room, is_core: false, until: Some(force.until), blocker });
                }
                Some(force) if !force.invaders && !dossier.keepers && is_near() => self.alerts.push(room),
                None if dossier.core && is_remote && !is_barred => self.answer_core(outlook, room),
                _ => {}
            }
        }
        self.calls.sort_by_key(|call| room_distance(home.name, call.room));
        // Guards who suffice for one call do not wait for those that another takes.
        let has_errand = self.errand(GUARD).is_some();
        self.demand[0].iter_mut().filter(|_| has_errand).for_each(|request| request.group = None);
        let is_answered = |room| self.calls.iter().any(|call| call.room == room && call.blocker.is_none());
        let invaded = intel.dossiers().filter(|(_, dossier)| dossier.threats(world.time).meets(Threats::INVADERS));
        self.shunned = invaded.map(|(room, _)| room).filter(|&room| !is_answered(room)).collect();
    }

    fn answer(
        &mut self,
        outlook: &Outlook,
        room: RoomName,
        force: Force,
        is_engaged: bool,
    ) -> Result<(), GuardBlocker> {
        let Outlook { world, home, roster, settings, .. } = *outlook;
        outlook.check_allowed(room)?;
        let is_enemy = |it: &&ForeignCreep| outlook.diplomacy.stance(&it.owner, world.time) == Stance::Enemy;
        let theirs: Vec<Fighter> = match self.sightings.iter().find(|sighting| sighting.room == room) {
            Some(sighting) => sighting.creeps.iter().filter(is_enemy).map(|it| Fighter::new(it.body.clone())).collect(),
            None if force.invaders => likeness(force),
            None => Vec::new(),
        };
        if theirs.is_empty() {
            return Err(GuardBlocker::Neutral);
        }
        let guards: Vec<&Creep> = roster.of_role(world, home.name, GUARD).collect();
        let wins = |spawning: bool, ratio| {
            let ours = fighters_of(world, &mut guards.iter().filter(|guard| spawning || !guard.spawning));
            estimate(&ours, &theirs, Ground::default(), ratio).is_won()
        };
        let have: u32 = guards.iter().map(|guard| GUARD.strength(&guard.abilities)).sum();
        let (energy, most, overpower) = (
            home.energy_capacity(),
            settings.of::<GuardSettings>().most_guards,
            settings.of::<DefenseSettings>().overpower,
        );
        let muster = Muster { role: GUARD, template: bodies::GUARD, energy, most, theirs: &theirs, overpower, have };
        // The reserve is there to be used up: a fight that has begun goes on while it is still won.
        if wins(false, if is_engaged { 1.0 } else { overpower }) {
            self.need = self.need.max(have);
            return Ok(());
        }
        if wins(true, overpower) {
            (self.need, self.standing) = (self.need.max(have), self.standing.max(Mobilization::Mobilising));
            let ready = guards.iter().filter(|guard| !guard.spawning).map(|guard| GUARD.strength(&guard.abilities));
            return Err(GuardBlocker::Mustering { have: ready.sum(), need: have });
        }
        self.standing = Mobilization::Pending;
        let ticks = force.until - world.time;
        if ticks < LEAST_STAY {
            return Err(GuardBlocker::Leaving { ticks });
        }
        let request = muster.least_on(Ground::default()).ok_or(GuardBlocker::Outmatched { most, energy })?;
        if request.parts > self.need {
            let group = Some(Group::named(&Mission::id(&GUARDING, home.name, &room)));
            (self.need, self.demand[0]) = (request.parts, Some(SpawnRequest { group, ..request }));
        }
        Err(GuardBlocker::Mustering { have, need: request.parts })
    }

    fn answer_core(&mut self, outlook: &Outlook, room: RoomName) {
        let Outlook { world, home, roster, settings, .. } = *outlook;
        let blocker = outlook.check_allowed(room).err();
        self.calls.push(Call { room, is_core: true, until: None, blocker: blocker.clone() });
        if blocker.is_some() {
            return;
        }
        let template = bodies::defender(false);
        let parts = template.best(CORE_PARTS.1, home.energy_capacity()).map_or(0, |body| body.count(Part::Attack));
        let request = SpawnRequest::floor(DEFENDER, template, parts.max(CORE_PARTS.0));
        let breakers = || roster.of_role(world, home.name, DEFENDER);
        self.standing = self.standing.max(match breakers().map(|creep| creep.spawning).min() {
            None => Mobilization::Pending,
            Some(true) => Mobilization::Mobilising,
            Some(false) => Mobilization::Ready,
        });
        self.demand[1] = (settings.of::<GuardSettings>().most_guards > 0).then_some(SpawnRequest {
            rank: SpawnPriority::Floor,
            protected: false,
            bodies: (1, 2),
            ..request
        });
    }
}
