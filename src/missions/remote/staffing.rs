//! The creeps that funded sources ask for. Their haulers come from the colony's one fleet.

use super::blockers::RemoteBlocker;
use super::roles::{PAVER, RESERVER, RESERVER_BODY};
use super::{Objective, Operation, Remotes};
use crate::colony::bodies;
use crate::colony::roles::HARVESTER;
use crate::kernel::game::constants::{CREEP_CLAIM_LIFE_TIME, CREEP_LIFE_TIME};
use crate::kernel::game::{Part, Pos};
use crate::kernel::world::{Room, World};
use crate::services::roster::{SpawnPriority, SpawnRequest};

/// A reservation is renewed when it would not outlast a new reserver's coming by this many ticks.
const RENEWAL_BUFFER: u32 = 400;
/// One CLAIM part builds no buffer, so its replacement comes this many ticks early in case the spawn is busy.
const OVERLAP: u32 = 20;
/// A room that repays no reservation gets a reserver all the same, if this much of the Invader's would be left to attack.
const WORTH_ATTACKING: u32 = 600;
/// A paver is sent for this much work, in energy, and gets a WORK part for each such share.
const PAVING_WORTH_A_CREEP: u32 = 600;

impl Remotes {
    /// The best source comes first, and a room's reserver right after its first harvester.
    pub(super) fn wanted_creeps(&self, world: &World, home: &Room) -> Vec<SpawnRequest> {
        let operations = self.operations(home.name).iter();
        let mut funded: Vec<_> = operations
            .flat_map(|op| op.sources.iter().filter(|o| o.is_funded() || o.awaits_guards).map(move |o| (op, o)))
            .collect();
        funded.sort_by_key(|(_, objective)| std::cmp::Reverse((objective.rank * 100.0) as u32));
        let mut requests: Vec<SpawnRequest> = Vec::new();
        for (operation, objective) in funded {
            requests.extend(
                (!objective.awaits_handover && objective.opens_in_time()).then(|| harvester(operation, objective)),
            );
            let is_first = requests.iter().all(|request| request.post != Some(operation.controller()));
            requests.extend(operation.reserver(world).filter(|_| is_first));
        }
        let paving: u32 = self.works(home.name).iter().map(|work| work.energy).sum();
        if !requests.is_empty() {
            let parts = (paving / PAVING_WORTH_A_CREEP).min(CREEP_LIFE_TIME / 200);
            requests.push(SpawnRequest::optional(PAVER, bodies::WORKER, parts));
        }
        requests
    }
}

fn harvester(operation: &Operation, objective: &Objective) -> SpawnRequest {
    let body = objective.estimate.workload.harvester;
    let template = bodies::far_harvester(body.count(Part::Carry) > 0);
    SpawnRequest {
        post: Some(Pos::new(operation.room, objective.tile)),
        // A gap at a source that is worked idles its haulers too.
        rank: if objective.measured.collected > 0 { SpawnPriority::Income } else { SpawnPriority::Growth },
        travel: objective.way.map_or(0, |way| way.loaded),
        ..SpawnRequest::optional(HARVESTER, template, body.count(Part::Work))
    }
}

impl Objective {
    /// The ticks left of the Invader's reservation.
    fn closed_for(&self) -> u32 {
        if let Some(RemoteBlocker::InvaderReservation { ticks }) = self.blocker { ticks } else { 0 }
    }

    /// Whether a harvester that is ordered now could harvest when it arrives.
    fn opens_in_time(&self) -> bool {
        self.closed_for() <= self.estimate.workload.lead
    }
}

impl Operation {
    fn reserver(&self, world: &World) -> Option<SpawnRequest> {
        let travel = self.walk.min(CREEP_CLAIM_LIFE_TIME / 2);
        let closed_for = self.sources.iter().map(Objective::closed_for).max().unwrap_or(0);
        let is_wanted = self.reserves || closed_for > travel + WORTH_ATTACKING;
        let is_due = self.reserved_until < world.time + travel + RENEWAL_BUFFER;
        let request = SpawnRequest::optional(RESERVER, RESERVER_BODY, if is_due { self.claim_parts } else { 0 });
        (is_wanted && !self.is_reserved_by_other).then_some(SpawnRequest {
            post: Some(self.controller()),
            rank: SpawnPriority::Income,
            travel: travel + OVERLAP,
            ..request
        })
    }
}
