//! The list of features, the root state and the schedule. No rule of the game lives here.

pub mod console;
pub mod empire;
pub mod report;
#[cfg(test)]
pub mod rig;
pub mod tick;
