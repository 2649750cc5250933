//! The ways between colonies. Goods for one without a terminal go in legs through other colonies, where that is
//! shorter on foot or the only way.

use super::affinity::{Holding, Transfer};

/// The farthest that a carrier goes, in rooms.
pub const CONVOY_REACH: u32 = 4;
/// A room on foot counts as this many by terminal.
const CONVOY_WEIGHT: u32 = 3;
/// Each room of a leg beyond this many counts twice, since a long trip wastes the end of a carrier's life and keeps
/// the first load waiting. So a colony on the way splits it, and one far off the way does not.
const SHORT_LEG: u32 = 2;
const MOST_LEGS: usize = 4;

/// The length of a leg on foot, if a carrier goes that far.
pub fn on_foot(rooms: u32) -> Option<u32> {
    (rooms <= CONVOY_REACH).then(|| CONVOY_WEIGHT * (rooms + rooms.saturating_sub(SHORT_LEG)))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way {
    pub length: u32,
    /// The colonies between its ends.
    pub via: Vec<usize>,
}

/// The shortest way to `to` from each colony. `relays` tells of each whether goods may pass through it.
pub fn ways_to(to: usize, relays: &[bool], leg: &dyn Fn(usize, usize) -> Option<u32>) -> Vec<Option<Way>> {
    let direct = |from| leg(from, to).filter(|_| from != to).map(|length| Way { length, via: Vec::new() });
    let mut ways: Vec<Option<Way>> = (0..relays.len()).map(direct).collect();
    for legs in 1..MOST_LEGS {
        // Only the ways that the last round found can shorten any other.
        let found = ways.iter().cloned().enumerate().filter(|&(stop, _)| relays[stop]);
        let rests: Vec<_> =
            found.filter_map(|(stop, way)| Some((stop, way.filter(|way| way.via.len() + 1 == legs)?))).collect();
        for (stop, rest) in rests {
            for (from, way) in ways.iter_mut().enumerate().filter(|&(from, _)| from != to && from != stop) {
                let length = leg(from, stop).map(|first| first + rest.length);
                if let Some(length) = length.filter(|&length| way.as_ref().is_none_or(|known| length < known.length)) {
                    *way = Some(Way { length, via: [&[stop], &rest.via[..]].concat() });
                }
            }
        }
    }
    ways
}

/// Turns transfers into amounts with their stops. A colony on the way sends goods of its own ahead at once, up to half
/// of what it could give, and keeps as much of what comes. The legs then run side by side instead of in turn.
pub fn split(
    holdings: &[Holding],
    transfers: &[Transfer],
    via: &dyn Fn(&Transfer) -> Vec<usize>,
) -> Vec<(Vec<usize>, u32)> {
    let mut spare: Vec<u32> = holdings.iter().map(|it| it.stock.saturating_sub(it.keep)).collect();
    transfers.iter().for_each(|it| spare[it.from] = spare[it.from].saturating_sub(it.amount));
    spare.iter_mut().for_each(|spare| *spare /= 2);
    let mut parts = Vec::new();
    for transfer in transfers {
        let stops = [&[transfer.from], &via(transfer)[..], &[transfer.to]].concat();
        send_ahead(&stops, transfer.amount, &mut spare, &mut parts);
    }
    parts
}

fn send_ahead(stops: &[usize], mut amount: u32, spare: &mut [u32], parts: &mut Vec<(Vec<usize>, u32)>) {
    for at in (1..stops.len() - 1).rev() {
        let ahead = amount.min(spare[stops[at]]);
        if ahead > 0 {
            (spare[stops[at]], amount) = (spare[stops[at]] - ahead, amount - ahead);
            parts.push((stops[at..].to_vec(), ahead));
            send_ahead(&stops[..=at], ahead, spare, parts);
        }
    }
    parts.extend((amount > 0).then(|| (stops.to_vec(), amount)));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The way on foot from the first of the colonies, given by their coordinates, to the last.
    fn via(rooms: &[(u32, u32)], relays: bool) -> Option<Vec<usize>> {
        let leg = |a: usize, b: usize| on_foot(rooms[a].0.abs_diff(rooms[b].0).max(rooms[a].1.abs_diff(rooms[b].1)));
        ways_to(rooms.len() - 1, &vec![relays; rooms.len()], &leg).swap_remove(0).map(|way| way.via)
    }

    #[test]
    fn a_long_way_is_split_at_a_colony_on_it_and_a_short_one_is_not() {
        assert_eq!(via(&[(0, 0), (2, 1), (4, 0)], true), Some(vec![1]));
        assert_eq!(via(&[(0, 0), (2, 1), (4, 0)], false), Some(vec![]));
        assert_eq!(via(&[(0, 0), (2, 3), (4, 0)], true), Some(vec![]));
        assert_eq!(via(&[(0, 0), (1, 0), (2, 0)], true), Some(vec![]));
    }

    #[test]
    fn legs_reach_further_than_a_carrier_and_are_bounded() {
        let row = [0, 4, 8, 12, 16, 20].map(|x| (x, 0));
        assert_eq!([via(&row[..5], true), via(&row[..5], false), via(&row, true)], [Some(vec![1, 2, 3]), None, None]);
    }

    #[test]
    fn a_colony_on_the_way_sends_ahead_and_gets_it_back() {
        let holdings = [(9000, 0), (1400, 200), (0, 0)].map(|(stock, keep)| Holding { stock, target: 1400, keep });
        let parts = split(&holdings, &[Transfer { from: 0, to: 2, amount: 1000 }], &|_| vec![1]);
        assert_eq!(parts, [(vec![1, 2], 600), (vec![0, 1], 600), (vec![0, 1, 2], 400)]);
    }
}
