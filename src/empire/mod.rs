//! What spans colonies.

pub mod allies;
pub mod balancing;
pub mod expansion;
pub mod flags;
pub mod portfolio;
