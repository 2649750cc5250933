//! The one model of a remote source: the work that it takes, and what is left of its yield.

use serde::{Deserialize, Serialize};

use super::roles::RESERVER_BODY;
use crate::colony::bodies;
use crate::kernel::game::constants::SOURCE_ENERGY_KEEPER_CAPACITY;
use crate::kernel::game::constants::*;
use crate::kernel::game::formulas::{carry_for, work_to_drain};
use crate::kernel::game::{Body, Part};

/// Ticks that loading, and a round of the colony to unload, add to a round trip.
const HANDLING: u32 = 14;
/// The share of a source's yield that is left after the gaps in harvesters and reservers that a busy spawn causes.
const UPTIME: f32 = 0.94;
/// The same where raids come in groups, and every few thousand ticks.
const CENTRAL_UPTIME: f32 = 0.85;
/// What a keeper leaves, in energy a tick.
const KEEPER_DROP: f32 = 2.0;
/// Makes up for the ticks in which a harvester stands aside for a keeper.
const CATCH_UP_WORK: u32 = 2;
/// Stands in for a way that is not known, per room. It errs on the dear side.
const CAUTIOUS_STEPS: u32 = 75;
/// What one living body part earns elsewhere, in energy a tick. Spawn time is as scarce as energy.
const PART_WORTH: f32 = 0.065;
/// What a pile loses in a tick: 1, and more while it is over 1,000 or a harvester's successor makes a second.
const PILE_LOSS: f32 = 1.1;
/// However far a source is, its energy is worth this share of that at home.
const LEAST_PRICE_SHARE: f32 = 0.25;
const CONTAINER_UPKEEP: f32 = CONTAINER_DECAY as f32 / CONTAINER_DECAY_TIME as f32 / REPAIR_POWER as f32;
/// A road tile's decay and wear, and a share of the creep that mends it.
const ROAD_UPKEEP: f32 = 0.004;

/// The ticks of one walk between the hub and a source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Way {
    pub empty: u32,
    pub loaded: u32,
}

impl Way {
    pub fn cautious(rooms: u32) -> Way {
        Way { empty: CAUTIOUS_STEPS * rooms.max(1), loaded: CAUTIOUS_STEPS * rooms.max(1) * 5 / 4 }
    }
}

/// What a source is worked with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Kit {
    pub reserved: bool,
    /// It lies in a room without a controller, where sources are richer and raids stronger.
    pub is_central: bool,
    pub has_keeper: bool,
    pub container: bool,
    /// The road tiles that this source pays for, and how much of its whole road stands, from 0 to 1.
    pub road_tiles: u32,
    pub road_confidence: f32,
    /// Its haulers have half the MOVE parts. The fleet is one pool, so that takes roads on most of its routes.
    pub road_bodies: bool,
}

impl Kit {
    pub fn capacity(self) -> u32 {
        match (self.is_central, self.reserved) {
            (true, _) => SOURCE_ENERGY_KEEPER_CAPACITY,
            (_, true) => SOURCE_ENERGY_CAPACITY,
            _ => SOURCE_ENERGY_NEUTRAL_CAPACITY,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Workload {
    pub round_trip: u32,
    /// Energy a tick that is harvested.
    pub production: f32,
    pub harvester: Body,
    /// CARRY parts, with the margin.
    pub carry: f32,
    /// Ticks from a harvester's order to its first harvest.
    pub lead: u32,
}

/// Energy a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub workload: Workload,
    pub workers: f32,
    pub transport: f32,
    /// A container's upkeep, or a pile's decay.
    pub container: f32,
    pub roads: f32,
    /// Its share of the room's reserver or keeper killer.
    pub reservation: f32,
}

impl Estimate {
    /// `energy` is what the colony can spend on one body.
    pub fn of(way: Way, kit: Kit, energy: u32, margin: f32) -> Estimate {
        let (capacity, is_rich) = (kit.capacity(), kit.reserved || kit.is_central);
        let work = work_to_drain(capacity)
            + u32::from(kit.container && is_rich)
            + if kit.has_keeper { CATCH_UP_WORK } else { 0 };
        let harvester = bodies::far_harvester(kit.container).best(work, energy).unwrap_or_default();
        let harvest =
            (capacity as f32 / ENERGY_REGEN_TIME as f32).min((harvester.count(Part::Work) * HARVEST_POWER) as f32);
        let production = if kit.is_central { CENTRAL_UPTIME } else { UPTIME }
            * (harvest + if kit.has_keeper { KEEPER_DROP } else { 0.0 });
        let container = if kit.container { CONTAINER_UPKEEP } else { PILE_LOSS };
        // Off the road such haulers take twice as long loaded. The stretch at home is mostly shared with paved routes.
        let slowed = if kit.road_bodies { 0.75 * (1.0 - kit.road_confidence) * way.loaded as f32 } else { 0.0 };
        let round_trip = way.empty + way.loaded + slowed as u32 + HANDLING;
        let carry = carry_for((production - container).max(0.0), round_trip) * margin;
        let legs = if kit.road_bodies { 0.5 } else { 1.0 };
        let walk = way.loaded * harvester.pace(MOVE_COST_PLAIN, false);
        Estimate {
            workload: Workload { round_trip, production, harvester, carry, lead: harvester.spawn_time() + walk },
            workers: harvester.cost() as f32 / working_life(CREEP_LIFE_TIME, walk),
            transport: carry * (Part::Carry.cost() as f32 + legs * Part::Move.cost() as f32) / CREEP_LIFE_TIME as f32,
            container,
            roads: kit.road_tiles as f32 * ROAD_UPKEEP,
            reservation: 0.0,
        }
    }

    pub fn costs(&self) -> f32 {
        self.workers + self.transport + self.container + self.roads + self.reservation
    }

    pub fn net(&self) -> f32 {
        self.workload.production - self.costs()
    }

    fn hauler_parts(&self) -> f32 {
        self.transport * CREEP_LIFE_TIME as f32 / Part::Carry.cost() as f32
    }

    /// From 0 to 100: the share of a reserved source's whole yield that is left.
    pub fn score(&self) -> f32 {
        (100.0 * self.net() * ENERGY_REGEN_TIME as f32 / SOURCE_ENERGY_CAPACITY as f32).clamp(0.0, 100.0)
    }

    /// What energy that is spent at the source would be worth, had it to be hauled home.
    pub fn worth_at_home(&self, energy: u32) -> u32 {
        let hauling = (self.transport + PART_WORTH * self.hauler_parts()) / self.workload.production.max(1.0);
        (energy as f32 * (1.0 - hauling).max(LEAST_PRICE_SHARE)) as u32
    }

    /// The net, less what its haulers' spawn time would earn elsewhere.
    pub fn worth(&self) -> f32 {
        self.net() - PART_WORTH * self.hauler_parts()
    }
}

fn working_life(life: u32, walk: u32) -> f32 {
    life.saturating_sub(walk).max(1) as f32
}

/// The energy a tick, and the living parts, that keep a room reserved. More CLAIM parts work for less of the time.
pub fn reservation_cost(walk: u32) -> (f32, f32) {
    let (body, life) = (RESERVER_BODY.best(1, u32::MAX).unwrap_or_default(), working_life(CREEP_CLAIM_LIFE_TIME, walk));
    (body.cost() as f32 / life, (body.size() * CREEP_LIFE_TIME) as f32 / life)
}

/// Whether an investment of `price` repays within `ticks`.
pub fn repays(without: &Estimate, with: &Estimate, price: u32, ticks: u32) -> bool {
    (with.worth() - without.worth()) * ticks as f32 > price as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(steps: u32, kit: Kit) -> Estimate {
        Estimate::of(Way { empty: steps, loaded: steps }, kit, 1300, 1.1)
    }

    #[test]
    fn distance_eats_the_yield_until_a_source_loses_energy() {
        let net = |steps| estimate(steps, Kit::default()).net();
        assert!(net(25) > 2.9 && net(25) > net(100) && net(100) > 1.8 && net(400) < 0.0, "{} {}", net(25), net(100));
    }

    #[test]
    fn a_container_repays_only_in_the_long_run() {
        let bare = Kit { reserved: true, ..Kit::default() };
        let (without, with) = (estimate(50, bare), estimate(50, Kit { container: true, ..bare }));
        assert_eq!([10_000, 60_000].map(|ticks| repays(&without, &with, 5000, ticks)), [false, true]);
    }

    #[test]
    fn a_missing_path_gives_a_cautious_estimate_and_never_nothing() {
        let guess = Estimate::of(Way::cautious(1), Kit::default(), 550, 1.1);
        assert!(guess.workload.carry > estimate(50, Kit::default()).workload.carry && guess.net() > 0.0);
    }
}
