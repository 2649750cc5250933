//! Defence: what a colony's towers do.

mod towers;

pub use towers::{fire_at_nearest, run_towers};
