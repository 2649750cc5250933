//! The creeps that funded sources ask for. Their haulers come from the colony's one fleet.

use super::blockers::RemoteBlocker;
use super::roles::{PAVER, RESERVER, RESERVER_BODY};
use super::{Objective, Operation, Remotes};
use crate::colony::bodies;
use crate::colony::economy::Status;
use crate::colony::roles::HARVESTER;
use crate::colony::staffing::PopulationSettings;
use crate::kernel::game::constants::{CONTROLLER_RESERVE_MAX, CREEP_CLAIM_LIFE_TIME, SOURCE_ENERGY_CAPACITY};
use crate::kernel::game::formulas::work_to_drain;
use crate::kernel::game::{Part, Pos};
use crate::kernel::world::{Room, World};
use crate::missions::{Denial, Home};
use crate::services::roster::{Fit, SpawnPriority, SpawnRequest};

/// A reservation is renewed when it would not outlast a new reserver's coming by this many ticks.
const RENEWAL_BUFFER: u32 = 400;
/// A reserver is sized to leave at most this many ticks, a little short of the game's cap.
const RESERVATION_TARGET: u32 = CONTROLLER_RESERVE_MAX - 500;
/// One CLAIM part builds no buffer, so its replacement comes this many ticks early in case the spawn is busy.
const OVERLAP: u32 = 20;
/// A room that repays no reservation gets a reserver all the same, if this much of a hostile one would be left to attack.
const WORTH_ATTACKING: u32 = 600;
/// Pavers get a WORK part for each such share of the work, in energy, and are sent for no fewer parts than the least.
const PAVING_PER_PART: u32 = 300;
const PAVER_PARTS: (u32, u32) = (2, 12);
const MOST_PAVERS: u32 = 2;

impl Remotes {
    /// The best source comes first, and a room's reserver right after its first harvester.
    pub(super) fn wanted_creeps(&self, world: &World, home: &Room) -> Vec<SpawnRequest> {
        let operations = self.operations(home.name).iter();
        let mut funded: Vec<_> =
            operations.flat_map(|op| op.sources.iter().filter(|o| o.is_staffed()).map(move |o| (op, o))).collect();
        funded.sort_by_key(|(_, objective)| std::cmp::Reverse((objective.rank * 100.0) as u32));
        let mut requests: Vec<SpawnRequest> = Vec::new();
        for (operation, objective) in funded {
            requests.extend(
                (!objective.awaits_handover && objective.opens_in_time() && !operation.awaits_killer())
                    .then(|| harvester(operation, objective)),
            );
            let is_first = requests.iter().all(|request| request.post != Some(operation.controller()));
            requests.extend(operation.reserver(world).filter(|_| is_first));
        }
        requests.extend(self.operations(home.name).iter().filter_map(Operation::quarrier));
        let paving: u32 = self.works(home.name).iter().map(|work| work.energy).sum();
        if !requests.is_empty() {
            requests.push(pavers(paving));
        }
        requests
    }
}

fn pavers(energy: u32) -> SpawnRequest {
    let parts = Some(energy / PAVING_PER_PART).filter(|&parts| parts >= PAVER_PARTS.0).unwrap_or(0);
    SpawnRequest {
        // Haulers can keep a spawn busy for good, and all the more while they lack their roads.
        rank: SpawnPriority::Floor,
        bodies: (1, MOST_PAVERS),
        ..SpawnRequest::optional(PAVER, bodies::WORKER, parts.min(PAVER_PARTS.1))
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
        // One that drains its source is not replaced early for a larger one.
        fit: if operation.burst_work.is_some() { Fit::Exact } else { Fit::Any },
        ..SpawnRequest::optional(HARVESTER, template, body.count(Part::Work).max(operation.burst_work.unwrap_or(0)))
    }
}

impl Objective {
    /// A raid keeps a source's place, but gives it nothing from an envelope that is zero.
    pub(super) fn is_staffed(&self) -> bool {
        self.is_funded() || (self.awaits_guards && !matches!(self.grant, Some(Err(Denial::Cut { .. }))))
    }

    /// The ticks left of a hostile reservation.
    fn closed_for(&self) -> u32 {
        if let Some(RemoteBlocker::Usurped { ticks, .. }) = self.blocker { ticks } else { 0 }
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
        let lack =
            RESERVATION_TARGET.saturating_sub(self.reserved_until.saturating_sub(world.time + travel)) + closed_for;
        // The first part only offsets the decay.
        let parts = self.claim_parts.min(1 + lack / (CREEP_CLAIM_LIFE_TIME - travel));
        let request = SpawnRequest::optional(RESERVER, RESERVER_BODY, if is_due { parts } else { 0 });
        (is_wanted && !self.is_reserved_by_other).then_some(SpawnRequest {
            post: Some(self.controller()),
            rank: SpawnPriority::Income,
            travel: travel + OVERLAP,
            ..request
        })
    }
}

impl Operation {
    /// Like a harvester at home, one in a reserved room saves intents by emptying its source early.
    pub(super) fn weigh_bursts(&mut self, home: Home) {
        let is_rich = home.room.level() >= bodies::BURST_LEVEL
            && home.assessment.is_some_and(|it| it.reserves.has_storage() && it.status >= Status::Stable);
        let work = home.counts::<PopulationSettings>().harvester_work;
        let is_larger = work > work_to_drain(SOURCE_ENERGY_CAPACITY) + 1;
        self.burst_work = (home.cpu_is_scarce && is_rich && is_larger && self.reserves).then_some(work);
    }
}
