//! What features ask for. A service knows no role or mission by name.

pub mod alerts;
pub mod fight;
pub mod intel;
pub mod movement;
pub mod roster;
pub mod spawning;
pub mod takeover;
pub mod value;
