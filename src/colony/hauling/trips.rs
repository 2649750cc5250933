//! Remembers where haulers are bound. Dealt anew after a global reset, they would turn round on the way.

use serde::{Deserialize, Serialize};

use super::{Job, Leg};
use crate::kernel::game::Pos;
use crate::kernel::signals::Cadence;
use crate::kernel::world::World;
use crate::services::roster::Roster;

/// A job this near is soon done, and as likely as any to be dealt again. It is saved only along with a far one.
const NEAR: u32 = 8;
/// The least ticks between two saves. A hauler that turns within so few steps of setting out loses little.
const SAVE_PERIOD: u32 = 8;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Trips {
    /// The digest of each hauler's name, and the place that it fetches from or for, or delivers to.
    bound: Vec<(u32, Pos)>,
    /// Whether the last instance's have been given back to their haulers.
    #[serde(skip)]
    are_taken_up: bool,
    #[serde(skip)]
    has_news: bool,
    #[serde(skip)]
    saved: Cadence,
}

impl Trips {
    pub fn set_out(&mut self, job: &Job, from: Pos) {
        self.has_news |= from.range(job.stop.pos) > NEAR;
    }

    /// Tells whether there is something new to save.
    pub fn note(&mut self, world: &World, roster: &Roster, jobs: &[Job]) -> bool {
        if !self.has_news || !self.saved.take(world.time, SAVE_PERIOD) {
            return false;
        }
        // Where a load from abroad goes is decided at home in any case.
        let settled = jobs.iter().filter(|job| job.leg != Leg::Homeward);
        let trip = |job: &Job| {
            Some((roster.member(world.creep(job.creep)?)?.digest, job.destination().unwrap_or(job.node).pos))
        };
        (self.bound, self.has_news) = (settled.filter_map(trip).collect(), false);
        true
    }

    /// Where haulers were bound when the last instance ended. They are given out once.
    pub fn take_interrupted(&mut self) -> Vec<(u32, Pos)> {
        if std::mem::replace(&mut self.are_taken_up, true) { Vec::new() } else { self.bound.clone() }
    }
}
