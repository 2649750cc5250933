//! The list of features, the root state and the schedule. No rule of the game lives here.

pub mod empire;
mod file;
#[cfg(test)]
mod manual;
mod overview;
pub mod report;
#[cfg(test)]
pub mod rig;
mod settings;
pub mod tick;
