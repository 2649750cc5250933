//! The registry. An owner adds a file with a [`Group`] of commands, and lists it below.

pub(super) mod base;
mod general;
pub(super) mod governor;
mod health;
mod settings;
mod snapshot;

use super::Command;

pub(super) struct Group {
    pub title: &'static str,
    pub commands: &'static [Command],
}

pub(super) const GROUPS: &[Group] =
    &[general::GROUP, settings::GROUP, governor::GROUP, base::GROUP, health::GROUP, snapshot::GROUP];

pub(super) fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().flat_map(|group| group.commands)
}
