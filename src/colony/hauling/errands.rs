//! The route between the Storage and the labs, the factory and the terminal. All goods on it, in both directions, share
//! the haulers that the colony's energy can spare, so that one large order cannot leave the sources to overflow.

use super::{ColonyHauling, Job, Leg, NodeKind};
use crate::kernel::game::constants::CARRY_CAPACITY;
use crate::kernel::game::{Resource, Tick};
use crate::kernel::signals::Fingerprint;

/// More than any ordinary pickup is worth.
const FIRST_WORTH: u32 = 100_000;

impl Job {
    fn is_errand(&self) -> bool {
        self.resource != Resource::Energy || self.destination().unwrap_or(self.node).kind == NodeKind::Request
    }
}

impl ColonyHauling {
    /// The haulers that are on the route, and those that it may have while other work waits.
    pub fn errand_haulers(&self) -> (u32, u32) {
        let spare = self.fleet.carry.saturating_sub(self.fleet.computed) * CARRY_CAPACITY / self.fleet.load.max(1);
        // Energy that is on its way in from a source only takes the place of a delivery to the Storage.
        let takes_a_hauler = |job: &&Job| job.resource != Resource::Energy || matches!(job.leg, Leg::Collect(_));
        (self.jobs.iter().filter(|job| job.is_errand()).filter(takes_a_hauler).count() as u32, 1 + spare)
    }

    /// Its first hauler goes ahead of the workers' buffers, which are never full for long.
    pub(super) fn is_errand_due(&self) -> bool {
        !self.jobs.iter().any(Job::is_errand)
    }

    /// What a pickup on the route is worth, given what it would be worth on any other.
    pub(super) fn errand_worth(&self, job: &Job, worth: u32, now: Tick) -> u32 {
        // Loading and unloading take turns, or the one with the larger amounts would always win.
        let is_turn =
            (Fingerprint::default().number(now).value() >> 8).is_multiple_of(2) == (job.leg == Leg::Collect(None));
        match self.errand_haulers() {
            (0, _) => FIRST_WORTH * (1 + u32::from(is_turn)) + worth,
            (haulers, most) if haulers >= most => 0,
            _ => worth,
        }
    }
}
