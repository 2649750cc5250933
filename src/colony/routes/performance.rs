//! Rollups: a route's state at the end of each window, its weighted record, and what stands out in it.

use super::State;
use super::blocker::Code;
use crate::kernel::game::Tick;
use crate::kernel::reasons::named;

/// The record counts from this many observed ticks.
pub(super) const TRUSTED_AFTER: u32 = 75;
/// The weight of a window, once there are enough. It spans a few round trips of a hauler.
const ALPHA: f32 = 0.1;
/// The shares of troubled windows from which a route is strained, and failing.
const TROUBLED: (f32, f32) = (0.25, 0.6);

named! {
    /// The order gives the numbers in `Memory.stats`.
    pub enum Health {
        Unproven = "unproven",
        Healthy = "healthy",
        Strained = "strained",
        Failing = "failing",
    }
}

named! {
    /// Saved by position, so a new one goes last.
    pub enum EventKind {
        Blocked = "blocked",
        Reopened = "reopened",
        Degraded = "degraded",
        Restored = "restored",
        /// It left standby to carry another route's flow.
        TookOver = "tookOver",
        /// With the new path's length.
        Rerouted = "rerouted",
        EndsMoved = "endsMoved",
        /// With the shortfall.
        Backlog = "backlog",
        /// With the ticks that a load was aboard.
        SlowTrip = "slowTrip",
        /// With the amount of the job.
        Abandoned = "abandoned",
        /// With the amount that died with its hauler.
        CargoLost = "cargoLost",
    }
}

/// What has been counted since the last rollup.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Window {
    pub collected: u32,
    pub delivered: u32,
    /// Finished trips, and the ticks for which their loads were aboard.
    pub trips: (u32, u32),
}

impl EventKind {
    pub(super) fn is_anomaly(self) -> bool {
        self >= EventKind::Backlog
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub tick: Tick,
    pub kind: EventKind,
    pub reason: Code,
    pub figure: u32,
}

/// The flow of one window. Resource, source and destination are its route's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub tick: Tick,
    pub state: State,
    pub moved: u32,
    pub shortfall: u32,
    pub reason: Code,
}

impl Sample {
    pub fn requested(&self) -> u32 {
        self.moved.saturating_add(self.shortfall)
    }
}

/// Weighted means, in which recent windows count most.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Performance {
    /// It stops counting when it no longer matters.
    pub observed: u32,
    /// Delivered a tick.
    pub rate: f32,
    /// The share of windows in which it was starved or blocked.
    pub troubled: f32,
    /// Ticks from loading to the last delivery.
    pub trip: f32,
}

impl Performance {
    /// From 0 to 1, at which the record is trusted.
    pub fn confidence(&self) -> f32 {
        (self.observed as f32 / TRUSTED_AFTER as f32).min(1.0)
    }

    pub fn health(&self) -> Health {
        match self.troubled {
            _ if self.observed < TRUSTED_AFTER => Health::Unproven,
            share if share >= TROUBLED.1 => Health::Failing,
            share if share >= TROUBLED.0 => Health::Strained,
            _ => Health::Healthy,
        }
    }

    pub(super) fn add(&mut self, window: Window, ticks: u32, is_troubled: bool) {
        self.observed = self.observed.saturating_add(ticks).min(999);
        let weight = ALPHA.max(ticks as f32 / self.observed as f32).min(1.0);
        self.rate += weight * (window.delivered as f32 / ticks as f32 - self.rate);
        self.troubled += weight * (f32::from(is_troubled) - self.troubled);
        if let (trips @ 1.., aboard) = window.trips {
            let weight = if self.trip == 0.0 { 1.0 } else { 2.0 * ALPHA };
            self.trip += weight * (aboard as f32 / trips as f32 - self.trip);
        }
    }
}
