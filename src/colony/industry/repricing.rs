//! The price of a standing order. It starts at the going price, and concedes a little for each long wait without a taker.
//!
//! Raising a price costs the fee on the difference, so a price changes seldom, and never by a trifle.

use super::facilities::Facilities;
use super::purse::{Purse, unpromised_units};
use super::task::{Origin, Task, Work};
use super::{Credits, IndustryBlocker, MarketSettings};
use crate::kernel::world::Intent;

/// Placing an order costs one part in this many of its value.
pub(super) const FEE_PARTS: u64 = 20;
/// Percentages of the going price: conceded for each wait, and at most.
const CONCESSION: (u64, u64) = (5, 20);
/// An order that the market has moved this many percent away from gives value away, and is repriced at once.
const ADRIFT: u64 = 25;
const LEAST_CHANGE: u64 = 3;

/// What a unit on the market takes of the cap at that price, or for that rise in its price.
pub(super) fn outlay(buys: bool, price: u64) -> Credits {
    Credits(price.div_ceil(FEE_PARTS) + if buys { price } else { 0 })
}

/// The going price, moved by that many percent in a taker's favour.
fn conceded(going: Credits, buys: bool, percent: u64) -> Credits {
    Credits(going.0 * if buys { 100 + percent } else { 100 - percent } / 100)
}

impl Facilities<'_> {
    /// What the order would ask or bid after so many waits, as far as the task's limit allows.
    pub fn standing_price(&self, task: &Task, going: Option<Credits>, waits: u32) -> Option<Credits> {
        let settings = self.inputs.settings.of::<MarketSettings>();
        let going =
            going.map(|it| conceded(it, task.work == Work::Buy, (u64::from(waits) * CONCESSION.0).min(CONCESSION.1)));
        let price = match (task.origin, task.work, Credits::of(settings.most_price.into())) {
            (Origin::Operator, Work::Buy, _) => going.map_or(task.price, |going| going.min(task.price)),
            (Origin::Operator, ..) => going.unwrap_or_default().max(task.price),
            (_, Work::Buy, Credits(0)) => going?,
            (_, Work::Buy, most) => going?.min(most),
            _ => going?.max(task.price).max(Credits::of(settings.least_price.into())),
        };
        (price.0 > 0).then_some(price)
    }

    /// The units for which a task may lay out that much each.
    pub fn affordable(&self, task: &Task, purse: &Purse, each: Credits) -> Result<u32, IndustryBlocker> {
        let (world, settings) = (self.inputs.world, self.inputs.settings.of::<MarketSettings>());
        let units = purse.affords(world, settings, each)?;
        Ok(if task.origin == Origin::Operator { units } else { units.min(unpromised_units(world, each)?) })
    }

    /// `None` if the order at that place in the purse keeps its price.
    pub fn reprice(&self, task: &Task, purse: &mut Purse, at: usize, going: Option<Credits>) -> Option<()> {
        let (world, settings, standing) =
            (self.inputs.world, self.inputs.settings.of::<MarketSettings>(), &purse.standing[at]);
        let (buys, old, left) = (standing.buys, standing.price, standing.left);
        let is_keener = |price: Credits, than: Credits| if buys { price > than } else { price < than };
        let is_adrift = is_keener(old, conceded(going?, buys, ADRIFT));
        let waits = if is_adrift { 0 } else { world.time.wrapping_sub(standing.booked) / settings.reprice_after };
        let price = self
            .standing_price(task, going, waits)
            .filter(|price| price.0.abs_diff(old.0) * 100 >= old.0 * LEAST_CHANGE)?;
        let is_due = is_keener(price, old) && world.time.wrapping_sub(standing.priced) >= settings.reprice_after;
        let rise = price.0.saturating_sub(old.0);
        if !(is_adrift || is_due) || (rise > 0 && self.affordable(task, purse, outlay(buys, rise)).ok()? < left) {
            return None;
        }
        world.act(Intent::RepriceOrder { order: standing.id.as_ref()?, price: price.0 }).ok()?;
        (purse.standing[at].price, purse.standing[at].priced) = (price, world.time);
        purse.pay_fee(world.time, settings, (rise * u64::from(left)).div_ceil(FEE_PARTS));
        Some(())
    }
}
