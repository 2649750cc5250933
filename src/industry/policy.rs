//! What industry does unasked, under the mineral development lease: mining, selling, stocking boosts and balancing.

use super::floor::Floor;
use super::market::best;
use super::{Colony, Holdup, Industry, Inputs, Origin, Task, Work};
use crate::economy::{Economy, mineral_allocation};
use crate::game::constants::LAB_REACTION_AMOUNT;
use crate::game::{Kind, Pos, Resource, RoomName, Tile};
use crate::governor::{Lease, Urgency, WorkRequest};
use crate::layout::Plan;
use crate::settings::{Authority, Settings};
use crate::world::{Gauge, Room, World};

const POLICY_PERIOD: u32 = 100;
const BALANCE_PERIOD: u32 = 100;
const PRICE_PERIOD: u32 = 2000;
/// What an enhanced pass reads of the plan, and keeps of it.
const MOST_ENTRIES: usize = 32;
const MOST_PREREQUISITES: usize = 4;
/// Boosts are made this many at a time, so that the labs are soon free again.
const STOCK_BATCH: (u32, u32) = (100, 500);

/// For harvesters, builders and the three weapons of a defender.
const STOCKED: [Resource; 5] = {
    use Resource::*;
    [UtriumOxide, LemergiumHydride, UtriumHydride, KeaniumOxide, LemergiumOxide]
};
/// Energy, in which the others are valued, and what deposits yield.
const PRICED: [Resource; 5] = [Resource::Energy, Resource::Silicon, Resource::Metal, Resource::Biomass, Resource::Mist];

fn can_mine(room: &Room) -> bool {
    Kind::Extractor.controller_structures(room.level()) > 0
}

impl Industry {
    pub fn request(&self, world: &World, settings: &Settings) -> Option<WorkRequest> {
        let is_due =
            |room: &&Room| self.colony(room.name).is_none_or(|it| it.reviewed.is_due(world.time, POLICY_PERIOD));
        let mut due = world.colonies().filter(|room| can_mine(room)).filter(is_due).peekable();
        let is_wanted = due.peek().is_some() || self.is_balance_due(world, settings);
        let extra = due.any(|room| self.colony(room.name).is_none_or(|colony| colony.inspected != room.revision));
        is_wanted.then_some(WorkRequest { urgency: Urgency::Low, reason: "industry to review", extra })
    }

    fn is_balance_due(&self, world: &World, settings: &Settings) -> bool {
        settings.authority.balancing == Authority::Autonomous
            && self.balanced.is_due(world.time, BALANCE_PERIOD)
            && world.colonies().filter(|room| room.storage().is_some()).count() > 1
    }

    /// Makes a colony's pass due, so that the balancing of this tick sees true stocks.
    pub fn expect_balancing(&mut self, world: &World, settings: &Settings, room: RoomName) {
        if self.is_balance_due(world, settings) {
            self.colonies.entry(room).next_pass = 0;
        }
    }

    pub fn balance_all(&mut self, world: &World, settings: &Settings, economy: &Economy, _: &Lease) {
        // Goods that left in this tick are in neither terminal's count.
        if self.is_balance_due(world, settings) && self.colonies.iter().all(|(_, colony)| colony.counted == world.time)
        {
            self.balanced.stamp(world.time);
            self.targeted().into_iter().for_each(|resource| self.balance(world, (settings, economy), resource));
        }
    }

    /// A colony's policy pass, when that is due.
    pub fn review(&mut self, inputs: &Inputs, plan: Option<&Plan>, lease: &Lease) {
        let (world, room, colony) = (inputs.world, inputs.room, self.colonies.entry(inputs.room.name));
        if !can_mine(room) || !colony.reviewed.take(world.time, POLICY_PERIOD) {
            return;
        }
        if let Some(plan) = plan.filter(|_| lease.enhancement().is_some()) {
            (colony.prerequisites, colony.inspected) = (prerequisites(room, plan), room.revision);
        }
        let floor = Floor::read(inputs).and_then(|floor| match () {
            _ if !inputs.is_autonomous() => Err(Holdup::Manual { key: "industry" }),
            _ if !inputs.assessment.may_spend() => Err(Holdup::NoSpending),
            _ => Ok(floor),
        });
        let floor = floor.as_ref().map_err(Holdup::clone);
        let sale = floor.clone().and_then(|floor| colony.liquidate(floor));
        let stocking = floor.ok().and_then(|floor| colony.stock_boosts(floor));
        colony.selling = sale.as_ref().err().cloned();
        for task in sale.unwrap_or_default().into_iter().chain(stocking) {
            // With a full queue it is tried again at the next review.
            let _ = self.add(world, room.name, task);
        }
        if room.mine(Kind::Terminal).next().is_some() && self.priced.take(world.time, PRICE_PERIOD) {
            self.prices = PRICED.map(|resource| bid(world, room.name, resource));
        }
    }

    /// A unit's worth in energy, by the best bids for both.
    pub fn price(&self, resource: Resource) -> Option<f32> {
        let bid = |resource| self.prices[PRICED.iter().position(|&priced| priced == resource)?];
        Some(bid(resource)? as f32 / bid(Resource::Energy)?.max(1) as f32)
    }
}

fn bid(world: &World, home: RoomName, resource: Resource) -> Option<u64> {
    best(world, home, &Task::new(Work::Sell, Origin::Surplus, resource, 1), &|_| true).map(|order| order.price)
}

/// What the plan has for mining and the room lacks.
fn prerequisites(room: &Room, plan: &Plan) -> Vec<(Kind, Tile)> {
    let entries = plan.slots_of(Kind::Extractor).chain(plan.slots_of(Kind::Container)).take(MOST_ENTRIES);
    let for_mining = entries.filter(|slot| slot.kind == Kind::Extractor || Some(slot.tile) == plan.mineral_spot());
    let lacking = for_mining.filter(|slot| room.structure_at(slot.kind, slot.tile).is_none());
    lacking.map(|slot| (slot.kind, slot.tile)).take(MOST_PREREQUISITES).collect()
}

/// The tile from which the mineral should be mined now.
pub(super) fn mining(floor: &Floor, pool: u32) -> Result<Pos, Holdup> {
    let Inputs { world, room, settings, assessment, .. } = *floor.inputs;
    let mineral = room.mineral().ok_or(floor.missing(Kind::Extractor))?;
    super::floor::working(world, room, Kind::Extractor).next().ok_or(floor.missing(Kind::Extractor))?;
    let container = room.mine(Kind::Container).find(|container| container.tile.range(mineral.tile) <= 1);
    let (spot, allocation) = container.zip(mineral_allocation(world, room)).ok_or(floor.missing(Kind::Container))?;
    match world.gauge(mineral.handle, Gauge::Amount) {
        _ if settings.authority.minerals == Authority::Manual => Err(Holdup::Manual { key: "minerals" }),
        _ if !assessment.may_spend() => Err(Holdup::NoSpending),
        0 => Err(Holdup::Exhausted { left: 0, ticks: world.gauge(mineral.handle, Gauge::TicksToRegeneration) }),
        _ if pool >= allocation => Err(Holdup::Allocated { stock: pool, allocation }),
        _ => Ok(room.pos(spot.tile)),
    }
}

impl Colony {
    /// Idle labs make the boost that is lowest, of those whose inputs are there.
    fn stock_boosts(&self, floor: &Floor) -> Option<Task> {
        if floor.check(Kind::Lab).is_err()
            || self.tasks.iter().any(|task| matches!(task.work, Work::Make | Work::Boost))
        {
            return None;
        }
        let batch = |&boost: &Resource| {
            let lack = floor.inputs.settings.industry.boost_stock.saturating_sub(self.free.get(boost));
            let inputs = boost.reaction_components()?.map(|input| self.free.get(input));
            let amount = lack.min(STOCK_BATCH.1).min(inputs[0]).min(inputs[1]);
            let amount = amount - amount % LAB_REACTION_AMOUNT;
            (amount >= STOCK_BATCH.0).then(|| Task::new(Work::Make, Origin::Stock, boost, amount))
        };
        STOCKED.iter().filter_map(batch).min_by_key(|task| self.free.get(task.resource))
    }
}
