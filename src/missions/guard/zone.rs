//! A colony's guarded zone: its remotes, the rooms on the way to them, and the alert ring around those.

use super::account::Accounts;

use super::lookout::{Lookout, Remit};
use crate::colony::defense::foes::{self, Aim, Foe};
use crate::colony::defense::{Defense, Stance, other_holder};
use crate::colony::roles::{DEFENDER, GUARD};
use crate::kernel::game::{PerRoom, RoomName, StructureType, Tick, Tile, room_distance};
use crate::kernel::reasons::{named, reasons};
use crate::kernel::settings::Settings;
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Handle, Room, World};
use crate::missions::{Overrun, Stake};
use crate::services::intel::{Guarding, Intel};

use crate::services::roster::{Role, Roster, SpawnRequest};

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
        Outmatched { most: u32, energy: u32 } => "{most} guards of {energy} energy would not win by a safe margin, so it is left to a squad or waited out",
            "debug.campaigns() shows whether a squad goes; or raise defense.mostGuards, or lower defense.overpower";
        Leaving { ticks: u32 } => "its foes are gone within {ticks} ticks, sooner than a guard could clear it", "";
        TooDear { cost: u32, gain: u32 } =>
            "guards, with what the room has cost already, come to {cost} energy, and would save {gain}", "";
        Conceded { ticks: u32 } => "it is left to its foes, and looked at again in {ticks} ticks", "";
        Cancelled { ticks: u32 } => "you cancelled that, and it is waited out for {ticks} more ticks", "";
        Neutral => "the armed creeps there are a player's who is not known as an enemy", "debug.player(name, \"enemy\")";
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Clear,
    /// Its foes have stepped out, near this tile, and are expected back.
    Picket(Tile),
    Core,
}

/// A room of the zone that is not free to work in.
pub struct Call {
    pub room: RoomName,
    pub task: Task,
    /// When its foes will be gone. A core stays.
    pub until: Option<Tick>,
    pub blocker: Option<GuardBlocker>,
    /// The guards that are in the room would win without those on the way.
    pub is_holding: bool,
    /// The source to which a foe keeps coming back, who outruns a guard that merely follows it.
    pub haunt: Option<Tile>,
}

/// The foes in a room of the zone that is in sight.
pub struct Skirmish {
    pub room: RoomName,
    pub foes: Vec<Foe>,
    pub target: Option<Handle>,
}

#[derive(Default)]
pub struct Zone {
    pub remotes: Vec<Stake>,
    /// Nearest first, since the way to a further one may lead through it. Pickets come last.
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
    /// What workers should make of the strangers in its rooms.
    pub(super) guarding: Vec<(RoomName, Guarding)>,
    /// The rooms whose foes were too strong for guards, and until when they will be there.
    pub(super) overrun: PerRoom<(Overrun, Tick)>,
    pub(super) lookouts: PerRoom<Lookout>,
    /// Our creeps that were last seen among a player's armed foes: where, and what they were still worth.
    pub(super) exposed: Vec<(Handle, RoomName, f32)>,
    fights_trespassers: bool,
    pub(super) reviewed: Cadence,
    /// The tick up to which its accounts are kept.
    pub(super) reckoned: Option<Tick>,
    pub(super) intel_revision: u32,
}

/// What a zone's review reads.
pub(super) struct Outlook<'a> {
    pub world: &'a World,
    pub home: &'a Room,
    pub roster: &'a Roster,
    pub intel: &'a Intel,
    pub defense: &'a Defense,
    pub settings: &'a Settings,
    pub cancelled: &'a PerRoom<Tick>,
    pub accounts: &'a Accounts,
}

impl Call {
    pub fn role(&self) -> Role {
        if self.task == Task::Core { DEFENDER } else { GUARD }
    }

    /// Whether guards are there, on their way or in the spawn.
    pub fn is_answered(&self) -> bool {
        matches!(self.blocker, None | Some(GuardBlocker::Mustering { .. }))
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

    /// Whether a room's foes are left alone, rather than met by guards. A neutral soon leaves, or is fought for staying.
    pub fn waits_out(&self, room: RoomName) -> bool {
        let is_on_trial = |call: &Call| self.fights_trespassers && matches!(call.blocker, Some(GuardBlocker::Neutral));
        self.calls.iter().any(|call| call.room == room && !call.is_answered() && !is_on_trial(call))
    }

    pub fn skirmish(&self, room: RoomName) -> Option<&Skirmish> {
        self.skirmishes.iter().find(|skirmish| skirmish.room == room)
    }

    pub(super) fn stake(&self, room: RoomName) -> Option<&Stake> {
        self.remotes.iter().find(|stake| stake.room == room)
    }

    /// A remote that is raided stays until it is cleared, although the raid may have cost it its crew and its place.
    pub(super) fn set_remotes(&mut self, mut worked: Vec<Stake>) {
        let is_raided = |room| self.calls.iter().any(|call| call.room == room && call.task != Task::Core);
        self.remotes.retain(|old| worked.iter().all(|new| new.room != old.room) && is_raided(old.room));
        self.remotes.append(&mut worked);
    }

    pub(super) fn behind(&self, home: RoomName, room: RoomName) -> impl Iterator<Item = &Stake> {
        let is_between = move |to| room_distance(home, room) + room_distance(room, to) == room_distance(home, to);
        self.remotes.iter().filter(move |stake| is_between(stake.room))
    }

    /// The energy a tick that is lost while a room is closed. A colony itself is worth any guard.
    pub(super) fn stake_behind(&self, home: RoomName, room: RoomName) -> f32 {
        if room == home { f32::INFINITY } else { self.behind(home, room).map(|stake| stake.income).sum() }
    }

    /// Nobody is fought in a room that another player holds, unless an enemy has reserved one that we work.
    fn remit(&self, home: RoomName, room: &Room, defense: &Defense) -> Option<Remit> {
        let is_usurper = |name| {
            let is_reserved = room.controller().is_some_and(|it| it.owner.is_none());
            is_reserved
                && self.stake(room.name).is_some()
                && defense.diplomacy().stance(name, room.seen) == Stance::Enemy
        };
        match room.level() {
            0 if other_holder(room).is_some_and(|name| !is_usurper(name)) => None,
            0 if self.stake(room.name).is_some() => Some(Remit::Remote { trespassers: self.fights_trespassers }),
            0 => self.behind(home, room.name).next().map(|_| Remit::Way),
            _ => (room.name == home && room.mine(StructureType::Tower).next().is_none()).then_some(Remit::Home),
        }
    }

    /// In every tick.
    pub(super) fn watch(&mut self, world: &World, home: RoomName, defense: &Defense, trespassers: bool) {
        self.skirmishes.clear();
        self.fights_trespassers = trespassers;
        for room in world.rooms_in_sight() {
            if room.foreign_creep_count() == 0 && self.lookouts.get(room.name).is_none() {
                continue;
            }
            let Some(remit) = self.remit(home, room, defense) else {
                self.lookouts.remove(room.name);
                continue;
            };
            let lookout = self.lookouts.entry(room.name);
            lookout.look(world, room, defense, remit);
            let foes = lookout.foes(remit);
            if !foes.is_empty() {
                let ours = || world.creeps().iter().filter(|creep| creep.pos.room == room.name);
                let damage = |tile| ours().map(|creep| foes::blow(creep, tile)).sum();
                let aim = Aim { damage: &damage, is_fair_game: &|_| true, can_heal: true };
                let target = foes::choose_target(&foes, &aim).ok().map(|foe| foe.handle);
                self.skirmishes.push(Skirmish { room: room.name, foes, target });
            }
        }
    }
}
