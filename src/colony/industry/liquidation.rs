//! Sells the native mineral once there is no more room for it. It only plans: ordinary tasks do the work.
//!
//! Three sales are compared by credits for each raw unit, less the energy for fees and the factory: raw, as bars, and
//! reacted with a second mineral. A unit of that one counts by its going price, so that a cheap one is no handicap and
//! a dear one no gift. Only bids that together take the whole lot count. A product must bring the fair share of its
//! minerals' going price, as well as of its own if it has one.

use super::book::{Book, LEAST_SHARE, going_price};
use super::chain::Step;
use super::facilities::Facilities;
use super::mine::Mine;
use super::settings::MarketSettings;
use super::targets::ordered;
use super::terminal::{has_terminal, span, transfer_cost};
use super::{BASE_MINERALS, ColonyIndustry, Credits, Industry, IndustryBlocker, Origin, Task, Work};
use crate::kernel::game::constants::RESOURCES_ALL;
use crate::kernel::game::{Resource, RoomName, StructureType};

/// Kept of each raw mineral, beyond what orders have claimed.
pub(super) const RESERVE: u32 = 10_000;
const MOST_RAW: u32 = 1000;
const LEAST_REGROWN: u32 = 1000;
const FULL_PERCENT: u32 = 95;
/// Compressing or reacting must bring this much more than the simpler sale.
const BETTER: f64 = 1.1;
/// By the time that the goods are ready, a price this much of the planned one will do.
const LIMIT_PERCENT: u64 = 95;

/// One way to sell, with the best buy orders for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sale {
    product: Resource,
    units: u32,
    /// That of the lowest bid.
    price: u64,
    /// Thousandths of a credit for all of it, less the energy that it takes.
    proceeds: f64,
    /// The raw minerals that go into it, in units of the one that is being sold off.
    raw: f64,
}

impl Sale {
    /// The sale of goods as they are, to orders that take them all.
    pub fn of(facilities: &Facilities, book: &Book, product: Resource, units: u32) -> Result<Sale, IndustryBlocker> {
        let quotes = book.fair_sales(facilities.inputs.settings.of::<MarketSettings>(), units)?;
        let price = quotes.iter().map(|quote| quote.order.price).min().unwrap_or(0);
        let proceeds = quotes.iter().map(|quote| quote.net * f64::from(quote.amount)).sum();
        Ok(Sale { product, units, price, proceeds, raw: units.into() })
    }

    /// The same for as many of them as the bids take, by halves down to `least`.
    pub fn of_most(
        facilities: &Facilities,
        book: &Book,
        product: Resource,
        units: u32,
        least: u32,
    ) -> Result<Sale, IndustryBlocker> {
        match Sale::of(facilities, book, product, units) {
            Err(_) if units / 2 >= least => Sale::of_most(facilities, book, product, units / 2, least),
            sale => sale,
        }
    }

    pub fn per_raw_unit(self) -> f64 {
        self.proceeds / self.raw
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

/// How much of an input a plan may use.
#[derive(Clone, Copy, Default)]
struct Spare {
    units: u32,
    /// The colony from whose surplus balancing replaces it.
    lender: Option<RoomName>,
}

impl Industry {
    /// What a colony holds of a mineral beyond its reserve and the operator's target.
    fn surplus(&self, colony: &ColonyIndustry, mineral: Resource) -> u32 {
        colony.free.get(mineral).saturating_sub(self.kept(colony, mineral))
    }

    fn kept(&self, colony: &ColonyIndustry, mineral: Resource) -> u32 {
        ordered(&colony.targets, &self.defaults, mineral).unwrap_or(0).max(RESERVE)
    }

    /// A colony seldom has a surplus of a mineral that it does not mine. It may use the stock that balancing has
    /// brought it, if another colony has a surplus to replace that from.
    fn borrowed(&self, facilities: &Facilities, colony: &ColonyIndustry, mineral: Resource) -> Option<Spare> {
        let (world, home) = (facilities.inputs.world, facilities.inputs.room.name);
        let lends = |&(room, other): &(RoomName, &ColonyIndustry)| {
            room != home && !other.is_leaving && self.surplus(other, mineral) >= MOST_RAW && has_terminal(world, room)
        };
        let (lender, _) = self.colonies.iter().filter(lends).min_by_key(|&(room, _)| span(world, room, home))?;
        Some(Spare { units: colony.free.get(mineral).min(MOST_RAW), lender: Some(lender) })
    }

    /// `is_balanced` tells whether goods move between colonies unasked.
    pub(super) fn liquidate(
        &self,
        facilities: &Facilities,
        colony: &ColonyIndustry,
        is_balanced: bool,
    ) -> Result<Vec<Task>, IndustryBlocker> {
        let world = facilities.inputs.world;
        facilities.check(StructureType::Terminal)?;
        let mine = Mine::of(world, facilities.inputs.room)?;
        let (native, stock) = (mine.resource, colony.free.get(mine.resource));
        let needed = (mine.allocation * FULL_PERCENT / 100).max(self.kept(colony, native) + 1);
        if colony
            .tasks
            .iter()
            .any(|task| !matches!(task.origin, Origin::Balance | Origin::Stock) && !task.is_standing())
        {
            return Err(IndustryBlocker::Busy);
        } else if stock < needed {
            return Err(IndustryBlocker::NoSurplus { stock, needed });
        }
        mine.check_ground(world, LEAST_REGROWN)?;
        let spare = |input| match input {
            Resource::Energy => Spare { units: colony.free.energy(), lender: None },
            _ if BASE_MINERALS.contains(&input) => {
                let own = Spare { units: self.surplus(colony, input), lender: None };
                let may_borrow = is_balanced && input != native && own.units < MOST_RAW / 2;
                may_borrow.then(|| self.borrowed(facilities, colony, input)).flatten().unwrap_or(own)
            }
            _ => Spare::default(),
        };
        let raw = Sale::of(facilities, &facilities.book(native), native, spare(native).units.min(MOST_RAW));
        let mut ways = [raw.clone().ok(), None, None];
        for &product in RESOURCES_ALL.iter().filter(|&&product| product != native) {
            if let Some((way, sale)) = process(facilities, native, product, &spare) {
                ways[way] = ways[way].filter(|known| known.reaches(1.0, sale)).or(Some(sale));
            }
        }
        let sale = match choose(ways).map_or(raw, Ok) {
            Ok(sale) => sale,
            Err(no_deal) => {
                let task = facilities.standing_sale(native, spare(native).units.min(MOST_RAW), &self.purse);
                return task.map(|task| vec![task]).ok_or(no_deal);
            }
        };
        Ok((sale.product != native).then(|| sale.task(Work::Make)).into_iter().chain([sale.task(Work::Sell)]).collect())
    }
}

/// A product of one step from the native mineral and at most one other, and its place among the ways.
fn process(
    facilities: &Facilities,
    native: Resource,
    product: Resource,
    spare: &dyn Fn(Resource) -> Spare,
) -> Option<(usize, Sale)> {
    let (world, home) = (facilities.inputs.world, facilities.inputs.room.name);
    let step = Step::of(product, 1, &|resource| world.host().recipe(resource).filter(|it| it.level == 0)).ok()?;
    if step.inputs().all(|(input, _)| input != native) || facilities.check(step.plant).is_err() {
        return None;
    }
    let each: u32 = step.inputs().filter(|&(input, _)| input != Resource::Energy).map(|(_, amount)| amount).sum();
    let runs =
        step.inputs().map(|(input, amount)| spare(input).units / amount.max(1)).fold(MOST_RAW / each.max(1), u32::min);
    let going = (runs > 0).then(|| going_price(world, native))??;
    let (mut worth, mut energy) = (0.0, 0);
    for (input, amount) in step.inputs().map(|(input, amount)| (input, amount * runs)) {
        if input == Resource::Energy {
            energy += amount;
        } else {
            worth += going_price(world, input)?.0 as f64 * f64::from(amount);
            energy += spare(input).lender.map_or(0, |lender| transfer_cost(world, amount, lender, home));
        }
    }
    let units = runs * step.recipe.amount;
    let book = facilities.book(product).or_going(Credits((worth / f64::from(units)) as u64));
    let sale = Sale::of(facilities, &book, product, units).ok()?;
    let proceeds = sale.proceeds - f64::from(energy) * book.energy_worth(going);
    let way = if step.plant == StructureType::Factory { 1 } else { 2 };
    // A fair price for a cheap product would still give its dear inputs away.
    (proceeds >= worth * LEAST_SHARE).then_some((way, Sale { proceeds, raw: worth / going.0.max(1) as f64, ..sale }))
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
                Sale { product, units, price, proceeds: price as f64 * f64::from(units), raw: 1000.0 }
            };
            choose([0, 1, 2].map(|way| (prices[way] > 0).then(|| sale(way)))).map(|sale| sale.product)
        };
        assert_eq!([chosen([1000, 5499, 2199]), chosen([1000, 5501, 2419])], [Some(Utrium), Some(UtriumBar)]);
        assert_eq!([chosen([1000, 5501, 2421]), chosen([1000, 0, 2201])], [Some(UtriumOxide); 2]);
        assert_eq!([chosen([0, 1, 0]), chosen([0, 0, 0])], [Some(UtriumBar), None]);
    }
}
