//! One read-only view over every kind of operation. It saves nothing.

use super::rank::Rank;
use super::{Denial, MissionType, Operations};
use crate::kernel::game::{Pos, Resource, RoomName};
use crate::kernel::reasons::{Reason, named};

named! {
    /// The order gives the numbers in `Memory.stats`.
    #[derive(Default)]
    pub enum Lifecycle {
        #[default]
        Candidate = "candidate",
        /// Admitted, with nothing brought home yet.
        Preparing = "preparing",
        Active = "active",
        /// Admitted, and without a budget for now.
        Paused = "paused",
        /// Admitted, and held back by a blocker.
        Suspended = "suspended",
        /// No longer admitted. Its creeps finish what they can.
        WindingDown = "windingDown",
    }
}

pub struct Entry<'a> {
    pub id: String,
    pub kind: MissionType,
    pub lifecycle: Lifecycle,
    /// It lasts, as against one that ends when its resource does.
    pub is_persistent: bool,
    pub resource: Resource,
    /// The far end of its route, whose near end is the colony's hub.
    pub place: Pos,
    pub rank: Rank,
    /// Its owner's own score, from 0 to 100.
    pub score: f32,
    pub blocker: Option<&'a dyn Reason>,
    pub denial: Option<&'a Denial>,
}

impl Operations {
    pub fn entries(&self, home: RoomName) -> Vec<Entry<'_>> {
        let sources = self.remotes.operations(home).iter().flat_map(|operation| {
            operation.sources.iter().map(move |objective| Entry {
                id: objective.id(home, operation.room),
                kind: MissionType::RemoteEnergy,
                lifecycle: objective.lifecycle(),
                is_persistent: true,
                resource: Resource::Energy,
                place: Pos::new(operation.room, objective.tile),
                rank: objective.rank,
                score: objective.estimate.score(),
                blocker: objective.blocker.as_ref().map(|blocker| blocker as &dyn Reason),
                denial: objective.grant.as_ref().and_then(|grant| grant.as_ref().err()),
            })
        });
        let deposits =
            self.deposits.prospects().iter().filter(|prospect| prospect.home == home).map(|prospect| Entry {
                id: prospect.id(),
                kind: MissionType::Deposit,
                lifecycle: prospect.lifecycle(),
                is_persistent: false,
                resource: prospect.resource,
                place: prospect.pos,
                rank: prospect.rank,
                score: prospect.appraisal.score(),
                blocker: prospect.blocker.as_ref().map(|blocker| blocker as &dyn Reason),
                denial: prospect.grant.as_ref().and_then(|grant| grant.as_ref().err()),
            });
        sources.chain(deposits).collect()
    }
}
