//! The going price of a resource: what it has lately been traded at, or else what a deep order book asks.
//!
//! Without a history, the price is the mean of the cheapest offers. Failing that it is the mean of the highest bids, or
//! halfway between bids and offers if anyone offers the resource.

use super::Credits;
use crate::kernel::game::{Resource, RoomName};
use crate::kernel::world::{MarketOrder, TradingDay, World};

/// The latest days that count, and the units that must have changed hands in them.
const DAYS: usize = 7;
const LEAST_VOLUME: u64 = 1000;
/// A side of the book is judged by this many of its best units. One terminal counts for a third of them at most, so
/// that no single trader makes the price.
const DEPTH: u32 = 3000;
const MOST_OF_A_TRADER: u32 = DEPTH / 3;

/// An order with one of our terminals behind it would trade our goods with ourselves, whoever placed it.
pub fn orders_of_others(world: &World, resource: Resource) -> Vec<MarketOrder> {
    let mut orders = world.host().market(resource);
    orders.retain(|order| !world.is_colony(order.room));
    orders
}

/// Read afresh, which is dear where there is no history.
pub fn going_price(world: &World, resource: Resource) -> Option<Credits> {
    by_history(&world.host().history(resource)).or_else(|| by_book(&orders_of_others(world, resource)))
}

/// The median of the days, since players pass credits to each other by deals at absurd prices.
pub fn by_history(days: &[TradingDay]) -> Option<Credits> {
    let days = &days[..days.len().min(DAYS)];
    let mut prices: Vec<u64> = days.iter().map(|day| day.price).collect();
    prices.sort_unstable();
    let is_traded = days.iter().map(|day| u64::from(day.volume)).sum::<u64>() >= LEAST_VOLUME;
    is_traded.then(|| Credits(prices[(prices.len() - 1) / 2].midpoint(prices[prices.len() / 2])))
}

/// Asks count first: a low bid costs its owner next to nothing, while a low ask is soon bought up.
pub fn by_book(orders: &[MarketOrder]) -> Option<Credits> {
    let side = |buys| Side::of(orders.iter().filter(|order| order.buys == buys));
    match (side(false), side(true)) {
        (Some(asks), _) if asks.is_deep => Some(Credits(asks.mean)),
        (asks, Some(bids)) if bids.is_deep => Some(Credits(asks.map_or(bids.mean, |it| it.mean.midpoint(bids.mean)))),
        _ => None,
    }
}

struct Side {
    mean: u64,
    is_deep: bool,
}

impl Side {
    /// `orders` come with the best first. `None` when there are none.
    fn of<'a>(orders: impl Iterator<Item = &'a MarketOrder>) -> Option<Side> {
        let (mut counted, mut units, mut sum) = (Vec::<(RoomName, u32)>::new(), 0, 0);
        for order in orders {
            let earlier: u32 = counted.iter().filter(|it| it.0 == order.room).map(|it| it.1).sum();
            let share = order.amount.min(MOST_OF_A_TRADER - earlier).min(DEPTH - units);
            counted.push((order.room, share));
            (units, sum) = (units + share, sum + order.price * u64::from(share));
            if units == DEPTH {
                break;
            }
        }
        Some(Side { mean: sum.checked_div(units.into())?, is_deep: units == DEPTH })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn book(orders: &[(bool, &str, u64, u32)]) -> Option<u64> {
        let order = |&(buys, room, price, amount): &(bool, &str, u64, u32)| MarketOrder {
            id: String::new(),
            buys,
            room: room.parse().unwrap(),
            price,
            amount,
        };
        by_book(&orders.iter().map(order).collect::<Vec<_>>()).map(|price| price.0)
    }

    #[test]
    fn one_wild_day_and_old_days_do_not_move_the_price() {
        let going = |prices: &[u64], volume| {
            by_history(&prices.iter().map(|&price| TradingDay { price, volume }).collect::<Vec<_>>())
        };
        assert_eq!(going(&[1, 20, 21, 19, 9000, 20, 22, 500, 500, 500, 500], 5000), Some(Credits(20)));
        assert_eq!([going(&[], 0), going(&[20, 20], 10)], [None, None]);
    }

    #[test]
    fn a_book_takes_three_traders_and_an_ask_outweighs_low_bids() {
        let bids = ["W1N1", "W2N2", "W3N3"].map(|room| (true, room, 60, 100_000));
        assert_eq!([book(&bids[..2]), book(&[bids[0]; 5]), book(&bids)], [None, None, Some(60)]);
        assert_eq!(book(&[&bids[..], &[(false, "W4N4", 20_000, 500)]].concat()), Some(10_030));
        let asks = ["W1N1", "W2N2", "W3N3"].map(|room| (false, room, 20_000, 1000));
        assert_eq!(book(&[bids, asks].concat()), Some(20_000));
    }
}
