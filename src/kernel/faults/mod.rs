//! The record of traps and timeouts, and which units of work are set aside for them.

mod commands;
mod stats;
mod unit;

pub use unit::{Stage, Unit};

use serde::{Deserialize, Serialize};

use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::Tick;
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::signals::Recent;

const AFTER_TRAP: Penalty = Penalty { first_pause: 8, stage_limit: 12 };
/// A timeout burns up to 500 CPU, which the bucket must win back before the next try, and it cannot pay for many.
const AFTER_TIMEOUT: Penalty = Penalty { first_pause: 128, stage_limit: 2 };
const LONGEST_PAUSE: u32 = 8192;
/// A unit that runs this long after its pause starts with a clean record.
const FORGIVEN_AFTER: u32 = 1500;

struct Penalty {
    /// Each further pause is four times as long.
    first_pause: u32,
    /// With this many of its other units on record, the fault lies in the stage, and all of it is paused.
    stage_limit: usize,
}

/// What the loader saw. `Fault` in `js/instance.ts` writes it.
#[derive(Clone, Debug, Deserialize)]
pub struct Report {
    pub tick: Tick,
    pub timeout: bool,
    pub marker: [u32; 2],
    pub message: String,
    /// The loader keeps a recording of this attempt.
    #[serde(default)]
    pub recorded: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub tick: Tick,
    pub unit: Unit,
    pub timeout: bool,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pause {
    pub unit: Unit,
    pub strikes: u32,
    pub since: Tick,
    pub until: Tick,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Faults {
    total: u32,
    recent: Recent<Fault, 10>,
    pauses: Vec<Pause>,
    /// Where the last timeout struck. The limit is wall-clock time, so one alone may be the machine's doing.
    suspect: Option<Unit>,
    /// The tick of the latest failure that was recorded.
    recorded: Option<Tick>,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Faults {
    const NAME: &'static str = "faults";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Faults {
    fn hooks(&self) -> &'static Hooks {
        &Hooks { title: "Faults", commands: commands::ALL, stats: &[stats::FAULTS], ..Hooks::NONE }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }
}

impl Faults {
    pub fn total(&self) -> u32 {
        self.total
    }

    /// Oldest first.
    pub fn recent(&self) -> &[Fault] {
        &self.recent
    }

    /// The units that are set aside now.
    pub fn paused(&self, now: Tick) -> impl Iterator<Item = &Pause> {
        self.pauses.iter().filter(move |pause| (pause.since..pause.until).contains(&now))
    }

    pub fn is_paused(&self, unit: Unit, now: Tick) -> bool {
        self.paused(now).any(|pause| pause.unit == unit || pause.unit == Unit { subject: 0, ..unit })
    }

    pub fn record(&mut self, report: &Report) {
        let unit = Unit::from_marker(report.marker);
        self.pauses.retain(|it| (it.since..it.until.saturating_add(FORGIVEN_AFTER)).contains(&report.tick));
        let to_blame = !report.timeout || self.suspect.replace(unit) == Some(unit) || self.siblings(unit) > 0;
        // Nothing runs without the first two, and a console line is the operator's to repeat.
        let can_pause = !matches!(unit.stage, Stage::Load | Stage::Sense | Stage::Console);
        if to_blame && can_pause {
            let ticks = self.pause(unit, report.tick, if report.timeout { AFTER_TIMEOUT } else { AFTER_TRAP });
            log::error!("fault in {unit}, set aside for {ticks} ticks: {}", report.message);
        } else {
            log::error!("fault in {unit}: {}", report.message);
        }
        if report.recorded {
            self.recorded = Some(report.tick);
        }
        self.total = self.total.saturating_add(1);
        self.recent.push(Fault { tick: report.tick, unit, timeout: report.timeout, message: report.message.clone() });
        self.dirty.mark();
    }

    pub fn recorded(&self) -> Option<Tick> {
        self.recorded
    }

    pub fn lose_recording(&mut self) {
        self.recorded = None;
        self.dirty.mark();
    }

    /// For [`Host::expect_retries`](crate::kernel::world::Host::expect_retries).
    pub fn retries(&self) -> Vec<[u32; 2]> {
        self.pauses.iter().map(|pause| [pause.unit.marker()[0], pause.until]).collect()
    }

    /// The other units of a stage that are on record.
    fn siblings(&self, unit: Unit) -> usize {
        let is_sibling = |other: Unit| other != unit && other == Unit { subject: other.subject, ..unit };
        self.pauses.iter().filter(|pause| is_sibling(pause.unit)).count()
    }

    fn pause(&mut self, mut unit: Unit, now: Tick, penalty: Penalty) -> u32 {
        if self.siblings(unit) >= penalty.stage_limit {
            unit.subject = 0;
        }
        let earlier = self.pauses.iter().position(|pause| pause.unit == unit);
        let strikes = earlier.map_or(0, |index| self.pauses.remove(index).strikes);
        let ticks = penalty.first_pause.saturating_mul(4u32.saturating_pow(strikes)).min(LONGEST_PAUSE);
        self.pauses.push(Pause { unit, strikes: strikes.saturating_add(1), since: now, until: now + ticks });
        ticks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(unit: Unit, tick: Tick, timeout: bool) -> Report {
        Report { tick, timeout, marker: unit.marker(), message: "boom".into(), recorded: false }
    }

    #[test]
    fn pauses_grow_and_are_forgiven() {
        let (mut faults, unit) = (Faults::default(), Unit::whole(Stage::Stats));
        let mut pause_after = |tick| {
            faults.record(&report(unit, tick, false));
            (tick..).take_while(|&now| faults.is_paused(unit, now)).count()
        };
        assert_eq!([pause_after(10), pause_after(18), pause_after(50), pause_after(5000)], [8, 32, 128, 8]);
    }

    #[test]
    fn a_timeout_counts_only_when_it_marks_the_same_unit_twice_running() {
        let mut faults = Faults::default();
        let (stats, visuals) = (Unit::whole(Stage::Stats), Unit::whole(Stage::Visuals));
        for (tick, unit) in [(1, stats), (2, visuals), (3, stats)] {
            faults.record(&report(unit, tick, true));
        }
        assert_eq!(faults.paused(3).count(), 0);
        faults.record(&report(stats, 4, true));
        assert!(faults.is_paused(stats, 5));
        assert_eq!(faults.total(), 4);
    }

    #[test]
    fn many_failing_creeps_pause_their_stage_but_not_its_fallback() {
        let mut faults = Faults::default();
        for number in 0..100 {
            faults.record(&report(Unit::named(Stage::Creeps, &number.to_string()), 1, false));
        }
        let innocent = Unit::named(Stage::Creeps, "innocent");
        assert!(faults.is_paused(innocent, 2));
        assert!(!faults.is_paused(innocent.stand_in(), 2));
        assert_eq!(faults.pauses.len(), AFTER_TRAP.stage_limit + 1);
    }

    #[test]
    fn a_stage_that_hangs_for_every_creep_costs_few_timeouts() {
        let mut faults = Faults::default();
        let creeps: Vec<Unit> = (0..50).map(|number| Unit::named(Stage::Creeps, &number.to_string())).collect();
        for tick in 0..1000 {
            if let Some(&first) = creeps.iter().find(|&&creep| !faults.is_paused(creep, tick)) {
                faults.record(&report(first, tick, true));
            }
            assert!(faults.total() <= 4 + tick / 128, "{} by tick {tick}", faults.total());
        }
    }
}
