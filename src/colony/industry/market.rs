//! Immediate deals. A task names a limit and never an order, so each deal is chosen from the market of its own tick.

use super::book::{Book, Quote};
use super::chain::Step;
use super::facilities::Facilities;
use super::purse::{Deal, Purse, credits, unpromised_units};
use super::settings::MarketSettings;
use super::terminal::transfer_cost;
use super::{BASE_MINERALS, Credits, IndustryBlocker, Origin, Task, Work};
use crate::kernel::game::{Resource, StructureType};
use crate::kernel::world::Intent;

/// Ticks before the market is read again for a task that found nothing. Reading it is dear.
pub(super) const RETRY_TICKS: u32 = 50;

impl Facilities<'_> {
    /// What the bot does unasked is judged again at each deal, since prices move while the goods are made ready.
    pub fn quote(&self, task: &Task, lot: u32) -> Result<Quote, IndustryBlocker> {
        let (book, settings) = (self.book(task.resource), self.inputs.settings.of::<MarketSettings>());
        match (task.origin, task.work == Work::Sell) {
            (Origin::Operator, sells) => book.within(sells, lot, task.price),
            // What was made for this sale was valued by its minerals.
            (_, true) if self.is_product(task.resource) => {
                book.or_going(task.price).fair_sale(settings, lot, &|order| order.price >= task.price.0)
            }
            (_, true) => book.fair_sale(settings, lot, &|order| order.price >= task.price.0),
            (_, false) => book.fair_purchase(settings, lot),
        }
    }

    fn is_product(&self, resource: Resource) -> bool {
        !BASE_MINERALS.contains(&resource) && Step::of(resource, 1, &|it| self.inputs.world.host().recipe(it)).is_ok()
    }

    pub fn book(&self, resource: Resource) -> Book<'_> {
        Book::read(self.inputs.world, self.inputs.room.name, resource)
    }

    pub fn deal(&mut self, task: &mut Task, purse: &mut Purse) -> Result<(), IndustryBlocker> {
        let (world, room, settings) =
            (self.inputs.world, self.inputs.room.name, self.inputs.settings.of::<MarketSettings>());
        let (lot, sells) = (task.lot(), task.work == Work::Sell);
        if sells && task.origin != Origin::Operator {
            self.inputs.may_sell()?;
        }
        // No fee reaches the amount, wherever the other terminal is.
        let terminal = self.stage(task.resource, if sells { lot } else { 0 }, lot)?.handle;
        if purse.open.is_some() || world.time < task.retry {
            return Err(task.blocker.clone().unwrap_or(IndustryBlocker::Queued));
        }
        task.retry = world.time + RETRY_TICKS;
        let Quote { order, mut amount, .. } = self
            .quote(task, lot)
            .and_then(|quote| self.hold_out(task, purse, quote))
            .map_err(|no_deal| self.stand(task, purse, no_deal))?;
        let price = Credits(order.price);
        if !sells {
            amount = amount.min(purse.affords(world, settings, price)?).min(self.terminal_space());
        }
        if !sells && task.origin != Origin::Operator {
            amount = amount.min(unpromised_units(world, price)?);
        }
        task.retry = 0;
        if amount == 0 {
            return Err(IndustryBlocker::Full { room, kind: StructureType::Terminal });
        }
        world.act(Intent::Deal { terminal, order: &order.id, amount, room })?;
        if !sells {
            purse.charge(world.time, settings, u64::from(amount) * price.0);
        }
        purse.dealt = Some(world.time);
        purse.open = Some(Deal(task.id, amount, price, transfer_cost(world, amount, room, order.room), credits(world)));
        Ok(())
    }
}
