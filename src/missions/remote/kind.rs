//! Each remote source as a mission.

use super::blockers::RemoteBlocker;
use super::paver::pave;
use super::roles::{KILLER, PAVER, QUARRIER, REMOTE, RESERVER};
use super::settings::RemoteSettings;
use super::workers::{harvest, reserve};
use super::{Operation, Remotes, keepers, killer, quarry};
use crate::colony::crew::{Activity, Shift, Turn};
use crate::colony::industry::Industry;
use crate::colony::roles::HARVESTER;
use crate::kernel::feature::{Context, Outcome, Refusal, Text, say};
use crate::kernel::game::{Pos, RoomName};
use crate::kernel::governor::{Lease, LeaseRequest};
use crate::kernel::world::{Creep, Room, World};
use crate::missions::mission::as_reason;
use crate::missions::{Crew, Curiosity, Home, Liaison, Mission, MissionKind, Stake, Verdict, Walled};
use crate::services::movement::{DeadEnd, Paths};
use crate::services::roster::{Employer, Member, Roster, SpawnRequest};

/// The energy that is worth spending on walls that shut off a source: what a far one nets in 5,000 ticks.
const SOURCE_WORTH: f32 = 25_000.0;

impl MissionKind for Remotes {
    fn employer(&self) -> &'static Employer {
        &REMOTE
    }

    fn missions(&self, home: RoomName) -> Vec<Mission<'_>> {
        let sources =
            self.operations(home).iter().flat_map(|operation| operation.sources.iter().map(move |it| (operation, it)));
        let missions = sources.map(|(operation, objective)| {
            let place = Pos::new(operation.room, objective.tile);
            let role = if operation.keeping.is_some() { KILLER } else { RESERVER };
            let reserver = objective.admitted.map(|_| role.at(operation.controller()));
            let paver = objective.road.as_ref().map(|_| PAVER.at(None));
            let crew = Crew::Slots([HARVESTER.at(place)].into_iter().chain(reserver).chain(paver).collect());
            Mission {
                lifecycle: objective.lifecycle(),
                blocker: as_reason(&objective.blocker),
                bid: objective.bid,
                denial: objective
                    .grant
                    .as_ref()
                    .and_then(|grant| grant.as_ref().err())
                    .or(objective.works_denial.as_ref()),
                ..Mission::new(&REMOTE, home, &objective.name(operation.room), place, crew)
            }
        });
        missions.collect()
    }

    fn cancel(&mut self, _: &mut Context, _: RoomName, id: &str, out: &mut Text) -> Outcome {
        for objective in self.namesakes(id) {
            (objective.cancelled, objective.approved, objective.admitted) = (true, false, None);
            objective.blocker = Some(RemoteBlocker::Cancelled);
        }
        self.dirty.mark();
        say!(
            out,
            "Its creeps work out their lives and are not replaced. debug.approve with this id takes it up again."
        );
        Ok(())
    }

    fn approve(&mut self, _: &Context, id: &str) -> Option<Outcome<RoomName>> {
        let mut outcome = None;
        for id in self.objective_ids(id) {
            outcome = Some(self.record_approval(&id)?.map_err(Refusal::from));
            self.namesakes(&id).for_each(|objective| objective.cancelled = false);
        }
        outcome
    }

    fn review(&mut self, home: Home, paths: &mut Paths) {
        self.take_round(home, paths);
    }

    fn apply(&mut self, home: Home, paths: &mut Paths, verdicts: &[Verdict]) {
        self.follow_verdicts(home, paths, verdicts);
    }

    fn liaise(&mut self, colony: &mut Liaison) {
        let home = colony.room.name;
        for (source, takings) in colony.hauling.settle_takings() {
            self.objective_mut(home, source).into_iter().for_each(|objective| objective.measured.add(takings));
        }
        if colony.is_round {
            colony.hauling.hear_missions();
        }
        colony.hauling.follow(colony.world, colony.room, colony.paths, colony.roster, self.outposts(home));
    }

    fn staffing(&self, world: &World, home: &Room) -> Vec<SpawnRequest> {
        self.wanted_creeps(world, home)
    }

    fn work(&mut self, turn: &mut Turn, industry: &mut Industry) -> Option<Activity> {
        match turn.member.role {
            role if role == RESERVER => Some(reserve(self, turn)),
            role if role == QUARRIER => quarry::work(self, turn, industry),
            role if role == PAVER => pave(self, turn),
            _ => harvest(self, turn),
        }
    }

    fn fighters(&self, home: &Room) -> Vec<SpawnRequest> {
        self.operations(home.name).iter().filter_map(Operation::killer).collect()
    }

    fn fight(&mut self, shift: &mut Shift, creep: &Creep, member: &Member) -> Option<Activity> {
        killer::take_turn(self, shift, creep, member)
    }

    fn develop(&mut self, home: Home, paths: &mut Paths, lease: &Lease) -> bool {
        self.weigh_and_build(home, paths, lease)
    }

    fn lease_request(&self, world: &World, _: &Roster) -> Option<LeaseRequest> {
        let (urgency, reason) = self.due_work(world.time)?;
        Some(LeaseRequest { urgency, reason, extra: self.has_extra_work(world.time) })
    }

    fn guarded_rooms(&self, home: RoomName) -> Vec<Stake> {
        let guarded =
            self.operations(home).iter().filter(|it| (it.is_worked() || it.is_worth_clearing()) && !it.is_left_alone());
        let stakes = guarded.map(|operation| {
            let sources =
                operation.sources.iter().filter(|it| it.admitted.is_some() || it.crew > 0 || !operation.is_worked());
            Stake { room: operation.room, income: sources.map(|it| it.potential).sum() }
        });
        stakes.collect()
    }

    fn wonder(&self, home: Home, curiosity: &mut Curiosity) {
        for room in self.stale_rooms(home) {
            curiosity.add(room, self.operation(home.room.name, room).is_some_and(|operation| operation.is_ordered()));
        }
        curiosity.rooms.extend(keepers::unseen_rooms(home));
        for operation in self.operations(home.room.name) {
            for source in &operation.sources {
                if let Some(RemoteBlocker::NoRoute { cause: DeadEnd(Some(wall)) }) = source.blocker {
                    curiosity.walled.push(Walled {
                        place: Pos::new(operation.room, source.tile),
                        wall,
                        worth: Some(SOURCE_WORTH),
                    });
                }
            }
        }
        let settings = home.settings.of::<RemoteSettings>();
        curiosity.early_range = curiosity.early_range.max(if settings.rooms > 0 { settings.range } else { 0 });
    }
}
