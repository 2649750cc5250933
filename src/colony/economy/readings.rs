//! Reserves, and the two gradings of them: status and strategic surplus.

use serde::{Deserialize, Serialize};

use super::settings::EconomySettings;
use crate::kernel::game::constants::{CONTAINER_CAPACITY, Density, STORAGE_CAPACITY};
use crate::kernel::game::{StructureType, Tick};
use crate::kernel::reasons::named;
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Handle, Property, Room, World};

/// The minimum operating reserve and the target of a Storage, at RCL4 to RCL8.
const STORAGE_RESERVES: [(u32, u32); 5] =
    [(5000, 15_000), (10_000, 30_000), (15_000, 60_000), (20_000, 100_000), (30_000, 200_000)];
/// Without a Storage, the target is a full supply and this much for each source, which is on its way somewhere.
const STOCK_PER_SOURCE: u32 = 600;
/// Emergency mode ends this share of the minimum above it.
const MARGIN_SHARE: f32 = 0.2;
/// More than one refill of a young colony's spawn, or each would begin an emergency.
const LEAST_MARGIN: u32 = 2000;
/// A trend smaller than this is noise.
const FLAT_TREND: f32 = 1.0;
/// Ticks at the target that make a surplus sustained, and ticks after its end before the next.
const PERSISTENCE: u32 = 300;
const COOLDOWN: u32 = 500;
/// A surplus ends below this share of the target.
const SURPLUS_EXIT: f32 = 0.85;
/// The shares of the ceiling at which an overflow begins and ends.
const OVERFLOW: (f32, f32) = (0.9, 0.8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reserves {
    /// The Storage's energy. Before there is one: that of containers, piles, spawns and extensions.
    pub stock: u32,
    /// 0 without a Storage.
    pub minimum: u32,
    pub target: u32,
    /// The most energy that the Storage should take; 0 without one.
    pub ceiling: u32,
}

impl Reserves {
    pub fn has_storage(self) -> bool {
        self.ceiling > 0
    }

    /// Whether an overflow is the Storage's own, and not just that of a source's container.
    pub fn is_brimming(self, surplus: Surplus) -> bool {
        surplus == Surplus::Overflow && self.has_storage() && self.stock > self.ceiling / 2
    }

    /// The stock at which emergency mode ends.
    pub fn safe_level(self) -> u32 {
        if self.minimum + self.target == 0 {
            return 0;
        }
        self.minimum + ((self.minimum as f32 * MARGIN_SHARE) as u32).max(LEAST_MARGIN).min(self.ceiling / 2)
    }

    pub(super) fn is_below_minimum(self) -> bool {
        self.stock < self.minimum
    }

    pub(super) fn is_restored(self) -> bool {
        self.stock >= self.safe_level()
    }
}

pub(super) fn read_reserves(world: &World, room: &Room, settings: &EconomySettings, storage_age: u32) -> Reserves {
    let Some(storage) = room.storage() else {
        let stored: u32 = room.mine(StructureType::Container).map(|container| world.energy(container.handle)).sum();
        let lying: u32 = room.loot().iter().map(|loot| loot.stock.energy()).sum();
        let target = room.energy_capacity() + STOCK_PER_SOURCE * (room.sources().len() as u32 + 1);
        return Reserves { stock: room.energy_available() + stored + lying, target, ..Reserves::default() };
    };
    let (minimum, target) = STORAGE_RESERVES[room.level().clamp(4, 8) as usize - 4];
    let scaled = |amount: u32, share: f32| (amount as f32 * settings.reserve_scale * share) as u32;
    let ceiling = energy_ceiling(world, room, storage.handle).max(1);
    Reserves {
        stock: world.energy(storage.handle),
        minimum: scaled(minimum, (storage_age as f32 / settings.ramp_ticks as f32).min(1.0)).min(ceiling / 2),
        target: scaled(target, 1.0).min(ceiling),
        ceiling,
    }
}

/// Other goods take their space, and a colony that can mine keeps room for one cycle of its mineral.
fn energy_ceiling(world: &World, room: &Room, storage: Handle) -> u32 {
    let stock = world.stock(storage);
    let held = room.mineral().and_then(|mineral| mineral.resource).map_or(0, |resource| stock.get(resource));
    let protected = mineral_allocation(world, room).map_or(0, |cycle| cycle.saturating_sub(held));
    STORAGE_CAPACITY.saturating_sub(stock.total() - stock.energy() + protected)
}

/// One density cycle of the native mineral, once its extractor and container stand.
pub fn mineral_allocation(world: &World, room: &Room) -> Option<u32> {
    let mineral = room.mineral().filter(|_| room.mine(StructureType::Extractor).next().is_some())?;
    room.mine(StructureType::Container).find(|container| container.tile.range(mineral.tile) <= 1)?;
    let density = world.property(mineral.handle, Property::Density);
    let densities = [Density::Low, Density::Moderate, Density::High, Density::Ultra];
    densities.into_iter().find(|&known| known as u32 == density).map(Density::amount)
}

/// Whether some source's container is full, so that its harvest spills.
pub(super) fn sources_overflow(world: &World, room: &Room) -> bool {
    let by_source = |tile| room.sources().iter().any(|source| source.tile.range(tile) <= 1);
    room.mine(StructureType::Container).any(|c| by_source(c.tile) && world.energy(c.handle) >= CONTAINER_CAPACITY)
}

named! {
    /// The order gives the numbers in `Memory.stats`.
    #[derive(Default)]
    pub enum Status {
        #[default]
        Starved = "starved",
        Strained = "strained",
        Stable = "stable",
        Surplus = "surplus",
    }
}

impl Status {
    pub(super) fn of(reserves: Reserves, trend: f32, income: f32) -> Status {
        let Reserves { stock, minimum, target, .. } = reserves;
        let low = if reserves.has_storage() { minimum } else { target / 4 };
        match () {
            _ if stock < low && (trend <= 0.0 && reserves.has_storage() || income == 0.0) => Status::Starved,
            _ if stock < low || (stock < target / 2 && trend < -FLAT_TREND) => Status::Strained,
            _ if stock >= target && (trend >= -FLAT_TREND || stock >= 2 * target) => Status::Surplus,
            _ => Status::Stable,
        }
    }
}

named! {
    /// The order gives the numbers in `Memory.stats`.
    #[derive(Default)]
    pub enum Surplus {
        #[default]
        Inactive = "inactive",
        Building = "building",
        Sustained = "sustained",
        Overflow = "overflow",
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SurplusWatch {
    pub level: Surplus,
    /// When the reserves reached their target, and when the last surplus ended.
    began: Cadence,
    ended: Cadence,
}

impl SurplusWatch {
    /// Tells whether the level changed.
    pub fn update(&mut self, now: Tick, reserves: Reserves, trend: f32, spilling: bool) -> bool {
        let share_of = |limit: u32| reserves.stock as f32 / limit.max(1) as f32;
        let fill = if reserves.has_storage() { share_of(reserves.ceiling) } else { 0.0 };
        let (reached, is_well_over) = (share_of(reserves.target) >= 1.0, share_of(reserves.target) >= 1.25);
        let overflows = fill >= if self.level == Surplus::Overflow { OVERFLOW.1 } else { OVERFLOW.0 };
        let level = match self.level {
            _ if overflows => Surplus::Overflow,
            _ if share_of(reserves.target) < SURPLUS_EXIT => Surplus::Inactive,
            Surplus::Inactive if reached && (trend >= 0.0 || is_well_over) && self.ended.is_due(now, COOLDOWN) => {
                Surplus::Building
            }
            Surplus::Building if reached && self.began.is_due(now, PERSISTENCE) => Surplus::Sustained,
            Surplus::Sustained | Surplus::Overflow if spilling && is_well_over => Surplus::Overflow,
            Surplus::Overflow => Surplus::Sustained,
            level => level,
        };
        match (std::mem::replace(&mut self.level, level), level) {
            (before, after) if before == after => return false,
            (Surplus::Inactive, _) => self.began.stamp(now),
            (Surplus::Sustained | Surplus::Overflow, Surplus::Inactive) => self.ended.stamp(now),
            _ => {}
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored(stock: u32) -> Reserves {
        Reserves { stock, minimum: 10_000, target: 30_000, ceiling: 1_000_000 }
    }

    #[test]
    fn status_follows_reserves_and_trend() {
        let status = |stock, trend| Status::of(stored(stock), trend, 20.0);
        assert_eq!([status(9999, -1.0), status(9999, 3.0)], [Status::Starved, Status::Strained]);
        assert_eq!([status(12_000, -3.0), status(12_000, 0.0)], [Status::Strained, Status::Stable]);
        assert_eq!([status(30_000, 0.0), status(30_000, -5.0)], [Status::Surplus, Status::Stable]);
    }

    #[test]
    fn a_surplus_must_persist_ends_late_and_then_cools_down() {
        let mut watch = SurplusWatch::default();
        let mut level = |now, stock| {
            watch.update(now, stored(stock), 2.0, false);
            watch.level
        };
        assert_eq!([level(0, 29_000), level(10, 30_000)], [Surplus::Inactive, Surplus::Building]);
        assert_eq!([level(309, 31_000), level(310, 31_000)], [Surplus::Building, Surplus::Sustained]);
        assert_eq!([level(400, 26_000), level(500, 25_000)], [Surplus::Sustained, Surplus::Inactive]);
        assert_eq!([level(999, 31_000), level(1000, 31_000)], [Surplus::Inactive, Surplus::Building]);
        assert_eq!([level(1001, 900_000), level(1002, 810_000)], [Surplus::Overflow; 2]);
        assert_eq!(level(1003, 790_000), Surplus::Sustained);
    }
}
