//! The road to a remote source.

use serde::{Deserialize, Serialize};

use crate::kernel::game::Pos;
use crate::kernel::reasons::{named, reasons};

reasons! {
    pub enum RoadError {
        Rerouted { now: u32 }
            => "the road's line has changed since, and its id now ends in {now:06x}", "debug.remotes() shows the new id";
    }
}

named! {
    pub enum RoadState {
        AwaitingApproval = "awaitingApproval",
        Building = "building",
        Complete = "complete",
    }
}

/// The road of one source, outside colonies. Its line is not saved: the fingerprint tells whether it has changed.
#[derive(Debug, Serialize, Deserialize)]
pub struct Road {
    pub state: RoadState,
    pub fingerprint: u32,
    /// The tiles that no better sibling pays for.
    pub(super) tiles: u32,
    /// The share of its whole line that was seen standing.
    pub(super) confidence: f32,
    /// The energy that its open sites need.
    #[serde(skip)]
    pub(super) open: u32,
    /// Its tiles, once a pass of this instance has traced them.
    #[serde(skip)]
    pub(super) line: Option<Vec<Pos>>,
}

impl Road {
    pub(super) fn is_approved(&self) -> bool {
        self.state != RoadState::AwaitingApproval
    }

    pub(super) fn burden(&self) -> (u32, f32) {
        if self.is_approved() { (self.tiles, self.confidence) } else { (0, 0.0) }
    }

    pub(super) fn approve(&mut self, digits: &str) -> Result<(), RoadError> {
        if u32::from_str_radix(digits, 16) != Ok(self.fingerprint) {
            return Err(RoadError::Rerouted { now: self.fingerprint });
        }
        self.state = self.state.max(RoadState::Building);
        Ok(())
    }
}
