//! The operator's part of the tick: alerts, stats, visuals and console lines.

use super::{Bot, save};
use crate::app::empire::Empire;
use crate::app::file::SettingsFile;
use crate::app::report;
use crate::empire::flags::Flags;
use crate::kernel::faults::{Stage, Unit};
use crate::kernel::feature::{Command, Context, Refusal};
use crate::kernel::memory::Stored;

impl Bot {
    /// Runs last, so that it shows what the tick decided.
    pub(super) fn report(&mut self) {
        self.run(Stage::Alerts, alert);
        self.run(Stage::Stats, report::write_stats);
        self.run(Stage::Visuals, report::draw);
    }

    pub fn command_names(&self) -> Vec<&'static str> {
        self.empire.hooks.iter().flat_map(|hooks| hooks.commands).map(|command| command.name).collect()
    }

    pub fn lose_recording(&mut self) {
        self.empire.faults.lose_recording();
    }

    pub fn declared_stats(&self) -> String {
        report::declared_stats(&self.empire.hooks)
    }

    /// Runs `debug.<name>(...)`, whose arguments are a JSON list, and saves what it changed.
    pub fn command(&mut self, name: &str, args: &str) -> String {
        self.mark(Unit::whole(Stage::Console));
        let reply = answer(&mut self.empire.context(), name, args);
        save(&mut self.empire);
        reply
    }
}

fn answer(cx: &mut Context, name: &str, args: &str) -> String {
    match Command::find(cx, name) {
        Ok(command) => command
            .call(cx, args)
            .unwrap_or_else(|Refusal(cause)| format!("Refused: {cause}.\nUsage: debug.{}", command.usage())),
        Err(Refusal(cause)) => format!("Refused: {cause}."),
    }
}

/// What the operator has said other than in the console.
pub(super) fn take_orders(empire: &mut Empire) {
    if empire.file.is_pending() {
        empire.context().lend(|file: &mut SettingsFile, cx| file.take_in(cx));
    }
    if let Some(standing) = empire.flags.read(&empire.world) {
        empire.context().lend(|flags: &mut Flags, cx| flags.follow(cx, &standing));
    }
    empire.creeps.review_signs(&empire.world, &empire.roster, empire.config.settings());
}

fn alert(empire: &mut Empire) {
    let Empire { alerts, world, governor, faults, config, defense, .. } = empire;
    let is_friend = |name: &str| defense.diplomacy().is_friend(name);
    alerts.update(world, governor, faults, config.settings(), &is_friend);
    // Saved with the mail, or a global reset would send it again.
    alerts.save_if_due(world.host(), world.time, 0);
}
