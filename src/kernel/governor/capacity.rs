//! Proven capacity, and the operator's override of its target.
//!
//! Proof rises towards the target by one level at a time, steps back by one when a level fails, and is 0 outside open
//! posture. The capacity is the lesser of proof and target, so work closes at once and reopens in steps. A first start
//! with an open bucket begins at full capacity. The tier follows the horizon's own target, and never the override's.

use serde::{Deserialize, Serialize};

use super::{RECOVERY_UNTIL, age};
use crate::kernel::game::Tick;
use crate::kernel::reasons::reasons;

/// The most that the bot aims for by itself.
pub const FULL_CAPACITY: u32 = 4;
pub const MAX_OVERRIDE: u32 = 6;
pub const MAX_OVERRIDE_TICKS: u32 = 20_000;
/// How long a level is watched before the next is tried.
pub const PROOF_TICKS: u32 = 100;
/// A level that loses more than this from its peak has failed.
pub(super) const TOLERATED_LOSS: u32 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Proof {
    level: u32,
    /// Since when this level has been in use. `None` while a lower target keeps it from being tried.
    since: Option<Tick>,
    peak: u32,
}

impl Proof {
    pub fn at(level: u32, now: Tick, bucket: u32) -> Proof {
        Proof { level, since: Some(now), peak: bucket }
    }

    pub fn observe(&mut self, now: Tick, bucket: u32, target: u32) {
        self.peak = self.peak.max(bucket);
        if self.peak - bucket > TOLERATED_LOSS {
            // While the bucket can well afford it, the last level stays: austerity would slow the best work with the worst.
            let least = self.level.min(u32::from(bucket >= RECOVERY_UNTIL));
            *self = Proof::at(self.level().saturating_sub(1).max(least), now, bucket);
        } else if target < self.level {
            self.since = None;
        } else if age(now, *self.since.get_or_insert(now)) >= PROOF_TICKS && self.level < target {
            *self = Proof::at(self.level + 1, now, bucket);
        }
    }

    pub fn level(&self) -> u32 {
        self.level.min(MAX_OVERRIDE)
    }

    pub fn ticks_to_rise(&self, now: Tick) -> Option<u32> {
        self.since.map(|since| PROOF_TICKS.saturating_sub(age(now, since)))
    }

    /// Leaves a cost that no level caused out of what this one has lost.
    pub fn excuse(&mut self, cpu: u32) {
        self.peak = self.peak.saturating_sub(cpu);
    }

    pub fn forget_peak(&mut self) {
        self.peak = 0;
    }

    /// Proof above the bot's own ceiling lasts only as long as the override that asked for it.
    pub fn drop_experiment(&mut self, now: Tick, bucket: u32) {
        if self.level > FULL_CAPACITY {
            *self = Proof::at(FULL_CAPACITY, now, bucket);
        }
    }
}

reasons! {
    pub enum OverrideError {
        Target { given: u32, most: u32 } => "the target is a whole number from 0 to {most}, not {given}", "";
        Ticks { given: u32, most: u32 } => "an override lasts from 1 to {most} ticks, not {given}", "";
    }
}

/// The operator's capacity target. It always has an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Override {
    pub target: u32,
    since: Tick,
    ticks: u32,
}

impl Override {
    pub(super) fn new(target: u32, now: Tick, ticks: u32) -> Result<Override, OverrideError> {
        if target > MAX_OVERRIDE {
            return Err(OverrideError::Target { given: target, most: MAX_OVERRIDE });
        }
        if !(1..=MAX_OVERRIDE_TICKS).contains(&ticks) {
            return Err(OverrideError::Ticks { given: ticks, most: MAX_OVERRIDE_TICKS });
        }
        // Console lines run after the loop, so the order first binds in the next tick.
        Ok(Override { target, since: now, ticks: ticks + 1 })
    }

    /// Counts this tick too.
    pub fn ticks_left(self, now: Tick) -> u32 {
        self.ticks.saturating_sub(age(now, self.since))
    }
}
