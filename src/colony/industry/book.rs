//! One resource's orders as a colony's terminal sees them, with the energy fee counted, and which of them are fair.

use super::settings::MarketSettings;
use super::terminal::transfer_cost;
use super::{Credits, IndustryBlocker};
use crate::kernel::game::{Resource, RoomName};
use crate::kernel::world::{MarketOrder, World};
pub(super) use crate::services::value::going_price;
use crate::services::value::{by_book, by_history, orders_of_others};

/// The shares of the going price, fee counted, from which the bot sells unasked and up to which it buys.
pub(super) const LEAST_SHARE: f64 = 0.7;
const MOST_SHARE: f64 = 1.5;
/// A lot is valued by no more bids than this, since each deal costs the terminal a cooldown.
const MOST_BIDS: u32 = 5;
/// Where energy has no going price, this much of it is worth one unit of the goods.
const ENERGY_FOR_A_UNIT: f64 = 10.0;

pub(super) struct Book<'a> {
    world: &'a World,
    home: RoomName,
    resource: Resource,
    orders: Vec<MarketOrder>,
    going: Option<Credits>,
    /// The going price of energy.
    pub energy: Option<Credits>,
}

/// A deal that could be made now.
pub(super) struct Quote {
    pub order: MarketOrder,
    pub amount: u32,
    /// What a unit brings or costs with the fee, in thousandths of a credit. A sale can bring less than nothing.
    pub net: f64,
}

/// Whether the bot may bid or ask that unasked.
pub(super) fn is_fair(buys: bool, price: Credits, going: Credits) -> bool {
    if buys { price.0 as f64 <= going.0 as f64 * MOST_SHARE } else { price.0 as f64 >= going.0 as f64 * LEAST_SHARE }
}

impl<'a> Book<'a> {
    pub fn read(world: &'a World, home: RoomName, resource: Resource) -> Book<'a> {
        let orders = orders_of_others(world, resource);
        let going = by_history(&world.host().history(resource)).or_else(|| by_book(&orders));
        Book { world, home, resource, orders, going, energy: going_price(world, Resource::Energy) }
    }

    /// Takes that for the going price, if the resource has none.
    pub fn or_going(self, price: Credits) -> Book<'a> {
        Book { going: self.going.or(Some(price)), ..self }
    }

    pub fn going(&self) -> Result<Credits, IndustryBlocker> {
        self.going.ok_or(IndustryBlocker::NoGoingPrice { resource: self.resource })
    }

    /// What a unit of energy is worth beside goods of that price, in thousandths of a credit.
    pub fn energy_worth(&self, goods: Credits) -> f64 {
        self.energy.map_or(goods.0 as f64 / ENERGY_FOR_A_UNIT, |price| price.0 as f64)
    }

    /// The best deal of up to `lot` units with an order that `suits`.
    fn best(&self, lot: u32, suits: &dyn Fn(&MarketOrder) -> bool) -> Option<Quote> {
        let quote = |order: &MarketOrder| {
            let amount = lot.min(order.amount);
            let fee = transfer_cost(self.world, amount, self.home, order.room);
            let burden = f64::from(fee) * self.energy_worth(Credits(order.price)) / f64::from(amount.max(1));
            let net = order.price as f64 + if order.buys { -burden } else { burden };
            Quote { order: order.clone(), amount, net }
        };
        let loss = |quote: &Quote| if quote.order.buys { -quote.net } else { quote.net };
        let quotes = self.orders.iter().filter(|order| suits(order)).map(quote);
        quotes.min_by(|a, b| loss(a).total_cmp(&loss(b)).then_with(|| a.order.id.cmp(&b.order.id)))
    }

    /// The best deal within a limit that the operator gave, which is on the order's own price.
    pub fn within(&self, sells: bool, lot: u32, limit: Credits) -> Result<Quote, IndustryBlocker> {
        let is_within = |price| if sells { price >= limit.0 } else { price <= limit.0 };
        self.best(lot, &|order| order.buys == sells && is_within(order.price)).ok_or(IndustryBlocker::NoOffer { limit })
    }

    /// The best sale that the bot may make unasked, to an order that `suits`.
    pub fn fair_sale(
        &self,
        settings: &MarketSettings,
        lot: u32,
        suits: &dyn Fn(&MarketOrder) -> bool,
    ) -> Result<Quote, IndustryBlocker> {
        let (resource, going, limit) = (self.resource, self.going()?, Credits::of(settings.least_price.into()));
        let quote = self.best(lot, &|order| order.buys && order.price >= limit.0 && suits(order));
        let quote = quote.ok_or(IndustryBlocker::NoBuyer { resource, amount: lot })?;
        if quote.net < going.0 as f64 * LEAST_SHARE {
            let (net, percent) = (quote.net / 1000.0, LEAST_SHARE * 100.0);
            return Err(IndustryBlocker::Underbid { resource, net, percent, going });
        }
        Ok(quote)
    }

    /// The best fair sales that together take a whole lot.
    pub fn fair_sales(&self, settings: &MarketSettings, lot: u32) -> Result<Vec<Quote>, IndustryBlocker> {
        let (mut quotes, mut left) = (Vec::<Quote>::new(), lot);
        while left > 0 {
            let least = left.min(lot.div_ceil(MOST_BIDS));
            let suits = |order: &MarketOrder| order.amount >= least && quotes.iter().all(|it| it.order.id != order.id);
            let quote = match self.fair_sale(settings, left, &suits) {
                Err(_) if left < lot => return Err(IndustryBlocker::NoBuyer { resource: self.resource, amount: lot }),
                quote => quote?,
            };
            left -= quote.amount;
            quotes.push(quote);
        }
        Ok(quotes)
    }

    /// The best purchase that the bot may make unasked. The operator's limit stands in where no price is going.
    pub fn fair_purchase(&self, settings: &MarketSettings, lot: u32) -> Result<Quote, IndustryBlocker> {
        let resource = self.resource;
        let quote = match Credits::of(settings.most_price.into()) {
            Credits(0) => {
                self.going().and(self.best(lot, &|order| !order.buys).ok_or(IndustryBlocker::NoSeller { resource }))
            }
            limit => self.within(false, lot, limit),
        }?;
        match self.going.filter(|going| quote.net > going.0 as f64 * MOST_SHARE) {
            Some(going) => Err(IndustryBlocker::Overpriced {
                resource,
                net: quote.net / 1000.0,
                percent: MOST_SHARE * 100.0,
                going,
            }),
            None => Ok(quote),
        }
    }
}
