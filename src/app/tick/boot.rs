//! The start of an instance: saved state in, and the faults of its forerunners on record.

use std::rc::Rc;

use super::Bot;
use crate::app::empire::Empire;
use crate::app::file::SettingsFile;
use crate::kernel::faults::{Report, Stage, Unit};
use crate::kernel::memory::{Section, Stored};
use crate::kernel::world::Host;

impl Bot {
    /// `reports` tells what befell earlier instances since the last one that started.
    pub fn boot(host: Rc<dyn Host>, reports: &[Report]) -> Bot {
        let mut empire = Empire::new(host);
        empire.is_starting = reports.is_empty();
        let mut is_first_start = true;
        // A settings file may be left in Memory before the first start.
        let is_own = |section: &dyn Stored| section.name() != SettingsFile::NAME;
        empire.each_section(&mut |world, section| {
            is_first_start &= !(load(world.host(), section, reports) && is_own(section))
        });
        empire.declare_employers();
        if is_first_start {
            empire.takeover.begin();
            empire.takeover.save_if_due(empire.world.host(), 0, 0);
        }
        empire.world.host().mark(Unit::whole(Stage::Load).marker());
        reports.iter().for_each(|report| empire.faults.record(report));
        // Saved at once: should this instance fail too, the next must know what is set aside.
        empire.faults.save_if_due(empire.world.host(), 0, 0);
        empire.world.host().expect_retries(&empire.faults.retries());
        let interrupted = reports.last().map(|report| (report.tick, Unit::from_marker(report.marker).stage));
        Bot { empire, interrupted }
    }
}

/// Tells whether Memory held the section, readable or not.
fn load(host: &dyn Host, section: &mut dyn Stored, reports: &[Report]) -> bool {
    let marker = Unit::named(Stage::Load, section.name()).marker();
    host.mark(marker);
    // One timeout may be the machine's doing; a trap, or a second timeout, is the section's.
    let mut failures = reports.iter().filter(|report| report.marker == marker);
    match failures.next() {
        Some(first) if !first.timeout || failures.next().is_some() => {
            section.discard(host, &first.message);
            true
        }
        _ => section.load(host),
    }
}
