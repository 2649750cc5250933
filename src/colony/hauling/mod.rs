//! Logistics: where goods are and where they are needed, the haulers' jobs, the links, and the size of the fleet.
//!
//! All haulers of a colony form one pool. A job is one leg, to collect or to deliver, and its amount is a claim that
//! other haulers count. A buffer is worth a walk only with room for half the load, or for 500.

mod backups;
mod border;
mod commands;
mod condition;
mod depots;
mod dispatch;
mod errands;
mod fleet;
mod handling;
mod jam;
mod job;
mod links;
mod meeting;
mod needs;
mod offers;
mod outposts;
mod pad;
mod settings;
mod sizing;
mod stats;
mod supply;
mod tally;
#[cfg(test)]
mod tests;
mod trips;
mod visual;

pub use backups::{backup_energy, backups, warehouse};
pub use condition::{Condition, FirstError};
pub use depots::{Buffer, Depots, Outpost, Producer, has_road_network};
pub use dispatch::Load;
pub use fleet::Fleet;
pub use job::{HaulRequest, Holder, Job, Leg, Node, NodeKind, Priority, Stop};
pub use links::{LinkClass, Links};
pub use needs::{Need, energy_capacity};
pub use offers::Offer;
pub use outposts::Takings;
pub use settings::HaulingSettings;
pub use tally::Entry;

use serde::{Deserialize, Serialize};

use supply::Supply;
use tally::Tally;

use crate::colony::economy::Assessment;
use crate::colony::layout::Plan;
use crate::colony::roles::HAULER;
use crate::kernel::feature::{Feature, Hooks, Layer};
use crate::kernel::game::{Part, PerRoom, Pos, RoomName, Tick};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::{Settings, declare};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Room, Site, World};
use crate::services::movement::Paths;
use crate::services::roster::Roster;

/// Ticks between two looks at who works, and between two searches of the containers for stray goods.
const RATES_PERIOD: u32 = 10;
const STRAYS_PERIOD: u32 = 50;
/// The operator's "haul now" ends after this long at the latest.
const FIRST_TICKS: u32 = 1500;
/// Under attack a tower is refilled urgently below this, since it burns 10 a tick.
const SIEGE_TOWER_BUFFER: u32 = 700;
const SHUN_TICKS: u32 = 150;
/// A place that some hauler got to within this time is only crowded, and is not shunned for another's failure.
const SERVED_TICKS: u32 = 20;

/// What other owners have decided about a colony.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub assessment: Assessment,
    pub plan: Option<&'a Plan>,
    /// The site that builders work on.
    pub site: Option<&'a Site>,
    pub roster: &'a Roster,
    pub settings: &'a Settings,
    pub is_attacked: bool,
    /// The CPU charged in a tick, smoothed.
    pub charged: f32,
}

/// One colony's logistics.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ColonyHauling {
    fleet: Fleet,
    /// The structure that the operator put first, and since when.
    first: Option<(Pos, Tick)>,
    trips: trips::Trips,
    #[serde(skip)]
    depots: Depots,
    #[serde(skip)]
    assessment: Assessment,
    #[serde(skip)]
    tower_buffer: u32,
    #[serde(skip)]
    jobs: Vec<Job>,
    #[serde(skip)]
    supply: Supply,
    #[serde(skip)]
    tally: Tally,
    #[serde(skip)]
    requests: Vec<HaulRequest>,
    /// Goods in containers that no route serves.
    #[serde(skip)]
    strays: Vec<HaulRequest>,
    /// Places where a job lapsed, and until when they are left alone.
    #[serde(skip)]
    shunned: Vec<(Pos, Tick)>,
    /// Places where goods changed hands lately, and when.
    #[serde(skip)]
    served: Vec<(Pos, Tick)>,
    #[serde(skip)]
    rates_read: Cadence,
    #[serde(skip)]
    strays_read: Cadence,
    #[serde(skip)]
    updated: Tick,
    #[serde(skip)]
    roster_revision: u32,
    #[serde(skip)]
    takings: Vec<(Pos, Takings)>,
    #[serde(skip)]
    rounds: Vec<outposts::Round>,
    /// When haulers last handed loads over.
    #[serde(skip)]
    met: Cadence,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Hauling {
    colonies: PerRoom<ColonyHauling>,
    /// When any colony was last granted a hauler on evidence.
    last_grant: Cadence,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Hauling {
    const NAME: &'static str = "logistics";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Hauling {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Hauling",
            settings: &[declare::<HaulingSettings>],
            commands: commands::ALL,
            room_stats: &[stats::HAULING],
            visuals: &[Layer {
                is_on: |settings| settings.of::<HaulingSettings>().draws,
                height: 2,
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

impl Hauling {
    pub fn colony(&self, room: RoomName) -> Option<&ColonyHauling> {
        self.colonies.get(room)
    }

    pub fn colony_mut(&mut self, room: RoomName) -> Option<&mut ColonyHauling> {
        self.colonies.get_mut(room)
    }

    /// Brings a colony up to date and works its links. Returns the energy that they lost.
    pub fn update(&mut self, world: &World, room: &Room, paths: &mut Paths, inputs: Inputs) -> u32 {
        let (now, colony) = (world.time, self.colonies.entry(room.name));
        (colony.assessment, colony.tower_buffer) =
            (inputs.assessment, inputs.settings.of::<HaulingSettings>().tower_buffer);
        if inputs.is_attacked {
            colony.tower_buffer = colony.tower_buffer.max(SIEGE_TOWER_BUFFER);
        }
        colony.tally.clear();
        colony.updated = now;
        let moved = colony.depots.refresh(room, inputs.plan, inputs.site, inputs.assessment.may_spend());
        let crew_changed = colony.roster_revision != inputs.roster.revision();
        colony.roster_revision = inputs.roster.revision();
        if crew_changed {
            colony.jobs.retain(|job| world.creep(job.creep).is_some());
        }
        if colony.trips.note(world, inputs.roster, &colony.jobs) {
            self.dirty.mark();
        }
        if colony.rates_read.take_staggered(now, RATES_PERIOD, room.stagger()) || moved || crew_changed {
            let small_carry = room.has_one_spawn().then(|| self.carry_by_cpu(world, room.name, &inputs));
            let colony = self.colonies.entry(room.name);
            colony.shunned.retain(|&(_, until)| now < until);
            colony.depots.read_rates(world, room, inputs.roster, inputs.assessment.builds_first());
            if colony.depots.measure(world, room, paths) || !colony.depots.is_border_known {
                colony.depots.survey_border(world, room, inputs.plan, paths);
            }
            colony.fleet.compute(world, room, &colony.depots, &inputs, small_carry);
            let haulers = inputs.roster.in_slot(world, room.name, HAULER.at(None));
            colony.fleet.carry = haulers.map(|creep| creep.abilities.parts.count(Part::Carry)).sum();
            let is_over = |&(pos, since): &(Pos, Tick)| {
                now.wrapping_sub(since) > FIRST_TICKS || colony.is_served(world, room, pos)
            };
            if colony.first.as_ref().is_some_and(is_over) {
                colony.first = None;
                self.dirty.mark();
            }
        }
        let colony = self.colonies.entry(room.name);
        if colony.strays_read.take_staggered(now, STRAYS_PERIOD, room.stagger()) {
            colony.find_strays(world, room);
        }
        colony.depots.links.run(world, &mut colony.tally, colony.assessment.may_spend())
    }

    /// Replaces what the owners above logistics want moved in a colony.
    pub fn submit(&mut self, room: RoomName, requests: Vec<HaulRequest>) {
        self.colonies.entry(room).requests = requests;
    }

    /// Serves one structure before all else, until it is full, or empty if it is a source's. `None` ends that.
    pub fn haul_now(&mut self, room: RoomName, structure: Option<Pos>, now: Tick) {
        let colony = self.colonies.entry(room);
        colony.first = structure.map(|pos| (pos, now));
        colony.jobs.clear();
        self.dirty.mark();
    }
}

impl ColonyHauling {
    pub fn depots(&self) -> &Depots {
        &self.depots
    }

    pub fn fleet(&self) -> &Fleet {
        &self.fleet
    }

    pub fn jobs(&self) -> &[Job] {
        &self.jobs
    }

    /// What haulers and links have done so far in this tick.
    pub fn journal(&self) -> &[Entry] {
        &self.tally.journal
    }

    pub fn record(&mut self, entry: Entry) {
        if let Entry::Collected(job, 1..) | Entry::Delivered(job, 1..) = entry {
            let now = self.updated;
            self.served.retain(|&(place, at)| place != job.place() && now.wrapping_sub(at) < SERVED_TICKS);
            self.served.push((job.place(), now));
        }
        if let Entry::Delivered(job, amount) = entry {
            let is_same = |it: &&mut HaulRequest| it.inbound && (it.pos, it.resource) == (job.stop.pos, job.resource);
            self.requests.iter_mut().filter(is_same).for_each(|it| it.amount = it.amount.saturating_sub(amount));
        }
        self.tally.record(entry);
    }

    pub fn first(&self) -> Option<Pos> {
        self.first.map(|(pos, _)| pos)
    }

    /// False while its stage is set aside.
    pub fn is_current(&self, now: Tick) -> bool {
        self.updated == now
    }

    /// The economy's word, as logistics last had it.
    pub fn assessment(&self) -> &Assessment {
        &self.assessment
    }

    /// Keeps everyone from a place that cannot be reached or served, for a while.
    pub fn shun(&mut self, pos: Pos, now: Tick) {
        if !self.is_shunned(pos) {
            self.shunned.push((pos, now + SHUN_TICKS));
        }
    }

    pub fn is_shunned(&self, pos: Pos) -> bool {
        self.shunned.iter().any(|&(shunned, _)| shunned == pos)
    }
}
