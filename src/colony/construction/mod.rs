//! Local construction: decides whether a site that the plan wants may be placed now. It keeps no geometry.
//!
//! A change in a room marks domains dirty, and a pass under the infrastructure lease plans a few of them. While a
//! protected worker is missing, one core site is open and nothing else is placed.

mod approvals;
mod clearing;
mod commands;
mod demolition;
mod domain;
mod item;
mod orders;
mod paving;
mod place;
mod queue;
mod refusal;
mod rescue;
mod respite;
mod salvage;
mod settings;
mod stats;
#[cfg(test)]
mod tests;
mod wants;

pub use demolition::DemolitionError;
pub use domain::Domain;
pub use item::{Item, Ticket};
pub use paving::paves_only_swamps;
pub use refusal::{BuildBlocker, Stale};
pub use settings::ConstructionSettings;

use enum_map::EnumMap;
use orders::Walls;
use serde::{Deserialize, Serialize};

use clearing::Emptying;
use wants::first_level;

use crate::colony::layout::{Layouts, Plan};
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{PerRoom, RoomName, StructureType, Tick, Tile};
use crate::kernel::governor::{Lease, LeaseRequest, Urgency};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::reasons::Named;
use crate::kernel::settings::{Authority, Settings, declare};
use crate::kernel::signals::{Cadence, Fingerprint, Latch};
use crate::kernel::world::{Property, Room, Site, Structure, World};
use crate::services::takeover::TakeoverHold;

/// A settled colony is looked over after this many ticks without a pass.
const REFRESH_PERIOD: u32 = 100;
/// Ticks between two looks at what waits for haulers, for approval's quota, or for a spawn.
const ERRAND_PERIOD: u32 = 10;
/// Dirty domains in a pass, and in an enhanced one.
const DOMAINS_PER_PASS: (usize, usize) = (2, 4);

/// All that construction judges a colony by.
#[derive(Clone, Copy)]
struct Yard<'a> {
    room: &'a Room,
    plan: &'a Plan,
    settings: &'a Settings,
    /// The tiles of logistics' paths, whose roads come first and in this order.
    arterials: &'a [Tile],
    hauling: HaulingWants,
    walls: &'a Walls,
    /// The tiles that need a rampart against a nuke.
    shields: &'a [Tile],
}

/// What haulers ask for beyond the plan, or ahead of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HaulingWants {
    pub border_link: Option<Tile>,
    /// They have yet to find out whether they want one.
    pub is_surveying: bool,
    /// They are jammed. A pile at the controller makes that worse, since each must step on it among the upgraders.
    pub controller_container: bool,
    /// The colony is not the one that leads the empire's growth, so it loses less by a late level than by decay.
    pub early_containers: bool,
}

/// What other owners have decided about a colony.
#[derive(Clone, Copy, Debug)]
pub struct Inputs<'a> {
    pub may_spend: bool,
    /// Living creeps that can build.
    pub workers: u32,
    /// Every protected floor of the workforce is met.
    pub staffed: bool,
    /// A stranger has just walked over one of its sites.
    pub is_trampled: bool,
    /// The tiles of logistics' paths in this room.
    pub arterials: &'a [Tile],
    pub hauling: HaulingWants,
    /// The tiles that need a rampart against a nuke.
    pub shields: &'a [Tile],
}

/// Counts since the colony began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Totals {
    pub placed: u32,
    pub removed: u32,
    pub cleared: u32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ColonyConstruction {
    /// Our own doing, as against the operator's sites.
    placed: Vec<Item>,
    approved: Vec<Ticket>,
    emptying: Vec<Emptying>,
    quota_full: Cadence,
    /// The operator has been told of goods that keep a former owner's structure standing.
    told_stranded: Latch,
    /// Since when it has had neither spawn nor plan.
    stranded: Cadence,
    totals: Totals,
    #[serde(skip_serializing_if = "Walls::is_empty")]
    walls: Walls,
    #[serde(skip)]
    unsaved: bool,
    /// The revisions of the room and of the plan that `watch` last saw.
    #[serde(skip)]
    watched: Option<(u32, u32)>,
    #[serde(skip)]
    signatures: EnumMap<Domain, u32>,
    #[serde(skip)]
    dirty: EnumMap<Domain, bool>,
    /// `None` until there is a plan to pass over.
    #[serde(skip)]
    refreshed: Option<Cadence>,
    #[serde(skip)]
    errands: Cadence,
    /// When the structures that are being emptied were last looked into.
    #[serde(skip)]
    weighed: Cadence,
    #[serde(skip)]
    spawn_demolished: Cadence,
    #[serde(skip)]
    holds: EnumMap<Domain, Option<BuildBlocker>>,
    #[serde(skip)]
    queue: Vec<Site>,
    #[serde(skip)]
    clearing: Vec<Structure>,
    #[serde(skip)]
    arterials: Vec<Tile>,
    #[serde(skip)]
    hauling: HaulingWants,
    #[serde(skip)]
    shields: Vec<Tile>,
    #[serde(skip)]
    takeover: Option<TakeoverHold>,
    /// What the mine lacks, which does not wait for other sites to be finished.
    #[serde(skip)]
    hastened: Vec<Item>,
}

impl ColonyConstruction {
    fn dirty_domains(&self) -> usize {
        self.dirty.values().filter(|&&dirty| dirty).count()
    }

    fn is_due(&self, now: Tick) -> bool {
        self.refreshed.is_some_and(|refreshed| refreshed.is_due(now, REFRESH_PERIOD))
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Construction {
    colonies: PerRoom<ColonyConstruction>,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Construction {
    const NAME: &'static str = "construction";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Construction {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Construction",
            settings: &[declare::<ConstructionSettings>],
            commands: commands::ALL,
            why: &[commands::WHY],
            room_stats: &[stats::CONSTRUCTION],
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

impl Construction {
    /// Notices changes to a colony: reorders its queue and marks domains dirty.
    pub fn watch(&mut self, world: &World, room: &Room, layouts: &Layouts, takeover: Option<TakeoverHold>) {
        let (colony, plan) = (self.colonies.entry(room.name), layouts.plan(room.name));
        if std::mem::replace(&mut colony.takeover, takeover) != takeover && plan.is_some() {
            colony.dirty[Domain::Clearing] = true;
        }
        if !colony.clearing.is_empty() && plan.is_some() && colony.weighed.take(world.time, ERRAND_PERIOD) {
            colony.dirty[Domain::Clearing] = true;
        }
        let revisions = (room.revision, plan.map_or(0, |plan| plan.revision() ^ u32::from(plan.perimeter().is_some())));
        if colony.watched.replace(revisions) == Some(revisions) {
            return;
        }
        colony.queue = queue::ordered(world, room, plan, &colony.arterials);
        colony.clearing.retain(|structure| room.structures().contains(structure));
        let before = colony.placed.len();
        colony.placed.retain(|item| colony.queue.iter().any(|site| (site.kind, site.tile) == (item.kind, item.tile)));
        if plan.is_some_and(|plan| colony.walls.note(room, plan)) || colony.placed.len() != before {
            self.dirty.mark();
        }
        if plan.is_some() {
            colony.refreshed.get_or_insert_default();
            let common = Fingerprint::default().number(room.level()).number(revisions.1);
            for &domain in Domain::ALL {
                let signature = domain.signature(room, common);
                colony.dirty[domain] |= std::mem::replace(&mut colony.signatures[domain], signature) != signature;
            }
        }
    }

    pub fn request(&self, now: Tick) -> Option<LeaseRequest> {
        let colonies = || self.colonies.iter().map(|(_, colony)| colony);
        match colonies().map(ColonyConstruction::dirty_domains).max().unwrap_or(0) {
            0 => colonies().any(|colony| colony.is_due(now)).then_some(LeaseRequest {
                urgency: Urgency::Low,
                reason: "a refresh",
                extra: false,
            }),
            dirty => Some(LeaseRequest {
                urgency: Urgency::Normal,
                reason: "sites to place",
                extra: dirty > DOMAINS_PER_PASS.0,
            }),
        }
    }

    /// Plans the first few dirty domains of a colony.
    pub fn pass(
        &mut self,
        world: &World,
        room: &Room,
        layouts: &Layouts,
        settings: &Settings,
        lease: &Lease,
        inputs: &Inputs,
    ) {
        let (Some(plan), colony) = (layouts.plan(room.name), self.colonies.entry(room.name)) else { return };
        if colony.refreshed.get_or_insert_default().take(world.time, REFRESH_PERIOD) {
            colony.dirty = EnumMap::from_fn(|_| true);
        }
        if colony.shields != inputs.shields {
            colony.shields = inputs.shields.to_vec();
            colony.dirty[Domain::Defenses] = true;
        }
        if colony.arterials != inputs.arterials {
            colony.arterials = inputs.arterials.to_vec();
            colony.dirty[Domain::Roads] = true;
        }
        let (walls, &Inputs { arterials, hauling, shields, .. }) = (&colony.walls.clone(), inputs);
        colony.dirty[Domain::Supply] |= std::mem::replace(&mut colony.hauling, hauling) != hauling;
        let yard = Yard { room, plan, settings, arterials, hauling, walls, shields };
        for _ in 0..if lease.enhancement().is_some() { DOMAINS_PER_PASS.1 } else { DOMAINS_PER_PASS.0 } {
            let Some((domain, _)) = colony.dirty.iter().find(|(_, dirty)| **dirty) else { break };
            colony.dirty[domain] = false;
            colony.holds[domain] = match domain {
                Domain::Clearing => colony.clear_the_way(world, yard),
                domain => colony.plan_domain(world, yard, domain, inputs),
            };
        }
        if std::mem::take(&mut colony.unsaved) {
            self.dirty.mark();
        }
    }

    /// The work that needs no lease: a missing only spawn, and what the operator has approved.
    pub fn rescue(&mut self, world: &World, room: &Room, layouts: &Layouts, settings: &Settings) {
        let colony = self.colonies.entry(room.name);
        let rescues = settings.of::<ConstructionSettings>().authority == Authority::Autonomous
            && (rescue::lacks_spawn(room) || rescue::is_crowded_out(room));
        if (!rescues && colony.approved.is_empty()) || !colony.errands.take(world.time, ERRAND_PERIOD) {
            return;
        }
        let (arterials, walls, shields) = (&colony.arterials.clone(), &colony.walls.clone(), &colony.shields.clone());
        let hauling = colony.hauling;
        match layouts.plan(room.name).map(|plan| Yard { room, plan, settings, arterials, hauling, walls, shields }) {
            Some(yard) if rescues => colony.rescue_by_plan(world, yard),
            Some(yard) => colony.carry_out_approved(world, yard),
            None if !rescues => {}
            None if colony.stranded.last().is_none() => {
                colony.stranded.stamp(world.time);
                colony.unsaved = true;
            }
            None if colony.stranded.is_due(world.time, rescue::PLAN_WAIT) => colony.rescue_without_plan(world, room),
            None => {}
        }
        if std::mem::take(&mut colony.unsaved) {
            self.dirty.mark();
        }
    }

    /// Lets these past the pacing of their domains. Every other check holds.
    pub fn hasten(&mut self, room: RoomName, items: &[(StructureType, Tile)]) {
        let colony = self.colonies.entry(room);
        colony.hastened = items.iter().map(|&(kind, tile)| Item::build(kind, tile)).collect();
        for (domain, dirty) in &mut colony.dirty {
            *dirty |= items.iter().any(|(kind, _)| domain.kinds().contains(kind));
        }
    }

    /// Our sites in a colony, in the order in which to build them.
    pub fn queue(&self, room: RoomName) -> &[Site] {
        self.colonies.get(room).map_or(&[], |colony| &colony.queue)
    }

    /// The energy that a colony's open sites still need.
    pub fn backlog(&self, world: &World, room: RoomName) -> u32 {
        let left = |site: &Site| site.total.saturating_sub(world.property(site.handle, Property::Progress));
        self.queue(room).iter().map(left).sum()
    }

    /// A former owner's structures that haulers must empty before they go.
    pub fn clearing(&self, room: RoomName) -> &[Structure] {
        self.colonies.get(room).map_or(&[], |colony| &colony.clearing)
    }

    /// Goods that keep a former owner's structure standing, once for as long as there are any.
    pub fn take_news(&mut self, room: RoomName) -> Option<BuildBlocker> {
        let colony = self.colonies.get_mut(room)?;
        let hold = colony.holds[Domain::Clearing].clone().filter(|hold| matches!(hold, BuildBlocker::Stranded { .. }));
        let changed = colony.told_stranded.update(hold.is_some(), colony.emptying.is_empty());
        if changed {
            self.dirty.mark();
        }
        hold.filter(|_| changed)
    }

    /// What kept each domain back in its last pass.
    pub fn holds(&self, room: RoomName) -> impl Iterator<Item = (Domain, &BuildBlocker)> {
        let holds = self.colonies.get(room).into_iter().flat_map(|colony| &colony.holds);
        holds.filter_map(|(domain, hold)| Some((domain, hold.as_ref()?)))
    }

    /// The kinds that the settings keep for a later level.
    pub fn too_early(&self, room: &Room, settings: &Settings) -> impl Iterator<Item = BuildBlocker> {
        let hauling = self.colonies.get(room.name).map(|colony| colony.hauling).unwrap_or_default();
        let levels = [StructureType::Container, StructureType::Road, StructureType::Rampart]
            .map(|kind| (kind, first_level(settings, hauling, kind)));
        levels
            .into_iter()
            .filter(|&(_, level)| room.level() < level)
            .map(|(kind, level)| BuildBlocker::TooEarly { kind, level })
            .chain(
                Some(respite::ticks(room, settings))
                    .filter(|&ticks| ticks > 0)
                    .map(|ticks| BuildBlocker::Respite { ticks }),
            )
    }

    /// How many domains wait for a pass.
    pub fn dirty_domains(&self, room: RoomName) -> usize {
        self.colonies.get(room).map_or(0, ColonyConstruction::dirty_domains)
    }

    pub fn totals(&self, room: RoomName) -> Totals {
        self.colonies.get(room).map(|colony| colony.totals).unwrap_or_default()
    }
}
