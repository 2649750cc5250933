//! Energy is harvested, hauled and spent. A spawn that cannot serve all three serves the one that holds the others back.
//!
//! Past RCL2 spawn time is scarcer than energy. Within growth, workers go first while nothing is to be saved or haulers
//! cannot unload. If workers are still the bottleneck, haulers and the crews of remotes fall from income to growth. So
//! does a remote's crew while a backlog waits at its source.

use super::Inputs;
use crate::colony::roles::{HARVESTER, HAULER};
use crate::kernel::game::Pos;
use crate::kernel::world::{Room, World};
use crate::services::roster::{Roster, SpawnPriority, SpawnRequest};

/// Spending goes before income while more than one hauler in this many cannot unload.
const GLUT_ONE_IN: usize = 10;
/// Below this share of its size, the fleet comes before harvesters. Above it, the piles at the sources can wait.
const SHORT_FLEET: f32 = 0.75;
/// Workers are the bottleneck when their staffed share is below this much of the fleet's.
const SHORT_WORK: f32 = 0.8;

/// From this level, until there is a Storage, whatever is not spent at once lies and decays.
const GROWN_LEVEL: u32 = 3;

pub(super) struct Balance {
    /// Whether so much waits at each source that haulers have work there through a gap in its crew.
    backlogs: Vec<(Pos, bool)>,
    /// The shares, up to 1, of the wanted CARRY and of the budgeted spending that living creeps cover.
    hauled: f32,
    spent: f32,
    /// Its reserve is met, or it has nowhere to keep one.
    must_spend: bool,
    /// Loaded haulers stand about for want of anywhere to unload.
    is_glutted: bool,
}

impl Balance {
    pub(super) fn of(
        world: &World,
        room: &Room,
        roster: &Roster,
        inputs: &Inputs,
        haulers: &SpawnRequest,
        [builders, upgraders, _]: &[SpawnRequest; 3],
    ) -> Balance {
        let (hauling, budget, reserves) = (inputs.hauling, inputs.assessment.budget, inputs.assessment.reserves);
        let fleet = || roster.of_role(world, room.name, HAULER);
        let staffed = |&SpawnRequest { role, parts, .. }: &SpawnRequest| {
            let alive = roster.strength(world, room.name, role);
            if alive < parts { alive as f32 / parts as f32 } else { 1.0 }
        };
        let unspent = budget.build * (1.0 - staffed(builders)) + budget.upgrade * (1.0 - staffed(upgraders));
        let has_job = |handle| hauling.jobs().iter().any(|job| job.creep == handle);
        let stranded = fleet().filter(|it| !has_job(it.handle) && it.energy() > it.free_space()).count();
        Balance {
            backlogs: hauling
                .depots()
                .producers
                .iter()
                .map(|it| (it.source, hauling.has_backlog(it, world.time)))
                .collect(),
            hauled: staffed(haulers),
            spent: 1.0 - unspent / (budget.build + budget.upgrade).max(1.0),
            must_spend: reserves.stock >= reserves.target || (!reserves.has_storage() && room.level() >= GROWN_LEVEL),
            is_glutted: stranded * GLUT_ONE_IN > fleet().count(),
        }
    }

    /// Energy that piles up asks for WORK, and WORK that is not fed asks for income.
    pub(super) fn spends_first(&self) -> bool {
        self.must_spend || self.is_glutted
    }

    pub(super) fn hauler_rank(&self) -> SpawnPriority {
        let is_short = self.hauled < SHORT_FLEET && !self.is_glutted && !self.lacks_work();
        if is_short { SpawnPriority::Income } else { SpawnPriority::Growth }
    }

    /// A creep that adds income abroad is none while what it would add cannot be fetched or spent.
    pub(super) fn rank_abroad(&self, request: &SpawnRequest) -> SpawnPriority {
        let is_in_vain = request.post.filter(|_| request.role.adds_income).is_some_and(|post| {
            let adds_to =
                |source: Pos| if request.role == HARVESTER { source == post } else { source.room == post.room };
            self.lacks_work() || self.has_backlog(&adds_to)
        });
        if is_in_vain { SpawnPriority::Growth } else { request.rank }
    }

    fn lacks_work(&self) -> bool {
        self.spends_first() && self.spent < SHORT_WORK * self.hauled
    }

    fn has_backlog(&self, is_meant: &dyn Fn(Pos) -> bool) -> bool {
        let backlogs = self.backlogs.iter().filter(|&&(source, _)| is_meant(source));
        backlogs.map(|&(_, has_backlog)| has_backlog).min().unwrap_or(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::colony::bodies;
    use crate::kernel::game::Part;
    use crate::services::roster::Role;
    use crate::services::roster::RoleSpec;

    const RESERVER: Role = Role(&RoleSpec { adds_income: true, ..RoleSpec::new("reserver", Part::Claim) });
    const CLAIMER: Role = Role(&RoleSpec::new("claimer", Part::Claim));

    fn balance(hauled: f32, spent: f32, must_spend: bool) -> Balance {
        Balance { backlogs: Vec::new(), hauled, spent, must_spend, is_glutted: false }
    }

    fn rank(balance: &Balance, role: Role, post: &str) -> SpawnPriority {
        let request = SpawnRequest::optional(role, bodies::WORKER, 1);
        balance.rank_abroad(&SpawnRequest { post: post.parse().ok(), rank: SpawnPriority::Income, ..request })
    }

    #[test]
    fn income_yields_to_workers_only_while_they_are_the_bottleneck_and_energy_waits() {
        let ranks = |it: Balance| (it.hauler_rank(), rank(&it, HARVESTER, "W1N1:5,5"));
        assert_eq!(ranks(balance(0.6, 0.2, true)), (SpawnPriority::Growth, SpawnPriority::Growth));
        assert_eq!(ranks(balance(0.6, 0.2, false)), (SpawnPriority::Income, SpawnPriority::Income));
        assert_eq!(ranks(balance(0.3, 0.25, true)), (SpawnPriority::Income, SpawnPriority::Income));
        assert_eq!(ranks(balance(0.9, 0.9, true)), (SpawnPriority::Growth, SpawnPriority::Income));
        assert_eq!(rank(&balance(0.6, 0.2, true), CLAIMER, "W1N1:5,5"), SpawnPriority::Income);
    }

    #[test]
    fn a_backlog_holds_back_its_harvester_and_only_a_whole_room_of_them_the_reserver() {
        let ranks = |other| {
            let backlogs = vec![("W1N1:5,5".parse().unwrap(), true), ("W1N1:9,9".parse().unwrap(), other)];
            let it = Balance { backlogs, ..balance(1.0, 1.0, false) };
            [(HARVESTER, "W1N1:5,5"), (RESERVER, "W1N1:7,7"), (RESERVER, "W2N1:7,7")]
                .map(|(role, post)| rank(&it, role, post))
        };
        assert_eq!(ranks(false), [SpawnPriority::Growth, SpawnPriority::Income, SpawnPriority::Income]);
        assert_eq!(ranks(true), [SpawnPriority::Growth, SpawnPriority::Growth, SpawnPriority::Income]);
    }
}
