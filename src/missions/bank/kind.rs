//! Each bank as a mission.

use super::raid::{BankBlocker, FRESH_TICKS, Phase, Raid};
use super::settings::BankSettings;
use super::{BANK, Banks, End, PAIR, PORTER};
use crate::colony::crew::{Activity, Shift, Turn};
use crate::colony::defense::armory::{self, Tiers};
use crate::colony::industry::Industry;
use crate::colony::industry::StockRequest;
use crate::colony::squads::{Squad, porters_for, stand_down, work_as_porter};
use crate::kernel::feature::{Context, Outcome, Text, say};
use crate::kernel::game::constants::LAB_BOOST_MINERAL;
use crate::kernel::game::{Resource, RoomName};
use crate::kernel::governor::{Lease, LeaseRequest, Urgency};
use crate::kernel::world::{Creep, Room, World};
use crate::missions::mission::as_reason;
use crate::missions::{Crew, Curiosity, Denial, Home, Lifecycle, Mission, MissionKind, Verdict, Watch};
use crate::services::movement::{Answer, Gait, Goal, Paths};
use crate::services::roster::{Employer, Member, Roster, SpawnRequest};

/// A way that was not found is sought again after this long.
const SURVEY_PERIOD: u32 = 500;

/// The parts of a pair that breaks a bank in one life.
const STRONG_PAIR: [(Tiers, u32); 3] = [(armory::ATTACK, 20), (armory::HEAL, 20), (armory::TOUGH, 10)];

impl MissionKind for Banks {
    fn employer(&self) -> &'static Employer {
        &BANK
    }

    fn missions(&self, home: RoomName) -> Vec<Mission<'_>> {
        let missions = self.of_home(home).map(|raid| Mission {
            lifecycle: match raid.phase {
                Phase::Candidate => Lifecycle::Candidate,
                Phase::Breaking if raid.squads.iter().all(Squad::is_mustering) => Lifecycle::Preparing,
                Phase::Breaking => Lifecycle::Active,
                Phase::Fetching => Lifecycle::WindingDown,
            },
            deadline: (raid.phase != Phase::Fetching).then_some(raid.bank.decays),
            blocker: as_reason(&raid.blocker),
            bid: raid.bid,
            denial: raid.denial.as_ref(),
            ..Mission::new(
                &BANK,
                home,
                &raid.pos.room,
                raid.pos,
                Crew::Slots(BANK.roles.iter().map(|it| it.at(raid.pos)).collect()),
            )
        });
        missions.collect()
    }

    fn cancel(&mut self, cx: &mut Context, _: RoomName, id: &str, out: &mut Text) -> Outcome {
        if let Some(index) = self.raids.iter().position(|raid| raid.id() == id) {
            self.end(index, End::Cancelled, cx.world.time);
        }
        say!(out, "Its creeps come home with what they hold, and that bank is left alone.");
        Ok(())
    }

    fn approve(&mut self, _: &Context, id: &str) -> Option<Outcome<RoomName>> {
        let raid = self.raids.iter_mut().find(|raid| raid.id().eq_ignore_ascii_case(id))?;
        raid.approved = true;
        self.dirty.mark();
        Some(Ok(raid.home))
    }

    fn watch(&mut self, watch: &mut Watch) {
        for raid in self.raids.iter_mut().filter(|raid| raid.home == watch.room.name) {
            let muster = |squad: &mut Squad| squad.muster(watch.world, (watch.room, PAIR), watch.roster, raid.pos);
            if raid.squads.last_mut().is_some_and(muster) {
                self.dirty.mark();
            }
        }
    }

    fn review(&mut self, home: Home, paths: &mut Paths) {
        self.survey(home, paths, |raid| raid.approved);
        self.take_round(home);
    }

    /// What is begun is finished whatever the envelope, since a bank that is half broken is worth nothing.
    fn apply(&mut self, home: Home, _: &mut Paths, verdicts: &[Verdict]) {
        let mut has_started = false;
        for (raid, verdict) in self.raids.iter_mut().filter(|raid| raid.home == home.room.name).zip(verdicts) {
            raid.denial = verdict.grant.clone().err().filter(|_| raid.phase == Phase::Candidate);
            if raid.phase == Phase::Candidate && verdict.grant.is_ok() && !std::mem::replace(&mut has_started, true) {
                log::info!(
                    "{}: going for the power bank in {}, which holds {}",
                    raid.home,
                    raid.pos.room,
                    raid.bank.power
                );
                (raid.phase, raid.since) = (Phase::Breaking, home.world.time);
                raid.carry_on(home);
                self.dirty.mark();
            }
        }
    }

    fn staffing(&self, world: &World, home: &Room) -> Vec<SpawnRequest> {
        // Those who are loaded fill their places, and fetch nothing more for now.
        let request = |raid: &Raid| {
            let aboard: u32 = world.creeps().iter().map(|creep| creep.cargo().get(Resource::Power)).sum();
            let amount =
                if raid.phase == Phase::Fetching { raid.bank.power.min(raid.to_fetch + aboard) } else { raid.to_fetch };
            porters_for(home, PORTER, raid.pos, amount).2
        };
        self.of_home(home.name).filter(|raid| raid.wants_porters()).map(request).collect()
    }

    fn fighters(&self, home: &Room) -> Vec<SpawnRequest> {
        self.of_home(home.name)
            .filter_map(|raid| raid.squads.last())
            .flat_map(|squad| squad.requests(home, PAIR))
            .collect()
    }

    fn work(&mut self, turn: &mut Turn, _: &mut Industry) -> Option<Activity> {
        let raid = self.raids.iter_mut().find(|raid| Some(raid.pos) == turn.member.post);
        let haul = raid.as_ref().filter(|raid| raid.to_fetch > 0).map(|raid| raid.haul());
        let (activity, delivery) = work_as_porter(turn, haul);
        if let Some((Resource::Power, amount)) = delivery {
            raid.into_iter().for_each(|raid| raid.delivered += amount);
            self.delivered += amount;
            self.dirty.mark();
        }
        Some(activity)
    }

    fn fight(&mut self, shift: &mut Shift, creep: &Creep, member: &Member) -> Option<Activity> {
        for raid in &mut self.raids {
            if let Some(place) = raid.squads.iter().position(|squad| squad.has(creep)) {
                if raid.squads[place].is_due(shift.world.time) {
                    let orders = raid.orders(shift.world, shift.roster, place);
                    raid.squads[place].play(shift, &orders, &mut self.dirty);
                }
                return Some(raid.squads[place].activity());
            }
        }
        stand_down(
            shift,
            creep,
            member,
            self.of_home(member.home).any(|raid| raid.squads.iter().any(Squad::is_mustering)),
        )
    }

    fn develop(&mut self, home: Home, paths: &mut Paths, _: &Lease) -> bool {
        self.survey(home, paths, |_| true)
    }

    fn lease_request(&self, world: &World, _: &Roster) -> Option<LeaseRequest> {
        let request = LeaseRequest { urgency: Urgency::High, reason: "a power bank to appraise", extra: false };
        self.raids.iter().any(|raid| needs_survey(raid, world)).then_some(request)
    }

    /// Those of the next pair, and for a bank that was out of a plain pair's reach, those that would have broken it.
    fn boosts(&self, home: RoomName) -> Vec<StockRequest> {
        let request = |resource, amount| StockRequest { asker: "power banks", resource, amount };
        let designs = self.of_home(home).filter_map(|raid| Some(&raid.squads.last()?.design));
        let next = designs.flat_map(|design| design.boosts.iter().map(move |&it| request(it, design.dose(it))));
        let is_too_late = self.of_home(home).any(|raid| matches!(raid.blocker, Some(BankBlocker::TooLate { .. })));
        let strongest = STRONG_PAIR.into_iter().map(|(tiers, parts)| request(tiers[2], parts * LAB_BOOST_MINERAL));
        strongest.filter(|_| is_too_late).chain(next).collect()
    }

    fn wonder(&self, home: Home, curiosity: &mut Curiosity) {
        for raid in self.of_home(home.room.name) {
            let is_stale =
                home.intel.dossier(raid.pos.room).is_none_or(|it| !it.is_recent(home.world.time, FRESH_TICKS));
            if is_stale
                && (raid.phase == Phase::Breaking
                    || raid.denial == Some(Denial::WouldFit)
                    || raid.blocker == Some(BankBlocker::Rival))
            {
                curiosity.add(raid.pos.room, false);
            }
        }
        let settings = home.settings.of::<BankSettings>();
        if home.room.level() >= settings.from_level && settings.operations > 0 {
            curiosity.highway_range = curiosity.highway_range.max(settings.range);
        }
    }
}

fn needs_survey(raid: &Raid, world: &World) -> bool {
    let is_wanted = matches!(raid.blocker, Some(BankBlocker::Unsurveyed | BankBlocker::NoRoute));
    is_wanted && raid.surveyed.is_due(world.time, SURVEY_PERIOD)
}

impl Banks {
    /// Measures the way to one bank, and tells whether it did.
    fn survey(&mut self, home: Home, paths: &mut Paths, is_meant: fn(&Raid) -> bool) -> bool {
        let is_due = |raid: &&mut Raid| raid.home == home.room.name && is_meant(raid) && needs_survey(raid, home.world);
        let Some(raid) = self.raids.iter_mut().find(is_due) else { return false };
        let way = paths.ticks(home.world, home.hub(), Goal::new(raid.pos, 1), Gait::Even);
        if way != Answer::Pending {
            raid.travel = way.found();
            raid.surveyed.stamp(home.world.time);
            self.dirty.mark();
        }
        way != Answer::Pending
    }
}
