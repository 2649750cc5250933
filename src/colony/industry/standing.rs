//! Standing orders: a purchase or a sale that has long found no deal is put on the market for others to take.
//!
//! The fee and all that a bid may cost count against the credit cap. The goods of a sale lie in the terminal, where
//! they are set aside like those of the player's own orders. An order is withdrawn when its task ends or can deal.

use super::book::{going_price, is_fair};
use super::facilities::Facilities;
use super::market::RETRY_TICKS;
use super::purse::{Purse, Standing, unpromised_units};
use super::settings::MarketSettings;
use super::{Books, Credits, Industry, IndustryBlocker, Inputs, Origin, Task, Work};
use crate::colony::economy::Cause;
use crate::kernel::game::{Resource, RoomName};
use crate::kernel::world::{Intent, MarketOrder, Trade, World};

/// In the whole empire. The game allows an account 300.
const MOST_STANDING: usize = 20;
/// Placing an order costs one part in this many of its value.
const FEE_PARTS: u64 = 20;

/// The account's order for that resource on one side of a terminal's market.
fn own_order(world: &World, room: RoomName, resource: Resource, buys: bool) -> Option<&MarketOrder> {
    let mut all = world.own_orders().iter();
    all.find(|(its, order)| (*its, order.room, order.buys) == (resource, room, buys)).map(|(_, order)| order)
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
            return (taken.min(left), self.is_withdrawn || taken >= left);
        };
        let taken = self.left.saturating_sub(order.amount);
        self.booked = if taken > 0 { world.time } else { self.booked };
        (self.id, self.price, self.left) = (Some(order.id.clone()), Credits(order.price), order.amount);
        (taken, false)
    }

    fn blocker(&self) -> IndustryBlocker {
        IndustryBlocker::Standing { amount: self.left, price: self.price }
    }
}

impl Facilities<'_> {
    /// What the order would ask or bid: the going price, unless the task's limit forbids that.
    fn standing_price(&self, task: &Task) -> Option<Credits> {
        let (going, settings) =
            (going_price(self.inputs.world, task.resource), self.inputs.settings.of::<MarketSettings>());
        let price = match (task.origin, task.work, Credits::of(settings.most_price.into())) {
            (Origin::Operator, Work::Buy, _) => going.map_or(task.price, |going| going.min(task.price)),
            (Origin::Operator, ..) => going.unwrap_or_default().max(task.price),
            (_, Work::Buy, Credits(0)) => going?,
            (_, Work::Buy, most) => going?.min(most),
            _ => going?.max(task.price).max(Credits::of(settings.least_price.into())),
        };
        (price.0 > 0).then_some(price)
    }

    /// Places an order for a task that has waited long enough for a deal. Returns what the task waits for now.
    pub fn stand(&self, task: &mut Task, purse: &mut Purse, no_deal: IndustryBlocker) -> IndustryBlocker {
        let Inputs { world, room, settings, .. } = *self.inputs;
        let is_due = settings.of::<MarketSettings>().allows_standing()
            && world.time.wrapping_sub(task.progressed) >= settings.of::<MarketSettings>().stand_after;
        // Beside an order of the player's it would compete, and could not be told from that.
        let is_free = || {
            purse.standing.len() < MOST_STANDING
                && purse
                    .standing
                    .iter()
                    .all(|it| it.task != task.id && (it.room, it.resource) != (room.name, task.resource))
                && own_order(world, room.name, task.resource, task.work == Work::Buy).is_none()
        };
        match (is_due && is_free()).then(|| self.standing_price(task)).flatten() {
            Some(price) => self.place(task, purse, price).unwrap_or_else(|refusal| refusal),
            None => no_deal,
        }
    }

    fn place(&self, task: &mut Task, purse: &mut Purse, price: Credits) -> Result<IndustryBlocker, IndustryBlocker> {
        let (world, room, settings) =
            (self.inputs.world, self.inputs.room.name, self.inputs.settings.of::<MarketSettings>());
        let (buys, resource) = (task.work == Work::Buy, task.resource);
        let each = Credits(price.0.div_ceil(FEE_PARTS) + if buys { price.0 } else { 0 });
        let mut amount = task.lot().min(purse.affords(world, settings, each)?);
        if task.origin != Origin::Operator {
            amount = amount.min(unpromised_units(world, each)?);
        }
        world.act(Intent::PlaceOrder { buys, resource, price: price.0, amount, room })?;
        let fee = (u64::from(amount) * price.0).div_ceil(FEE_PARTS);
        purse.charge(world.time, settings, fee);
        purse.spent.0 += fee;
        task.progressed = world.time;
        let (task, left, booked) = (task.id, amount, world.time);
        let standing = Standing { task, room, resource, buys, price, left, id: None, booked, is_withdrawn: false };
        let blocker = standing.blocker();
        purse.standing.push(standing);
        Ok(blocker)
    }

    /// Refuses while the task has an order on the market, which makes way once a deal is to be had.
    pub fn await_takers(&self, task: &mut Task, purse: &mut Purse) -> Result<(), IndustryBlocker> {
        let Some(standing) = purse.standing.iter_mut().find(|it| it.task == task.id && it.left > 0) else {
            return Ok(());
        };
        let world = self.inputs.world;
        if !standing.is_withdrawn && world.time >= task.retry {
            task.retry = world.time + RETRY_TICKS;
            let is_unfair =
                || going_price(world, task.resource).is_some_and(|it| !is_fair(standing.buys, standing.price, it));
            let may_trade = if standing.buys { self.inputs.is_autonomous() } else { self.inputs.may_sell().is_ok() };
            let has_lapsed = task.origin != Origin::Operator && (!may_trade || is_unfair());
            // A trifle of a deal is not worth the fee of placing the rest again.
            if has_lapsed || self.quote(task, standing.left).is_ok_and(|quote| quote.amount >= standing.left / 2) {
                (standing.is_withdrawn, task.progressed, task.retry) = (true, world.time, 0);
            }
        }
        Err(standing.blocker())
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
                return has_task;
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
