//! The size of raw memory, and the contract under which owners reclaim their own state.

use serde::{Deserialize, Serialize};

use super::age;
use crate::kernel::game::Tick;
use crate::kernel::reasons::named;
use crate::kernel::signals::{Average, Cadence};

pub const ELEVATED_BYTES: u32 = 1_500_000;
pub const CRITICAL_BYTES: u32 = 1_800_000;
const SAMPLE_PERIOD: u32 = 250;
const GROWTH_ALPHA: f32 = 0.2;

named! {
    /// The order gives the numbers in `Memory.stats`.
    pub enum Pressure {
        Healthy = "healthy",
        Elevated = "elevated",
        Critical = "critical",
    }
}

/// How much one owner may do in one evaluation. The CPU tier never widens it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReclaimBudget {
    /// Records to look at, from the owner's own cursor on.
    pub inspect: u32,
    /// Events to drop. Facts and the operator's input are never dropped.
    pub drop: u32,
    /// Ticks that an event must have aged.
    pub min_age: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reclaimed {
    pub inspected: u32,
    pub dropped: u32,
}

impl Pressure {
    pub(super) fn budget(self) -> Option<ReclaimBudget> {
        match self {
            Pressure::Healthy => None,
            Pressure::Elevated => Some(ReclaimBudget { inspect: 4, drop: 4, min_age: 5_000 }),
            Pressure::Critical => Some(ReclaimBudget { inspect: 8, drop: 8, min_age: 1_000 }),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MemoryGauge {
    sampled: Cadence,
    pub bytes: u32,
    /// Between the last two samples.
    pub bytes_per_tick: f32,
    pub growth: Average,
    /// Running totals.
    pub reclaims: u32,
    pub reclaimed: Reclaimed,
}

impl MemoryGauge {
    pub(super) fn is_due(&self, now: Tick) -> bool {
        self.sampled.is_due(now, SAMPLE_PERIOD)
    }

    pub(super) fn sample(&mut self, now: Tick, bytes: u32) {
        if let Some(then) = self.sampled() {
            self.bytes_per_tick = (bytes as f32 - self.bytes as f32) / age(now, then).max(1) as f32;
            self.growth.add(self.bytes_per_tick, GROWTH_ALPHA);
        }
        self.bytes = bytes;
        self.sampled.stamp(now);
    }

    pub(super) fn record(&mut self, reclaimed: Reclaimed) {
        self.reclaims += 1;
        self.reclaimed.inspected += reclaimed.inspected;
        self.reclaimed.dropped += reclaimed.dropped;
    }

    pub fn sampled(&self) -> Option<Tick> {
        self.sampled.last()
    }

    pub fn pressure(&self) -> Pressure {
        match self.bytes {
            CRITICAL_BYTES.. => Pressure::Critical,
            ELEVATED_BYTES.. => Pressure::Elevated,
            _ => Pressure::Healthy,
        }
    }
}
