//! Each campaign as a mission.

use super::blocker::End;
use super::candidates::BAR_TICKS;
use super::course::Round;
use super::crew::go_home;
use super::{Aim, CAMPAIGN, Campaigns, LOOTER, Phase, RANKS};
use crate::colony::crew::{Activity, Shift, Turn};
use crate::colony::industry::{Industry, StockRequest};
use crate::colony::squads::{Orders, Squad, stand_down, work_as_porter};
use crate::kernel::feature::{Context, Outcome, Text, say};
use crate::kernel::game::{RoomName, Stock};
use crate::kernel::world::{Creep, Room, World};
use crate::missions::mission::as_reason;
use crate::missions::{Crew, Curiosity, Home, Lifecycle, Mission, MissionKind, Verdict, Watch};
use crate::services::movement::Paths;
use crate::services::roster::{Employer, Member, SpawnRequest};

const STAKES_PERIOD: u32 = 100;
/// While a controller is worn down, its room is looked at this often.
const USURPING_LOOK_TICKS: u32 = 500;

impl MissionKind for Campaigns {
    fn employer(&self) -> &'static Employer {
        &CAMPAIGN
    }

    fn missions(&self, home: RoomName) -> Vec<Mission<'_>> {
        let missions = self.of_home(home).map(|it| Mission {
            lifecycle: match it.state.phase {
                Phase::Proposed => Lifecycle::Candidate,
                Phase::Looting => Lifecycle::WindingDown,
                Phase::Fighting if it.state.squads.is_empty() && it.state.blocker.is_some() => Lifecycle::Suspended,
                Phase::Fighting if it.state.squads.iter().all(Squad::is_mustering) => Lifecycle::Preparing,
                _ => Lifecycle::Active,
            },
            blocker: as_reason(&it.state.blocker),
            bid: it.state.bid,
            denial: it.state.denial.as_ref(),
            ..Mission::new(
                &CAMPAIGN,
                home,
                &it.place.room,
                it.place,
                Crew::Slots(CAMPAIGN.roles.iter().map(|role| role.at(it.place)).collect()),
            )
        });
        missions.collect()
    }

    fn cancel(&mut self, cx: &mut Context, _: RoomName, id: &str, out: &mut Text) -> Outcome {
        if let Some(index) = self.campaigns.iter().position(|campaign| campaign.id() == id) {
            self.end(index, End::Cancelled, cx.world.time);
        }
        say!(out, "Its creeps come home, and the bot starts no such campaign there for {} ticks.", BAR_TICKS.0);
        Ok(())
    }

    /// A player is attacked on `debug.attack` alone.
    fn approve(&mut self, _: &Context, id: &str) -> Option<Outcome<RoomName>> {
        let campaign = self.campaigns.iter_mut().find(|it| !it.is_war() && it.id().eq_ignore_ascii_case(id))?;
        campaign.state.is_ordered = true;
        self.dirty.mark();
        Some(Ok(campaign.home))
    }

    fn watch(&mut self, watch: &mut Watch) {
        let (world, home) = (watch.world, watch.room);
        for index in (0..self.campaigns.len()).rev() {
            let campaign = &mut self.campaigns[index];
            if campaign.home != home.name {
                continue;
            }
            let room = world.room(campaign.place.room);
            let holder = room.and_then(Room::controller).and_then(|it| it.owner.as_ref().or(it.reserver.as_ref()));
            if campaign.aim == Aim::Attack
                && holder.into_iter().chain(&campaign.state.foe).any(|it| watch.defense.diplomacy().is_friend(it))
            {
                self.end(index, End::Friend, world.time);
                continue;
            }
            if let Some(room) = room.filter(|room| campaign.aim == Aim::Guard && room.foreign_creep_count() > 0) {
                watch.defense.note_aggressors(world, room, watch.settings.of());
            }
            campaign.look(world, watch.defense.diplomacy());
            let place = campaign.place;
            if campaign
                .state
                .squads
                .last_mut()
                .is_some_and(|squad| squad.muster(world, (home, RANKS), watch.roster, place))
            {
                self.dirty.mark();
            }
            if (campaign.aim, campaign.state.phase) == (Aim::Stronghold, Phase::Proposed) {
                let (read, stakes) = self.stakes.entry(home.name);
                if read.take(world.time, STAKES_PERIOD) {
                    *stakes = (watch.guarded)();
                }
            }
        }
    }

    fn review(&mut self, home: Home, paths: &mut Paths) {
        let name = home.room.name;
        self.list_spoils(home);
        for index in (0..self.campaigns.len()).rev() {
            if self.campaigns[index].home != name {
                continue;
            }
            let (may_raise, mut dismissed) = (!self.is_mustering(name), Vec::new());
            let stakes = self.stakes.get(name).map_or(&[][..], |(_, stakes)| stakes);
            let campaign = &mut self.campaigns[index];
            let before = campaign.gist();
            let end = campaign.review(home, paths, &mut Round { stakes, may_raise, dismissed: &mut dismissed });
            match (before == campaign.gist(), campaign.state.phase) {
                (false, _) => self.dirty.mark(),
                (true, Phase::Proposed) => {}
                (true, _) => self.dirty.mark_evidence(),
            }
            self.send_home(name, dismissed);
            end.into_iter().for_each(|end| self.end(index, end, home.world.time));
        }
    }

    /// What is begun is finished whatever the envelope.
    fn apply(&mut self, home: Home, _: &mut Paths, verdicts: &[Verdict]) {
        let bidders = self.campaigns.iter_mut().filter(|it| it.home == home.room.name && it.state.bid.is_some());
        for (campaign, verdict) in bidders.zip(verdicts) {
            let is_proposed = campaign.state.phase == Phase::Proposed;
            campaign.state.denial = verdict.grant.clone().err().filter(|_| is_proposed);
            if is_proposed && verdict.grant.is_ok() {
                log::info!("{}: setting out to {} in {}", campaign.home, campaign.aim, campaign.place.room);
                campaign.enter(Phase::Fighting, home.world.time);
                self.dirty.mark();
            }
        }
    }

    fn look_ahead(&mut self, home: Home, _: &mut Paths, curiosity: &dyn Fn() -> Curiosity) {
        let curiosity = curiosity();
        self.list_walls(home, &curiosity.walled);
        self.list_raids(home, &curiosity.overrun);
    }

    fn staffing(&self, world: &World, home: &Room) -> Vec<SpawnRequest> {
        self.of_home(home.name).filter_map(|campaign| campaign.workers(world, home)).collect()
    }

    fn fighters(&self, home: &Room) -> Vec<SpawnRequest> {
        let latest = self.of_home(home.name).filter_map(|campaign| campaign.state.squads.last());
        latest.flat_map(|squad| squad.requests(home, RANKS)).collect()
    }

    fn work(&mut self, turn: &mut Turn, _: &mut Industry) -> Option<Activity> {
        let campaign =
            self.campaigns.iter_mut().find(|it| turn.member.post.is_some_and(|post| post.room == it.place.room));
        if turn.member.role != LOOTER {
            return Some(campaign.and_then(|campaign| campaign.run_errand(turn)).unwrap_or_else(|| go_home(turn)));
        }
        let haul = campaign
            .as_ref()
            .filter(|it| it.state.phase == Phase::Looting && it.state.to_fetch > 0)
            .map(|it| it.haul());
        let (activity, delivery) = work_as_porter(turn, haul);
        if let Some((_, amount)) = delivery {
            campaign.into_iter().for_each(|campaign| campaign.state.since = turn.world.time);
            self.looted += amount;
            self.dirty.mark_evidence();
        }
        Some(activity)
    }

    fn fight(&mut self, shift: &mut Shift, creep: &Creep, member: &Member) -> Option<Activity> {
        let now = shift.world.time;
        for campaign in &mut self.campaigns {
            if let Some(place) = campaign.state.squads.iter().position(|squad| squad.has(creep)) {
                if campaign.state.squads[place].is_due(now) {
                    let orders = campaign.orders(shift.world);
                    campaign.state.squads[place].play(shift, &orders, &mut self.dirty);
                }
                return Some(campaign.state.squads[place].activity());
            }
        }
        let Some((home, squad)) = self.homebound.iter_mut().find(|(_, squad)| squad.has(creep)) else {
            return stand_down(shift, creep, member, self.is_mustering(member.home));
        };
        if squad.is_due(now) {
            squad.play(shift, &Orders::go_home(*home), &mut self.dirty);
        }
        Some(squad.activity())
    }

    fn boosts(&self, home: RoomName) -> Vec<StockRequest> {
        let mut all = Stock::default();
        self.of_home(home).flat_map(|it| it.boosts()).for_each(|(compound, amount)| all.add(Some(compound), amount));
        all.iter().map(|(resource, amount)| StockRequest { asker: "campaigns", resource, amount }).collect()
    }

    fn discharge<'w>(&mut self, world: &'w World, home: RoomName) -> Vec<&'w Creep> {
        let mut veterans = Vec::new();
        for (_, squad) in self.homebound.extract_if(.., |(to, squad)| *to == home && squad.is_in(world, home)) {
            veterans.extend(squad.creeps(world));
            self.dirty.mark();
        }
        veterans
    }

    fn wonder(&self, home: Home, curiosity: &mut Curiosity) {
        for campaign in self.of_home(home.room.name) {
            let room = campaign.place.room;
            let is_stale =
                || home.intel.dossier(room).is_none_or(|it| !it.is_recent(home.world.time, USURPING_LOOK_TICKS));
            if campaign.is_blind() || (campaign.state.phase == Phase::Usurping && is_stale()) {
                curiosity.add(room, campaign.hunts() || campaign.state.is_ordered);
            }
        }
    }
}
