//! Sells the native mineral once there is no more room for it. It only plans: ordinary tasks do the work.
//!
//! Three sales are compared by credits for each raw unit, less the energy for the fee and the factory: raw, as bars,
//! and reacted with another surplus mineral. Only buy orders that take the whole lot count. A product must bring the
//! fair share of its minerals' going price, as well as of its own.

use super::book::{Book, LEAST_SHARE, going_price};
use super::chain::Step;
use super::facilities::Facilities;
use super::mine::Mine;
use super::settings::MarketSettings;
use super::{BASE_MINERALS, ColonyIndustry, Credits, IndustryBlocker, Origin, Task, Work};
use crate::kernel::game::constants::RESOURCES_ALL;
use crate::kernel::game::{Resource, StructureType};

/// Kept of each raw mineral, beyond what orders have claimed.
pub(super) const RESERVE: u32 = 10_000;
const MOST_RAW: u32 = 1000;
const LEAST_REGROWN: u32 = 1000;
const FULL_PERCENT: u32 = 95;
/// Compressing or reacting must bring this much more than the simpler sale.
const BETTER: f64 = 1.1;
/// By the time that the goods are ready, a price this much of the planned one will do.
const LIMIT_PERCENT: u64 = 95;

/// One way to sell, with the best buy order for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sale {
    product: Resource,
    units: u32,
    price: u64,
    /// Thousandths of a credit for all of it, less the energy that it takes.
    proceeds: f64,
    /// Units of raw minerals that go into it.
    raw: u32,
}

impl Sale {
    /// The sale of goods as they are, to an order that takes them all.
    pub fn of(facilities: &Facilities, book: &Book, product: Resource, units: u32) -> Result<Sale, IndustryBlocker> {
        let quote =
            book.fair_sale(facilities.inputs.settings.of::<MarketSettings>(), units, &|order| order.amount >= units)?;
        Ok(Sale { product, units, price: quote.order.price, proceeds: quote.net * f64::from(units), raw: units })
    }

    pub fn per_raw_unit(self) -> f64 {
        self.proceeds / f64::from(self.raw)
    }

    pub fn task(self, work: Work) -> Task {
        let price = Credits((self.price * LIMIT_PERCENT).div_ceil(100));
        Task { price, ..Task::new(work, Origin::Surplus, self.product, self.units) }
    }

    fn reaches(self, factor: f64, other: Sale) -> bool {
        self.per_raw_unit() >= other.per_raw_unit() * factor
    }
}

/// `ways` are raw, compressed and reacted: the simplest first.
fn choose(ways: [Option<Sale>; 3]) -> Option<Sale> {
    ways.into_iter().flatten().reduce(|simpler, next| if next.reaches(BETTER, simpler) { next } else { simpler })
}

impl ColonyIndustry {
    /// `target` is what the operator wants the colony to hold of a resource.
    pub(super) fn liquidate(
        &self,
        facilities: &Facilities,
        target: &dyn Fn(Resource) -> u32,
    ) -> Result<Vec<Task>, IndustryBlocker> {
        let world = facilities.inputs.world;
        facilities.check(StructureType::Terminal)?;
        let mine = Mine::of(world, facilities.inputs.room)?;
        let (native, kept) = (mine.resource, |resource| target(resource).max(RESERVE));
        let (stock, needed) = (self.free.get(native), (mine.allocation * FULL_PERCENT / 100).max(kept(native) + 1));
        if self.tasks.iter().any(|task| !matches!(task.origin, Origin::Balance | Origin::Stock)) {
            return Err(IndustryBlocker::Busy);
        } else if stock < needed {
            return Err(IndustryBlocker::NoSurplus { stock, needed });
        }
        mine.check_ground(world, LEAST_REGROWN)?;
        let spare = |input| match input {
            Resource::Energy => self.free.energy(),
            _ if BASE_MINERALS.contains(&input) => self.free.get(input).saturating_sub(kept(input)),
            _ => 0,
        };
        let raw = Sale::of(facilities, &facilities.book(native), native, (stock - kept(native)).min(MOST_RAW));
        let mut ways = [raw.clone().ok(), None, None];
        for &product in RESOURCES_ALL.iter().filter(|&&product| product != native) {
            if let Some((way, sale)) = process(facilities, native, product, &spare) {
                ways[way] = ways[way].filter(|known| known.reaches(1.0, sale)).or(Some(sale));
            }
        }
        let sale = choose(ways).map_or(raw, Ok)?;
        Ok((sale.product != native).then(|| sale.task(Work::Make)).into_iter().chain([sale.task(Work::Sell)]).collect())
    }
}

/// A product of one step from the native mineral and at most one other that is in surplus, and its place among the ways.
fn process(
    facilities: &Facilities,
    native: Resource,
    product: Resource,
    spare: &dyn Fn(Resource) -> u32,
) -> Option<(usize, Sale)> {
    let world = facilities.inputs.world;
    let step = Step::of(product, 1, &|resource| world.host().recipe(resource)).ok()?;
    let minerals = || step.inputs().filter(|&(input, _)| input != Resource::Energy);
    if !minerals().any(|(input, _)| input == native) || facilities.check(step.plant).is_err() {
        return None;
    }
    let each: u32 = minerals().map(|(_, amount)| amount).sum();
    let runs = step.inputs().map(|(input, amount)| spare(input) / amount.max(1)).fold(MOST_RAW / each.max(1), u32::min);
    let book = (runs > 0).then(|| facilities.book(product))?;
    let sale = Sale::of(facilities, &book, product, runs * step.recipe.amount).ok()?;
    let energy = runs * (step.inputs().map(|(_, amount)| amount).sum::<u32>() - each);
    let proceeds = sale.proceeds - f64::from(energy) * book.energy_worth(going_price(world, native)?);
    // A fair price for a cheap product would still give its dear inputs away.
    let worth = |(input, amount)| Some(going_price(world, input)?.0 as f64 * f64::from(runs * amount));
    let is_fair = proceeds >= minerals().map(worth).sum::<Option<f64>>()? * LEAST_SHARE;
    is_fair.then_some((
        if step.plant == StructureType::Factory { 1 } else { 2 },
        Sale { proceeds, raw: runs * each, ..sale },
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use Resource::*;

    #[test]
    fn more_work_must_bring_a_tenth_more_for_each_raw_unit() {
        let chosen = |prices: [u64; 3]| {
            let ways = [(Utrium, 1000), (UtriumBar, 200), (UtriumOxide, 500)];
            let sale = |way: usize| {
                let ((product, units), price) = (ways[way], prices[way]);
                Sale { product, units, price, proceeds: price as f64 * f64::from(units), raw: 1000 }
            };
            choose([0, 1, 2].map(|way| (prices[way] > 0).then(|| sale(way)))).map(|sale| sale.product)
        };
        assert_eq!([chosen([1000, 5499, 2199]), chosen([1000, 5501, 2419])], [Some(Utrium), Some(UtriumBar)]);
        assert_eq!([chosen([1000, 5501, 2421]), chosen([1000, 0, 2201])], [Some(UtriumOxide); 2]);
        assert_eq!([chosen([0, 1, 0]), chosen([0, 0, 0])], [Some(UtriumBar), None]);
    }
}
