//! What idle labs work on: what is requested anywhere in the empire, and the colony's own stock of boosts. Only what its
//! defense lacks at any tier comes before a request.
//!
//! A compound whose inputs are not there may get them from splitting another. Only for a request is anything bought.

use super::chain::{Chain, Step};
use super::facilities::Facilities;
use super::targets::ordered;
use super::{ColonyIndustry, Industry, IndustrySettings, Inputs, MarketSettings, Origin, Task, Work, war_stock};
use crate::kernel::game::constants::{LAB_REACTION_AMOUNT, SAFE_MODE_COST};
use crate::kernel::game::{Resource, Stock, StructureType};
use crate::services::value::Value;

/// The batches that are tried, so that the labs are soon free again.
const BATCHES: [u32; 2] = [500, 100];
/// For harvesters, builders and the three weapons of a defender.
const STOCKED: [Resource; 5] = {
    use Resource::*;
    [UtriumOxide, LemergiumHydride, UtriumHydride, KeaniumOxide, LemergiumOxide]
};
/// Invaders leave these, and the bot stocks neither. Any other is split only if the market values its parts as highly.
const LOOT: [Resource; 2] = [Resource::GhodiumOxide, Resource::ZynthiumHydride];
const LEAST_PURCHASE: u32 = 100;

/// What the labs would lack for that much of a compound.
fn lacks(compound: Resource, amount: u32, pool: &Stock) -> Option<Stock> {
    let recipes = &|_| None;
    Some(Chain::of(Step::of(compound, amount, recipes).ok()?, &mut pool.clone(), recipes).lacks)
}

fn batch(pool: &Stock, (compound, lack): (Resource, u32)) -> Option<Task> {
    let can_make = |&amount: &u32| amount > 0 && lacks(compound, amount, pool).is_some_and(|it| it.total() == 0);
    let amounts = BATCHES.map(|batch| batch.min(lack.next_multiple_of(LAB_REACTION_AMOUNT)));
    amounts.into_iter().find(can_make).map(|amount| Task::new(Work::Make, Origin::Stock, compound, amount))
}

/// The simple boost that is lowest, of those whose inputs are there.
fn simple_boost(settings: &IndustrySettings, colony: &ColonyIndustry, pool: &Stock) -> Option<Task> {
    let batch = |&boost: &Resource| {
        let inputs = boost.reaction_components()?.map(|input| pool.get(input));
        let amount =
            settings.boost_stock.saturating_sub(colony.free.get(boost)).min(BATCHES[0]).min(inputs[0]).min(inputs[1]);
        let amount = amount - amount % LAB_REACTION_AMOUNT;
        (amount >= BATCHES[1]).then(|| Task::new(Work::Make, Origin::Stock, boost, amount))
    };
    STOCKED.iter().filter_map(batch).min_by_key(|task| colony.free.get(task.resource))
}

impl Inputs<'_> {
    pub(super) fn may_buy_inputs(&self) -> bool {
        let market = self.settings.of::<MarketSettings>();
        market.buy_inputs && market.credit_cap > 0
    }
}

impl Industry {
    /// The labs' next batch, and a purchase.
    pub(super) fn restock(&self, facilities: &Facilities, colony: &ColonyIndustry, value: &Value) -> [Option<Task>; 2] {
        let (inputs, unmet) = (facilities.inputs, self.unmet_requests());
        let mut pool = colony.free.clone();
        colony.requested().iter().for_each(|(resource, amount)| _ = pool.take(resource, amount));
        let has_labs = facilities.check(StructureType::Lab).is_ok();
        let is_idle = has_labs && !colony.tasks.iter().any(Task::takes_labs);
        let (for_war, pressing) = if is_idle { colony.war_lacks(inputs) } else { (Vec::new(), 0) };
        pool.take(
            Resource::Ghodium,
            if war_stock::lacks_safe_mode(inputs.settings.of(), inputs.room) && !unmet.is_empty() {
                SAFE_MODE_COST
            } else {
                0
            },
        );
        let first = |wants: &[(Resource, u32)]| wants.iter().find_map(|&want| batch(&pool, want));
        let work = is_idle.then(|| {
            first(&for_war[..if unmet.is_empty() { 0 } else { pressing }])
                .or_else(|| first(&unmet))
                .or_else(|| self.split_for(&unmet, (inputs, colony), &pool, value))
                .or_else(|| simple_boost(inputs.settings.of(), colony, &pool))
                .or_else(|| first(&for_war))
                .or_else(|| self.split_for(&for_war, (inputs, colony), &pool, value))
        });
        let may_buy = inputs.may_buy_inputs() && facilities.terminal.is_some();
        let mut own = unmet.iter().filter(|it| may_buy && colony.requested().get(it.0) > 0);
        let is_making =
            |resource| work.iter().flatten().any(|task| task.resource == resource || task.work == Work::Reverse);
        let purchase = own.find_map(|&want| self.buy_for(want, inputs, has_labs, value).filter(|_| !is_making(want.0)));
        [work.flatten(), purchase]
    }

    /// What is requested beyond all that is held, being made, bought or sent. The least provided comes first.
    fn unmet_requests(&self) -> Vec<(Resource, u32)> {
        let requested = self.all_requested();
        let lack = |(resource, amount): (Resource, u32)| (resource, amount.saturating_sub(self.in_prospect(resource)));
        let mut unmet: Vec<_> = requested.iter().map(lack).filter(|it| it.1 > 0).collect();
        let least =
            (0..unmet.len()).max_by_key(|&at| u64::from(unmet[at].1) * 100 / u64::from(requested.get(unmet[at].0)));
        unmet.rotate_left(least.unwrap_or(0));
        unmet
    }

    fn in_prospect(&self, resource: Resource) -> u32 {
        let tasks = self.colonies.iter().flat_map(|(_, colony)| &colony.tasks).filter(|task| task.resource == resource);
        let coming = tasks.filter(|task| matches!(task.work, Work::Make | Work::Buy) || task.ships(resource));
        self.free_in_all(resource) + coming.map(|task| task.left + task.aboard).sum::<u32>()
    }

    /// The compound itself if that is cheaper than its minerals, or else the mineral that the whole empire lacks most.
    fn buy_for(&self, (wanted, lack): (Resource, u32), inputs: &Inputs, has_labs: bool, value: &Value) -> Option<Task> {
        let (world, amount) = (inputs.world, lack.clamp(LEAST_PURCHASE, 2 * BATCHES[0]));
        let minerals = lacks(wanted, amount, &Stock::default()).filter(|_| has_labs);
        let mut held = Stock::default();
        self.colonies.iter().for_each(|(_, colony)| held.merge(&colony.free));
        let missing = minerals.as_ref().and_then(|_| lacks(wanted, amount, &held));
        if missing.as_ref().is_some_and(|it| it.total() == 0) {
            return None;
        }
        let cost =
            minerals.map_or(f32::MAX, |all| all.iter().map(|(it, units)| value.price(world, it) * units as f32).sum());
        let (resource, amount) = match value.traded(world, wanted) {
            Some(price) if price * (amount as f32) < cost => (wanted, amount),
            _ => missing?.iter().max_by_key(|it| it.1)?,
        };
        value.traded(world, resource).and_then(|_| self.purchase(resource, amount))
    }

    /// `None` while any colony is buying that already.
    pub(super) fn purchase(&self, resource: Resource, amount: u32) -> Option<Task> {
        let mut tasks = self.colonies.iter().flat_map(|(_, colony)| &colony.tasks);
        let is_new = !tasks.any(|task| task.work == Work::Buy && task.resource == resource);
        is_new.then(|| Task::new(Work::Buy, Origin::Stock, resource, amount.max(LEAST_PURCHASE)))
    }

    /// The splitting of a boost that nothing wants, if its parts are among `wants` or would let the labs make one.
    fn split_for(
        &self,
        wants: &[(Resource, u32)],
        (inputs, colony): (&Inputs, &ColonyIndustry),
        pool: &Stock,
        value: &Value,
    ) -> Option<Task> {
        if !inputs.settings.of::<IndustrySettings>().reverse || wants.iter().all(|it| it.1 == 0) {
            return None;
        }
        let (world, requested) = (inputs.world, self.all_requested());
        pool.iter().find_map(|(boost, held)| {
            let is_wanted = STOCKED.contains(&boost)
                || war_stock::compounds().any(|it| it == boost)
                || requested.iter().any(|(it, _)| is_made_of(it, boost));
            let parts = boost.reaction_components().filter(|_| boost.boost().is_some() && !is_wanted)?;
            let spare =
                held.saturating_sub(ordered(&colony.targets, &self.defaults, boost).unwrap_or(0)).min(BATCHES[0]);
            let mut after = pool.clone();
            let amount = after.take(boost, spare - spare % LAB_REACTION_AMOUNT);
            parts.into_iter().for_each(|part| after.add(Some(part), amount));
            let of_use = |&want: &(Resource, u32)| match want {
                (part, lack @ 1..) if parts.contains(&part) => Some(lack.next_multiple_of(LAB_REACTION_AMOUNT)),
                _ => batch(&after, want).map(|task| task.left),
            };
            let amount = wants.iter().find_map(of_use).filter(|_| amount > 0)?.min(amount);
            let worth: f32 = parts.into_iter().map(|part| value.price(world, part)).sum();
            let pays = value.traded(world, boost).map_or(LOOT.contains(&boost), |price| worth >= price);
            pays.then(|| Task::new(Work::Reverse, Origin::Stock, boost, amount))
        })
    }
}

fn is_made_of(compound: Resource, part: Resource) -> bool {
    compound == part
        || compound.reaction_components().is_some_and(|parts| parts.into_iter().any(|it| is_made_of(it, part)))
}
