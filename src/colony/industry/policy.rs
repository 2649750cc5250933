//! What industry does unasked, under the mineral development lease: mining, selling and stocking boosts.

use super::facilities::Facilities;
use super::prerequisites::can_mine;
use super::purse::Purse;
use crate::services::value::Value;

use super::targets::ordered;
use super::{ColonyIndustry, Industry, IndustryBlocker, Inputs, Origin, Task};

use crate::kernel::game::{Resource, Tick};
use crate::kernel::governor::{Lease, LeaseRequest, Urgency};
use crate::kernel::world::World;

const POLICY_PERIOD: u32 = 100;

impl Industry {
    pub fn request(&self, world: &World) -> Option<LeaseRequest> {
        let (mut is_wanted, mut extra) = (false, false);
        for room in world.colonies().filter(|room| can_mine(room)) {
            let colony = self.colony(room.name);
            let is_due = colony
                .is_none_or(|it| it.reviewed.is_due(world.time, POLICY_PERIOD) || it.prerequisites.is_news(world.time));
            is_wanted |= is_due;
            extra |= is_due && colony.is_some_and(|it| it.prerequisites.has_changed());
        }
        (is_wanted || self.commodities.has_news).then_some(LeaseRequest {
            urgency: Urgency::Low,
            reason: "industry to review",
            extra,
        })
    }

    /// A colony's policy pass, when that is due. `is_balanced` tells whether goods move between colonies unasked.
    pub fn review(&mut self, inputs: &Inputs, is_balanced: bool, value: &Value, _: &Lease) {
        let (world, room, colony) = (inputs.world, inputs.room, self.colonies.entry(inputs.room.name));
        if !can_mine(room) || !colony.reviewed.take(world.time, POLICY_PERIOD) {
            return;
        }

        if colony.drop_starved_stock(world.time) {
            self.dirty.mark();
        }
        let facilities = if colony.is_leaving { Err(IndustryBlocker::Leaving) } else { Facilities::read(inputs) };
        if facilities.as_ref().is_ok_and(|facilities| colony.prospected.appraise(facilities)) {
            self.dirty.mark();
        }
        let facilities = facilities.as_ref().map_err(IndustryBlocker::clone);
        let Some(colony) = self.colony(room.name) else { return };
        let selling = inputs.may_sell().and(facilities.clone());
        let surplus = selling.clone().and_then(|facilities| self.liquidate(facilities, colony, is_balanced));
        let acting = inputs.may_act().and(facilities).ok();
        let restocking = acting.map(|facilities| self.restock(facilities, colony, value)).unwrap_or_default();
        let unboosting = acting.and_then(|facilities| facilities.plan_unboost(&colony.tasks, value));
        let colony = self.colonies.entry(room.name);
        let targets = colony.targets.clone();
        let target = |resource| {
            ordered(&targets, &self.defaults, resource).unwrap_or(0).saturating_add(self.commodities.keeps(resource))
        };
        let mut tasks = colony.plan_sales(selling, surplus, &self.purse, &target);
        tasks.extend(restocking.into_iter().flatten().chain(unboosting));
        for task in tasks {
            // With a full queue it is tried again at the next review.
            let _ = self.add(world, room.name, task);
        }
    }
}

impl Inputs<'_> {
    fn may_act(&self) -> Result<(), IndustryBlocker> {
        match () {
            _ if !self.is_autonomous() => Err(IndustryBlocker::Manual { key: "industry" }),
            _ if !self.assessment.may_spend() => Err(IndustryBlocker::NoSpending),
            _ => Ok(()),
        }
    }

    /// Every sale that the operator did not order passes here, when it is planned and again before each deal.
    pub(super) fn may_sell(&self) -> Result<(), IndustryBlocker> {
        self.takeover.map_or_else(|| self.may_act(), |hold| Err(IndustryBlocker::Takeover { hold }))
    }
}

impl ColonyIndustry {
    fn plan_sales(
        &mut self,
        facilities: Result<&Facilities, IndustryBlocker>,
        surplus: Result<Vec<Task>, IndustryBlocker>,
        purse: &Purse,
        target: &dyn Fn(Resource) -> u32,
    ) -> Vec<Task> {
        let yields = facilities.map(|facilities| self.sell_yields(facilities, purse, target)).unwrap_or_default();
        self.selling = surplus
            .as_ref()
            .err()
            .into_iter()
            .chain(yields.iter().filter_map(|it| it.as_ref().err()))
            .cloned()
            .collect();
        surplus.unwrap_or_default().into_iter().chain(yields.into_iter().flatten()).collect()
    }

    /// A batch whose inputs went to an order or a sale would keep the labs from all other stocking.
    fn drop_starved_stock(&mut self, now: Tick) -> bool {
        let is_starved = |task: &mut Task| {
            task.origin == Origin::Stock
                && matches!(task.blocker, Some(IndustryBlocker::Lacks { .. } | IndustryBlocker::Promised { .. }))
                && now.wrapping_sub(task.progressed) >= POLICY_PERIOD
        };
        self.tasks.extract_if(.., is_starved).count() > 0
    }
}
