//! Each scout's errand as a mission.

use super::{Errand, FAILURE_TICKS, SCOUTING, Scouting};
use crate::colony::crew::{Activity, Turn};
use crate::colony::industry::Industry;
use crate::kernel::feature::{Context, Outcome, Text, say};
use crate::kernel::game::{Pos, RoomName, Tile};
use crate::kernel::governor::{Class, Lease, LeaseRequest};
use crate::kernel::world::{Room, World};
use crate::missions::{Crew, Curiosity, Home, Mission, MissionKind};
use crate::services::movement::{Claim, Journey, Paths};
use crate::services::roster::{Employer, Roster, SpawnRequest};

/// Any tile of a room gives sight of all of it.
const WHOLE_ROOM: u32 = 23;

impl MissionKind for Scouting {
    fn employer(&self) -> &'static Employer {
        &SCOUTING
    }

    fn missions(&self, home: RoomName) -> Vec<Mission<'_>> {
        let missions = self.errands.iter().filter(|errand| errand.home == home).map(|it| Mission {
            deadline: Some(it.deadline),
            ..Mission::new(&SCOUTING, home, &it.target, Pos::new(it.target, Tile::CENTRE), Crew::One(it.scout))
        });
        missions.collect()
    }

    fn cancel(&mut self, cx: &mut Context, home: RoomName, id: &str, out: &mut Text) -> Outcome {
        if let Some(&Errand { target, .. }) =
            self.errands.iter().find(|it| Mission::id(&SCOUTING, home, &it.target) == id)
        {
            self.give_up(target, cx.world.time);
            say!(out, "No scout goes to {target} for {FAILURE_TICKS} ticks.");
        }
        Ok(())
    }

    fn observe(&mut self, world: &World) {
        self.close_errands(world);
    }

    fn look_ahead(&mut self, home: Home, paths: &mut Paths, curiosity: &dyn Fn() -> Curiosity) {
        self.list_targets(home, paths, &curiosity());
        self.dispatch_ordered(home);
        self.observe_ordered(home.world, home.room.name);
    }

    fn staffing(&self, _: &World, home: &Room) -> Vec<SpawnRequest> {
        vec![self.wanted_scouts(home.name)]
    }

    /// Between errands a scout stays where it is, and keeps that room in sight.
    fn work(&mut self, turn: &mut Turn, _: &mut Industry) -> Option<Activity> {
        let Some(&Errand { target, .. }) = self.errand(turn.creep.handle) else { return Some(Activity::Idle) };
        if turn.go(Pos::new(target, Tile::CENTRE), WHOLE_ROOM, Claim::Weak) == Journey::NoWay {
            self.give_up(target, turn.world.time);
        }
        Some(Activity::Walking)
    }

    fn lease_class(&self) -> Class {
        Class::Scouting
    }

    fn develop(&mut self, home: Home, paths: &mut Paths, lease: &Lease) -> bool {
        self.dispatch(home.world, home.roster, home.room.name, paths, lease);
        self.observe_due(home.world, lease);
        false
    }

    fn lease_request(&self, world: &World, roster: &Roster) -> Option<LeaseRequest> {
        let requests = self.request(world, roster).into_iter().chain(self.observers_request(world.time));
        requests.max_by_key(|request| request.urgency)
    }
}
