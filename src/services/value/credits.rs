//! An exact amount of credits.

use std::fmt;

use serde::{Deserialize, Serialize};

/// In thousandths of a credit, as the game counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Credits(pub u64);

impl Credits {
    pub fn of(credits: f64) -> Credits {
        Credits((credits * 1000.0).round() as u64)
    }

    pub fn whole(self) -> f64 {
        self.0 as f64 / 1000.0
    }
}

impl fmt::Display for Credits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:03}", self.0 / 1000, self.0 % 1000)
    }
}
