//! Highway deposits. Each is worked by one harvester that hauls for itself, for as long as that repays.

mod appraisal;
mod prospect;

use serde::{Deserialize, Serialize};

pub use appraisal::{HOMEWARD_MARGIN, Market};
pub use prospect::{Phase, Prospect};

use super::allocator::{Bid, Budgets, Denial};
use super::portfolio::is_displaced;
use super::{ApprovalError, Home};
use crate::kernel::game::{Pos, Resource, RoomName, Tick, room_distance};
use crate::kernel::governor::Lease;
use crate::kernel::memory::{Dirty, Section};
use crate::kernel::signals::{Average, Recent};
use crate::kernel::world::World;
use crate::services::intel::Intel;
use crate::services::movement::{Answer, Gait, Goal, Paths};
use crate::services::roster::{Role, SpawnRequest};
use prospect::DepositBlocker;

const MOST_PROSPECTS: usize = 60;
/// An admitted deposit that has no harvester after this long is given up.
const PREPARING_TICKS: u32 = 3000;
/// A deposit whose operation has ended is not admitted again for this long.
const BAR_TICKS: u32 = 20_000;
const SURVEY_PERIOD: u32 = 5000;
const MOST_SAMPLES: u32 = 20;

/// How the operations on one resource have done.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Outcomes {
    pub resource: Resource,
    /// Delivered against appraised.
    pub ratio: Average,
    pub samples: u32,
    pub abandoned: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ending {
    pub deposit: String,
    pub room: RoomName,
    pub tick: Tick,
    pub delivered: u32,
    /// It wound down, as against being given up.
    pub completed: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Deposits {
    prospects: Vec<Prospect>,
    outcomes: Vec<Outcomes>,
    endings: Recent<Ending, 12>,
    /// Running totals.
    delivered: u32,
    completed: u32,
    #[serde(skip)]
    unweighed: bool,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Deposits {
    const NAME: &'static str = "deposits";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Deposits {
    pub fn prospects(&self) -> &[Prospect] {
        &self.prospects
    }

    pub fn outcomes(&self) -> &[Outcomes] {
        &self.outcomes
    }

    pub fn endings(&self) -> &[Ending] {
        &self.endings
    }

    /// Units brought home, and operations completed.
    pub fn totals(&self) -> (u32, u32) {
        (self.delivered, self.completed)
    }

    pub fn at(&self, pos: Pos) -> Option<&Prospect> {
        self.prospects.iter().find(|prospect| prospect.pos == pos && prospect.phase != Phase::Candidate)
    }

    pub fn record_delivery(&mut self, pos: Option<Pos>, units: u32) {
        self.delivered += units;
        self.prospects
            .iter_mut()
            .filter(|prospect| Some(prospect.pos) == pos)
            .for_each(|prospect| prospect.delivered += units);
        self.dirty.mark();
    }

    fn of_home(&mut self, home: RoomName) -> impl Iterator<Item = &mut Prospect> {
        self.prospects.iter_mut().filter(move |prospect| prospect.home == home)
    }

    pub(super) fn live_elsewhere(&self, home: RoomName) -> u32 {
        self.prospects.iter().filter(|prospect| prospect.home != home && prospect.phase != Phase::Candidate).count()
            as u32
    }

    pub(super) fn has_unweighed(&self) -> bool {
        self.unweighed
    }

    pub(super) fn review(&mut self, home: Home) {
        self.list_candidates(home);
        let (now, name) = (home.world.time, home.room.name);
        let live = self.prospects.iter().filter(|prospect| prospect.phase != Phase::Candidate).count() as u32;
        // One that is paused or winding down holds no budget, but its harvester is still out there.
        let limit = (live >= home.settings.deposits.operations).then_some(DepositBlocker::Limit { live });
        for index in (0..self.prospects.len()).rev() {
            let prospect = &mut self.prospects[index];
            if prospect.home != name {
                continue;
            }
            prospect.blocker =
                prospect.check_gates(home).or(limit.clone().filter(|_| prospect.phase == Phase::Candidate));
            let crew = || home.roster.at_post(home.world, name, (Role::Prospector, Some(prospect.pos)));
            let (is_staffed, is_loaded) = (crew().next().is_some(), crew().any(|creep| creep.cargo().total() > 0));
            let (is_spent, is_gone) = (prospect.is_spent(), prospect.blocker == Some(DepositBlocker::Gone));
            let phase = match prospect.phase {
                Phase::Candidate if is_gone => None,
                Phase::Preparing if is_staffed => Some(Phase::Active),
                Phase::Preparing if is_spent || now.wrapping_sub(prospect.since) > PREPARING_TICKS => None,
                // A living harvester is paid for, so it works on even when the next would not repay.
                Phase::Active if is_gone || (is_spent && !is_staffed) => Some(Phase::WindingDown),
                // Without a harvester it is as at its start, and has the same deadline.
                Phase::Active if !is_staffed => Some(Phase::Preparing),
                Phase::WindingDown if !is_loaded => None,
                phase => Some(phase),
            };
            match phase {
                Some(phase) if phase == prospect.phase => continue,
                Some(phase) => prospect.enter(phase, now),
                None => self.end(index, now),
            }
            self.dirty.mark();
        }
        self.unweighed = self.prospects.iter().any(|prospect| prospect.needs_survey(now));
    }

    /// Each known deposit is the nearest grown colony's.
    fn list_candidates(&mut self, home: Home) {
        let (Home { world, settings, .. }, name) = (home, home.room.name);
        let grown =
            || world.colonies().filter(|room| room.level() >= settings.deposits.from_level).map(|room| room.name);
        for (room, dossier) in home.intel.dossiers().filter(|(_, dossier)| !dossier.deposits.is_empty()) {
            let is_ours = grown().min_by_key(|&other| room_distance(other, room)) == Some(name);
            for fact in dossier.deposits.iter().filter(|fact| is_ours && world.time < fact.decays) {
                let is_barred = self
                    .endings
                    .iter()
                    .any(|end| end.deposit == fact.id && world.time.wrapping_sub(end.tick) < BAR_TICKS);
                let is_known = self.prospects.iter().any(|prospect| prospect.deposit == fact.id);
                if !is_barred
                    && !is_known
                    && self.prospects.len() < MOST_PROSPECTS
                    && room_distance(name, room) <= settings.scouting.highway_range
                {
                    self.prospects.push(Prospect::new(name, room, fact, world.time));
                    self.dirty.mark();
                }
            }
        }
    }

    fn end(&mut self, index: usize, now: Tick) {
        let Prospect { deposit, pos, resource, phase, delivered, promised, .. } = self.prospects.remove(index);
        if phase == Phase::Candidate {
            return;
        }
        let completed = phase == Phase::WindingDown || delivered > 0;
        if self.outcomes.iter().all(|outcomes| outcomes.resource != resource) {
            self.outcomes.push(Outcomes { resource, ratio: Average::default(), samples: 0, abandoned: 0 });
        }
        for outcomes in self.outcomes.iter_mut().filter(|outcomes| outcomes.resource == resource) {
            outcomes.samples = (outcomes.samples + 1).min(MOST_SAMPLES);
            outcomes.abandoned = (outcomes.abandoned + u32::from(!completed)).min(MOST_SAMPLES);
            outcomes.ratio.add((delivered as f32 / promised.max(1) as f32).min(1.5), 1.0 / outcomes.samples as f32);
        }
        log::info!(
            "{}: the deposit operation {} with {delivered} {resource}",
            pos.room,
            if completed { "is complete" } else { "is given up" }
        );
        self.completed += u32::from(completed);
        self.endings.push(Ending { deposit, room: pos.room, tick: now, delivered, completed });
    }

    /// Measures the way to one deposit. Tells whether it did.
    pub(super) fn develop(&mut self, home: Home, paths: &mut Paths, _: &Lease) -> bool {
        let now = home.world.time;
        let Some(prospect) = self.of_home(home.room.name).find(|prospect| prospect.needs_survey(now)) else {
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

    pub(super) fn bids(&mut self, home: Home) -> Vec<Bid> {
        let outcomes = self.outcomes.clone();
        let record =
            |resource| outcomes.iter().find(|o| o.resource == resource).map(|o| (o.ratio.or_zero(), o.samples));
        self.of_home(home.room.name).map(|prospect| prospect.bid(home, record(prospect.resource))).collect()
    }

    pub(super) fn apply(&mut self, home: Home, grants: &[Result<Budgets, Denial>]) {
        let mut changed = false;
        for (prospect, grant) in self.of_home(home.room.name).zip(grants) {
            prospect.grant = Some(grant.clone());
            match prospect.phase {
                Phase::Candidate if grant.is_ok() => prospect.enter(Phase::Preparing, home.world.time),
                // One that has a harvester keeps it to the end of its life.
                Phase::Preparing if is_displaced(grant, home) => prospect.enter(Phase::Candidate, home.world.time),
                _ => continue,
            }
            changed = true;
        }
        if changed {
            self.dirty.mark();
        }
    }

    pub(super) fn stale_rooms(&self, home: RoomName) -> impl Iterator<Item = RoomName> {
        let waits = move |p: &&Prospect| {
            p.home == home && p.blocker == Some(DepositBlocker::Stale) && p.grant == Some(Err(Denial::WouldFit))
        };
        self.prospects
            .iter()
            .filter(waits)
            .filter(|prospect| prospect.travel.is_some())
            .map(|prospect| prospect.pos.room)
    }

    pub(super) fn staffing(&self, home: RoomName) -> impl Iterator<Item = SpawnRequest> {
        self.prospects.iter().filter(move |prospect| prospect.home == home).filter_map(Prospect::staffing)
    }

    /// `None` if the id is no known deposit's. Otherwise the deposit's colony.
    pub(super) fn approve(
        &mut self,
        world: &World,
        intel: &Intel,
        id: &str,
    ) -> Option<Result<RoomName, ApprovalError>> {
        let Some(prospect) = self.prospects.iter_mut().find(|prospect| prospect.id().eq_ignore_ascii_case(id)) else {
            return self.explain_ending(world, intel, id).map(Err);
        };
        if prospect.fact(intel, world.time).is_none() {
            return Some(Err(ApprovalError::Vanished { room: prospect.pos.room }));
        }
        prospect.approved = true;
        self.dirty.mark();
        Some(Ok(prospect.home))
    }

    /// `None` unless the id is that of an operation that has ended.
    fn explain_ending(&self, world: &World, intel: &Intel, id: &str) -> Option<ApprovalError> {
        let (_, place) = id.strip_prefix("deposit:")?.split_once(':')?;
        let is_meant = |end: &&Ending| place.eq_ignore_ascii_case(&format!("{}:{}", end.room, end.deposit));
        let Ending { deposit, room, tick, .. } = self.endings.iter().rev().find(is_meant)?;
        let mut facts = intel.dossier(*room).into_iter().flat_map(|dossier| &dossier.deposits);
        if !facts.any(|fact| fact.id == *deposit && world.time < fact.decays) {
            return Some(ApprovalError::Vanished { room: *room });
        }
        BAR_TICKS.checked_sub(world.time.wrapping_sub(*tick)).map(|ticks| ApprovalError::Ended { room: *room, ticks })
    }

    pub(super) fn forget_lost(&mut self, world: &World) {
        if self.prospects.iter().any(|prospect| !world.is_colony(prospect.home)) {
            self.prospects.retain(|prospect| world.is_colony(prospect.home));
            self.dirty.mark();
        }
    }
}

impl Prospect {
    fn enter(&mut self, phase: Phase, now: Tick) {
        self.promised += if phase == Phase::Active { self.appraisal.units } else { 0 };
        (self.phase, self.since) = (phase, now);
    }

    fn needs_survey(&self, now: Tick) -> bool {
        let is_barred = matches!(
            self.blocker,
            Some(
                DepositBlocker::Gone
                    | DepositBlocker::Level { .. }
                    | DepositBlocker::NoStore
                    | DepositBlocker::Danger { .. }
            )
        );
        !is_barred && self.surveyed.is_due(now, SURVEY_PERIOD)
    }
}
