//! Intelligence: a dossier of facts for each room seen, and an assessment of it. It advises, and decides nothing.

mod assessment;
mod commands;
mod dossier;
mod observe;
mod scores;
mod settings;
mod shedding;
mod stats;

pub use dossier::{BankFact, DepositFact, Dossier, Event, Force, Guarding, Holder, SourceFact, StrongholdFact};
pub use scores::{Advice, Assessment};
pub use settings::IntelSettings;

use serde::{Deserialize, Serialize};

use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{PerRoom, RoomName, Tick};
use crate::kernel::governor::{Lease, LeaseRequest, Urgency};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::declare;
use crate::kernel::signals::Cadence;
use crate::kernel::world::World;
use crate::services::movement::Threats;

/// Ticks between two looks at a room that stays in sight and shows no change.
const LOOK_PERIOD: u32 = 25;
/// The least age of an assessment that is made again, and the rooms of one pass: plain, and enhanced.
const PASS: [(u32, usize); 2] = [(50, 1), (25, 4)];
/// A room this near a colony is worth an enhancement.
const RELEVANT_RANGE: u32 = 3;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Intel {
    dossiers: PerRoom<Dossier>,
    /// The last room that reclaiming inspected.
    cursor: Option<RoomName>,
    /// Rises when any room's facts change.
    #[serde(skip)]
    revision: u32,
    /// As last entered in the dossiers.
    #[serde(skip)]
    guarding: PerRoom<Guarding>,
    #[serde(skip)]
    avoided: Vec<RoomName>,
    #[serde(skip)]
    tamed: Vec<RoomName>,
    /// The rooms whose assessment is outdated or not of their latest observation, as of a revision.
    #[serde(skip)]
    unmatched: (Option<u32>, Vec<RoomName>),
    #[serde(skip)]
    listed: Cadence,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Intel {
    const NAME: &'static str = "intel";
    const EXPENDABLE: bool = true;

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Intel {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Intelligence",
            settings: &[declare::<IntelSettings>],
            commands: commands::ALL,
            stats: &[stats::INTEL],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }
}

impl Intel {
    pub fn dossier(&self, room: RoomName) -> Option<&Dossier> {
        self.dossiers.get(room)
    }

    pub fn dossiers(&self) -> impl Iterator<Item = (RoomName, &Dossier)> {
        self.dossiers.iter()
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Enters the guards' word on each room in its dossier.
    pub fn note_guarding(&mut self, guarding: PerRoom<Guarding>) {
        if guarding != self.guarding {
            for (room, dossier) in self.dossiers.iter_mut() {
                dossier.guarding = guarding.get(room).copied().unwrap_or_default();
            }
            (self.guarding, self.revision) = (guarding, self.revision + 1);
        }
    }

    /// Enters the operator's word on which rooms to keep out of.
    pub fn note_avoided(&mut self, rooms: Vec<RoomName>) {
        if rooms != self.avoided {
            self.dossiers.iter_mut().for_each(|(room, dossier)| dossier.is_avoided = rooms.contains(&room));
            (self.avoided, self.revision) = (rooms, self.revision + 1);
        }
    }

    /// Enters the remotes' word on the rooms whose keepers are kept down.
    pub fn note_tamed(&mut self, rooms: Vec<RoomName>) {
        if rooms != self.tamed {
            self.dossiers.iter_mut().for_each(|(room, dossier)| dossier.is_tamed = rooms.contains(&room));
            (self.tamed, self.revision) = (rooms, self.revision + 1);
        }
    }

    pub fn is_avoided(&self, room: RoomName) -> bool {
        self.avoided.contains(&room)
    }

    /// What paths keep out of.
    pub fn threats(&self, now: Tick) -> Vec<(RoomName, Threats)> {
        let seen = self.dossiers().map(|(room, dossier)| (room, dossier.threats(now)));
        let avoided = self.avoided.iter().map(|&room| (room, Threats::AVOIDED));
        seen.filter(|&(_, threats)| threats != Threats::NONE).chain(avoided).collect()
    }

    /// Takes down what is in sight.
    pub fn observe(&mut self, world: &World, settings: &IntelSettings, is_friend: &dyn Fn(&str) -> bool) {
        for room in world.rooms_in_sight() {
            let dossier = self.dossiers.entry(room.name);
            let summary = (room.revision, room.foreign_creep_count());
            let was_away = world.time.wrapping_sub(dossier.in_sight) > 1;
            dossier.in_sight = world.time;
            let is_due = dossier.looked.take_staggered(world.time, LOOK_PERIOD, room.stagger());
            if std::mem::replace(&mut dossier.summary, summary) == summary && !is_due && !was_away {
                continue;
            }
            (dossier.is_avoided, dossier.is_tamed) =
                (self.avoided.contains(&room.name), self.tamed.contains(&room.name));
            let was_dangerous = dossier.danger_until(world.time).is_some();
            if dossier.update(world, room, is_friend) {
                self.revision += 1;
            }
            // What keeps creeps out of a room must outlast a global reset.
            match was_dangerous == dossier.danger_until(world.time).is_some() {
                true => self.dirty.mark_evidence(),
                false => self.dirty.mark(),
            }
        }
        if self.dossiers.len() > settings.most_dossiers as usize {
            self.evict(world, settings.most_dossiers as usize);
        }
        let is_turn = self.listed.take(world.time, PASS[0].0);
        if self.unmatched.0.replace(self.revision) != Some(self.revision) || is_turn {
            let is_due = |&(room, dossier): &(RoomName, &Dossier)| {
                dossier.assessment().is_none_or(|it| it.is_outdated(dossier, world, room))
            };
            self.unmatched.1 = self.dossiers.iter().filter(is_due).map(|(room, _)| room).collect();
        }
    }

    fn due(&self, now: Tick, age: u32) -> impl Iterator<Item = RoomName> {
        let is_due = move |room: &RoomName| self.dossiers.get(*room).is_some_and(|d| d.assessed.is_due(now, age));
        self.unmatched.1.iter().copied().filter(is_due)
    }

    /// Asks for the intelligence lease while an observation waits for its assessment.
    pub fn request(&self, world: &World) -> Option<LeaseRequest> {
        let relevant =
            self.due(world.time, PASS[1].0).filter(|&room| home_range(world, room) <= RELEVANT_RANGE).count();
        let due = self.due(world.time, PASS[0].0).count();
        let urgency = if relevant > 0 { Urgency::Normal } else { Urgency::Low };
        (due + relevant > 0).then_some(LeaseRequest { urgency, reason: "rooms to score", extra: relevant > due.min(1) })
    }

    /// Assesses the nearest rooms that are due.
    pub fn assess(&mut self, world: &World, lease: &Lease) {
        let (age, rooms) = PASS[usize::from(lease.enhancement().is_some())];
        for turn in 0..rooms {
            let is_relevant = |room: &RoomName| home_range(world, *room) <= RELEVANT_RANGE;
            let plain = self.due(world.time, PASS[0].0).filter(|_| turn == 0);
            let next =
                self.due(world.time, age).filter(is_relevant).chain(plain).min_by_key(|&room| home_range(world, room));
            let Some((room, dossier)) = next.and_then(|room| Some((room, self.dossiers.get_mut(room)?))) else {
                return;
            };
            dossier.assess(world, room);
            self.unmatched.1.retain(|&other| other != room);
            self.dirty.mark_evidence();
        }
    }
}

/// Borders between a room and the nearest colony, were there no walls.
fn home_range(world: &World, room: RoomName) -> u32 {
    world.colony_names().iter().map(|&home| crate::kernel::game::room_distance(home, room)).min().unwrap_or(u32::MAX)
}

/// Whether a stamp is at most `age` old. One from the future is not: Memory may come from another world.
fn is_within(now: Tick, stamp: Tick, age: u32) -> bool {
    now.wrapping_sub(stamp) <= age
}

impl Dossier {
    pub fn is_recent(&self, now: Tick, age: u32) -> bool {
        is_within(now, self.seen, age)
    }

    fn assess(&mut self, world: &World, room: RoomName) {
        let assessment = Assessment::of(self, world, room);
        if self.assessment.is_some_and(|old| old.advice != assessment.advice) {
            self.events.push((world.time, Event::Advice));
        }
        self.assessment = Some(assessment);
        self.assessed.stamp(world.time);
    }
}
