//! Turns each new reading of a route into its state, its samples and its events.

use super::blocker::{Code, RouteBlocker};
use super::performance::{EventKind, Health, Sample, Window};
use super::reading::{Lifecycle, Reading, State, roll_up};
use super::route::Route;
use super::support::Support;
use crate::kernel::game::Tick;
use crate::kernel::signals::Fingerprint;

impl Route {
    /// Closes a window of that many ticks with a new reading. An instance's first has no window, and gives 0.
    pub(super) fn roll(&mut self, now: Tick, ticks: u32, mut reading: Reading) {
        let before = (self.state, self.support, self.reading.lifecycle, self.shortfall);
        self.check_ends(now, &reading);
        let window = std::mem::take(&mut self.window);
        let served = if self.key.inbound { window.collected } else { window.delivered };
        self.shortfall = self.reading.waiting.saturating_sub(served).min(reading.waiting);
        let flaw;
        (self.support, flaw) = roll_up(&mut reading, &mut self.stood);
        self.reading = reading;
        self.state = self.judge(window);
        let Reading { blocker, excuse, .. } = &self.reading;
        let is_excused = self.shortfall > 0 || self.reading.lifecycle != Lifecycle::Active;
        self.reason = blocker.as_ref().or(excuse.as_ref().filter(|_| is_excused)).cloned().or(flaw);
        if self.reading.waiting > 0 || self.reading.under_way {
            self.used = now;
        }
        if std::mem::replace(&mut self.is_read, true) {
            self.note_changes(now, before);
        }
        if ticks > 0 && self.reading.lifecycle != Lifecycle::Planned {
            self.performance.add(window, ticks, self.state >= State::Starved);
            if window.delivered + self.shortfall > 0 {
                let (moved, reason) = (window.delivered, Code::of(self.reason.as_ref()));
                let sample = Sample { tick: now, state: self.state, moved, shortfall: self.shortfall, reason };
                self.samples.push(&sample, self.epoch);
            }
        }
    }

    /// What was learnt between other ends says nothing of these.
    fn check_ends(&mut self, now: Tick, reading: &Reading) {
        let Some((far, hub)) = reading.ends else { return };
        let ends = Fingerprint::default().number(far.packed()).number(hub.packed()).value() >> 12 | 1;
        if ![0, ends].contains(&std::mem::replace(&mut self.ends, ends)) {
            *self = Route { delivered: self.delivered, ends, ..Route::new(self.key, now) };
            self.note(now, EventKind::EndsMoved, 0);
        }
    }

    fn judge(&self, window: Window) -> State {
        let reading = &self.reading;
        match reading.lifecycle {
            _ if reading.blocker.is_some() => State::Blocked,
            _ if self.shortfall > 0 && matches!(reading.excuse, Some(RouteBlocker::NoSpace { .. })) => State::Stocked,
            _ if self.shortfall > 0 => State::Starved,
            _ if reading.under_way || window.collected + window.delivered > 0 => State::Moving,
            Lifecycle::Active if !self.key.inbound && reading.waiting == 0 => State::Stocked,
            _ => State::Idle,
        }
    }

    fn note_changes(&mut self, now: Tick, (state, support, lifecycle, shortfall): (State, Support, Lifecycle, u32)) {
        let (was_blocked, is_blocked) = (state == State::Blocked, self.state == State::Blocked);
        let (was_degraded, is_degraded) = (support == Support::Degraded, self.support == Support::Degraded);
        for (has_happened, kind) in [
            (is_blocked && !was_blocked, EventKind::Blocked),
            (was_blocked && !is_blocked, EventKind::Reopened),
            (is_degraded && !was_degraded, EventKind::Degraded),
            (was_degraded && !is_degraded && !is_blocked, EventKind::Restored),
            (lifecycle == Lifecycle::Standby && self.is_live(), EventKind::TookOver),
        ] {
            if has_happened {
                self.note(now, kind, 0);
            }
        }
        if self.key.inbound && self.state == State::Starved && shortfall == 0 {
            self.note(now, EventKind::Backlog, self.shortfall);
        }
    }

    /// The part of its shortfall that another hauler would cure. A need that is short for a moment, as the
    /// extensions are after each large body, is no evidence.
    pub(super) fn lack_of_haulers(&self) -> u32 {
        let least = if self.key.inbound { Health::Healthy } else { Health::Failing };
        let is_cause = matches!(self.reason, Some(RouteBlocker::HaulersBusy { .. } | RouteBlocker::Shared { .. }));
        if is_cause && self.performance.health() >= least { self.shortfall } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::colony::routes::{Key, Place};

    fn source_route() -> Route {
        Route::new(Key::hauled(Place::Source("W1N1:5,5".parse().unwrap()), true), 0)
    }

    fn waiting(waiting: u32, hub: &str) -> Reading {
        Reading {
            lifecycle: Lifecycle::Active,
            ends: Some(("W1N1:5,6".parse().unwrap(), hub.parse().unwrap())),
            waiting,
            excuse: Some(RouteBlocker::HaulersBusy { short: waiting, haulers: 1 }),
            ..Reading::default()
        }
    }

    #[test]
    fn a_shortfall_is_what_waited_a_whole_window_and_counts_once_trusted() {
        let mut route = source_route();
        route.roll(25, 25, waiting(1600, "W1N1:20,20"));
        assert_eq!((route.shortfall, route.state, &route.reason), (0, State::Idle, &None));
        route.window.collected = 400;
        route.roll(50, 25, waiting(1500, "W1N1:20,20"));
        assert_eq!((route.shortfall, route.state, route.lack_of_haulers()), (1200, State::Starved, 0));
        route.roll(75, 25, waiting(1700, "W1N1:20,20"));
        assert_eq!((route.lack_of_haulers(), route.performance.health()), (1500, Health::Failing));
        assert_eq!(route.anomalies().iter().map(|event| (event.tick, event.figure)).collect::<Vec<_>>(), [(50, 1200)]);
    }

    #[test]
    fn new_ends_discard_the_evidence_and_keep_the_total() {
        let mut route = source_route();
        for now in [25, 50, 75] {
            route.credit(now, 250);
            route.roll(now, 25, waiting(0, "W1N1:20,20"));
        }
        assert_eq!((route.performance.rate, route.performance.health()), (10.0, Health::Healthy));
        route.roll(100, 25, waiting(0, "W1N1:22,20"));
        assert_eq!((route.performance.health(), route.samples().len(), route.delivered), (Health::Unproven, 0, 750));
        assert_eq!(route.events()[0].kind, EventKind::EndsMoved);
    }
}
