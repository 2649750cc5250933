//! Standing orders: a purchase or a sale that has long found no deal is put on the market for others to take.
//!
//! The fee and all that a bid may cost count against the credit cap. The goods of a sale lie in the terminal, where
//! they are set aside like those of the player's own orders. An order is withdrawn when its task ends or can deal.

use super::book::{LEAST_SHARE, Quote};
use super::book::{going_price, is_fair};
use super::facilities::Facilities;
use super::market::RETRY_TICKS;
use super::purse::{Purse, Standing};
use super::repricing::{FEE_PARTS, outlay};
use super::settings::MarketSettings;
use super::{Books, Credits, Industry, IndustryBlocker, Inputs, Origin, Task, Work};
use crate::colony::economy::Cause;
use crate::kernel::game::{Resource, RoomName};
use crate::kernel::world::{Intent, MarketOrder, Trade, World};

/// In the whole empire. The game allows an account 300.
const MOST_STANDING: usize = 20;
/// A deal now is worth this much more than the same credits from a taker who may never come.
const IMPATIENCE: f64 = 0.1;

/// The account's order for that resource on one side of a terminal's market.
fn own_order(world: &World, room: RoomName, resource: Resource, buys: bool) -> Option<&MarketOrder> {
    let mut all = world.own_orders().iter();
    all.find(|(its, order)| (*its, order.room, order.buys) == (resource, room, buys)).map(|(_, order)| order)
}

/// Somebody waits for the operator's orders and for what supplies them, and surplus energy must not pile up.
fn can_wait(task: &Task) -> bool {
    matches!(task.origin, Origin::Surplus | Origin::Stock) && task.resource != Resource::Energy
}

/// Whether a deal is about as good as an order that would bring or cost that much for a unit.
fn is_as_good(quote: &Quote, price: u64) -> bool {
    if quote.order.buys {
        quote.net >= price as f64 * (1.0 - IMPATIENCE)
    } else {
        quote.net <= price as f64 * (1.0 + IMPATIENCE)
    }
}

impl Standing {
    fn order<'w>(&self, world: &'w World) -> Option<&'w MarketOrder> {
        match &self.id {
            Some(id) => world.own_orders().iter().map(|(_, order)| order).find(|order| order.id == *id),
            None => own_order(world, self.room, self.resource, self.buys).filter(|order| order.price == self.price.0),
        }
    }

    /// Returns the units taken since the last look, and whether the record has served its purpose.
    fn look(&mut self, world: &World) -> (u32, bool) {
        let Some(order) = self.order(world) else {
            // Only the game's record tells an order that was taken from one that was cancelled.
            let is_its = |it: &&Trade| {
                it.is_own_order
                    && (it.room, it.resource, it.buys, it.price) == (self.room, self.resource, self.buys, self.price.0)
            };
            let taken: u32 = world.host().trades(self.booked).iter().filter(is_its).map(|it| it.amount).sum();
            let left = std::mem::take(&mut self.left);
            return (taken.min(left), (self.is_withdrawn && !self.is_stale) || taken >= left);
        };
        let taken = self.left.saturating_sub(order.amount);
        self.booked = if taken > 0 { world.time } else { self.booked };
        self.is_by_hand |= order.price != self.price.0;
        (self.id, self.price, self.left) = (Some(order.id.clone()), Credits(order.price), order.amount);
        (taken, false)
    }

    fn blocker(&self) -> IndustryBlocker {
        IndustryBlocker::Standing { amount: self.left, price: self.price }
    }
}

impl Facilities<'_> {
    /// The price at which an order for the task would be placed, if one may be.
    fn may_stand(&self, task: &Task, purse: &Purse) -> Option<Credits> {
        let Inputs { world, room, settings, .. } = *self.inputs;
        // Beside an order of the player's it would compete, and could not be told from that.
        let is_free = settings.of::<MarketSettings>().allows_standing()
            && purse.standing.len() < MOST_STANDING
            && purse
                .standing
                .iter()
                .all(|it| it.task != task.id && (it.room, it.resource) != (room.name, task.resource))
            && own_order(world, room.name, task.resource, task.work == Work::Buy).is_none();
        is_free.then(|| self.standing_price(task, going_price(world, task.resource), 0))?
    }

    /// The same, if the cap and the account also have the credits for it.
    fn can_stand(&self, task: &Task, purse: &Purse) -> Option<Credits> {
        self.may_stand(task, purse)
            .filter(|&price| self.affordable(task, purse, outlay(task.work == Work::Buy, price.0)).is_ok())
    }

    /// A sale of the bot's own for which there is no fair bid, and that can be put on the market.
    pub fn standing_sale(&self, resource: Resource, units: u32, purse: &Purse) -> Option<Task> {
        let task = Task::new(Work::Sell, Origin::Surplus, resource, units);
        let price = self.terminal.as_ref().and_then(|_| self.can_stand(&task, purse))?;
        Some(Task { price: Credits((price.0 as f64 * LEAST_SHARE) as u64), ..task })
    }

    /// Refuses a deal that an order of its own would beat, with the fee counted.
    pub fn hold_out(&self, task: &Task, purse: &Purse, quote: Quote) -> Result<Quote, IndustryBlocker> {
        let buys = task.work == Work::Buy;
        let with_fee =
            |price: Credits| if buys { price.0 + price.0 / FEE_PARTS } else { price.0 - price.0 / FEE_PARTS };
        match can_wait(task).then(|| self.can_stand(task, purse)).flatten() {
            Some(price) if !is_as_good(&quote, with_fee(price)) => {
                Err(IndustryBlocker::HoldsOut { net: quote.net / 1000.0, price })
            }
            _ => Ok(quote),
        }
    }

    /// Places an order for a task that has waited long enough for a deal. Returns what the task waits for now.
    pub fn stand(&self, task: &mut Task, purse: &mut Purse, no_deal: IndustryBlocker) -> IndustryBlocker {
        let Inputs { world, settings, .. } = *self.inputs;
        let is_due = world.time.wrapping_sub(task.progressed) >= settings.of::<MarketSettings>().stand_after;
        match is_due.then(|| self.may_stand(task, purse)).flatten() {
            Some(price) => self.place(task, purse, price).unwrap_or_else(|refusal| refusal),
            None => no_deal,
        }
    }

    fn place(&self, task: &mut Task, purse: &mut Purse, price: Credits) -> Result<IndustryBlocker, IndustryBlocker> {
        let (world, room, settings) =
            (self.inputs.world, self.inputs.room.name, self.inputs.settings.of::<MarketSettings>());
        let (buys, resource) = (task.work == Work::Buy, task.resource);
        let amount = task.lot().min(self.affordable(task, purse, outlay(buys, price.0))?);
        world.act(Intent::PlaceOrder { buys, resource, price: price.0, amount, room })?;
        purse.pay_fee(world.time, settings, (u64::from(amount) * price.0).div_ceil(FEE_PARTS));
        task.progressed = world.time;
        let (task, left, booked) = (task.id, amount, world.time);
        let standing = Standing {
            task,
            room,
            resource,
            buys,
            price,
            left,
            id: None,
            booked,
            is_withdrawn: false,
            priced: booked,
            is_by_hand: false,
            is_stale: false,
        };
        let blocker = standing.blocker();
        purse.standing.push(standing);
        Ok(blocker)
    }

    /// Refuses while the task has an order on the market, which makes way once a deal is to be had.
    pub fn await_takers(&self, task: &mut Task, purse: &mut Purse) -> Result<(), IndustryBlocker> {
        let Some(at) = purse.standing.iter().position(|it| it.task == task.id && it.left > 0) else { return Ok(()) };
        let (world, settings) = (self.inputs.world, self.inputs.settings.of::<MarketSettings>());
        if !purse.standing[at].is_withdrawn && !purse.standing[at].is_by_hand && world.time >= task.retry {
            task.retry = world.time + RETRY_TICKS;
            let going = going_price(world, task.resource);
            let is_repriced = self.reprice(task, purse, at, going).is_some();
            let standing = &mut purse.standing[at];
            let is_unfair = going.is_some_and(|it| !is_fair(standing.buys, standing.price, it));
            let may_trade = if standing.buys { self.inputs.is_autonomous() } else { self.inputs.may_sell().is_ok() };
            let is_stale = world.time.wrapping_sub(standing.booked) >= settings.stale_after;
            let has_lapsed = task.origin != Origin::Operator && (!may_trade || is_unfair || is_stale);
            // A trifle of a deal is not worth the fee of placing the rest again.
            let is_better = |quote: Quote| {
                quote.amount >= standing.left / 2 && (!can_wait(task) || is_as_good(&quote, standing.price.0))
            };
            if has_lapsed || (!is_repriced && self.quote(task, standing.left).is_ok_and(is_better)) {
                (standing.is_withdrawn, standing.is_stale, task.progressed, task.retry) =
                    (true, is_stale && has_lapsed, world.time, 0);
            }
        }
        Err(purse.standing[at].blocker())
    }
}

impl Industry {
    /// Books what others have taken of a colony's orders, and withdraws those that must not stand. A lost colony's are
    /// seen to by any other.
    pub(super) fn follow_standing(&mut self, inputs: &Inputs, books: &mut Books) {
        let (world, settings) = (inputs.world, inputs.settings.of::<MarketSettings>());
        let (before, is_over_cap) =
            (self.purse.standing.clone(), self.purse.bids() > u64::from(settings.credit_cap) * 1000);
        let mut all = std::mem::take(&mut self.purse.standing);
        all.retain_mut(|standing| {
            let room = standing.room;
            if (room != inputs.room.name && world.is_colony(room)) || standing.booked == world.time {
                return true;
            }
            let has_task = self.tasks(room).iter().any(|task| task.id == standing.task);
            if standing.left == 0 {
                return has_task
                    || (standing.is_stale && world.time.wrapping_sub(standing.booked) < 2 * settings.stale_after);
            }
            let (taken, is_over) = standing.look(world);
            if taken > 0 {
                self.book_taken(inputs, books, standing, taken);
            }
            standing.is_withdrawn |=
                !has_task || self.is_leaving(room) || !settings.allows_standing() || (standing.buys && is_over_cap);
            // One that was taken whole would keep its place among the account's orders for a month.
            let must_go = if is_over { taken > 0 } else { standing.is_withdrawn };
            if let Some(order) = standing.id.as_ref().filter(|_| must_go) {
                // Should the game refuse, an open order is still there at the next look.
                let _ = world.act(Intent::WithdrawOrder { order });
            }
            !is_over
        });
        if all != before {
            self.dirty.mark();
        }
        self.purse.standing = all;
    }

    fn book_taken(&mut self, inputs: &Inputs, books: &mut Books, standing: &Standing, units: u32) {
        let (&Standing { room, resource, buys, .. }, now) = (standing, inputs.world.time);
        let value = u64::from(units) * standing.price.0;
        if buys {
            self.purse.charge(now, inputs.settings.of(), value);
        }
        (if buys { &mut self.purse.spent } else { &mut self.purse.earned }).0 += value;
        if let Some(colony) = self.colonies.get_mut(room) {
            colony.tasks.iter_mut().filter(|task| task.id == standing.task).for_each(|task| task.advance(now, units));
            colony.prospected.take(resource, if buys { 0 } else { units });
            books.ledger.post(room, Cause::Trade, resource, if buys { units as i32 } else { -(units as i32) });
        }
    }
}
