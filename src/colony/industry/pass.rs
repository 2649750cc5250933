//! A colony's pass over its tasks: each in turn claims goods, and works if it can.

use super::chain::Step;
use super::facilities::{Facilities, Store, hold_back};
use super::liquidation::RESERVE;
use super::prospected::Prospected;
use super::purse::{Deal, Purse};
use super::settings::MarketSettings;
use super::{Books, ColonyIndustry, IndustryBlocker, Origin, Shipment, Task, Work};
use crate::colony::economy::Cause;
use crate::colony::roles::CARRIER;
use crate::colony::routes::Method;
use crate::kernel::game::constants::LAB_REACTION_AMOUNT;
use crate::kernel::game::{Resource, Stock, StructureType};
use crate::kernel::world::Property;

/// Ticks between two passes: with work, and without.
const PERIOD: (u32, u32) = (10, 100);

pub(super) struct Pass<'a, 'b> {
    pub facilities: Facilities<'a>,
    pub books: &'a mut Books<'b>,
    purse: &'a mut Purse,
    /// What no earlier task has claimed.
    pub pool: Stock,
    /// Those that no task has taken yet.
    pub labs: Vec<Store>,
    factory_step: Option<Step>,
    /// The lab that each compound is given in.
    pub boost_labs: Vec<(Resource, Store)>,
    /// What the creeps that wait at them need in all.
    pub doses: Stock,
    /// Tasks that would supply the operator's.
    pub wanted: Vec<Task>,
    /// What goes on from where this pass has sent it.
    sequels: Vec<Shipment>,
    /// All that orders lack.
    lacks: Stock,
    /// Ticks until the next pass.
    pub rest: u32,
}

impl ColonyIndustry {
    /// Returns the tasks that it wants added, and the next legs of what it has sent.
    pub(super) fn pass<'a>(
        &mut self,
        facilities: Facilities<'a>,
        books: &'a mut Books,
        purse: &'a mut Purse,
    ) -> (Vec<Task>, Vec<Shipment>) {
        let (now, mut pool, labs) =
            (facilities.inputs.world.time, facilities.operators_pool(), facilities.labs.clone());
        let reserve = &facilities.inputs.reserve;
        self.kept = hold_back(&mut pool, reserve);
        let (rest, lacks) = (if self.tasks.is_empty() { PERIOD.1 } else { PERIOD.0 }, Stock::default());
        // Goods that were sent to it in this tick are not there yet.
        let rest = if self.prospected.is_fresh(now) { 1 } else { rest };
        self.reserved = facilities.reserved();
        let mut pass = Pass {
            facilities,
            books,
            purse,
            pool,
            labs,
            factory_step: None,
            boost_labs: Vec::new(),
            doses: Stock::default(),
            wanted: Vec::new(),
            sequels: Vec::new(),
            lacks,
            rest,
        };
        let mut is_boosting = false;
        for task in &mut self.tasks {
            if task.origin == Origin::Operator {
                pass.pool.merge(&std::mem::take(&mut self.kept));
            }
            task.blocker = match task.work {
                Work::Make => pass.make(task, &mut self.made, &mut self.prospected),
                Work::Reverse => pass.reverse(task),
                Work::Unboost => pass.unboost(task),
                Work::Buy | Work::Sell => pass.trade(task, &mut self.prospected),
                Work::Send if task.is_parcel() => pass.send_parcel(task),
                Work::Send | Work::Convoy => pass.ship(task, &mut self.prospected),
                Work::Boost if task.origin == Origin::Creep => pass.boost_as_spawned(task),
                Work::Boost if task.left > 0 && std::mem::replace(&mut is_boosting, true) => {
                    Err(IndustryBlocker::Queued)
                }
                Work::Boost => pass.boost(task),
            }
            .err();
            if task.origin == Origin::Operator {
                self.kept = hold_back(&mut pass.pool, reserve);
            }
        }
        pass.feed(&mut self.sinks);
        let Pass { mut facilities, labs, factory_step, wanted, sequels, pool, lacks, rest, .. } = pass;
        facilities.clear_labs(&labs);
        facilities.clear_factory(factory_step.as_ref());
        facilities.stage_reserve(&self.kept);
        facilities.tend_terminal();
        self.plants = facilities.plants;
        self.requested.retain(|&(_, until)| now < until);
        (self.requests, self.free, self.lacks, self.next_pass) = (facilities.requests, pool, lacks, now + rest);
        (wanted, sequels)
    }
}

impl Pass<'_, '_> {
    pub fn post(&mut self, cause: Cause, resource: Resource, amount: i32) {
        self.books.ledger.post(self.facilities.inputs.room.name, cause, resource, amount);
    }

    /// Buys what an order of the operator's lacks, if there is a credit cap to buy under.
    pub fn lack(&mut self, task: &Task, resource: Resource, amount: u32) -> IndustryBlocker {
        let market = self.facilities.inputs.settings.of::<MarketSettings>();
        let may_buy =
            market.credit_cap > 0 && self.facilities.terminal.is_some() && self.facilities.inputs.is_autonomous();
        let is_buyable = resource != Resource::Energy && !self.facilities.is_overpromised(resource);
        if may_buy && is_buyable && task.origin == Origin::Operator {
            self.wanted.push(Task::new(Work::Buy, Origin::Supply, resource, amount));
        }
        self.facilities.lack_of(resource, amount)
    }

    fn make(&mut self, task: &mut Task, made: &mut u64, prospected: &mut Prospected) -> Result<(), IndustryBlocker> {
        let world = self.facilities.inputs.world;
        let chain = self.facilities.chain(task.resource, task.left, &mut self.pool)?;
        // Operated labs make odd amounts, whose last few units no lab can use or make.
        let is_remnant = chain.lacks.iter().all(|(_, lack)| lack < LAB_REACTION_AMOUNT) && chain.lacks.total() > 0;
        if is_remnant
            && chain.steps.iter().all(|step| step.plant == StructureType::Lab)
            && self.facilities.has_operated_lab()
        {
            task.advance(world.time, LAB_REACTION_AMOUNT);
            self.rest = 1;
            return Ok(());
        }
        self.lacks.merge(&chain.lacks);
        if let Some((resource, amount)) = chain.lacks.iter().last() {
            return Err(self.lack(task, resource, amount));
        }
        let Some(step) = chain.steps.first().filter(|step| step.runs > 0) else { return Ok(()) };
        let (units, cooling) = match step.plant {
            StructureType::Lab => self.facilities.react(&std::mem::take(&mut self.labs), step)?,
            _ if self.factory_step.is_some() => return Err(IndustryBlocker::Queued),
            _ => self.facilities.produce(self.factory_step.insert(step.clone()))?,
        };
        // A hauler's visit brings a pass at any time, and the plant must not stand ready until the next.
        self.rest = self.rest.min(if cooling > 0 { cooling } else { step.recipe.cooldown });
        if units > 0 {
            task.advance(world.time, if chain.steps.len() == 1 { units } else { 0 });
            *made += u64::from(units);
            if task.origin == Origin::Stock && chain.steps.len() == 1 {
                prospected.convert(world.time, step, task.left == 0);
            }
            self.post(Cause::Industry, step.product, units as i32);
            step.recipe.inputs.iter().for_each(|&(input, each)| {
                self.post(Cause::Industry, input, -((each * units / step.recipe.amount) as i32))
            });
        }
        Ok(())
    }

    fn trade(&mut self, task: &mut Task, prospected: &mut Prospected) -> Result<(), IndustryBlocker> {
        let (world, sells) = (self.facilities.inputs.world, task.work == Work::Sell);
        if let Some(Deal(_, amount, _, fee, _)) = self.purse.open.filter(|deal| deal.0 == task.id) {
            let has_acted =
                self.facilities.terminal.as_ref().is_some_and(|it| world.property(it.handle, Property::Cooldown) > 0);
            let units = self.purse.settle(world, self.facilities.inputs.room.name, task, has_acted);
            if units > 0 {
                task.advance(world.time, units);
                prospected.take(task.resource, if sells { units } else { 0 });
                self.post(Cause::Trade, task.resource, if sells { -(units as i32) } else { units as i32 });
                self.post(
                    Cause::Trade,
                    Resource::Energy,
                    -((u64::from(fee) * u64::from(units) / u64::from(amount)) as i32),
                );
            }
        }
        if task.left == 0 {
            return Ok(());
        }
        if let Err(standing) = self.facilities.await_takers(task, self.purse) {
            // What is on the market is set aside already.
            self.pool.take(task.resource, if sells { task.left.saturating_sub(self.purse.offered(task)) } else { 0 });
            return Err(standing);
        }
        if sells {
            // Since it was planned, others may have drawn on the mineral.
            let is_raw = task.origin == Origin::Surplus && super::BASE_MINERALS.contains(&task.resource);
            let held = self.pool.get(task.resource).saturating_sub(if is_raw { RESERVE } else { 0 });
            self.pool.take(task.resource, task.left);
            if held < task.left {
                return Err(self.facilities.lack_of(task.resource, task.left - held));
            }
        }
        let outcome = self.facilities.deal(task, self.purse);
        // The next tick shows what came of a deal, and the id of a new order.
        if outcome.is_ok() || self.purse.offered(task) > 0 {
            self.rest = 1;
        }
        outcome
    }

    /// Only what is still there is sent.
    fn ship(&mut self, task: &mut Task, prospected: &mut Prospected) -> Result<(), IndustryBlocker> {
        let (world, home) = (self.facilities.inputs.world, self.facilities.inputs.room.name);
        let to = task.to.map(|to| to.room).filter(|&to| world.is_colony(to));
        let held = to.map_or(0, |_| self.pool.take(task.resource, task.left));
        if task.is_relay && task.progressed == world.time {
            // Another terminal has sent its goods in this tick, and they are not here yet.
            self.rest = 1;
            return Err(IndustryBlocker::Queued);
        }
        task.left = held;
        let Some(to) = to.filter(|_| task.work == Work::Send && task.left > 0) else {
            return self.convoy(task);
        };
        let (amount, fee) = self.facilities.send(task, to)?;
        task.advance(world.time, amount);
        self.sequels.extend(task.sequel(amount));
        prospected.hand_over(to, task.resource, amount);
        self.post(Cause::Trade, Resource::Energy, -(fee as i32));
        self.books.record_shipment(world, (home, to), Method::Terminal, task.resource, amount);
        Ok(())
    }

    /// The carrier does the work. It loads at the Storage, so what is in the terminal is moved there.
    fn convoy(&mut self, task: &mut Task) -> Result<(), IndustryBlocker> {
        let (world, room) = (self.facilities.inputs.world, self.facilities.inputs.room.name);
        let mut carriers = self.facilities.inputs.roster.of_role(world, room, CARRIER).peekable();
        let blocker = if carriers.peek().is_some() { IndustryBlocker::Walking } else { IndustryBlocker::Spawning };
        task.aboard = task.aboard.min(carriers.map(|creep| creep.cargo().get(task.resource)).sum());
        if let Some(terminal) = self.facilities.terminal.clone().filter(|_| task.resource != Resource::Energy) {
            let lack = task.left.saturating_sub(self.facilities.storage.stock.get(task.resource));
            let spare = terminal.stock.get(task.resource).saturating_sub(self.facilities.staged.get(task.resource));
            self.facilities.clear(&terminal, task.resource, lack.min(spare));
        }
        Err(blocker)
    }
}
