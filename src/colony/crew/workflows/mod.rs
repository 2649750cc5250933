//! Sequences of actions that several roles share.

mod abroad;
mod build;
mod escape;
mod evacuate;
mod fuel;
mod haul;
mod healing;
mod hold;
mod mine;
mod relay;
mod renew;
mod repair;
mod shelter;
mod upgrade;

pub use abroad::{at_controller, shelter};
pub(super) use abroad::{flee, leave_avoided, step_aside};
pub(super) use build::build;
pub use evacuate::{Evacuation, evacuate};
pub use fuel::fetch;
pub(super) use haul::haul;
pub(super) use healing::{note_wounds, seek_healing};
pub(super) use hold::hold_the_line;
pub use mine::mine;
pub(super) use renew::be_renewed;
pub(super) use repair::{Urgency, repair};
pub(super) use shelter::take_shelter;
pub(super) use upgrade::upgrade;
