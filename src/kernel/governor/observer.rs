//! What a tick really costs. The game charges more than it reports: it rounds up, and adds its work after the loop.

use serde::{Deserialize, Serialize};

use super::settings::GovernorSettings;
use super::{FULL_BUCKET, age};
use crate::kernel::game::Tick;
use crate::kernel::reasons::named;
use crate::kernel::signals::Average;
use crate::kernel::world::Cpu;

const WORSENS_AFTER: u32 = 20;
const RECOVERS_AFTER: u32 = 50;
const TICK_ALPHA: f32 = 0.07;
/// The same smoothing, for a mean over one of the trend's windows.
const WINDOW_ALPHA: f32 = 0.5;
/// A wider gap between charge and report is a lost tick, a pixel or an administrator, and teaches nothing.
const PLAUSIBLE_OFFSET: f32 = 10.0;

named! {
    /// Whether the charged CPU fits the limit.
    #[derive(Default)]
    pub enum Grade {
        #[default]
        Sustainable = "sustainable",
        Overdrawn = "overdrawn",
    }
}

/// Grades the charge as the bucket's change shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Observer {
    charged: Average,
    grade: Grade,
    /// Since when the average has spoken for the other grade.
    doubted: Option<Tick>,
}

impl Observer {
    pub fn measure(&mut self, charged: f32) {
        self.charged.add(charged.max(0.0), WINDOW_ALPHA);
    }

    /// The bucket is full: the load fits, and only the [`Meter`] can tell its size.
    pub fn rest(&mut self) {
        self.charged = Average::default();
    }

    pub fn judge(&mut self, now: Tick, limit: u32, settings: &GovernorSettings) {
        let (charged, limit) = (self.charged.or_zero(), limit as f32);
        let (in_doubt, patience, other) = match self.grade {
            Grade::Sustainable => (charged > limit * settings.overdrawn_share, WORSENS_AFTER, Grade::Overdrawn),
            Grade::Overdrawn => {
                let share = settings.sustainable_share.min(settings.overdrawn_share);
                (charged <= limit * share, RECOVERS_AFTER, Grade::Sustainable)
            }
        };
        if !in_doubt {
            self.doubted = None;
        } else if age(now, *self.doubted.get_or_insert(now)) >= patience {
            (self.grade, self.doubted) = (other, None);
        }
    }

    pub fn charged(&self) -> Option<f32> {
        self.charged.get()
    }

    pub fn grade(&self) -> Grade {
        self.grade
    }
}

/// Follows the charge tick by tick, also while the bucket is full. It is evidence, and decides nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Meter {
    charged: Average,
    offset: Average,
    #[serde(skip)]
    last: Option<(Tick, Cpu)>,
    #[serde(skip)]
    reported: Option<f32>,
}

impl Meter {
    pub fn report(&mut self, used: f32) {
        self.reported = Some(used);
    }

    pub fn read(&mut self, now: Tick, cpu: Cpu) {
        let (Some((then, before)), Some(reported)) = (self.last.replace((now, cpu)), self.reported.take()) else {
            return;
        };
        let from_bucket = before.bucket as f32 + before.limit as f32 - cpu.bucket as f32;
        let offset = from_bucket - reported;
        let bucket_tells = age(now, then) == 1 && cpu.bucket < FULL_BUCKET && offset.abs() <= PLAUSIBLE_OFFSET;
        if bucket_tells {
            self.offset.add(offset, TICK_ALPHA);
        }
        self.charged.add(if bucket_tells { from_bucket } else { reported + self.offset() }, TICK_ALPHA);
    }

    pub fn charged(&self) -> f32 {
        self.charged.or_zero()
    }

    pub fn offset(&self) -> f32 {
        self.offset.or_zero()
    }
}
