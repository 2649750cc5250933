//! Sells the native mineral once there is no more room for it. It only plans: ordinary tasks do the work.

use super::chain::Step;
use super::floor::Floor;
use super::market::best;
use super::{BASE_MINERALS, Colony, Credits, Holdup, Origin, Task, Work};
use crate::economy::mineral_allocation;
use crate::game::constants::RESOURCES_ALL;
use crate::game::{Kind, Resource};
use crate::world::Gauge;

/// Kept of each raw mineral, beyond what orders have claimed.
pub(super) const RESERVE: u32 = 10_000;
const MOST_RAW: u32 = 1000;
const LEAST_REGROWN: u32 = 1000;
const FULL_PERCENT: u32 = 95;
/// Compressing or reacting must bring this much more than the simpler sale.
const BETTER_PERCENT: u64 = 110;
/// By the time that the goods are ready, a price this much of the planned one will do.
const LIMIT_PERCENT: u64 = 95;

/// One way to sell, with the best buy order for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Sale {
    product: Resource,
    units: u32,
    price: u64,
    /// Units of raw minerals that go into it.
    raw: u32,
}

impl Sale {
    /// Whether it brings at least that percentage of another's credits for each raw unit.
    fn reaches(self, percent: u64, other: Sale) -> bool {
        let proceeds = |sale: Sale, per: Sale| u128::from(sale.price) * u128::from(sale.units) * u128::from(per.raw);
        proceeds(self, other) * 100 >= proceeds(other, self) * u128::from(percent)
    }
}

/// `ways` are raw, compressed and reacted: the simplest first.
fn choose(ways: [Option<Sale>; 3]) -> Option<Sale> {
    ways.into_iter()
        .flatten()
        .reduce(|simpler, next| if next.reaches(BETTER_PERCENT, simpler) { next } else { simpler })
}

impl Colony {
    pub(super) fn liquidate(&self, floor: &Floor) -> Result<Vec<Task>, Holdup> {
        let (world, room) = (floor.inputs.world, floor.inputs.room);
        floor.check(Kind::Terminal)?;
        let (mineral, native) =
            room.mineral().and_then(|it| Some((it.handle, it.resource?))).ok_or(floor.missing(Kind::Extractor))?;
        let allocation = mineral_allocation(world, room).ok_or(floor.missing(Kind::Extractor))?;
        let (stock, left) = (self.free.get(native), world.gauge(mineral, Gauge::Amount));
        let needed = (allocation * FULL_PERCENT / 100).max(RESERVE + 1);
        if self.tasks.iter().any(|task| !matches!(task.origin, Origin::Balance | Origin::Stock)) {
            return Err(Holdup::Busy);
        } else if stock < needed {
            return Err(Holdup::NoSurplus { stock, needed });
        } else if left < LEAST_REGROWN {
            return Err(Holdup::Exhausted { left, ticks: world.gauge(mineral, Gauge::TicksToRegeneration) });
        }
        let raw = (stock - RESERVE).min(MOST_RAW);
        let mut ways = [appraise(floor, native, raw, raw), None, None];
        for &product in RESOURCES_ALL.iter().filter(|&&product| product != native) {
            if let Some((way, sale)) = self.process(floor, native, product) {
                ways[way] = ways[way].filter(|known| known.reaches(100, sale)).or(Some(sale));
            }
        }
        let Sale { product, units, price, .. } = choose(ways).ok_or(Holdup::NoBuyer)?;
        let task = |work| Task {
            price: Credits((price * LIMIT_PERCENT).div_ceil(100)),
            ..Task::new(work, Origin::Surplus, product, units)
        };
        Ok((product != native).then(|| task(Work::Make)).into_iter().chain([task(Work::Sell)]).collect())
    }

    /// A product of one step from the native mineral and at most one other that is in surplus, and its place among the ways.
    fn process(&self, floor: &Floor, native: Resource, product: Resource) -> Option<(usize, Sale)> {
        let step = Step::of(product, 1, &|resource| floor.inputs.world.host().recipe(resource)).ok()?;
        let minerals = || step.inputs().filter(|&(input, _)| input != Resource::Energy);
        if !minerals().any(|(input, _)| input == native) || floor.check(step.plant).is_err() {
            return None;
        }
        let spare = |input| match input {
            Resource::Energy => self.free.energy(),
            _ if BASE_MINERALS.contains(&input) => self.free.get(input).saturating_sub(RESERVE),
            _ => 0,
        };
        let each: u32 = minerals().map(|(_, amount)| amount).sum();
        let runs =
            step.inputs().map(|(input, amount)| spare(input) / amount.max(1)).fold(MOST_RAW / each.max(1), u32::min);
        let sale = appraise(floor, product, runs * step.recipe.amount, runs * each)?;
        Some((if step.plant == Kind::Factory { 1 } else { 2 }, sale))
    }
}

fn appraise(floor: &Floor, product: Resource, units: u32, raw: u32) -> Option<Sale> {
    let price = Credits::of(floor.inputs.settings.market.least_price.into());
    let task = (units > 0).then(|| Task { price, ..Task::new(Work::Sell, Origin::Surplus, product, units) })?;
    let order = best(floor.inputs.world, floor.inputs.room.name, &task, &|order| order.amount >= units)?;
    Some(Sale { product, units, price: order.price, raw })
}

#[cfg(test)]
mod tests {
    use super::*;
    use Resource::*;

    #[test]
    fn more_work_must_bring_a_tenth_more_for_each_raw_unit() {
        let chosen = |prices: [u64; 3]| {
            let ways = [(Utrium, 1000), (UtriumBar, 200), (UtriumOxide, 500)];
            let sale = |way: usize| Sale { product: ways[way].0, units: ways[way].1, price: prices[way], raw: 1000 };
            choose([0, 1, 2].map(|way| (prices[way] > 0).then(|| sale(way)))).map(|sale| sale.product)
        };
        assert_eq!([chosen([1000, 5499, 2199]), chosen([1000, 5500, 2419])], [Some(Utrium), Some(UtriumBar)]);
        assert_eq!([chosen([1000, 5500, 2420]), chosen([1000, 0, 2200])], [Some(UtriumOxide); 2]);
        assert_eq!([chosen([0, 1, 0]), chosen([0, 0, 0])], [Some(UtriumBar), None]);
    }
}
