//! What spans colonies.

pub mod balancing;
pub mod expansion;
pub mod portfolio;
