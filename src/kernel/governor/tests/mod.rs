//! Each threshold from both sides. The figures are written out, so that a changed constant fails a test.

mod capacity;
mod load;
mod memory;
mod postures;
mod properties;
mod refusals;

use super::*;

const LIMIT: u32 = 20;

/// A governor, with a clock and a bucket that the test moves.
#[derive(Clone)]
struct Rig {
    governor: Governor,
    settings: GovernorSettings,
    now: Tick,
    bucket: u32,
}

impl Rig {
    /// A first start, after its first tick.
    fn start(bucket: u32) -> Rig {
        let mut rig = Rig { governor: Governor::default(), settings: GovernorSettings::GROWTH, now: 1000, bucket };
        rig.tick_at(bucket);
        rig
    }

    /// Open with nothing proven yet, as after a recovery.
    fn reopened() -> Rig {
        let mut rig = Rig::start(8999);
        rig.tick_at(FULL_BUCKET);
        rig
    }

    fn tick_at(&mut self, bucket: u32) -> &Governor {
        (self.now, self.bucket) = (self.now + 1, bucket);
        self.governor.observe(self.now, Cpu { limit: LIMIT, tick_limit: 500, bucket }, &self.settings);
        &self.governor
    }

    fn hold(&mut self, ticks: u32) -> &Governor {
        self.charge(LIMIT, ticks)
    }

    /// Ticks that each cost `cpu`.
    fn charge(&mut self, cpu: u32, ticks: u32) -> &Governor {
        for _ in 0..ticks {
            self.tick_at((self.bucket + LIMIT).saturating_sub(cpu).min(FULL_BUCKET));
        }
        &self.governor
    }
}
