//! What a colony can spend in a tick, and on what.

use super::settings::EconomySettings;
use super::{Reserves, Surplus, source_rate};
use crate::colony::roles::HARVESTER;
use crate::kernel::game::Part;
use crate::kernel::game::constants::{CONTROLLER_MAX_UPGRADE_PER_TICK, CREEP_CLAIM_LIFE_TIME, CREEP_LIFE_TIME};
use crate::kernel::world::{Room, World};
use crate::services::roster::Roster;

/// Ticks over which stock above the target is spent: when it lies about and decays, and when it is in a Storage.
const SPEND_TICKS: (f32, f32) = (600.0, 2000.0);
/// The same for a stock that other colonies keep topping up.
pub const FUNNEL_TICKS: f32 = 500.0;
/// A large hoard adds at most this much a tick, which is about what one spawn can turn into workers.
const MOST_FROM_STOCK: f32 = 60.0;
/// A Storage that overflows has its remotes given up, which leaves the spawn time for this much.
const MOST_FROM_OVERFLOW: f32 = 120.0;
/// Builders are sized to clear the open sites in no less than this many ticks.
const BUILD_TICKS: f32 = 300.0;
/// Even then this share of gross income may go to sites, such as the shields' own ramparts or what the last nuke took.
const BUILD_SHARE_UNDER_NUKE: f32 = 0.15;
const TOP_LEVEL: u32 = 8;

/// What other owners expect of a colony's next while.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook {
    /// Energy that the open sites still need.
    pub backlog: u32,
    /// Energy a tick: what maintenance wants, and what reaches the colony from outside.
    pub repair_rate: f32,
    pub remote_income: f32,
    /// The part of the repair rate that no budget limits.
    pub vital_repair_rate: f32,
    /// Shields against a nuke are being raised, so the controller and the sites wait.
    pub is_shielding: bool,
    /// Energy that a colony without a Storage can spend from other stores.
    pub spare_stock: u32,
    /// Upkeep gets only this share of what the controller cannot take, since other uses wait for the rest.
    pub upkeep_share: Option<f32>,
    /// The empire's surplus is sent here, to be spent on the controller.
    pub is_funnelled: bool,
}

/// Energy a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Budget {
    /// What the staffed sources give.
    pub income: f32,
    /// What replacing the living creeps costs.
    pub upkeep: f32,
    pub upgrade: f32,
    pub build: f32,
    pub repair: f32,
}

/// Income is taken from who works rather than from what arrived, so that spending follows a new harvester at once.
pub(super) fn flows(world: &World, room: &Room, roster: &Roster, outlook: Outlook) -> Budget {
    let harvested = room.sources().iter().map(|source| {
        let harvesters = roster.in_slot(world, room.name, HARVESTER.at(room.pos(source.tile)));
        source_rate(source).min(harvesters.map(|creep| creep.abilities.harvest).sum::<u32>() as f32)
    });
    let bodies: u32 = roster
        .crew(world, room.name)
        .map(|(creep, _)| {
            let lives =
                if creep.abilities.parts.count(Part::Claim) > 0 { CREEP_LIFE_TIME / CREEP_CLAIM_LIFE_TIME } else { 1 };
            creep.abilities.parts.cost() * lives
        })
        .sum();
    let income = harvested.sum::<f32>() + outlook.remote_income;
    Budget { income, upkeep: bodies as f32 / CREEP_LIFE_TIME as f32, ..Budget::default() }
}

impl Budget {
    pub(super) fn share_out(
        self,
        level: u32,
        reserves: Reserves,
        (emergency, surplus): (bool, Surplus),
        outlook: Outlook,
        settings: &EconomySettings,
    ) -> Budget {
        if emergency {
            return self;
        }
        let net = (self.income - self.upkeep).max(0.0);
        if outlook.is_shielding {
            let build = (self.income * BUILD_SHARE_UNDER_NUKE).min(outlook.backlog as f32 / BUILD_TICKS);
            return Budget { build, repair: net * settings.repair_share, ..self };
        }
        let excess = reserves.stock as f32 - reserves.target as f32;
        let is_brimming = reserves.is_brimming(surplus);
        let most = if is_brimming { MOST_FROM_OVERFLOW } else { MOST_FROM_STOCK };
        let from_stock = match reserves.has_storage() {
            true if outlook.is_funnelled && excess > 0.0 => (excess / FUNNEL_TICKS).min(MOST_FROM_OVERFLOW),
            true => (excess / SPEND_TICKS.1).clamp(-net * settings.savings_share, most),
            false => {
                let spare = (outlook.spare_stock as f32 / SPEND_TICKS.1).min(MOST_FROM_STOCK);
                (excess / SPEND_TICKS.0).clamp(0.0, net / 2.0) + spare
            }
        };
        let mut repair = net * settings.repair_share;
        let spendable = (net + from_stock - repair.min(outlook.repair_rate).max(outlook.vital_repair_rate)).max(0.0);
        let most_upgrade = if level == TOP_LEVEL { CONTROLLER_MAX_UPGRADE_PER_TICK as f32 } else { f32::MAX };
        let for_building = (spendable * settings.build_share).max(spendable - most_upgrade);
        let build = for_building.min(outlook.backlog as f32 / BUILD_TICKS);
        // What an RCL8 controller is not given in one tick can never be made up, so half of the reserve stands behind it.
        let is_steady = level == TOP_LEVEL && reserves.has_storage() && reserves.stock >= reserves.target / 2;
        let upgrade = if is_steady { most_upgrade } else { (spendable - build).min(most_upgrade) };
        // The controller is a surplus's first sink, and upkeep gets what it cannot take.
        if surplus >= Surplus::Sustained {
            let shared =
                outlook.upkeep_share.filter(|_| !is_brimming).map(|share| share * (net - build - upgrade).max(0.0));
            repair += shared.unwrap_or((spendable - build - upgrade).max(0.0));
        }
        if is_brimming {
            repair += (excess / SPEND_TICKS.1 - most).max(0.0);
        }
        Budget { upgrade, build, repair, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(level: u32, stock: u32, mode: (bool, Surplus), backlog: u32) -> Budget {
        let reserves = Reserves { stock, minimum: 10_000, target: 30_000, ceiling: 1_000_000 };
        let flows = Budget { income: 20.0, upkeep: 4.0, ..Budget::default() };
        flows.share_out(level, reserves, mode, Outlook { backlog, ..Outlook::default() }, &EconomySettings::GROWTH)
    }

    #[test]
    fn a_storage_below_its_target_saves_and_one_above_it_spends() {
        let upgrade = |stock| budget(5, stock, (false, Surplus::Inactive), 0).upgrade;
        assert_eq!([upgrade(12_000), upgrade(30_000), upgrade(60_000)], [12.0, 16.0, 31.0]);
    }

    #[test]
    fn at_rcl8_the_controller_gets_15_down_to_half_of_the_reserve() {
        let upgrade = |stock, backlog| budget(8, stock, (false, Surplus::Inactive), backlog).upgrade;
        assert_eq!([upgrade(29_000, 0), upgrade(15_000, 90_000), upgrade(14_000, 0)], [15.0, 15.0, 12.0]);
    }

    #[test]
    fn builders_get_no_more_than_their_sites_need() {
        let split = |backlog| budget(5, 30_000, (false, Surplus::Inactive), backlog);
        assert_eq!((split(600).build, split(600).upgrade), (2.0, 14.0));
        assert!(split(90_000).build > 13.0 && split(90_000).upgrade > 2.0);
    }

    #[test]
    fn a_surplus_goes_to_the_controller_and_then_to_upkeep() {
        let rich = budget(8, 90_000, (false, Surplus::Sustained), 0);
        assert!(rich.upgrade == 15.0 && rich.repair > 21.0);
        assert_eq!(budget(8, 90_000, (true, Surplus::Inactive), 5000).build, 0.0);
    }
}
