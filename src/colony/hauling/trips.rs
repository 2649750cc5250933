//! Remembers where empty haulers are bound abroad. Dealt anew after a global reset, they would turn round on the way.

use serde::{Deserialize, Serialize};

use super::{Job, Leg};
use crate::kernel::game::{Pos, RoomName};
use crate::kernel::world::World;
use crate::services::roster::{Member, Roster};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Trips {
    /// The digest of each hauler's name, and its source.
    bound: Vec<(u32, Pos)>,
    /// Whether this instance has had its first tick, in which `bound` is the last one's.
    #[serde(skip)]
    has_begun: bool,
    #[serde(skip)]
    are_taken_up: bool,
}

impl Trips {
    /// Runs once a tick, before the haulers. Tells whether there is something new to save.
    pub fn note(&mut self, world: &World, home: RoomName, roster: &Roster, jobs: &[Job]) -> bool {
        self.are_taken_up = std::mem::replace(&mut self.has_begun, true);
        let abroad = jobs.iter().filter(|job| job.leg == Leg::Collect(None) && job.node.pos.room != home);
        if !self.are_taken_up || abroad.clone().map(|job| job.node.pos).eq(self.bound.iter().map(|trip| trip.1)) {
            return false;
        }
        self.bound =
            abroad.filter_map(|job| Some((roster.member(world.creep(job.creep)?)?.digest, job.node.pos))).collect();
        true
    }

    /// Where a hauler was bound when the last instance ended.
    pub fn interrupted(&self, member: &Member) -> Option<Pos> {
        self.bound.iter().find(|trip| !self.are_taken_up && trip.0 == member.digest).map(|trip| trip.1)
    }
}
