//! Sequences of actions that several roles share.

mod build;
mod fuel;
mod haul;
mod mine;
mod repair;
mod upgrade;

pub(super) use build::build;
pub(super) use haul::haul;
pub(super) use mine::mine;
pub(super) use repair::{Urgency, repair};
pub(super) use upgrade::upgrade;
