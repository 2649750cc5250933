//! Small stateful measures that owners build their readings from.

mod average;
mod cadence;
mod fingerprint;
mod latch;
mod recent;

pub use average::Average;
pub use cadence::Cadence;
pub use fingerprint::Fingerprint;
pub use latch::Latch;
pub use recent::Recent;
