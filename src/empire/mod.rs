//! What spans colonies.

pub mod allies;
pub mod balancing;
pub mod expansion;
pub mod flags;
pub mod nukers;
pub mod outlets;
pub mod portfolio;
