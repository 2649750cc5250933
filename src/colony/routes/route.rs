//! A route: what it is now, and the evidence of how it has done.

use super::arterial::Arterial;
use super::blocker::Code;
use super::log::Log;
use super::performance::{Event, EventKind, Performance, Sample, Window};
use super::reading::{Lifecycle, Reading, State};
use super::support::Support;
use super::traffic::Traffic;
use super::{Key, RouteBlocker};
use crate::kernel::game::Tick;

#[derive(Clone, Debug)]
pub struct Route {
    pub key: Key,
    pub reading: Reading,
    pub state: State,
    pub support: Support,
    /// What was asked for at the last rollup but one, and has still not been moved.
    pub shortfall: u32,
    pub reason: Option<RouteBlocker>,
    /// In all. What links lose is not in it.
    pub delivered: u64,
    pub performance: Performance,
    pub traffic: Traffic,
    pub arterial: Arterial,
    pub(super) samples: Log,
    pub(super) events: Log,
    pub(super) anomalies: Log,
    /// A digest of the ends that the evidence was gathered between.
    pub(super) ends: u32,
    /// Which of its components, roads aside, have been seen to stand.
    pub(super) stood: u32,
    /// The tick from which its samples and events count their own.
    pub(super) epoch: Tick,
    /// When it last had any work.
    pub(super) used: Tick,
    pub(super) window: Window,
    /// False until its first reading in this instance.
    pub(super) is_read: bool,
}

impl Route {
    pub(super) fn new(key: Key, now: Tick) -> Route {
        Route {
            key,
            reading: Reading::default(),
            state: State::default(),
            support: Support::default(),
            shortfall: 0,
            reason: None,
            delivered: 0,
            performance: Performance::default(),
            traffic: Traffic::default(),
            arterial: Arterial::default(),
            samples: Log::default(),
            events: Log::default(),
            anomalies: Log::default(),
            ends: 0,
            stood: 0,
            epoch: now,
            used: now,
            window: Window::default(),
            is_read: false,
        }
    }

    pub fn is_live(&self) -> bool {
        self.reading.lifecycle == Lifecycle::Active
    }

    /// The last rollups in which anything happened, oldest first.
    pub fn samples(&self) -> Vec<Sample> {
        self.samples.decode(self.epoch)
    }

    pub fn events(&self) -> Vec<Event> {
        self.events.decode(self.epoch)
    }

    pub fn anomalies(&self) -> Vec<Event> {
        self.anomalies.decode(self.epoch)
    }

    pub(super) fn note(&mut self, tick: Tick, kind: EventKind, figure: u32) {
        let event = Event { tick, kind, reason: Code::of(self.reason.as_ref()), figure };
        let log = if kind.is_anomaly() { &mut self.anomalies } else { &mut self.events };
        log.push(&event, self.epoch);
    }

    pub(super) fn credit(&mut self, now: Tick, amount: u32) {
        self.window.delivered += amount;
        self.delivered += u64::from(amount);
        self.used = now;
    }
}
