//! The goods that are the bot's own to sell: what prospectors bring from deposits, what factories make of that, and
//! ops. Also the worth by which deposits are appraised.

use super::bill::{FAMILIES, is_stage};
use super::chain::Step;
use super::purse::Purse;
use super::targets::put;
use super::task::Origin;
use crate::kernel::game::Tick;
use serde::{Deserialize, Serialize};

use super::facilities::Facilities;
use super::liquidation::Sale;
use super::{ColonyIndustry, Industry, IndustryBlocker, Task, Work};
use crate::kernel::game::{Resource, RoomName, StructureType};
use crate::kernel::signals::Cadence;

/// The least and the most of one sale. Deposits are valued by a sale of the most.
const LOT: (u32, u32) = (100, 1000);
const PRICE_PERIOD: u32 = 2000;
/// Enough for the towers through a long siege.
const KEPT_OPS: u32 = 5000;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Prospected {
    /// Brought home and still there. Only this is sold unasked, and never what the player bought or had before.
    unsold: Vec<(Resource, u32)>,
    /// The energy that a unit's sale would buy. It is saved, or a global reset would change every appraisal.
    worths: Vec<(Resource, f32)>,
    #[serde(skip)]
    priced: Cadence,
    /// When more last came. It is not in the stores before the next tick.
    #[serde(skip)]
    added: Tick,
    /// What the last pass sent to other colonies, and whether it finished a batch.
    #[serde(skip)]
    handed: Vec<(RoomName, Resource, u32)>,
    #[serde(skip)]
    has_finished: bool,
}

impl Prospected {
    pub fn take(&mut self, resource: Resource, units: u32) {
        self.unsold.retain_mut(|(held, left)| {
            *left = left.saturating_sub(if *held == resource { units } else { 0 });
            *left > 0
        });
    }

    pub fn get(&self, resource: Resource) -> u32 {
        self.unsold.iter().find(|it| it.0 == resource).map_or(0, |it| it.1)
    }

    fn add(&mut self, now: Tick, resource: Resource, units: u32) {
        let all = self.get(resource) + units;
        put(&mut self.unsold, resource, Some(all));
        self.added = now;
    }

    pub fn is_fresh(&self, now: Tick) -> bool {
        self.added == now
    }

    /// Notes one run of a factory that works unasked.
    pub fn convert(&mut self, now: Tick, step: &Step, is_last: bool) {
        if is_stage(step.product) {
            step.recipe.inputs.iter().for_each(|&(input, units)| self.take(input, units));
            self.add(now, step.product, step.recipe.amount);
            self.has_finished |= is_last;
        }
    }

    pub fn hand_over(&mut self, to: RoomName, resource: Resource, units: u32) {
        let units = units.min(self.get(resource));
        self.take(resource, units);
        self.handed.extend((units > 0).then_some((to, resource, units)));
    }

    /// Reads the market when that is due, and tells whether it did.
    pub fn appraise(&mut self, facilities: &Facilities) -> bool {
        let is_due = facilities.terminal.is_some() && self.priced.take(facilities.inputs.world.time, PRICE_PERIOD);
        if is_due {
            self.worths = FAMILIES
                .into_iter()
                .map(|family| family[0])
                .filter_map(|it| Some((it, worth(facilities, it)?)))
                .collect();
        }
        is_due
    }
}

/// 0 when the market has a price and nobody near enough pays it. `None` when it has none.
fn worth(facilities: &Facilities, resource: Resource) -> Option<f32> {
    let book = facilities.book(resource);
    let energy = book.energy_worth(book.going().ok()?).max(1.0);
    Some(Sale::of(facilities, &book, resource, LOT.1).map_or(0.0, |sale| (sale.per_raw_unit() / energy) as f32))
}

impl Industry {
    pub fn record_prospected(&mut self, now: Tick, room: RoomName, resource: Resource, units: u32) {
        let colony = self.colonies.entry(room);
        colony.prospected.add(now, resource, units);
        colony.next_pass = colony.next_pass.min(now + 1);
        if is_stage(resource) {
            self.commodities.note_news(now);
        }
        self.dirty.mark();
    }

    /// After a colony's pass.
    pub(super) fn follow_own_goods(&mut self, now: Tick, room: RoomName) {
        let prospected = &mut self.colonies.entry(room).prospected;
        let has_finished = std::mem::take(&mut prospected.has_finished);
        for (to, resource, units) in std::mem::take(&mut prospected.handed) {
            self.record_prospected(now, to, resource, units);
        }
        if has_finished {
            self.commodities.note_news(now);
        }
    }
}

impl ColonyIndustry {
    /// A unit's worth in energy, by the sale that the colony could make of it.
    pub fn worth(&self, resource: Resource) -> Option<f32> {
        self.prospected.worths.iter().find(|(priced, _)| *priced == resource).map(|&(_, worth)| worth)
    }

    /// A sale of each yield that no order and no target wants, or why there can be none.
    pub(super) fn sell_yields(
        &mut self,
        facilities: &Facilities,
        purse: &Purse,
        target: &dyn Fn(Resource) -> u32,
    ) -> Vec<Result<Task, IndustryBlocker>> {
        let (mut held, mut sales) = (facilities.pool(), Vec::new());
        held.merge(&facilities.reserved());
        let is_fresh = self.prospected.is_fresh(facilities.inputs.world.time);
        for (resource, unsold) in &mut self.prospected.unsold {
            // The rest was used or sent away.
            *unsold = if is_fresh { *unsold } else { held.get(*resource).min(*unsold) };
            let (resource, spare) = (
                *resource,
                self.free.get(*resource).saturating_sub(target(*resource).max(if *resource == Resource::Ops {
                    KEPT_OPS
                } else {
                    0
                })),
            );
            let units = spare.min(*unsold).min(LOT.1);
            let least =
                if is_stage(resource) && FAMILIES.iter().all(|family| family[0] != resource) { 1 } else { LOT.0 };
            let is_in_hand =
                |task: &Task| task.resource == resource && (task.work, task.origin) != (Work::Make, Origin::Stock);
            if units >= least && !self.tasks.iter().any(is_in_hand) {
                let sale = facilities
                    .check(StructureType::Terminal)
                    .and_then(|()| Sale::of_most(facilities, &facilities.book(resource), resource, units, least));
                sales.push(
                    sale.map(|sale| sale.task(Work::Sell))
                        .or_else(|no_deal| facilities.standing_sale(resource, units, purse).ok_or(no_deal)),
                );
            }
        }
        sales
    }
}
