//! What every feature stands on. It knows none of them.

pub mod faults;
pub mod feature;
pub mod game;
pub mod governor;
pub mod memory;
pub mod profile;
pub mod reasons;
pub mod settings;
pub mod signals;
pub mod world;
