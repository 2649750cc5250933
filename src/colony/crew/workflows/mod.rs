//! Sequences of actions that several roles share.

mod abroad;
mod build;
mod fuel;
mod haul;
mod industry;
mod mine;
mod pave;
mod prospect;
mod relay;
mod repair;
mod shelter;
mod upgrade;

pub(super) use abroad::{claim, flee, reserve, scout};
pub(super) use build::build;
pub(super) use haul::haul;
pub(super) use industry::{convoy, dig, muster};
pub(super) use mine::mine;
pub(super) use pave::pave;
pub(super) use prospect::prospect;
pub(super) use repair::{Urgency, repair};
pub(super) use shelter::take_shelter;
pub(super) use upgrade::upgrade;
