//! In a cramped base each further hauler slows all the others, and the workers too. So a fleet that stands in its own way
//! is held to fewer bodies, until it flows again.

/// The share of their ticks in which haulers are held up: below which traffic flows, and above which it is jammed.
const HELD_SHARE: (f32, f32) = (0.06, 0.1);
const ALPHA: f32 = 0.15;
/// What holds up so few is the workers in their way, and fewer would only carry less.
const FEWEST: u32 = 14;

#[derive(Debug, Default)]
pub struct Jam {
    /// Hauler ticks that were lost in traffic since the last evaluation.
    held: u32,
    /// It starts at nothing, so that one crowded moment is no jam.
    pub share: f32,
    /// The most haulers, once there has been a jam.
    pub most: Option<u32>,
}

impl Jam {
    pub(super) fn record(&mut self, is_held_up: bool) {
        self.held += u32::from(is_held_up);
    }

    /// `ticks` are those of all haulers since the last time. The limit follows the living, since it takes effect only as
    /// they die and are born.
    pub(super) fn evaluate(&mut self, ticks: u32, alive: u32) {
        self.share += ALPHA * (std::mem::take(&mut self.held) as f32 / ticks.max(1) as f32 - self.share);
        if self.share > HELD_SHARE.1 {
            self.most = Some(self.most.unwrap_or(u32::MAX).min(alive * 3 / 4).max(FEWEST));
        } else if self.share < HELD_SHARE.0 {
            self.most = self.most.filter(|_| self.share > HELD_SHARE.0 / 2.0).map(|most| most.max(alive + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jam_shrinks_the_fleet_and_flowing_traffic_lets_it_grow_again() {
        let mut jam = Jam::default();
        let mut after = |held: u32, alive| {
            for _ in 0..40 {
                (0..100).for_each(|tick| jam.record(tick < held));
                jam.evaluate(100, alive);
            }
            jam.most
        };
        let limits = [after(2, 32), after(30, 32), after(8, 32), after(5, 24), after(30, 15), after(0, 14)];
        assert_eq!(limits, [None, Some(24), Some(24), Some(25), Some(FEWEST), None]);
    }
}
