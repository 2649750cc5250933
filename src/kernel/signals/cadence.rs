use serde::{Deserialize, Serialize};

use crate::kernel::game::Tick;

/// "Due since it last ran". Unlike `tick % n`, it does not miss its turn when a tick is skipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cadence(Option<Tick>);

impl Cadence {
    /// A stamp from the future is due too: Memory may come from another world.
    pub fn is_due(self, now: Tick, period: u32) -> bool {
        self.0.is_none_or(|last| now < last || now - last >= period)
    }

    pub fn stamp(&mut self, now: Tick) {
        self.0 = Some(now);
    }

    /// Stamps and returns true when due.
    pub fn take(&mut self, now: Tick, period: u32) -> bool {
        let due = self.is_due(now, period);
        if due {
            self.stamp(now);
        }
        due
    }

    /// Like [`Cadence::take`], but turns fall on ticks shifted by `offset`, so that rooms spread their work.
    pub fn take_staggered(&mut self, now: Tick, period: u32, offset: u32) -> bool {
        let turn = |tick: Tick| (u64::from(tick) + u64::from(offset)) / u64::from(period.max(1));
        let due = self.0.is_none_or(|last| turn(last) != turn(now));
        if due {
            self.stamp(now);
        }
        due
    }

    pub fn last(self) -> Option<Tick> {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_skipped_tick_only_delays_the_turn() {
        let mut cadence = Cadence::default();
        let ran: Vec<_> = [1, 5, 12, 21, 22].into_iter().filter(|&now| cadence.take(now, 10)).collect();
        assert_eq!(ran, [1, 12, 22]);
    }

    #[test]
    fn offsets_spread_the_turns() {
        let mut cadence = Cadence::default();
        let ran: Vec<_> = (1..30).filter(|&now| cadence.take_staggered(now, 10, 3)).collect();
        assert_eq!(ran, [1, 7, 17, 27]);
    }
}
