//! Chooses the next colony unasked: rooms are ranked by their dossiers, and the best few tried for a layout.
//!
//! The best product of the dossier's score and the layout's wins.

mod commands;
mod settings;

use serde::{Deserialize, Serialize};

use settings::ExpansionSettings;

use crate::colony::layout::Trial;
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{PerRoom, RoomName, room_distance};
use crate::kernel::governor::{Lease, LeaseRequest, Urgency};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::reasons::reasons;
use crate::kernel::settings::{Authority, declare};
use crate::kernel::signals::Cadence;
use crate::missions::colonize::{ClaimBlocker, Colonizing, check_claim};
use crate::missions::scouting::Scouting;
use crate::missions::{AllocatorSettings, Home, Missions};
use crate::services::intel::SourceFact;
use crate::services::movement::Paths;
use crate::services::takeover::TakeoverHold;

const PARENT_LEVEL: u32 = 4;
/// The farthest room from its parent, the least expansion score, and the rooms that are tried for a layout.
const RANGE: u32 = 5;
const LEAST_SCORE: u32 = 30;
const SHORTLIST: usize = 3;
const MOST_TRIED: usize = 40;
/// The creeps of a young colony without remotes, with its share of the fixed costs.
const CREEPS_OF_A_COLONY: f32 = 14.0;
const RETRY_PERIOD: u32 = 1000;

reasons! {
    pub enum ExpansionBlocker {
        Manual => "authority.expansion is manual", "debug.colonize(target, parent)";
        Takeover { hold: TakeoverHold } => "{hold}", "";
        Gcl { level: u32, colonies: u32 } => "GCL {level} allows no more than the {colonies} colonies that there are", "upgrading raises it";
        Limit { limit: ClaimBlocker } => "{limit}", "";
        UnderWay { target: RoomName } => "{target} is being colonised", "";
        Cpu { needed: f32, allowed: f32 } => "with one more, colonies would need {needed:.1} CPU, and may commit {allowed:.1}", "raise allocator.cpuShare";
        Austerity => "CPU is too short for new work", "debug.governor() tells why";
        Parent { level: u32 } => "to found a colony it needs RCL{level}, safe mode or a Storage at half its target, and its essential workers", "";
        Scouting => "rooms within two borders are still unseen", "";
        NoRoom { least: u32, range: u32 } => "no free room within {range} has an expansion score of {least}, a safe way and space for a whole base", "debug.intel() lists the rooms that are known";
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Expansion {
    /// The layout score of each room tried; 0 where no whole base fits.
    tried: PerRoom<u32>,
    trial: Option<(RoomName, Trial)>,
    /// What holds each parent back. One with nothing has a pass to run.
    #[serde(skip)]
    blockers: PerRoom<Option<ExpansionBlocker>>,
    #[serde(skip)]
    found_none: PerRoom<Cadence>,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Expansion {
    const NAME: &'static str = "expansion";
    const EXPENDABLE: bool = true;
    const SPLIT_FROM: Option<&'static str> = Some("colonising");

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Expansion {
    fn hooks(&self) -> &'static Hooks {
        &Hooks { settings: &[declare::<ExpansionSettings>], why: &[commands::WHY], ..Hooks::NONE }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }
}

impl Expansion {
    /// `None` before the parent's first review.
    pub fn blocker(&self, parent: RoomName) -> Option<&Option<ExpansionBlocker>> {
        self.blockers.get(parent)
    }

    pub fn tried(&self) -> impl Iterator<Item = (RoomName, u32)> {
        self.tried.iter().map(|(room, &score)| (room, score))
    }

    pub fn lease_request(&self) -> Option<LeaseRequest> {
        let is_ready = self.blockers.iter().any(|(_, blocker)| blocker.is_none());
        is_ready.then_some(LeaseRequest { urgency: Urgency::Normal, reason: "a colony to choose", extra: false })
    }

    pub fn weigh(&mut self, home: Home, missions: &Missions) {
        let Some(colonizing) = missions.get::<Colonizing>() else { return };
        let is_scouted = missions.get::<Scouting>().is_none_or(|scouting| scouting.knows_surroundings(home.room.name));
        let Home { world, settings, room, .. } = home;
        let colonies = world.colony_names().len() as u32;
        let needed = (colonies + 1) as f32 * CREEPS_OF_A_COLONY * home.cpu_per_creep();
        let allowed = world.cpu.limit as f32 * settings.of::<AllocatorSettings>().cpu_share;
        let is_fit = home.assessment.is_some_and(|it| {
            // In safe mode a young colony has put off its Storage, and needs no reserve.
            let has_reserve = match it.reserves.has_storage() {
                true => 2 * it.reserves.stock >= it.reserves.target,
                false => room.control().safe_mode > 0,
            };
            has_reserve && it.may_spend()
        });
        let found_none = self.found_none.get(room.name).is_some_and(|last| !last.is_due(world.time, RETRY_PERIOD));
        let limit = colonizing.limit(world, room.name);
        let blocker = match colonizing.ventures().first() {
            _ if settings.of::<ExpansionSettings>().authority == Authority::Manual => Some(ExpansionBlocker::Manual),
            _ if home.takeover.is_some() => home.takeover.map(|hold| ExpansionBlocker::Takeover { hold }),
            _ if room.level() < PARENT_LEVEL || !is_fit || home.is_recovering || colonizing.is_abandoned(room.name) => {
                Some(ExpansionBlocker::Parent { level: PARENT_LEVEL })
            }
            Some(venture) => Some(ExpansionBlocker::UnderWay { target: venture.target }),
            _ if world.account().gcl_level <= colonies => {
                Some(ExpansionBlocker::Gcl { level: world.account().gcl_level, colonies })
            }
            _ if limit.is_some() => limit.map(|limit| ExpansionBlocker::Limit { limit }),
            _ if needed > allowed => Some(ExpansionBlocker::Cpu { needed, allowed }),
            _ if home.tier.is_austere() => Some(ExpansionBlocker::Austerity),
            _ if !is_scouted => Some(ExpansionBlocker::Scouting),
            _ => found_none.then_some(ExpansionBlocker::NoRoom { least: LEAST_SCORE, range: RANGE }),
        };
        self.blockers.retain(|parent, _| world.is_colony(parent));
        self.blockers.insert(room.name, blocker);
    }

    /// One step of a layout's trial, or the choice once the shortlist is tried. Tells whether that ended the pass.
    pub fn expand(&mut self, home: Home, colonizing: &mut Colonizing, paths: &mut Paths, _: &Lease) -> bool {
        let (Home { world, intel, .. }, parent) = (home, home.room.name);
        // One parent at a time, since they share the trial.
        let first = self.blockers.iter().find(|(_, blocker)| blocker.is_none()).map(|(room, _)| room);
        if first != Some(parent) || !colonizing.ventures().is_empty() {
            return false;
        }
        let shortlist = self.shortlist(home, colonizing, paths);
        let Expansion { tried, trial, found_none, dirty, .. } = self;
        dirty.mark();
        if let Some(&(room, _)) = shortlist.iter().find(|&&(room, _)| tried.get(room).is_none()) {
            trial.take_if(|(other, _)| *other != room);
            let step = intel.dossier(room).zip(world.terrain(room)).and_then(|(dossier, terrain)| {
                let sources = dossier.sources.iter().map(|SourceFact(_, tile)| *tile).collect();
                Some(trial.get_or_insert_with(|| (room, Trial::default())).1.step(
                    terrain,
                    dossier.controller?,
                    sources,
                    dossier.mineral_tile,
                ))
            });
            if let Some(score) = step.unwrap_or(Some(0)) {
                if tried.len() >= MOST_TRIED {
                    tried.retain(|other, _| shortlist.iter().any(|&(listed, _)| listed == other));
                }
                tried.insert(room, score);
                *trial = None;
            }
            return false;
        }
        match shortlist.iter().max_by_key(|&&(room, score)| score * tried.get(room).copied().unwrap_or(0)) {
            Some(&(target, _)) => colonizing.undertake(home, paths, target),
            None => found_none.entry(parent).stamp(world.time),
        }
        true
    }

    /// The best rooms by their dossiers that a claimer could take now, each with its expansion score.
    fn shortlist(&self, home: Home, colonizing: &Colonizing, paths: &mut Paths) -> Vec<(RoomName, u32)> {
        let Home { world, intel, .. } = home;
        let is_open = |room| {
            room_distance(home.room.name, room) <= RANGE
                && self.tried.get(room) != Some(&0)
                && !colonizing.failed_lately(room, world.time)
        };
        let scored = intel.dossiers().filter_map(|(room, dossier)| Some((room, dossier.assessment()?.expansion)));
        let mut rooms: Vec<(RoomName, u32)> =
            scored.filter(|&(room, score)| score >= LEAST_SCORE && is_open(room)).collect();
        rooms.sort_by_key(|&(_, score)| std::cmp::Reverse(score));
        let can_claim = |&(room, _): &(RoomName, u32)| check_claim(world, intel, paths, home.room, room).is_ok();
        rooms.into_iter().take(4 * SHORTLIST).filter(can_claim).take(SHORTLIST).collect()
    }
}
