//! Immediate deals. A task names a limit and never an order, so each deal is chosen from the market of its own tick.

use serde::{Deserialize, Serialize};

use super::book::{Book, Quote};
use super::facilities::Facilities;
use super::settings::MarketSettings;
use super::terminal::{MOST_AT_ONCE, transfer_cost};
use super::{Credits, IndustryBlocker, Origin, Task, Work};
use crate::kernel::game::{Resource, StructureType, Tick};
use crate::kernel::world::{Intent, World};

/// Ticks before the market is read again for a task that found nothing. Reading it is dear.
const RETRY_TICKS: u32 = 50;

/// A deal whose outcome shows in the next tick: the task's id, the amount, its price and fee, and the credits before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Deal(pub u32, pub u32, pub Credits, pub u32, pub Credits);

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Purse {
    /// When the present day of the cap began, and what has been spent in it.
    day: Tick,
    today: Credits,
    pub spent: Credits,
    pub earned: Credits,
    /// One deal at a time in the whole empire, so that the change of credits tells how much of it happened.
    pub(super) open: Option<Deal>,
}

impl Purse {
    pub fn spent_today(&self, now: Tick, settings: &MarketSettings) -> Credits {
        if now.wrapping_sub(self.day) < settings.day_ticks { self.today } else { Credits(0) }
    }

    /// How many units the cap and the account allow at a price.
    fn affords(&self, world: &World, settings: &MarketSettings, price: Credits) -> Result<u32, IndustryBlocker> {
        let (spent, cap) = (self.spent_today(world.time, settings), settings.credit_cap);
        let units = |credits: u64| u32::try_from(credits / price.0.max(1)).unwrap_or(u32::MAX);
        match (units((u64::from(cap) * 1000).saturating_sub(spent.0)), credits(world)) {
            (0, _) => Err(IndustryBlocker::Capped { spent, cap }),
            (_, credits) if credits < price => Err(IndustryBlocker::Penniless { credits }),
            (allowed, credits) => Ok(allowed.min(units(credits.0))),
        }
    }

    /// Books the open deal, and returns the units that changed hands. Another player may have been quicker.
    pub(super) fn settle(&mut self, world: &World, work: Work, has_acted: bool) -> u32 {
        let Some(Deal(_, amount, price, _, before)) = self.open.take() else { return 0 };
        let (now, buys) = (credits(world).0, work == Work::Buy);
        let change = if buys { before.0.saturating_sub(now) } else { now.saturating_sub(before.0) };
        let units = match (change + price.0 / 2) / price.0.max(1) {
            // The operator's own trading hid it.
            0 if has_acted => u64::from(amount),
            units => units.min(amount.into()),
        };
        if buys {
            self.today.0 = self.today.0.saturating_sub((u64::from(amount) - units) * price.0);
        }
        (if buys { &mut self.spent } else { &mut self.earned }).0 += units * price.0;
        units as u32
    }
}

pub fn credits(world: &World) -> Credits {
    Credits::of(world.account().credits)
}

/// How many units the credits buy that the account's own buy orders leave over.
fn unpromised_units(world: &World, price: Credits) -> Result<u32, IndustryBlocker> {
    let bids = world.own_orders().iter().filter(|(_, order)| order.buys);
    let promised =
        bids.fold(0u64, |sum, (_, order)| sum.saturating_add(order.price.saturating_mul(order.amount.into())));
    match credits(world).0.saturating_sub(promised) / price.0.max(1) {
        0 => Err(IndustryBlocker::CreditsPromised { promised: Credits(promised) }),
        units => Ok(u32::try_from(units).unwrap_or(u32::MAX)),
    }
}

impl Facilities<'_> {
    /// What the bot does unasked is judged again at each deal, since prices move while the goods are made ready.
    fn quote(&self, task: &Task, lot: u32) -> Result<Quote, IndustryBlocker> {
        let (book, settings) = (self.book(task.resource), self.inputs.settings.of::<MarketSettings>());
        match (task.origin, task.work == Work::Sell) {
            (Origin::Operator, sells) => book.within(sells, lot, task.price),
            (_, true) => book.fair_sale(settings, lot, &|order| order.price >= task.price.0),
            (_, false) => book.fair_purchase(settings, lot),
        }
    }

    pub fn book(&self, resource: Resource) -> Book<'_> {
        Book::read(self.inputs.world, self.inputs.room.name, resource)
    }

    pub fn deal(&mut self, task: &mut Task, purse: &mut Purse) -> Result<(), IndustryBlocker> {
        let (world, room, settings) =
            (self.inputs.world, self.inputs.room.name, self.inputs.settings.of::<MarketSettings>());
        let (lot, sells) = (task.left.min(MOST_AT_ONCE / 2), task.work == Work::Sell);
        if sells && task.origin != Origin::Operator {
            self.inputs.may_sell()?;
        }
        // No fee reaches the amount, wherever the other terminal is.
        let terminal = self.stage(task.resource, if sells { lot } else { 0 }, lot)?.handle;
        if purse.open.is_some() || world.time < task.retry {
            return Err(task.blocker.clone().unwrap_or(IndustryBlocker::Queued));
        }
        task.retry = world.time + RETRY_TICKS;
        let Quote { order, mut amount, .. } = self.quote(task, lot)?;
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
            let before = purse.spent_today(world.time, settings).0;
            purse.day = if before == 0 { world.time } else { purse.day };
            purse.today = Credits(before + u64::from(amount) * price.0);
        }
        purse.open = Some(Deal(task.id, amount, price, transfer_cost(world, amount, room, order.room), credits(world)));
        Ok(())
    }
}
