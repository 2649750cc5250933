//! Highway deposits. Each is worked by one harvester that hauls for itself, for as long as that repays.
//!
//! A candidate is admitted on a fresh assessment and a lease, or by the operator. It is preparing until a prospector is
//! ordered, and then active until the deposit is gone, or its prospector has died and the next is not needed or would
//! not repay. It winds down until the last cargo is home. Each outcome feeds one average per resource, which counts in
//! later ranks.

mod appraisal;
mod commands;
mod endings;
mod kind;
mod prospect;
mod prospector;
mod settings;
mod stats;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use endings::{BAR_TICKS, Ending, Outcomes};
use prospect::{DepositBlocker, PROSPECTOR, Phase, Prospect};
use settings::DepositSettings;

use super::Home;
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{Pos, RoomName, Tick, room_distance};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::declare;
use crate::kernel::signals::Recent;
use crate::kernel::world::World;
use crate::missions::Quota;

const MOST_PROSPECTS: usize = 60;
/// An admitted deposit that has no harvester after this long is given up.
const PREPARING_TICKS: u32 = 3000;
const SURVEY_PERIOD: u32 = 5000;
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Deposits {
    prospects: Vec<Prospect>,
    outcomes: Vec<Outcomes>,
    endings: Recent<Ending, MOST_PROSPECTS>,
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

impl Feature for Deposits {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Deposits",
            settings: &[declare::<DepositSettings>],
            commands: commands::ALL,
            why: &[commands::WHY],
            stats: &[stats::DEPOSITS],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn forget_lost(&mut self, world: &World) {
        if self.prospects.iter().any(|prospect| !world.is_colony(prospect.home)) {
            self.prospects.retain(|prospect| world.is_colony(prospect.home));
            self.dirty.mark();
        }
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
        for prospect in self.prospects.iter_mut().filter(|prospect| Some(prospect.pos) == pos && units > 0) {
            prospect.delivered += units;
            (prospect.aboard, prospect.lost_cargo) = (prospect.aboard.saturating_sub(units), false);
        }
        self.dirty.mark();
    }

    fn of_home(&mut self, home: RoomName) -> impl Iterator<Item = &mut Prospect> {
        self.prospects.iter_mut().filter(move |prospect| prospect.home == home)
    }

    fn take_round(&mut self, home: Home) {
        self.list_candidates(home);
        let (now, name) = (home.world.time, home.room.name);
        let live = self.prospects.iter().filter(|prospect| prospect.phase != Phase::Candidate).count() as u32;
        // One that is paused or winding down holds no budget, but its harvester is still out there.
        let limit =
            (live >= home.settings.of::<DepositSettings>().operations).then_some(DepositBlocker::Limit { live });
        for index in (0..self.prospects.len()).rev() {
            let prospect = &mut self.prospects[index];
            if prospect.home != name {
                continue;
            }
            prospect.blocker =
                prospect.check_gates(home).or(limit.clone().filter(|_| prospect.phase == Phase::Candidate));
            let crew = || home.roster.in_slot(home.world, name, PROSPECTOR.at(prospect.pos));
            let aboard: u32 = crew().map(|creep| creep.cargo().get(prospect.resource)).sum();
            let (is_staffed, is_loaded) = (crew().next().is_some(), crew().any(|creep| creep.cargo().total() > 0));
            if prospect.aboard != aboard {
                (prospect.aboard, prospect.lost_cargo) = (aboard, prospect.lost_cargo || aboard == 0);
                self.dirty.mark_evidence();
            }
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
        self.make_bids(home);
        self.unweighed = self.prospects.iter().any(|prospect| prospect.needs_survey(now));
    }

    fn make_bids(&mut self, home: Home) {
        let name = home.room.name;
        let elsewhere =
            self.prospects.iter().filter(|it| it.home != name && it.phase != Phase::Candidate).count() as u32;
        let most = home.settings.of::<DepositSettings>().operations.min(home.counts::<DepositSettings>().operations);
        let quota = Quota { most: most.saturating_sub(elsewhere), is_per_room: false, setting: "deposits.operations" };
        for prospect in self.prospects.iter_mut().filter(|prospect| prospect.home == name) {
            let past = self.outcomes.iter().find(|outcomes| outcomes.resource == prospect.resource);
            prospect.bid = Some(prospect.make_bid(home, quota, past.map(|it| (it.ratio.or_zero(), it.samples))));
        }
    }

    /// Each known deposit is the nearest grown colony's.
    fn list_candidates(&mut self, home: Home) {
        let (Home { world, settings, .. }, name) = (home, home.room.name);
        let grown = || {
            world
                .colonies()
                .filter(|room| room.level() >= home.config.at(room.name).of::<DepositSettings>().from_level)
                .map(|room| room.name)
        };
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
                    && room_distance(name, room) <= settings.of::<DepositSettings>().highway_range
                {
                    self.prospects.push(Prospect::new(name, room, fact, world.time));
                    self.dirty.mark();
                }
            }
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
