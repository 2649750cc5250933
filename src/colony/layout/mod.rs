//! Layout: the only owner of a colony's fixed geometry.

mod commands;
mod firepower;
mod flaws;
mod perimeter;
mod plan;
mod planner;
mod planning;
mod preview;
mod review;
mod settings;
mod slot;
mod stats;
mod trial;
mod visual;

pub use commands::tell_planning;
pub use flaws::Flaw;
pub use plan::{Anchor, Perimeter, Plan, Score};
pub use planner::first_spawn_tile;
pub use preview::preview;
pub use review::LabSiteError;
pub use settings::LayoutSettings;
pub use slot::{BUILDABLE, CRITICAL, Slot, TOP_LEVEL, can_share};
pub use trial::Trial;

use serde::{Deserialize, Serialize};

use perimeter::Cutting;
use planner::{Plot, Search, Step};
use planning::Lines;

use crate::kernel::feature::{Feature, Hooks, Layer};
use crate::kernel::game::{PerRoom, RoomName, Tile};
use crate::kernel::governor::{Lease, LeaseRequest, Urgency};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::{Settings, declare};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Room, World};

/// Ticks between two checks of a plan against the room.
const REVIEW_PERIOD: u32 = 100;
/// Ticks before a room that held no plan at all is tried again.
const RETRY_PERIOD: u32 = 5000;
/// A step begins only with this much of the tick's hard limit left, which is many times its cost.
const STEP_HEADROOM: f64 = 60.0;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ColonyLayout {
    plan: Option<Plan>,
    /// A search under way. The old plan serves until it ends.
    search: Option<Search>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Lines>,
    cutting: Option<Cutting>,
    /// The operator's choice for the top left corner of the labs.
    lab_site: Option<Tile>,
    /// The operator asked for the planning that is due, which therefore needs no lease.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_ordered: bool,
    /// When a search last found nothing.
    failed: Cadence,
    #[serde(skip)]
    reviewed: Cadence,
    #[serde(skip)]
    blockers: Vec<Flaw>,
}

impl ColonyLayout {
    fn needs_search(&self, room: &Room) -> bool {
        let outdated = self.plan.as_ref().is_none_or(|plan| review::is_outdated(plan, room, self.lab_site));
        self.search.is_some() || (outdated && self.failed.is_due(room.seen, RETRY_PERIOD))
    }

    fn needs_cut(&self, room: &Room, settings: &Settings) -> bool {
        room.level() >= settings.of::<LayoutSettings>().perimeter_from
            && self.plan.as_ref().is_some_and(|plan| plan.perimeter.is_none())
    }

    fn cut_once(&mut self, room: &Room) {
        let (Some(plan), Some(plot)) = (&mut self.plan, Plot::of(room)) else { return };
        if let Some(perimeter) = self.cutting.get_or_insert_default().step(&plot, plan) {
            log::info!("{}: the perimeter takes {} ramparts", room.name, perimeter.line.len());
            plan.enclose(&plot, perimeter);
            self.cutting = None;
        }
    }

    fn search_once(&mut self, room: &Room) {
        let Some(mut plot) = Plot::of(room) else { return };
        plot.lab_site = self.lab_site;
        // A new lab site is no reason to move the rest of the base.
        plot.hub = plot.hub.or(self.plan.as_ref().filter(|plan| plan.lab_site != self.lab_site).map(Plan::hub));
        let Step::Done(plan) = planning::step(self.search.get_or_insert_default(), &mut self.lines, &plot) else {
            return;
        };
        self.search = None;
        self.reviewed = Cadence::default();
        match plan {
            Some(plan) => {
                log::info!("{}: the base is planned around {}, score {:.0}", room.name, plan.hub, plan.score.total());
                plan.flaws().iter().for_each(|flaw| log::info!("{}: {flaw}", room.name));
                (self.plan, self.failed) = (Some(*plan), Cadence::default());
            }
            None => {
                log::warn!("{}: {}", room.name, Flaw::NoPlace);
                self.failed.stamp(room.seen);
            }
        }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Layouts {
    colonies: PerRoom<ColonyLayout>,
    #[serde(skip)]
    searched: Cadence,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Layouts {
    const NAME: &'static str = "layout";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Layouts {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Layout",
            settings: &[declare::<LayoutSettings>],
            commands: commands::ALL,
            room_stats: &[stats::LAYOUT],
            visuals: &[Layer {
                is_on: |settings| settings.of::<LayoutSettings>().draws,
                height: 1,
                draw: visual::draw,
            }],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn forget_lost(&mut self, world: &World) {
        if self.colonies.retain(|room, _| world.is_colony(room)) {
            self.dirty.mark();
        }
    }
}

impl Layouts {
    pub fn plan(&self, room: RoomName) -> Option<&Plan> {
        self.colonies.get(room)?.plan.as_ref()
    }

    /// Asks for the infrastructure lease while a colony needs planning. Reviews ride on construction's refresh.
    pub fn request(&self, world: &World) -> Option<LeaseRequest> {
        let needs = |room: &Room| self.colonies.get(room.name).is_none_or(|colony| colony.needs_search(room));
        let (urgency, reason) = if world.colonies().any(needs) {
            (Urgency::High, "a base to plan")
        } else if self.colonies.iter().any(|(_, colony)| colony.cutting.is_some()) {
            (Urgency::Normal, "a perimeter to plan")
        } else {
            return None;
        };
        Some(LeaseRequest { urgency, reason, extra: false })
    }

    /// Takes the next steps of a search or of the perimeter's cut, or reviews a finished plan when that is due.
    pub fn step(&mut self, world: &World, room: &Room, settings: &Settings, lease: Option<&Lease>) {
        let colony = self.colonies.entry(room.name);
        colony.is_ordered = colony.is_ordered && (colony.needs_search(room) || colony.needs_cut(room, settings));
        if lease.is_none() && !colony.is_ordered {
            return;
        }
        if !colony.needs_search(room) && !colony.needs_cut(room, settings) {
            let called_off = colony.cutting.take().is_some();
            if (colony.reviewed.take(world.time, REVIEW_PERIOD) && review::review(colony, room)) || called_off {
                self.dirty.mark();
            }
            return;
        }
        let has_headroom = || world.host().cpu_used() + STEP_HEADROOM < f64::from(world.cpu.tick_limit);
        // One colony plans in a tick, however many wait.
        if self.searched.take(world.time, 1) {
            for _ in (0..settings.of::<LayoutSettings>().steps_per_tick).take_while(|_| has_headroom()) {
                if colony.needs_search(room) {
                    colony.search_once(room);
                } else if colony.needs_cut(room, settings) {
                    colony.cut_once(room);
                }
                self.dirty.mark();
            }
        }
    }

    /// Candidates tried and candidates in all, while a search runs.
    pub fn progress(&self, room: RoomName) -> Option<(usize, usize)> {
        self.colonies.get(room)?.search.as_ref().map(Search::progress)
    }

    /// Whether the settings ask for a perimeter that is not cut yet.
    pub fn lacks_perimeter(&self, room: &Room, settings: &Settings) -> bool {
        self.colonies.get(room.name).is_some_and(|colony| colony.needs_cut(room, settings))
    }

    /// All that is amiss with a colony's plan, with the blockers that the last review found.
    pub fn flaws(&self, room: RoomName) -> Vec<Flaw> {
        let Some(colony) = self.colonies.get(room) else { return Vec::new() };
        let mut flaws = colony.plan.as_ref().map(Plan::flaws).unwrap_or_default();
        flaws.extend(colony.failed.last().map(|_| Flaw::NoPlace));
        flaws.extend_from_slice(&colony.blockers);
        flaws
    }

    /// Plans a colony again around what stands in it.
    pub fn replan(&mut self, room: RoomName) {
        let colony = self.colonies.entry(room);
        (colony.search, colony.is_ordered) = (Some(Search::default()), true);
        self.dirty.mark();
    }

    /// Fixes the top left corner of the lab footprint; `None` leaves it to the planner.
    pub fn set_lab_site(&mut self, room: &Room, site: Option<Tile>) -> Result<(), LabSiteError> {
        let colony = self.colonies.entry(room.name);
        if let Some(site) = site {
            review::check_lab_site(colony.plan.as_ref(), room, site)?;
        }
        (colony.lab_site, colony.search, colony.is_ordered) = (site, None, true);
        self.dirty.mark();
        Ok(())
    }
}
