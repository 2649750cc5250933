//! The registry. An owner adds a file with a [`Group`] of commands, and lists it below.

pub(super) mod base;
pub(super) mod colonising;
pub(super) mod defense;
mod economy;
mod general;
pub(super) mod governor;
mod hauling;
mod health;
pub(super) mod industry;
mod intel;
mod network;
pub(super) mod operations;
mod settings;
mod snapshot;
pub(super) mod workforce;

use super::Command;
use super::args::{Args, Outcome};
use super::text::{Text, say};
use crate::app::empire::Empire;
use crate::kernel::world::Room;

pub(super) struct Group {
    pub title: &'static str,
    pub commands: &'static [Command],
}

pub(super) const GROUPS: &[Group] = &[
    general::GROUP,
    settings::GROUP,
    governor::GROUP,
    economy::GROUP,
    workforce::GROUP,
    hauling::GROUP,
    network::GROUP,
    base::GROUP,
    intel::GROUP,
    operations::GROUP,
    colonising::GROUP,
    defense::GROUP,
    industry::GROUP,
    health::GROUP,
    snapshot::GROUP,
];

/// Shows a view of the colony that the first argument names, or of each.
fn each_colony(empire: &Empire, args: &Args, out: &mut Text, view: fn(&Empire, &Room, &mut Text)) -> Outcome {
    for room in args.colonies(0, &empire.world)? {
        view(empire, room, out);
        say!(out);
    }
    Ok(())
}

pub(super) fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().flat_map(|group| group.commands)
}
