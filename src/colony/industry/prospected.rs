//! What prospectors bring from deposits: its sale, and the worth by which deposits are appraised.

use serde::{Deserialize, Serialize};

use super::facilities::Facilities;
use super::liquidation::Sale;
use super::{ColonyIndustry, Industry, IndustryBlocker, Task, Work};
use crate::kernel::game::{Resource, RoomName, StructureType};
use crate::kernel::signals::Cadence;

const YIELDS: [Resource; 4] = [Resource::Silicon, Resource::Metal, Resource::Biomass, Resource::Mist];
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
}

impl Prospected {
    pub fn take(&mut self, resource: Resource, units: u32) {
        self.unsold.retain_mut(|(held, left)| {
            *left = left.saturating_sub(if *held == resource { units } else { 0 });
            *left > 0
        });
    }

    /// Reads the market when that is due, and tells whether it did.
    pub fn appraise(&mut self, facilities: &Facilities) -> bool {
        let is_due = facilities.terminal.is_some() && self.priced.take(facilities.inputs.world.time, PRICE_PERIOD);
        if is_due {
            self.worths = YIELDS.into_iter().filter_map(|it| Some((it, worth(facilities, it)?))).collect();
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
    pub fn record_prospected(&mut self, room: RoomName, resource: Resource, units: u32) {
        let unsold = &mut self.colonies.entry(room).prospected.unsold;
        match unsold.iter_mut().find(|(held, _)| *held == resource) {
            Some((_, held)) => *held += units,
            None => unsold.push((resource, units)),
        }
        self.dirty.mark();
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
        target: &dyn Fn(Resource) -> u32,
    ) -> Vec<Result<Task, IndustryBlocker>> {
        let (held, mut sales) = (facilities.pool(), Vec::new());
        for (resource, unsold) in &mut self.prospected.unsold {
            // The rest was used or sent away.
            *unsold = held.get(*resource).min(*unsold);
            let (resource, spare) = (
                *resource,
                self.free.get(*resource).saturating_sub(target(*resource).max(if *resource == Resource::Ops {
                    KEPT_OPS
                } else {
                    0
                })),
            );
            let units = spare.min(*unsold).min(LOT.1);
            if units >= LOT.0 && self.tasks.iter().all(|task| task.resource != resource) {
                let sale = facilities
                    .check(StructureType::Terminal)
                    .and_then(|()| Sale::of(facilities, &facilities.book(resource), resource, units));
                sales.push(sale.map(|sale| sale.task(Work::Sell)));
            }
        }
        sales
    }
}
