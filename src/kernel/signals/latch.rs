use serde::{Deserialize, Serialize};

/// A switch with hysteresis: it turns on and off under separate conditions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Latch(bool);

impl Latch {
    /// Tells whether the switch changed.
    pub fn update(&mut self, turn_on: bool, turn_off: bool) -> bool {
        let changes = if self.0 { turn_off } else { turn_on };
        self.0 ^= changes;
        changes
    }

    pub fn is_on(self) -> bool {
        self.0
    }
}
