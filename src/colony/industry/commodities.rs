//! Chooses what the empire's factories make of each deposit's yield. Nothing of a plan is saved: it is made anew from
//! what is there, and ordinary tasks do the work.
//!
//! Products are ranked by what they add to a unit of the yield. The best is made in the largest lot whose inputs are
//! there and that the market takes, if that brings more than all that goes into it would.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::bill::{Bill, COMMON, FAMILIES, Family};
use super::chain::BASE_MINERALS;
use super::facilities::Facilities;
use super::liquidation::Sale;
use super::workshops::{Workshops, halves};
use super::{Industry, IndustryBlocker, Inputs, Work};
use crate::kernel::game::{Resource, Stock, Tick};
use crate::kernel::governor::Lease;
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Power, World};
use crate::services::value::{Sum, Value};

const PERIOD: u32 = 250;
/// What one use of the power lets a factory run for. No lot takes longer.
const OPERATED_TICKS: u32 = 1000;
/// A product must bring this share more than its inputs, since prices move while it is made.
const MARGIN: f32 = 0.1;
/// What a lot is reckoned to fetch of the going price before any bid is read, and on an order of the bot's own.
const EXPECTED_SHARE: f32 = 0.85;
/// A mineral that must be bought may cost this much more than its going price.
const PURCHASE_PREMIUM: f32 = 0.5;
/// A lot waits for more of the yield until nothing has come or been made for this long.
const PATIENCE: u32 = 5000;
/// While there is a plan, a colony sells none of the yield below this much.
const KEPT_YIELD: u32 = 5000;
/// Intents for one run, with the hauling.
const INTENTS_PER_RUN: f32 = 3.0;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Commodities {
    /// When a stage last came, or a batch was finished.
    stirred: Tick,
    #[serde(skip)]
    pub has_news: bool,
    #[serde(skip)]
    planned: Cadence,
    /// For each deposit's yield of which, or of whose products, the bot has any.
    #[serde(skip)]
    pub verdicts: Vec<(Resource, Result<Lot, IndustryBlocker>)>,
    /// What the plans need, and so is not for sale.
    #[serde(skip)]
    kept: Stock,
}

#[derive(Debug)]
pub(super) struct Lot {
    product: Resource,
    units: u32,
    pub sum: Sum,
    /// Of the deposit's yield.
    lack: u32,
    pub bill: Bill,
}

impl fmt::Display for Lot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} will bring {}", self.units, self.product, self.sum)?;
        if self.lack > 0 { write!(f, ". It waits for {} more from deposits", self.lack) } else { Ok(()) }
    }
}

impl Commodities {
    pub fn note_news(&mut self, now: Tick) {
        (self.stirred, self.has_news) = (now, true);
    }

    /// How much of a resource a colony must not sell. What has just come waits for the next plan.
    pub fn keeps(&self, resource: Resource) -> u32 {
        if self.has_news && super::bill::is_stage(resource) { u32::MAX } else { self.kept.get(resource) }
    }
}

struct Planner<'a> {
    industry: &'a Industry,
    shops: &'a Workshops<'a>,
    value: &'a Value,
    family: &'a Family,
    held: Stock,
    may_wait: bool,
}

impl Industry {
    /// News waits a tick, until the goods are in the stores and counted.
    pub fn has_commodities_to_plan(&self, now: Tick) -> bool {
        let Commodities { stirred, has_news, planned, verdicts, .. } = &self.commodities;
        let has_any = || !verdicts.is_empty() || FAMILIES.iter().any(|family| self.has_own(family));
        if *has_news { now > *stirred } else { planned.is_due(now, PERIOD) && has_any() }
    }

    fn has_own(&self, family: &Family) -> bool {
        self.colonies.iter().any(|(_, colony)| family.iter().any(|&stage| colony.prospected.get(stage) > 0))
    }

    /// `colonies` are those between which goods may be sent.
    pub fn plan_commodities(&mut self, world: &World, colonies: &[Inputs], value: &Value, _: &Lease) {
        let mut shops = Workshops::of(self, world, colonies);
        let (mut verdicts, mut kept) = (Vec::new(), Stock::default());
        let may_wait = world.time.wrapping_sub(self.commodities.stirred) < PATIENCE;
        for family in &FAMILIES {
            if !self.has_own(family) {
                continue;
            }
            let verdict =
                Planner { industry: self, shops: &shops, value, family, held: shops.stock(), may_wait }.choose();
            if let Ok(Lot { product, .. }) | Err(IndustryBlocker::Unsold { resource: product }) = &verdict {
                let earlier = family[1..].iter().take_while(|&stage| stage != product).chain(&COMMON);
                earlier.for_each(|&stage| kept.add(Some(stage), KEPT_YIELD));
                kept.add(
                    Some(family[0]),
                    verdict.as_ref().map_or(0, |lot| lot.bill.drawn.get(family[0])).max(KEPT_YIELD),
                );
            }
            verdict.iter().for_each(|lot| shops.carry_out(self, &lot.bill));
            verdicts.push((family[0], verdict));
        }
        self.commodities.planned.stamp(world.time);
        (self.commodities.verdicts, self.commodities.kept, self.commodities.has_news) = (verdicts, kept, false);
    }
}

impl Planner<'_> {
    fn bill(&self, product: Resource, runs: u32, held: &Stock) -> Option<Bill> {
        Bill::of(self.family, product, runs, held, &|it| self.shops.recipe(it))
    }

    fn most_runs(&self, product: Resource) -> u32 {
        self.shops.recipe(product).map_or(0, |recipe| (OPERATED_TICKS / recipe.cooldown.max(1)).max(1))
    }

    fn choose(&self) -> Result<Lot, IndustryBlocker> {
        if !self.shops.has_factory() {
            return Err(IndustryBlocker::NoFactory);
        }
        let mut ranked: Vec<(f32, Resource)> =
            self.family[1..].iter().filter_map(|&it| Some((self.gain(it)?, it))).collect();
        let mut refusal = IndustryBlocker::NoProduct;
        while let Some(best) = (0..ranked.len()).max_by(|&a, &b| ranked[a].0.total_cmp(&ranked[b].0)) {
            match self.lot(ranked.remove(best).1) {
                Err(blocker @ IndustryBlocker::Unsold { .. }) => return Err(blocker),
                Err(blocker) if refusal == IndustryBlocker::NoProduct => refusal = blocker,
                Err(_) => {}
                lot => return lot,
            }
        }
        Err(refusal)
    }

    /// What a product adds to a unit of the yield, when all its stages are made. One that can only be made from stages
    /// that are there comes last.
    fn gain(&self, product: Resource) -> Option<f32> {
        let runs = Some(self.most_runs(product)).filter(|&runs| runs > 0)?;
        let price = self.value.traded(self.shops.world, product)? * EXPECTED_SHARE;
        let Some(bill) = self.bill(product, runs, &Stock::default()) else { return Some(f32::MIN) };
        let units = runs * bill.steps.first()?.recipe.amount;
        Some(self.reckon(&bill, price * units as f32).total() / bill.drawn.get(self.family[0]).max(1) as f32)
    }

    fn worth(&self, goods: &Stock) -> f32 {
        goods.iter().map(|(resource, units)| self.value.price(self.shops.world, resource) * units as f32).sum()
    }

    fn reckon(&self, bill: &Bill, proceeds: f32) -> Sum {
        let levelled = bill.steps.iter().filter(|step| step.recipe.level > 0);
        let uses: u32 = levelled.map(|step| (step.runs * step.recipe.cooldown).div_ceil(OPERATED_TICKS)).sum();
        let inputs = self.worth(&bill.drawn) + self.worth(&bill.supplies);
        let sum = Sum::of("sale", proceeds)
            .minus("inputs", inputs)
            .minus("margin", inputs * MARGIN)
            .minus("ops", self.worth(&Stock::of(Resource::Ops, uses * Power::OperateFactory.ops())))
            .minus("terminal fees", self.shops.fees(bill) as f32);
        self.value.less_intents(sum, bill.steps.iter().map(|step| step.runs as f32 * INTENTS_PER_RUN).sum())
    }

    /// The largest lot that pays and has its yield, or else the smallest that would pay once it has.
    fn lot(&self, product: Resource) -> Result<Lot, IndustryBlocker> {
        let world = self.shops.world;
        let single = self.bill(product, 1, &self.held).ok_or(IndustryBlocker::NoProduct)?;
        let maker = single.steps.first().and_then(|step| self.shops.maker(step)).ok_or(IndustryBlocker::NoProduct)?;
        let (facilities, unsold) = (Facilities::read(maker.inputs)?, self.unsold(product));
        let book = facilities.book(product);
        let credits =
            self.value.credits_per_energy(world).ok_or(IndustryBlocker::NoGoingPrice { resource: Resource::Energy })?;
        // The bids must take what is made already as well. An order of its own is placed for one lot at a time.
        let price = |units| match Sale::of(&facilities, &book, product, units + unsold) {
            Ok(sale) => Ok(sale.per_raw_unit() as f32 / 1000.0 / credits),
            Err(_) if unsold > 0 && self.may_wait => Err(IndustryBlocker::Unsold { resource: product }),
            Err(no_deal) => {
                match facilities.standing_sale(product, units, &self.industry.purse).filter(|_| unsold == 0) {
                    Some(_) => Ok(self.value.price(world, product) * EXPECTED_SHARE),
                    None => Err(no_deal),
                }
            }
        };
        let mut outcome = Err(IndustryBlocker::NoProduct);
        for runs in halves(self.most_runs(product)) {
            match self.try_lot(product, runs, maker.inputs, &price) {
                Ok(lot) if lot.lack == 0 => return Ok(lot),
                Ok(lot) => outcome = Ok(lot),
                Err(blocker) if outcome.is_err() => outcome = Err(blocker),
                Err(_) => {}
            }
        }
        outcome
    }

    fn try_lot(
        &self,
        product: Resource,
        runs: u32,
        maker: &Inputs,
        price: &dyn Fn(u32) -> Result<f32, IndustryBlocker>,
    ) -> Result<Lot, IndustryBlocker> {
        let (bill, raw) = (self.bill(product, runs, &self.held).ok_or(IndustryBlocker::NoProduct)?, self.family[0]);
        let (lack, to_buy) = (bill.drawn.get(raw).saturating_sub(self.held.get(raw)), self.shops.lacks(&bill));
        let is_sold = |it| {
            maker.may_buy_inputs() && BASE_MINERALS.contains(&it) && self.value.traded(self.shops.world, it).is_some()
        };
        let missing = to_buy.iter().find(|it| !is_sold(it.0)).or((lack > 0 && !self.may_wait).then_some((raw, lack)));
        if let Some((resource, amount)) = missing {
            return Err(IndustryBlocker::Lacks { resource, amount });
        }
        let units = bill.steps.first().map_or(0, |step| runs * step.recipe.amount);
        let sum =
            self.reckon(&bill, price(units)? * units as f32).minus("inputs", self.worth(&to_buy) * PURCHASE_PREMIUM);
        if sum.pays() {
            Ok(Lot { product, units, sum, lack, bill })
        } else {
            Err(IndustryBlocker::NoGain { sum: sum.into() })
        }
    }

    /// What is made or being made of a product, and not sold yet.
    fn unsold(&self, product: Resource) -> u32 {
        let tasks = self.industry.colonies.iter().flat_map(|(_, colony)| &colony.tasks);
        let on_sale = tasks.filter(|task| task.work == Work::Sell && task.resource == product);
        self.held.get(product) + on_sale.map(|task| task.left).sum::<u32>()
    }
}
