//! Turning a full bucket into a pixel, and watching over the refill.

use serde::{Deserialize, Serialize};

use super::capacity::TOLERATED_LOSS;
use super::trend::WINDOW;
use super::{RECOVERY_UNTIL, age};
use crate::kernel::game::{Part, Tick};
use crate::kernel::world::{ForeignCreep, World};

/// A refill without a new high for this long has stalled.
const STALL_TICKS: u32 = 3 * WINDOW;

/// The server has pixels, and no colony sees a stranger who could take part in a siege.
pub(super) fn is_possible(world: &World) -> bool {
    let at_peace = world.colonies().all(|room| !room.foreign_creeps().iter().any(can_besiege));
    at_peace && world.account().has_pixels
}

fn can_besiege(foreign: &ForeignCreep) -> bool {
    let parts = foreign.abilities().parts;
    foreign.is_armed() || [Part::Work, Part::Claim, Part::Heal].into_iter().any(|part| parts.count(part) > 0)
}

/// The planned climb back from an empty bucket. The posture stands still while it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Refill {
    high: u32,
    high_at: Tick,
}

impl Refill {
    pub fn after_pixel(now: Tick) -> Refill {
        Refill { high: 0, high_at: now }
    }

    /// `None` once the bucket is back, or has stopped rising.
    pub fn follow(self, now: Tick, bucket: u32) -> Option<Refill> {
        let ticks = age(now, self.high_at);
        if ticks == 0 {
            // The pixel is paid for at the end of its tick.
            return Some(self);
        }
        if bucket >= RECOVERY_UNTIL || self.high.saturating_sub(bucket) > TOLERATED_LOSS {
            return None;
        }
        if bucket > self.high && ticks >= WINDOW {
            return Some(Refill { high: bucket, high_at: now });
        }
        (ticks < STALL_TICKS).then_some(self)
    }
}
