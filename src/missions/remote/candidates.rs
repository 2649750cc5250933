//! Which rooms a colony might work, and the leased pass that measures the ways to their sources.

use super::blockers::{RemoteBlocker, can_tame};
use super::settings::RemoteSettings;
use super::{ColonyRemotes, Objective, Operation, Remotes};
use crate::kernel::game::constants::CREEP_CLAIM_LIFE_TIME;
use crate::kernel::game::{Tick, room_distance};
use crate::kernel::governor::{Lease, Urgency};
use crate::kernel::signals::Cadence;
use crate::missions::Home;
use crate::services::intel::SourceFact;
use crate::services::movement::{Answer, Gait, Goal, Paths};

/// The most rooms that one colony keeps as operations, nearest first.
const MOST_ROOMS: usize = 24;
/// Ticks between two passes, and the rooms of one: plain, and enhanced.
const PASS: [(u32, usize); 2] = [(50, 1), (25, 2)];
/// A candidate is weighed again after this long, since walls and roads come and go. One of which something new is known,
/// or that only its way holds back, waits just for the second figure.
const SURVEY_PERIOD: (u32, u32) = (5000, 500);

/// The rooms that wait to be weighed, and those of them that never were.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Backlog {
    all: u32,
    new: u32,
}

impl ColonyRemotes {
    /// Follows the dossiers. An operation that is worked stays, whatever they say.
    pub(super) fn list_candidates(&mut self, home: Home) -> bool {
        let Home { world, intel, settings, .. } = home;
        let range = |room| room_distance(home.room.name, room);
        let is_wanted = |room| {
            range(room) <= settings.of::<RemoteSettings>().range
                && settings.of::<RemoteSettings>().rooms > 0
                && intel.dossier(room).is_some()
        };
        let before = self.operations.len();
        self.operations.retain(|operation| {
            let is_worked = operation.is_admitted()
                || operation.sources.iter().any(|objective| objective.crew > 0 || objective.cancelled);
            !world.is_colony(operation.room) && (is_worked || is_wanted(operation.room))
        });
        let mut changed = self.operations.len() != before;
        for (room, dossier) in intel.dossiers().filter(|&(room, _)| is_wanted(room) && !world.is_colony(room)) {
            let is_new =
                self.operations.len() < MOST_ROOMS && self.operations.iter().all(|operation| operation.room != room);
            if !is_new || dossier.sources.is_empty() || (dossier.controller.is_none() && !can_tame(home)) {
                continue;
            }
            let objective = |SourceFact(id, tile): &SourceFact| Objective {
                source: id.clone(),
                tile: *tile,
                ..Objective::default()
            };
            let sources = dossier.sources.iter().map(objective).collect();
            let at = self.operations.partition_point(|other| (range(other.room), other.room) < (range(room), room));
            self.operations.insert(
                at,
                Operation {
                    room,
                    controller: dossier.controller,
                    keeping: None,
                    quarry: None,
                    sources,
                    walk: 0,
                    reserves: false,
                    reserved_until: 0,
                    claim_parts: 0,
                    burst_work: None,
                    is_reserved_by_other: false,
                },
            );
            changed = true;
        }
        changed
    }

    /// Whether the allocator has granted sites that the next pass would place.
    fn has_sites_to_place(&self) -> bool {
        let mut sources = self.operations.iter().flat_map(|operation| &operation.sources);
        self.invests && sources.any(|it| it.works > 0 && it.is_funded() && it.works_denial.is_none())
    }

    /// Ticks after which a pass over containers and roads has work, which before the plain period takes an enhancement.
    fn building_period(&self) -> u32 {
        PASS[usize::from(self.has_sites_to_place())].0
    }

    pub(super) fn count_backlog(&mut self, home: Home) {
        let due = || self.operations.iter().filter(|operation| operation.is_due(home));
        self.backlog = Backlog { new: due().filter(|it| it.is_new()).count() as u32, all: due().count() as u32 };
    }
}

impl Operation {
    /// False while a search has not ended.
    pub(super) fn survey(&mut self, home: Home, paths: &mut Paths) -> bool {
        let walk = paths.ticks(home.world, self.controller(), Goal::new(home.hub(), 1), Gait::Even);
        // A controller that cannot be reached gets a walk that no reserver repays.
        self.walk = walk.found().unwrap_or(CREEP_CLAIM_LIFE_TIME);
        walk != Answer::Pending && self.sources.iter_mut().all(|objective| objective.survey(home, self.room, paths))
    }

    fn last_weighed(&self) -> Option<Tick> {
        self.sources.iter().map(|objective| objective.surveyed.last()).min().flatten()
    }

    fn is_new(&self) -> bool {
        self.last_weighed().is_none()
    }

    /// Only a recent dossier with its own assessment is worth weighing.
    fn is_due(&self, home: Home) -> bool {
        let seen = home.intel.dossier(self.room).map_or(0, |dossier| dossier.seen);
        let is_due = |objective: &Objective| {
            let is_barred =
                matches!(objective.blocker, Some(RemoteBlocker::NoRoute { .. } | RemoteBlocker::Loses { .. }));
            let has_news = objective.admitted.is_none() && (is_barred || objective.surveyed.last() < Some(seen));
            objective.surveyed.is_due(home.world.time, if has_news { SURVEY_PERIOD.1 } else { SURVEY_PERIOD.0 })
        };
        self.sources.iter().any(is_due)
            && RemoteBlocker::of_room(home, self.room)
                .or_else(|| RemoteBlocker::of_intelligence(home, self.room))
                .is_none()
    }
}

impl Remotes {
    /// Tells whether anything was learned that the allocator should know.
    pub(super) fn weigh_and_build(&mut self, home: Home, paths: &mut Paths, lease: &Lease) -> bool {
        let (now, colony) = (home.world.time, self.colonies.entry(home.room.name));
        let (period, rooms) = PASS[usize::from(lease.enhancement().is_some())];
        let mut learned = false;
        // A first look at a room is no reconsidering, and waits for no turn.
        if colony.backlog.new > 0 || (colony.backlog.all > 0 && colony.weighed.take(now, period)) {
            for _ in 0..rooms {
                let due = colony.operations.iter_mut().filter(|operation| operation.is_due(home));
                let Some(operation) = due.min_by_key(|operation| operation.last_weighed()) else { break };
                learned |= operation.survey(home, paths);
            }
            colony.count_backlog(home);
        }
        if colony.invests && colony.built.take(now, period) {
            learned |= colony.invest(home, paths, Some(lease));
        }
        if learned {
            self.dirty.mark();
        }
        learned
    }

    pub(super) fn due_work(&self, now: Tick) -> Option<(Urgency, &'static str)> {
        let any = |holds: &dyn Fn(&ColonyRemotes) -> bool| self.colonies.iter().any(|(_, colony)| holds(colony));
        match () {
            _ if any(&|colony| colony.backlog.new > 0) => Some((Urgency::Normal, "a room to weigh")),
            _ if any(&|colony| colony.backlog.all > 0 && colony.weighed.is_due(now, PASS[1].0)) => {
                Some((Urgency::Low, "a room to weigh again"))
            }
            _ if any(&|colony| colony.invests && colony.built.is_due(now, colony.building_period())) => {
                Some((Urgency::Low, "containers and roads"))
            }
            _ => None,
        }
    }

    pub(super) fn has_extra_work(&self, now: Tick) -> bool {
        self.colonies.iter().any(|(_, colony)| {
            let is_early = |pass: Cadence| pass.is_due(now, PASS[1].0) && !pass.is_due(now, PASS[0].0);
            let Backlog { all, new } = colony.backlog;
            let weighs_more = new > 1 || (all > 1 && colony.weighed.is_due(now, PASS[1].0));
            weighs_more
                || (all > 0 && is_early(colony.weighed))
                || (colony.has_sites_to_place() && is_early(colony.built))
        })
    }
}
