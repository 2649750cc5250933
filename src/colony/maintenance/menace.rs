//! How much a colony has to fear from other players, and the hits that its line is raised to from surplus for that.

use serde::{Deserialize, Serialize};

use super::MaintenanceSettings;
use crate::colony::defense::{Diplomacy, Stance, is_npc};
use crate::kernel::game::{RoomName, Tick, room_distance};
use crate::kernel::reasons::named;
use crate::services::intel::{Dossier, Intel};

/// What was seen is feared this long. Ramparts take about as long to raise.
const MEMORY: u32 = 50_000;
/// A colony of this level has labs, and can send boosted squads this many rooms.
const ARMED_LEVEL: u32 = 6;
const MARCH: u32 = 5;
/// A nuke flies this far, and an enemy will walk as far.
const ENEMY_RANGE: u32 = 10;
/// Armed creeps count within this many rooms.
const SIGHTING_RANGE: u32 = 2;

named! {
    #[derive(Default)]
    pub enum Menace {
        #[default]
        Calm = "calm",
        /// A player who is no friend has a strong colony or armed creeps nearby.
        Watchful = "watchful",
        /// An enemy has a colony in range, players have laid siege to this one, or a nuke is on its way.
        Threatened = "threatened",
    }
}

impl Menace {
    pub(super) fn read(intel: &Intel, players: &Diplomacy, colony: RoomName, now: Tick) -> (Menace, Tick) {
        let each =
            intel.dossiers().flat_map(|(room, dossier)| signs(dossier, room_distance(colony, room), players, now));
        each.filter(|&(_, seen)| now.wrapping_sub(seen) < MEMORY).max().unwrap_or((Menace::Calm, now))
    }

    /// The hits that the line is raised to from surplus. Below RCL6 a calm colony's is the everyday target.
    pub fn goal(self, settings: &MaintenanceSettings, level: u32) -> u32 {
        let thousandths = match level {
            0..=4 => 4,
            5 => 10,
            6 => 40,
            7 => 150,
            _ => 1000,
        };
        (settings.surplus_hits / 1000 * thousandths) << self as u32
    }
}

/// What one room, `range` rooms away, gives to fear, and when that was seen.
fn signs(dossier: &Dossier, range: u32, players: &Diplomacy, now: Tick) -> impl Iterator<Item = (Menace, Tick)> {
    let owner = dossier.holder.as_ref().filter(|holder| holder.level > 0 && !is_npc(&holder.name));
    let colony = owner.and_then(|owner| match players.stance(&owner.name, now) {
        Stance::Enemy if range <= ENEMY_RANGE => Some(Menace::Threatened),
        Stance::Neutral if range <= MARCH && owner.level >= ARMED_LEVEL => Some(Menace::Watchful),
        _ => None,
    });
    let forces = dossier.hostiles.into_iter().chain(dossier.past_hostiles);
    let last = forces
        .filter(|force| !force.invaders && range <= SIGHTING_RANGE)
        .map(|force| force.until.min(dossier.seen))
        .max();
    let creeps = last.map(|seen| (Menace::Watchful, seen));
    colony.map(|menace| (menace, dossier.seen)).into_iter().chain(creeps)
}

/// The worst that a colony has seen lately. A dossier forgets one visitor for the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Fear {
    pub menace: Menace,
    seen: Tick,
}

impl Fear {
    pub fn note(&mut self, (menace, seen): (Menace, Tick), now: Tick) {
        if (menace, seen) > (self.menace, self.seen) || now.wrapping_sub(self.seen) >= MEMORY {
            *self = Fear { menace, seen };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::services::intel::{Force, Holder};

    fn worst(dossier: &Dossier, range: u32) -> Option<Menace> {
        signs(dossier, range, &Diplomacy::default(), 100).map(|(menace, _)| menace).max()
    }

    #[test]
    fn a_strong_neighbour_or_armed_creeps_nearby_are_a_menace_and_invaders_are_none() {
        let mut dossier = Dossier::default();
        for (name, level, range, expected) in
            [("Bob", 6, 5, Some(Menace::Watchful)), ("Bob", 6, 6, None), ("Bob", 5, 1, None), ("Invader", 8, 1, None)]
        {
            dossier.holder = Some(Holder { name: name.into(), level, until: 0 });
            assert_eq!(worst(&dossier, range), expected, "{name} at RCL{level}, {range} rooms away");
        }
        dossier.past_hostiles = Some(Force { invaders: true, ..Force::default() });
        assert_eq!(worst(&dossier, 0), None);
        dossier.past_hostiles = Some(Force::default());
        assert_eq!(
            [0, 2, 3].map(|range| worst(&dossier, range)),
            [Some(Menace::Watchful), Some(Menace::Watchful), None]
        );
    }

    #[test]
    fn fear_outlasts_its_cause_and_then_fades() {
        let mut fear = Fear::default();
        fear.note((Menace::Threatened, 100), 100);
        fear.note((Menace::Calm, MEMORY), MEMORY);
        assert_eq!(fear.menace, Menace::Threatened);
        fear.note((Menace::Watchful, MEMORY), MEMORY + 100);
        assert_eq!(fear.menace, Menace::Watchful);
    }
}
