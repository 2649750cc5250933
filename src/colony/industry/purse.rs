//! The credits: what has been spent and earned, the daily cap, and what deals and standing orders may still cost.

use serde::{Deserialize, Serialize};

use super::settings::MarketSettings;
use super::{Credits, IndustryBlocker, Task, Work};
use crate::kernel::game::{Resource, RoomName, Tick};
use crate::kernel::world::World;

/// A deal whose outcome shows in the next tick: the task's id, the amount, its price and fee, and the credits before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Deal(pub u32, pub u32, pub Credits, pub u32, pub Credits);

/// An order that the bot has placed on the market for a task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Standing {
    pub task: u32,
    pub room: RoomName,
    pub resource: Resource,
    pub buys: bool,
    pub price: Credits,
    /// Units on the market. At 0 the player has cancelled it, and the record only keeps its task from placing another.
    pub left: u32,
    /// The game gives it in the tick after the order is placed.
    pub id: Option<String>,
    /// Deals before this tick are booked.
    pub booked: Tick,
    pub is_withdrawn: bool,
    /// When it got its present price.
    #[serde(default)]
    pub priced: Tick,
    /// The player has changed its price, which the bot then leaves alone.
    #[serde(default)]
    pub is_by_hand: bool,
    /// Nobody took it. The record keeps the next sale of those goods from paying another fee at once.
    #[serde(default)]
    pub is_stale: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Purse {
    /// When the present day of the cap began, and what has been spent in it.
    day: Tick,
    today: Credits,
    pub spent: Credits,
    pub earned: Credits,
    /// The part of `spent` that went on placing orders and raising their prices.
    pub fees: Credits,
    /// The account's credits, and what had been earned and spent, when the books were opened.
    opening: Option<[Credits; 3]>,
    /// One deal at a time in the whole empire, so that no two spend the same credits or take the same order.
    pub(super) open: Option<Deal>,
    /// When that was made.
    pub(super) dealt: Option<Tick>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) standing: Vec<Standing>,
}

impl Purse {
    pub fn spent_today(&self, now: Tick, settings: &MarketSettings) -> Credits {
        if now.wrapping_sub(self.day) < settings.day_ticks { self.today } else { Credits(0) }
    }

    /// Tells whether that was yet to be done.
    pub(super) fn open_books(&mut self, world: &World) -> bool {
        let is_new = self.opening.is_none();
        self.opening.get_or_insert_with(|| [credits(world), self.earned, self.spent]);
        is_new
    }

    /// The change in the account's credits that is none of the bot's doing.
    pub fn by_others(&self, world: &World) -> f64 {
        self.opening.map_or(0.0, |[start, earned, spent]| {
            let expected = start.0 + self.earned.0 + spent.0;
            (credits(world).0 + earned.0 + self.spent.0).wrapping_sub(expected) as i64 as f64 / 1000.0
        })
    }

    pub fn open_orders(&self) -> usize {
        self.standing.iter().filter(|it| it.left > 0).count()
    }

    pub(super) fn pay_fee(&mut self, now: Tick, settings: &MarketSettings, fee: u64) {
        self.charge(now, settings, fee);
        self.spent.0 += fee;
        self.fees.0 += fee;
    }

    /// What the bot's bids would cost if all were taken, in thousandths of a credit.
    pub(super) fn bids(&self) -> u64 {
        self.standing.iter().filter(|it| it.buys).map(|it| u64::from(it.left) * it.price.0).sum()
    }

    /// The units that a task has on the market.
    pub(super) fn offered(&self, task: &Task) -> u32 {
        self.standing.iter().find(|it| it.task == task.id).map_or(0, |it| it.left)
    }

    /// Counts credits against today's cap.
    pub(super) fn charge(&mut self, now: Tick, settings: &MarketSettings, credits: u64) {
        let before = self.spent_today(now, settings).0;
        self.day = if before == 0 { now } else { self.day };
        self.today = Credits(before + credits);
    }

    /// How many units the cap and the account allow at a price. A standing bid may be taken on any day, and so
    /// counts against each.
    pub(super) fn affords(
        &self,
        world: &World,
        settings: &MarketSettings,
        price: Credits,
    ) -> Result<u32, IndustryBlocker> {
        let (spent, cap) = (Credits(self.spent_today(world.time, settings).0 + self.bids()), settings.credit_cap);
        let units = |credits: u64| u32::try_from(credits / price.0.max(1)).unwrap_or(u32::MAX);
        match (units((u64::from(cap) * 1000).saturating_sub(spent.0)), credits(world)) {
            (0, _) => Err(IndustryBlocker::Capped { spent, cap }),
            (_, credits) if credits < price => Err(IndustryBlocker::Penniless { credits }),
            (allowed, credits) => Ok(allowed.min(units(credits.0))),
        }
    }

    /// Books the open deal by the game's record of it, and returns the units that changed hands. Another player may
    /// have been quicker. `has_acted` tells whether the terminal in `room` is cooling down.
    pub(super) fn settle(&mut self, world: &World, room: RoomName, task: &Task, has_acted: bool) -> u32 {
        let Some(Deal(_, amount, price, _, before)) = self.open.take() else { return 0 };
        let (buys, dealt) = (task.work == Work::Buy, self.dealt.take().unwrap_or(world.time.saturating_sub(1)));
        let (ours, planned) = ((dealt, room, task.resource, buys), u64::from(amount) * price.0);
        let mut trades = world.host().trades(dealt).into_iter();
        let (units, value) =
            match trades.find(|it| !it.is_own_order && (it.time, it.room, it.resource, it.buys) == ours) {
                Some(trade) => (trade.amount, u64::from(trade.amount) * trade.price),
                // The record is short, and a deal that has dropped out of it must not be made twice.
                None if has_acted && credits(world).0.abs_diff(before.0) == planned => (amount, planned),
                None => (0, 0),
            };
        if buys {
            self.today.0 = (self.today.0 + value).saturating_sub(planned);
        }
        (if buys { &mut self.spent } else { &mut self.earned }).0 += value;
        units
    }
}

pub fn credits(world: &World) -> Credits {
    Credits::of(world.account().credits)
}

/// How many units the credits buy that the account's own buy orders leave over.
pub(super) fn unpromised_units(world: &World, price: Credits) -> Result<u32, IndustryBlocker> {
    let bids = world.own_orders().iter().filter(|(_, order)| order.buys);
    let promised =
        bids.fold(0u64, |sum, (_, order)| sum.saturating_add(order.price.saturating_mul(order.amount.into())));
    match credits(world).0.saturating_sub(promised) / price.0.max(1) {
        0 => Err(IndustryBlocker::CreditsPromised { promised: Credits(promised) }),
        units => Ok(u32::try_from(units).unwrap_or(u32::MAX)),
    }
}
