//! Each deposit as a mission.

use super::endings::BAR_TICKS;
use super::prospect::{DEPOSIT, DepositBlocker, PROSPECTOR, Phase, Prospect};
use super::prospector::prospect;
use super::settings::DepositSettings;
use super::{Deposits, PREPARING_TICKS};
use crate::colony::crew::{Activity, Turn};
use crate::colony::industry::Industry;
use crate::kernel::feature::{Context, Outcome, Refusal, Text, say};
use crate::kernel::game::RoomName;
use crate::kernel::governor::{Lease, LeaseRequest, Urgency};
use crate::kernel::world::{Room, World};
use crate::missions::mission::as_reason;
use crate::missions::{Crew, Curiosity, Denial, Home, Mission, MissionKind, Verdict};
use crate::services::movement::{Answer, Gait, Goal, Paths};
use crate::services::roster::{Employer, Roster, SpawnRequest};

impl MissionKind for Deposits {
    fn employer(&self) -> &'static Employer {
        &DEPOSIT
    }

    fn missions(&self, home: RoomName) -> Vec<Mission<'_>> {
        let missions = self.prospects.iter().filter(|it| it.home == home).map(|it| Mission {
            lifecycle: it.lifecycle(),
            deadline: (it.phase == Phase::Preparing).then_some(it.since + PREPARING_TICKS),
            blocker: as_reason(&it.blocker),
            bid: it.bid,
            denial: it.grant.as_ref().and_then(|grant| grant.as_ref().err()),
            ..Mission::new(&DEPOSIT, home, &it.name(), it.pos, Crew::Slots(vec![PROSPECTOR.at(it.pos)]))
        });
        missions.collect()
    }

    fn cancel(&mut self, cx: &mut Context, _: RoomName, id: &str, out: &mut Text) -> Outcome {
        if let Some(index) = self.prospects.iter().position(|prospect| prospect.id() == id) {
            self.call_off(index, cx.world.time);
        }
        say!(out, "Any cargo is brought home, and the deposit is then left alone for {BAR_TICKS} ticks.");
        Ok(())
    }

    fn approve(&mut self, cx: &Context, id: &str) -> Option<Outcome<RoomName>> {
        Some(self.record_approval(cx.world, cx.get(), id)?.map_err(Refusal::from))
    }

    fn review(&mut self, home: Home, paths: &mut Paths) {
        self.survey(home, paths, |prospect| prospect.approved);
        self.take_round(home);
    }

    fn staffing(&self, _: &World, home: &Room) -> Vec<SpawnRequest> {
        self.prospects.iter().filter(|prospect| prospect.home == home.name).filter_map(Prospect::staffing).collect()
    }

    fn work(&mut self, turn: &mut Turn, industry: &mut Industry) -> Option<Activity> {
        prospect(self, turn, industry)
    }

    fn develop(&mut self, home: Home, paths: &mut Paths, _: &Lease) -> bool {
        self.survey(home, paths, |_| true)
    }

    fn apply(&mut self, home: Home, _: &mut Paths, verdicts: &[Verdict]) {
        let mut changed = false;
        for (prospect, Verdict { grant, displaces, .. }) in self.of_home(home.room.name).zip(verdicts) {
            prospect.grant = Some(grant.clone());
            match prospect.phase {
                Phase::Candidate if grant.is_ok() => prospect.enter(Phase::Preparing, home.world.time),
                // One that has a harvester keeps it to the end of its life.
                Phase::Preparing if *displaces => prospect.enter(Phase::Candidate, home.world.time),
                _ => continue,
            }
            changed = true;
        }
        if changed {
            self.dirty.mark();
        }
    }

    fn lease_request(&self, _: &World, _: &Roster) -> Option<LeaseRequest> {
        self.unweighed.then_some(LeaseRequest { urgency: Urgency::Normal, reason: "a deposit to weigh", extra: false })
    }

    fn wonder(&self, home: Home, curiosity: &mut Curiosity) {
        let waits = |it: &&Prospect| {
            it.blocker == Some(DepositBlocker::Stale) && it.grant == Some(Err(Denial::WouldFit)) && it.travel.is_some()
        };
        let own = self.prospects.iter().filter(|prospect| prospect.home == home.room.name);
        curiosity.rooms.extend(own.filter(waits).map(|prospect| prospect.pos.room));
        let settings = home.settings.of::<DepositSettings>();
        if home.room.level() >= settings.from_level && settings.operations > 0 {
            curiosity.highway_range = curiosity.highway_range.max(settings.highway_range);
        }
    }
}

impl Deposits {
    /// Measures the way to one deposit, and tells whether it did.
    fn survey(&mut self, home: Home, paths: &mut Paths, is_meant: fn(&Prospect) -> bool) -> bool {
        let now = home.world.time;
        let Some(prospect) = self.of_home(home.room.name).find(|it| is_meant(it) && it.needs_survey(now)) else {
            return false;
        };
        let way = paths.ticks(home.world, home.hub(), Goal::new(prospect.pos, 1), Gait::Even);
        if way == Answer::Pending {
            return false;
        }
        prospect.travel = way.found();
        prospect.surveyed.stamp(now);
        self.dirty.mark();
        true
    }
}
