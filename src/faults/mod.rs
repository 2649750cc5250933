//! The record of traps and timeouts, and which units of work are set aside for them.

mod unit;

use serde::{Deserialize, Serialize};
pub use unit::{Stage, Unit};

use crate::game::Tick;
use crate::signals::Recent;
use crate::store::{Dirty, Section};

/// The first pause after a trap. Each further one is four times as long.
const TRAP_PAUSE: u32 = 8;
/// A timeout burns up to 500 CPU, which the bucket must win back before the next try.
const TIMEOUT_PAUSE: u32 = 128;
const LONGEST_PAUSE: u32 = 8192;
/// A unit that runs this long after its pause starts with a clean record.
const FORGIVEN_AFTER: u32 = 1500;
/// With this many of its units paused, the fault lies in the stage, and all of it is paused.
const STAGE_LIMIT: usize = 12;

/// What the loader saw. `Fault` in `js/instance.ts` writes it.
#[derive(Clone, Debug, Deserialize)]
pub struct Report {
    pub tick: Tick,
    pub timeout: bool,
    pub marker: [u32; 2],
    pub message: String,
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
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Faults {
    const NAME: &'static str = "faults";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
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
        let to_blame = !report.timeout || self.suspect.replace(unit) == Some(unit);
        // Nothing runs without the first two, and a console line is the operator's to repeat.
        let can_pause = !matches!(unit.stage, Stage::Load | Stage::Sense | Stage::Console);
        if to_blame && can_pause {
            let ticks = self.pause(unit, report.tick, if report.timeout { TIMEOUT_PAUSE } else { TRAP_PAUSE });
            log::error!("fault in {unit}, set aside for {ticks} ticks: {}", report.message);
        } else {
            log::error!("fault in {unit}: {}", report.message);
        }
        self.total = self.total.saturating_add(1);
        self.recent.push(Fault { tick: report.tick, unit, timeout: report.timeout, message: report.message.clone() });
        self.dirty.mark();
    }

    fn pause(&mut self, mut unit: Unit, now: Tick, first_pause: u32) -> u32 {
        self.pauses.retain(|pause| (pause.since..pause.until.saturating_add(FORGIVEN_AFTER)).contains(&now));
        let is_sibling = |other: Unit| other.stage == unit.stage && other.fallback == unit.fallback;
        if self.pauses.iter().filter(|pause| is_sibling(pause.unit)).count() >= STAGE_LIMIT {
            unit.subject = 0;
        }
        let earlier = self.pauses.iter().position(|pause| pause.unit == unit);
        let strikes = earlier.map_or(0, |index| self.pauses.remove(index).strikes);
        let ticks = first_pause.saturating_mul(4u32.saturating_pow(strikes)).min(LONGEST_PAUSE);
        self.pauses.push(Pause { unit, strikes: strikes.saturating_add(1), since: now, until: now + ticks });
        ticks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(unit: Unit, tick: Tick, timeout: bool) -> Report {
        Report { tick, timeout, marker: unit.marker(), message: "boom".into() }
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
        assert_eq!(faults.pauses.len(), STAGE_LIMIT + 1);
    }
}
