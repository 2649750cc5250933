//! The bucket's drain, and the horizon that follows from it.

use serde::{Deserialize, Serialize};

use super::settings::GovernorSettings;
use super::{FULL_BUCKET, FULL_CAPACITY, RECOVERY_AT, age};
use crate::kernel::game::Tick;
use crate::kernel::reasons::named;

/// Ticks between two readings. Both ends of a window are saved, so the ticks between need no bookkeeping.
pub(super) const WINDOW: u32 = 10;
const ALPHA: f32 = 0.2;
/// From here up the bucket spills over, and its change says little about the load.
const NEARLY_FULL: u32 = FULL_BUCKET - 100;

named! {
    /// How long the bucket would carry the present load.
    #[derive(Default)]
    pub enum Horizon {
        #[default]
        Brief = "brief",
        Moderate = "moderate",
        Extended = "extended",
    }
}

impl Horizon {
    pub(super) fn of(runway: Option<u32>, settings: &GovernorSettings) -> Horizon {
        match runway {
            Some(ticks) if ticks < settings.moderate_runway => Horizon::Brief,
            Some(ticks) if ticks < settings.extended_runway => Horizon::Moderate,
            _ => Horizon::Extended,
        }
    }

    /// The capacity that it would justify.
    pub fn target(self) -> u32 {
        match self {
            Horizon::Brief => 0,
            Horizon::Moderate => 1,
            Horizon::Extended => FULL_CAPACITY,
        }
    }
}

pub(super) fn runway(bucket: u32, drain: f32) -> Option<u32> {
    (drain > 0.0).then(|| (bucket.saturating_sub(RECOVERY_AT) as f32 / drain) as u32)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Trend {
    /// The tick and the bucket at the start of this window. `None` while the bucket is nearly full.
    window: Option<(Tick, u32)>,
    /// It starts from zero, so that one costly tick does not pass for a lasting load.
    drain: f32,
}

impl Trend {
    /// Returns the mean drain of a window that ends now.
    pub fn observe(&mut self, now: Tick, bucket: u32) -> Option<f32> {
        let Some((start, start_bucket)) = self.window else {
            self.window = (bucket < NEARLY_FULL).then_some((now, bucket));
            return None;
        };
        let ticks = age(now, start);
        if ticks < WINDOW {
            return None;
        }
        if bucket >= NEARLY_FULL {
            *self = Trend::default();
            return None;
        }
        let drain = (start_bucket as f32 - bucket as f32) / ticks as f32;
        self.drain += ALPHA * (drain - self.drain);
        self.window = Some((now, bucket));
        Some(drain)
    }

    pub fn is_resting(&self) -> bool {
        self.window.is_none()
    }

    pub fn drain(&self) -> f32 {
        self.drain
    }
}
