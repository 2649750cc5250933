//! When a bank will fall, and how many more pairs that takes. The appraisal and each later check use this one sum.

use crate::kernel::game::Tick;
use crate::kernel::game::constants::CREEP_LIFE_TIME;

/// More pairs than this get in each other's way, and than the second figure never pay.
const MOST_SEATS: u32 = 3;
const MOST_PAIRS: u32 = 8;

/// The time in which one pair can strike, and its damage a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stint {
    pub from: Tick,
    pub until: Tick,
    pub power: u32,
}

/// A pair that is yet to be raised.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub power: u32,
    /// The ticks from its order until it sets out, and from then until it strikes.
    pub muster: u32,
    pub travel: u32,
}

impl Pair {
    /// Its elder ages while the other is spawned and boosted.
    pub fn ordered_at(self, tick: Tick) -> Stint {
        let sets_out = tick + self.muster;
        Stint { from: sets_out + self.travel, until: sets_out + CREEP_LIFE_TIME - self.muster / 2, power: self.power }
    }
}

#[derive(Clone, Debug)]
pub struct Rota {
    /// When each seat is next free.
    seats: Vec<Tick>,
    stints: Vec<Stint>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forecast {
    pub falls: Tick,
    /// The pairs that are still to be ordered, and when the first of them is due.
    pub pairs: u32,
    pub next_order: Tick,
}

pub fn usable(seats: u32) -> u32 {
    seats.min(MOST_SEATS)
}

impl Rota {
    pub fn new(seats: u32) -> Rota {
        Rota { seats: vec![0; usable(seats) as usize], stints: Vec::new() }
    }

    fn first_free(&self) -> Tick {
        self.seats.iter().copied().min().unwrap_or(Tick::MAX / 2)
    }

    /// It waits for a seat if none is free.
    pub fn add(&mut self, stint: Stint) {
        let free = self.first_free();
        self.seats.iter_mut().filter(|seat| **seat == free).take(1).for_each(|seat| *seat = stint.until.max(free));
        self.stints.push(Stint { from: stint.from.max(free), ..stint });
    }

    /// `None` if the bank outlasts them all.
    pub fn falls(&self, hits: u32, now: Tick) -> Option<Tick> {
        let dealt =
            |by: Tick| self.stints.iter().map(|it| it.power * by.min(it.until).saturating_sub(it.from)).sum::<u32>();
        let last = self.stints.iter().map(|stint| stint.until).max().filter(|&last| dealt(last) >= hits)?;
        (now..last).step_by(5).find(|&tick| dealt(tick) >= hits).or(Some(last))
    }

    /// Adds pairs, the first no sooner than `earliest`, until the bank falls by `deadline`. `None` if it never does.
    pub fn fill(mut self, hits: u32, pair: Pair, (now, earliest, deadline): (Tick, Tick, Tick)) -> Option<Forecast> {
        let (mut order, mut first) = (earliest, None);
        for pairs in 0..=MOST_PAIRS {
            if let Some(falls) = self.falls(hits, now).filter(|&falls| falls <= deadline) {
                return Some(Forecast { falls, pairs, next_order: first.unwrap_or(Tick::MAX) });
            }
            order = order.max(self.first_free().saturating_sub(pair.muster + pair.travel));
            if order > deadline {
                break;
            }
            first = first.or(Some(order));
            self.add(pair.ordered_at(order));
            order += pair.muster;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: Pair = Pair { power: 600, muster: 200, travel: 100 };

    fn forecast(seats: u32, deadline: Tick) -> Option<Forecast> {
        Rota::new(seats).fill(2_000_000, PLAIN, (0, 0, deadline))
    }

    #[test]
    fn three_plain_pairs_break_a_bank_side_by_side_or_in_turn() {
        let (abreast, in_turn) = (forecast(3, 5000).unwrap(), forecast(1, 5000).unwrap());
        assert_eq!((abreast.pairs, in_turn.pairs), (3, 3));
        assert!((1600..1700).contains(&abreast.falls) && (3630..3700).contains(&in_turn.falls));
    }

    #[test]
    fn no_number_of_pairs_makes_up_for_too_few_seats() {
        assert!(forecast(3, 3000).is_some());
        assert_eq!((forecast(1, 3000), forecast(0, 5000)), (None, None));
    }

    #[test]
    fn a_relief_is_ordered_to_arrive_as_its_seat_comes_free() {
        let mut rota = Rota::new(1);
        rota.add(Stint { from: 0, until: 1000, power: 600 });
        assert_eq!(rota.fill(1_000_000, PLAIN, (0, 0, 5000)).map(|it| (it.pairs, it.next_order)), Some((1, 700)));
    }
}
