//! The operator's part of the tick: alerts, stats, visuals and console lines.

use super::{Bot, save};
use crate::app::console;
use crate::app::empire::Empire;
use crate::app::report;
use crate::kernel::faults::{Stage, Unit};
use crate::kernel::memory::Stored;

impl Bot {
    /// Runs last, so that it shows what the tick decided.
    pub(super) fn report(&mut self) {
        self.run(Stage::Alerts, alert);
        self.run(Stage::Stats, report::write_stats);
        self.run(Stage::Visuals, |empire| report::draw(empire));
    }

    /// Runs `debug.<name>(...)`, whose arguments are a JSON list, and saves what it changed.
    pub fn command(&mut self, name: &str, args: &str) -> String {
        self.mark(Unit::whole(Stage::Console));
        let reply = console::run(&mut self.empire, name, args);
        save(&mut self.empire);
        reply
    }
}

fn alert(empire: &mut Empire) {
    let Empire { alerts, world, governor, faults, config, defense, .. } = empire;
    let is_friend = |name: &str| defense.diplomacy().is_friend(name);
    alerts.update(world, governor, faults, &config.settings().alerts, &is_friend);
    // Saved with the mail, or a global reset would send it again.
    alerts.save_if_due(world.host(), world.time, 0);
}
