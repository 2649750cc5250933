//! What the operator sees without asking: `Memory.stats` and the room visuals. Both only project what owners computed.

pub mod stats;
mod visuals;

pub use stats::write_stats;
pub use visuals::draw;
