//! The portfolio rank, by which missions of any kind are compared. A kind's own score is no part of it.

use std::fmt;

use crate::missions::Merits;

/// Net energy a tick for each living body part, at which an objective is as productive as any can be.
const BEST_YIELD_PER_PART: f32 = 0.2;
const CONTINUITY: f32 = 6.0;
/// Measurements count for nothing before this many ticks of them, and in full from the second figure.
const EVIDENCE_TICKS: (u32, u32) = (250, 1500);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rank([f32; 10]);

const PARTS: [&str; 10] = [
    "productive",
    "strategic",
    "urgency",
    "reliability",
    "logistics",
    "support",
    "risk",
    "continuity",
    "market",
    "measured",
];

impl Rank {
    pub fn of(merits: Merits) -> Rank {
        let measured = merits.measured.filter(|&(_, ticks)| ticks >= EVIDENCE_TICKS.0).map_or(0.0, |(ratio, ticks)| {
            12.0 * (ratio - 1.0).clamp(-0.75, 0.25) * (ticks as f32 / EVIDENCE_TICKS.1 as f32).min(1.0)
        });
        Rank([
            65.0 * (merits.net / merits.parts.max(1.0) / BEST_YIELD_PER_PART).clamp(0.0, 1.0),
            6.0 * merits.strategic,
            4.0 * merits.urgency,
            4.0 * merits.reliability,
            4.0 * (1.0 - merits.round_trip as f32 / 500.0).max(0.0),
            4.0 * merits.support,
            -20.0 * merits.risk,
            if merits.is_incumbent { CONTINUITY } else { 0.0 },
            merits.market.map_or(0.0, |ratio| 4.0 * (ratio - 1.0).clamp(-1.0, 1.0)),
            measured,
        ])
    }

    /// From 0 to 100.
    pub fn total(self) -> f32 {
        self.0.iter().sum::<f32>().clamp(0.0, 100.0)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0} =", self.total())?;
        PARTS
            .iter()
            .zip(self.0)
            .filter(|(_, points)| points.abs() >= 0.05)
            .try_for_each(|(name, points)| write!(f, " {points:+.1} {name}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn measurements_are_neutral_at_first_and_then_clamped() {
        let rank = |measured| Rank::of(Merits { net: 5.0, parts: 50.0, measured, ..Merits::default() }).total();
        assert_eq!(rank(Some((0.0, 249))), rank(None));
        assert!(rank(Some((0.0, 250))) < rank(None));
        assert_eq!([rank(Some((-9.0, 9000))) - rank(None), rank(Some((9.0, 9000))) - rank(None)], [-9.0, 3.0]);
    }

    #[test]
    fn the_best_of_everything_makes_a_hundred() {
        let (strategic, urgency, reliability, support) = (1.0, 1.0, 1.0, 1.0);
        let best = Merits {
            net: 50.0,
            parts: 1.0,
            strategic,
            urgency,
            reliability,
            support,
            is_incumbent: true,
            ..Merits::default()
        };
        assert_eq!(
            Rank::of(Merits { market: Some(5.0), measured: Some((5.0, 9000)), ..best }).0.iter().sum::<f32>(),
            100.0
        );
    }
}
