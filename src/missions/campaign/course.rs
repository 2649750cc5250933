//! A campaign's course, round by round: whether it may start, when a squad is raised or has failed, and when it is over.

use super::blocker::{CampaignBlocker, End};
use super::plan::{MOST_WAVES, Means, Outlook, Plan};
use super::reading::Reading;
use super::settings::CampaignSettings;
use super::{Aim, Campaign, LOOTER, Phase};
use crate::colony::defense::is_npc;
use crate::colony::squads::{Progress, Squad};
use crate::kernel::game::constants::CREEP_LIFE_TIME;
use crate::kernel::game::{Pos, Tick, Tile};
use crate::kernel::settings::Authority;
use crate::missions::{Home, Stake};
use crate::services::fight::{Ground, estimate};
use crate::services::movement::{Answer, Gait, Goal, Paths, TravelPolicy};

/// A squad is sized from a reading of at most this age. A campaign that is held back takes a new one after the second.
pub const READING_TICKS: (u32, u32) = (300, 3000);
const PLAN_PERIOD: u32 = 200;
const SURVEY_PERIOD: u32 = 1000;
const LONGEST_WALK: u32 = 700;
/// A squad has failed that withdraws this often, or gets nowhere for this long.
const MOST_RETREATS: u32 = 8;
const STALL_TICKS: u32 = 400;
/// A campaign ends that gets no further in this long, and a question about one is forgotten.
const PATIENCE: u32 = 6000;
/// Labs take this long over a quad's boosts.
const LAB_PATIENCE: u32 = 30_000;
/// The defenders that a stronghold of each level keeps.
const GARRISON: [u32; 5] = [0, 0, 1, 2, 4];
/// What filling the extensions and boosting add to the time that a quad takes to spawn.
const BOOSTING_TICKS: u32 = 150;
/// Raiders who have stayed away for this long are driven off.
const CALM_TICKS: u32 = 200;
/// A player's remote is harassed for this many squads' lives.
const HARASSING_WAVES: u32 = 2;
/// Less than this is not worth another walk.
const LEAST_LOOT: u32 = 20;

/// What a round reads besides its colony.
pub struct Round<'a> {
    pub stakes: &'a [Stake],
    /// No squad of the colony's is being mustered.
    pub may_raise: bool,
    /// Takes the squads that are sent home.
    pub dismissed: &'a mut Vec<Squad>,
}

impl Campaign {
    /// The decisions that must be saved when they change.
    pub(super) fn gist(&self) -> (Phase, usize, u32, Tick, Option<Tick>) {
        let state = &self.state;
        (state.phase, state.squads.len(), state.waves, state.waits_until, state.surveyed.last())
    }

    pub(super) fn enter(&mut self, phase: Phase, now: Tick) {
        (self.state.phase, self.state.since) = (phase, now);
    }

    /// Tells how it has ended, if it has.
    pub(super) fn review(&mut self, home: Home, paths: &mut Paths, round: &mut Round) -> Option<End> {
        if let Some(end) = self.check_target(home) {
            return Some(end);
        }
        self.survey(home, paths);
        self.state.blocker = None;
        let end = match self.state.phase {
            Phase::Proposed => {
                self.state.blocker = self.check_gates(home, round.stakes).err();
                if self.state.is_ordered && self.state.blocker.is_none() {
                    self.enter(Phase::Fighting, home.world.time);
                }
                None
            }
            Phase::Fighting => self.fight(home, round),
            Phase::Looting => self.loot(home),
            Phase::Usurping => self.usurp(home),
        };
        self.state.bid = self.make_bid(home);
        let is_timed = self.aim != Aim::Guard && (self.state.phase != Phase::Proposed || self.is_war());
        let patience =
            if matches!(self.state.blocker, Some(CampaignBlocker::Boosts { .. })) { LAB_PATIENCE } else { PATIENCE };
        let is_overdue = home.world.time > self.state.since.max(self.state.waits_until) + patience;
        end.or((is_timed && is_overdue).then_some(End::Overdue))
    }

    /// The live world outranks the order: whoever holds the room now may not be whom it was given against.
    fn check_target(&mut self, home: Home) -> Option<End> {
        let (now, room) = (home.world.time, self.place.room);
        if home.intel.is_avoided(room) || home.world.is_colony(room) {
            return Some(if home.world.is_colony(room) { End::Gone } else { End::Friend });
        }
        let dossier = home.intel.dossier(room)?;
        let holder = dossier.present_holder(now).filter(|holder| !is_npc(&holder.name));
        let is_proposed = self.state.phase == Phase::Proposed;
        match self.aim {
            Aim::Guard => holder.filter(|it| it.level > 0 && dossier.friends_use(now).is_none()).map(|_| End::Gone),
            Aim::Attack if self.state.foe.is_none() && holder.is_none() => {
                // It was ordered unseen.
                let Some(stronghold) = dossier.stronghold else { return Some(End::Gone) };
                (self.aim, self.place.tile) = (Aim::Stronghold, stronghold.tile);
                None
            }
            Aim::Attack => match holder {
                Some(holder) if *self.state.foe.get_or_insert_with(|| holder.name.clone()) != holder.name => {
                    Some(End::Gone)
                }
                Some(_) => {
                    self.place.tile = dossier.controller.unwrap_or(self.place.tile);
                    None
                }
                None => Some(if is_proposed { End::Gone } else { End::Won }),
            },
            _ if holder.is_some() => Some(End::Gone),
            Aim::Stronghold if is_proposed => {
                dossier.stronghold.is_none_or(|it| now >= it.collapses).then_some(End::Gone)
            }
            Aim::Salvage if is_proposed => dossier.abandoned.is_none().then_some(End::Gone),
            _ => None,
        }
    }

    /// The way is measured to the room's border, since what lies beyond may be walled off.
    fn survey(&mut self, home: Home, paths: &mut Paths) {
        if !self.state.surveyed.is_due(home.world.time, SURVEY_PERIOD) || home.is_starting {
            return;
        }
        for crosses_keepers in [false, true] {
            self.state.crosses_keepers = crosses_keepers;
            let trip = self.doorstep().under(TravelPolicy::avoiding(self.avoids()));
            match paths.trip_ticks(home.world, home.hub(), trip, Gait::Even) {
                Answer::Pending => return,
                way => self.state.travel = way.found().map(|ticks| ticks + Tile::SIDE as u32 / 2),
            }
            if self.state.travel.is_some() {
                break;
            }
        }
        self.state.surveyed.stamp(home.world.time);
    }

    pub(super) fn doorstep(&self) -> Goal {
        Goal::new(Pos::new(self.place.room, Tile::CENTRE), Tile::SIDE as u32 / 2 - 1)
    }

    fn check_gates(&mut self, home: Home, stakes: &[Stake]) -> Result<(), CampaignBlocker> {
        let (now, settings) = (home.world.time, home.settings.of::<CampaignSettings>());
        let stronghold =
            home.intel.dossier(self.place.room).and_then(|it| it.stronghold).filter(|_| self.aim == Aim::Stronghold);
        match stronghold {
            Some(it) if it.level > settings.stronghold_level => {
                return Err(CampaignBlocker::TooStrong { level: it.level, most: settings.stronghold_level });
            }
            Some(it) if now < it.rises => return Err(CampaignBlocker::NotRisen { ticks: it.rises - now }),
            _ => {}
        }
        self.check_way()?;
        let reading = self
            .state
            .reading
            .as_ref()
            .filter(|it| now <= it.taken + READING_TICKS.1)
            .ok_or(CampaignBlocker::Unseen)?;
        if stronghold.is_some_and(|it| GARRISON.get(it.level as usize).is_some_and(|&full| reading.garrison < full)) {
            // The next look comes soon.
            self.state.reading.take_if(|it| now > it.taken + READING_TICKS.0 / 3);
            return Err(CampaignBlocker::Unmanned);
        }
        if reading.mark.is_some() || self.hunts() {
            self.replan(home)?;
        }
        self.state.sum = if self.is_war() { self.state.sum } else { self.reckon(home, stakes) };
        match () {
            _ if self.state.is_ordered => self.check_boosts(),
            _ if self.is_war() => Err(CampaignBlocker::Unconfirmed { room: self.place.room }),
            _ if !self.state.sum.pays() => Err(CampaignBlocker::Unprofitable { sum: self.state.sum }),
            _ if home.takeover.is_some() && matches!(self.aim, Aim::Walls | Aim::Salvage) => {
                Err(CampaignBlocker::Takeover)
            }
            _ if settings.authority == Authority::Manual => Err(CampaignBlocker::Manual),
            _ => self.check_boosts(),
        }
    }

    fn check_boosts(&self) -> Result<(), CampaignBlocker> {
        self.state.plan.as_ref().map_or(Ok(()), Plan::check_boosts)
    }

    fn check_way(&self) -> Result<(), CampaignBlocker> {
        match self.state.travel {
            _ if self.state.surveyed.last().is_none() => Err(CampaignBlocker::Unsurveyed),
            Some(..=LONGEST_WALK) => Ok(()),
            _ => Err(CampaignBlocker::NoRoute),
        }
    }

    fn replan(&mut self, home: Home) -> Result<(), CampaignBlocker> {
        let reading = self.state.reading.as_ref().ok_or(CampaignBlocker::Unseen)?;
        if self.state.planned.take(home.world.time, PLAN_PERIOD) {
            let plan = self.make_plan(
                Means { world: home.world, home: home.room, roster: home.roster, value: home.value },
                reading,
            );
            (self.state.unfit, self.state.plan) = (plan.clone().err(), plan.ok());
        }
        self.state.unfit.clone().map_or(Ok(()), Err)
    }

    fn fight(&mut self, home: Home, round: &mut Round) -> Option<End> {
        let (world, now) = (home.world, home.world.time);
        let (has_mark, is_owned) = match (world.room(self.place.room), &self.state.reading) {
            (Some(room), _) => (self.mark(world, room).is_some(), room.control().level > 0),
            (None, Some(reading)) => (reading.mark.is_some(), reading.level > 0),
            (None, None) => (true, false),
        };
        if self.aim == Aim::Relief
            && let Some(since) = self.state.calm_since
        {
            if self.state.squads.iter().all(Squad::is_mustering) {
                return Some(End::Gone);
            } else if now > since + CALM_TICKS {
                return Some(End::Won);
            }
        }
        if !has_mark && (!self.hunts() || (self.aim == Aim::Attack && is_owned)) {
            return self.follow_up(home, round);
        }
        if now < self.state.waits_until {
            round.dismissed.append(&mut self.state.squads);
            self.state.outset = None;
            self.state.blocker = Some(CampaignBlocker::SafeMode { ticks: self.state.waits_until - now });
            return None;
        }
        self.judge_squads(home, round);
        let is_harassing = self.aim == Aim::Attack && self.state.reading.as_ref().is_some_and(|it| it.mark.is_none());
        match self.state.waves {
            _ if self.aim == Aim::Guard => {}
            _ if self.state.failures >= home.settings.of::<CampaignSettings>().most_failures => {
                return Some(End::Failed);
            }
            _ if !self.state.squads.is_empty() => {}
            waves if is_harassing && waves >= HARASSING_WAVES => return Some(End::Won),
            waves if waves >= 2 * MOST_WAVES => return Some(End::Fruitless),
            _ => {}
        }
        if self.wants_squad(home) {
            self.state.blocker = self.raise(home, round).err();
        }
        None
    }

    /// Nothing is left to break.
    fn follow_up(&mut self, home: Home, round: &mut Round) -> Option<End> {
        if self.aim == Aim::Attack {
            // Those who are there stay to cover the claimers.
            self.state.squads.retain(|squad| !squad.is_mustering());
            self.enter(Phase::Usurping, home.world.time);
            return None;
        }
        round.dismissed.append(&mut self.state.squads);
        self.enter(Phase::Looting, home.world.time);
        self.state.to_fetch = self.state.reading.as_ref().map_or(0, |reading| reading.loot.total());
        if self.has_loot() { self.loot(home) } else { Some(End::Won) }
    }

    /// Sends home each squad that is spent or has failed.
    fn judge_squads(&mut self, home: Home, round: &mut Round) {
        let (world, now, state) = (home.world, home.world.time, &mut self.state);
        let is_draining = state.plan.as_ref().is_some_and(|plan| plan.outlook == Outlook::Drains);
        let gets_on = |squad: &Squad| match squad.progress() {
            Progress::Outgunned | Progress::Withdrawing => is_draining,
            Progress::NoWay => false,
            progress => progress != Progress::Mustering,
        };
        if state.squads.iter().any(gets_on) {
            state.since = now;
        }
        let (since, is_guard) = (state.since, self.aim == Aim::Guard);
        let has_failed = |squad: &Squad| match squad.is_mustering() {
            true => now > squad.raised + CREEP_LIFE_TIME,
            // Its members are born, and die of age, at about the same time.
            false if squad.is_broken(world) => now < squad.raised + CREEP_LIFE_TIME,
            false => {
                squad.retreats >= MOST_RETREATS && !is_draining && !is_guard
                    || now > since.max(squad.raised + STALL_TICKS) + STALL_TICKS
            }
        };
        for squad in state.squads.extract_if(.., |squad| squad.is_broken(world) || has_failed(squad)) {
            state.failures = (state.failures + u32::from(has_failed(&squad))).min(if is_guard { 2 } else { u32::MAX });
            (state.planned, state.reading) = (Default::default(), None);
            round.dismissed.push(squad);
        }
    }

    /// A guard is relieved in time, and reinforced when it would lose. So is a squad relieved whose work a repairer
    /// would undo in the gap.
    fn wants_squad(&self, home: Home) -> bool {
        let [squad] = &self.state.squads[..] else { return self.state.squads.is_empty() };
        let lead = self.state.travel.unwrap_or(0) + squad.design.spawn_time(home.room) + 50;
        let loses =
            |foes: &[_]| !estimate(&squad.design.fighters(), foes, Ground::default(), 1.0).is_won_without_loss();
        let (life, reading) = (squad.life_left(home.world), self.state.reading.as_ref());
        match self.aim {
            _ if squad.is_mustering() => false,
            Aim::Guard => life < lead || reading.is_some_and(|it| loses(&it.foes)),
            _ => life < lead + BOOSTING_TICKS && reading.is_some_and(|it| it.outlasts(squad, life)),
        }
    }

    fn raise(&mut self, home: Home, round: &mut Round) -> Result<(), CampaignBlocker> {
        let now = home.world.time;
        self.check_way()?;
        self.state.reading.as_ref().filter(|it| now <= it.taken + READING_TICKS.0).ok_or(CampaignBlocker::Unseen)?;
        if !round.may_raise || home.is_attacked {
            return Err(CampaignBlocker::Busy);
        }
        self.judge_progress();
        // The boosts that an earlier plan counted on may have been used since.
        if self.state.unfit.is_none() && self.check_boosts().is_ok() {
            self.state.planned = Default::default();
        }
        self.replan(home)?;
        self.check_boosts()?;
        self.state.squads.extend(self.state.plan.as_ref().map(|plan| Squad::raise(plan.design.clone(), now)));
        let task = self.state.reading.as_ref().and_then(Reading::task);
        self.state.outset = task.map(|(mark, hits)| (mark, hits, self.state.failures));
        (self.state.waves, self.state.since, round.may_raise) = (self.state.waves + 1, now, false);
        Ok(())
    }

    /// A squad has also failed that struck for all its life, and whose work was mended.
    fn judge_progress(&mut self) {
        let state = &mut self.state;
        let task = state.reading.as_ref().and_then(Reading::task).filter(|_| state.squads.is_empty());
        if let Some(((mark, hits), (same, before, failures))) = task.zip(state.outset.take())
            && (mark == same && hits > before - before / 20)
        {
            state.failures = state.failures.max(failures + 1);
        }
    }

    fn loot(&mut self, home: Home) -> Option<End> {
        let world = home.world;
        if let Some(room) = world.room(self.place.room) {
            self.state.to_fetch = self.haul().goods(world, room).iter().map(|&(.., amount)| amount).sum();
        }
        let mut looters = home.roster.in_slot(world, self.home, LOOTER.at(self.place));
        (!self.wants_looters() && looters.all(|looter| looter.cargo().total() == 0)).then_some(End::Won)
    }

    pub(super) fn wants_looters(&self) -> bool {
        self.state.phase == Phase::Looting && self.state.to_fetch >= LEAST_LOOT
    }

    /// What is rebuilt meanwhile is razed again.
    fn usurp(&mut self, home: Home) -> Option<End> {
        let (world, now) = (home.world, home.world.time);
        self.state.squads.retain(|squad| !squad.creeps(world).is_empty());
        let room = world.room(self.place.room)?;

        if self.mark(world, room).is_some() {
            (self.state.waves, self.state.waits_until) = (0, now + room.control().safe_mode);
            self.state.reading = None;
            self.enter(Phase::Fighting, now);
        }
        None
    }
}
