//! `debug.why`: each subject prints its owner's typed reasons, with their figures and remedies.

use super::{Args, Command, Outcome, Text, commands};
use crate::app::empire::Empire;

pub struct Subject {
    pub name: &'static str,
    pub help: &'static str,
    /// The room, if one is given, is argument 1.
    pub explain: fn(&Empire, &Args, &mut Text) -> Outcome,
}

pub const SUBJECTS: &[Subject] = &[
    commands::workforce::WHY_SPAWN,
    commands::base::WHY_BUILD,
    commands::operations::WHY_REMOTE,
    commands::operations::WHY_DEPOSIT,
    commands::colonising::WHY_EXPAND,
    commands::defense::WHY_DEFENSE,
    commands::industry::WHY_INDUSTRY,
    commands::governor::WHY_LEASE,
];

pub const WHY: Command = Command {
    name: "why",
    params: &["subject", "room?"],
    help: "What blocks something, with the figures and the remedy.",
    run: |empire, args, out| {
        let names: Vec<_> = SUBJECTS.iter().map(|subject| subject.name).collect();
        (SUBJECTS[args.choice(0, &names)?].explain)(empire, args, out)
    },
};
