//! The colonies that share in making commodities, with what each can spare, and the tasks that carry a bill out.

use super::bill::{Bill, is_stage};
use super::chain::{BASE_MINERALS, Chain, Step};
use super::facilities::working;
use super::relay::Shipment;
use super::targets::ordered;
use super::{Industry, IndustrySettings, Inputs, Origin, Task, Work, has_terminal, transfer_cost};
use crate::kernel::game::{Resource, RoomName, Stock, StructureType};
use crate::kernel::world::{Recipe, World};

/// Of `industry.mineralTarget`, one part in this many stays for the labs.
const KEPT_FOR_LABS: u32 = 3;

pub(super) struct Workshop<'a> {
    pub inputs: &'a Inputs<'a>,
    /// The level at which its factory can run; `None` without one.
    level: Option<u32>,
    /// Of a stage, only what is the bot's own. Whatever a task or a target has claimed is left out.
    spare: Stock,
    /// Stages that it is making or being sent.
    coming: Stock,
    is_busy: bool,
}

pub(super) struct Workshops<'a> {
    pub world: &'a World,
    all: Vec<Workshop<'a>>,
}

fn is_commodity_task(task: &Task) -> bool {
    (task.work, task.origin) == (Work::Make, Origin::Stock) && is_stage(task.resource)
}

impl<'a> Workshop<'a> {
    fn of(industry: &Industry, inputs: &'a Inputs<'a>) -> Option<Workshop<'a>> {
        let (world, room, settings) = (inputs.world, inputs.room, inputs.settings.of::<IndustrySettings>());
        let colony = industry.colony(room.name).filter(|it| !it.is_leaving && settings.commodities)?;
        inputs.may_sell().ok().filter(|()| has_terminal(world, room.name))?;
        let (mut claimed, mut coming, mut spare) = (Stock::default(), Stock::default(), Stock::default());
        for task in colony.tasks.iter().filter(|task| is_stage(task.resource) && task.origin != Origin::Operator) {
            match Step::of(task.resource, task.left, &|it| world.host().recipe(it)) {
                Ok(step) if task.work == Work::Make => {
                    step.inputs().for_each(|(input, units)| claimed.add(Some(input), units))
                }
                _ => claimed.add(Some(task.resource), task.left),
            }
        }
        for (home, other) in industry.colonies.iter() {
            let arrives = |task: &&Task| {
                (home == room.name && is_commodity_task(task))
                    || (task.ships(task.resource) && task.destination() == Some(room.name))
            };
            other.tasks.iter().filter(arrives).for_each(|task| coming.add(Some(task.resource), task.left));
        }
        for (resource, free) in colony.free.iter() {
            let for_labs = if BASE_MINERALS.contains(&resource) { settings.mineral_target / KEPT_FOR_LABS } else { 0 };
            let kept = ordered(&colony.targets, &industry.defaults, resource).unwrap_or(for_labs)
                + colony.requested().get(resource);
            let own = if is_stage(resource) {
                colony.prospected.get(resource).saturating_sub(claimed.get(resource))
            } else {
                free
            };
            spare.add(Some(resource), free.saturating_sub(kept).min(own));
        }
        let level = working(world, room, StructureType::Factory).next().map(|_| inputs.operable);
        Some(Workshop { inputs, level, spare, coming, is_busy: colony.tasks.iter().any(is_commodity_task) })
    }

    fn name(&self) -> RoomName {
        self.inputs.room.name
    }

    fn runs(&self, level: u32) -> bool {
        self.level.is_some_and(|own| level == 0 || own == level)
    }

    fn holds(&self, resource: Resource) -> u32 {
        self.spare.get(resource) + self.coming.get(resource)
    }

    /// What it lacks for that many runs of a step, once it has made the bars.
    fn lacks(&self, step: &Step, runs: u32) -> Stock {
        let bars = &|it| self.inputs.world.host().recipe(it).filter(|_| !is_stage(it));
        Chain::of(Step { runs, ..step.clone() }, &mut self.spare.clone(), bars).lacks
    }
}

impl<'a> Workshops<'a> {
    pub fn of(industry: &Industry, world: &'a World, colonies: &'a [Inputs<'a>]) -> Workshops<'a> {
        Workshops { world, all: colonies.iter().filter_map(|inputs| Workshop::of(industry, inputs)).collect() }
    }

    pub fn has_factory(&self) -> bool {
        self.all.iter().any(|it| it.runs(0))
    }

    /// A recipe that some factory can run.
    pub fn recipe(&self, product: Resource) -> Option<Recipe> {
        self.world.host().recipe(product).filter(|recipe| self.all.iter().any(|it| it.runs(recipe.level)))
    }

    /// All that is spare or coming.
    pub fn stock(&self) -> Stock {
        let mut all = Stock::default();
        self.all.iter().for_each(|it| [&it.spare, &it.coming].into_iter().for_each(|stock| all.merge(stock)));
        all
    }

    /// Of the factories that can run a step, the one that has most of its stages.
    fn maker_at(&self, step: &Step) -> Option<usize> {
        let has = |at: &usize| {
            step.inputs().filter(|it| is_stage(it.0)).map(|(input, _)| self.all[*at].holds(input)).sum::<u32>()
        };
        (0..self.all.len()).filter(|&at| self.all[at].runs(step.recipe.level)).max_by_key(has)
    }

    pub fn maker(&self, step: &Step) -> Option<&Workshop<'a>> {
        self.all.get(self.maker_at(step)?)
    }

    /// The energy for sending each step the stages that it does not have.
    pub fn fees(&self, bill: &Bill) -> u32 {
        let fee = |to: &Workshop, (input, units): (Resource, u32)| {
            let made = bill.steps.iter().find(|step| step.product == input).and_then(|step| self.maker(step));
            let from = made.or_else(|| self.all.iter().max_by_key(|it| it.holds(input)))?;
            Some(transfer_cost(self.world, units.saturating_sub(to.holds(input)), from.name(), to.name()))
        };
        let of_step = |step: &Step| {
            Some(
                step.inputs()
                    .filter(|it| is_stage(it.0))
                    .filter_map(|input| fee(self.maker(step)?, input))
                    .sum::<u32>(),
            )
        };
        bill.steps.iter().filter_map(of_step).sum()
    }

    /// The minerals and the energy that all together lack for a bill's supplies.
    pub fn lacks(&self, bill: &Bill) -> Stock {
        let recipe = Recipe { amount: 1, cooldown: 0, level: 0, inputs: bill.supplies.iter().collect() };
        let whole = Step { plant: StructureType::Factory, product: Resource::Energy, recipe, runs: 1 };
        Chain::of(whole, &mut self.stock(), &|it| self.world.host().recipe(it)).lacks
    }

    /// Starts the steps whose inputs are there, and has the others sent theirs.
    pub fn carry_out(&mut self, industry: &mut Industry, bill: &Bill) {
        let lacks = self.lacks(bill);
        for step in &bill.steps {
            let Some(at) = self.maker_at(step) else { continue };
            self.start(industry, at, step, &lacks);
            for (input, units) in step.inputs().filter(|it| is_stage(it.0)) {
                self.gather(industry, at, input, units);
            }
        }
    }

    /// A step with a level waits for all of its stages, since each start may cost the ops of a power.
    fn start(&mut self, industry: &mut Industry, at: usize, step: &Step, lacking_in_all: &Stock) {
        let shop = &mut self.all[at];
        let stages = step.recipe.inputs.iter().filter(|it| is_stage(it.0));
        let most = stages.map(|&(input, each)| shop.spare.get(input) / each).fold(step.runs, u32::min);
        let to_buy =
            shop.lacks(step, step.runs).iter().find(|it| BASE_MINERALS.contains(&it.0) && lacking_in_all.get(it.0) > 0);
        let purchase =
            to_buy.filter(|_| shop.inputs.may_buy_inputs()).and_then(|(it, units)| industry.purchase(it, units));
        let is_ready = !shop.is_busy && (most == step.runs || step.recipe.level == 0);
        let runs = halves(most).find(|&runs| is_ready && shop.lacks(step, runs).total() == 0);
        let batch = runs.map(|runs| Task::new(Work::Make, Origin::Stock, step.product, runs * step.recipe.amount));
        shop.is_busy |= batch.is_some();
        for task in batch.into_iter().chain(purchase) {
            // With a full queue it is tried again at the next plan.
            let _ = industry.add(self.world, shop.name(), task);
        }
    }

    /// Sets aside what a workshop has of a stage, and has the others send it the rest.
    fn gather(&mut self, industry: &mut Industry, at: usize, resource: Resource, units: u32) {
        let storage = |shop: &Workshop| shop.inputs.room.storage().map(|it| shop.inputs.room.pos(it.tile));
        let mut lack = units - self.all[at].spare.take(resource, units);
        lack -= self.all[at].coming.take(resource, lack);
        let to = storage(&self.all[at]);
        for shop in &mut self.all {
            let amount = shop.spare.take(resource, lack);
            lack -= amount;
            if let Some((from, to)) = storage(shop).zip(to).filter(|_| amount > 0) {
                industry.queue_leg(self.world, &Shipment { resource, amount, stops: vec![from, to] }, false);
            }
        }
    }
}

/// From a number down to 1.
pub(super) fn halves(most: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(most), |&it| (it > 1).then(|| it.div_ceil(2))).filter(|&it| it > 0)
}
