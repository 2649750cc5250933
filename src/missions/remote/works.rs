//! Containers and roads abroad: whether they repay, their sites, and what is worn.

use super::economics::{Estimate, Kit, Way, repays};
use super::road::{Road, RoadState};
use super::settings::RemoteSettings;
use super::{ColonyRemotes, Objective, Operation};
use crate::colony::construction::{ConstructionSettings, paves_only_swamps};
use crate::colony::hauling::HaulingSettings;
use crate::kernel::game::constants::{CONSTRUCTION_COST_ROAD_SWAMP_RATIO, MAX_CONSTRUCTION_SITES, REPAIR_POWER};
use crate::kernel::game::{Ground, Pos, RoomName, StructureType};
use crate::kernel::governor::Lease;
use crate::kernel::settings::Authority;
use crate::kernel::signals::Fingerprint;
use crate::kernel::world::{Intent, Property, World};
use crate::missions::{Budget, Home};

use crate::services::movement::{Gait, Goal, Paths};

/// Nothing is built abroad before this level.
const FIRST_LEVEL: u32 = 4;
/// An early road must repay this many times as fast as others.
const EARLY_HASTE: u32 = 2;
/// The open road sites of one colony's remotes, and the part of the account's quota that they leave alone.
const MOST_ROAD_SITES: usize = 12;
const QUOTA_RESERVE: u32 = 30;
/// A road is mended below this share of its hits.
const WORN_SHARE: f32 = 0.55;

/// Without a lease, what is already approved is looked after this long after the last pass.
const UPKEEP_PERIOD: u32 = 75;

/// A road tile to build or to mend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Work {
    pub pos: Pos,
    pub energy: u32,
    /// The road stands, with under a third of its hits.
    pub is_failing: bool,
}

/// One pass over a colony's sources, nearest room first.
pub(super) struct Pass<'a> {
    pub home: Home<'a>,
    /// The tiles that earlier sources pay for.
    paid: Vec<Pos>,
    works: Vec<Work>,
    pub placed: Vec<Pos>,
    road_sites: usize,
    /// Some source's container is ordered and does not stand yet.
    pub builds_container: bool,
    /// Without a lease, only the roads that the operator approved get new sites.
    is_leased: bool,
    /// What the present source's new sites may cost, and what those cost that it has had to leave out.
    allowance: u32,
    unfunded: u32,
}

impl ColonyRemotes {
    pub(super) fn may_invest(&self, home: Home) -> bool {
        home.room.level() >= FIRST_LEVEL && self.operations.iter().any(Operation::is_admitted)
    }

    /// The committed part of a pass, for when no lease comes: wear, the operator's roads and unwanted sites.
    pub(super) fn keep_up(&mut self, home: Home, paths: &mut Paths) -> bool {
        // The tick after a global reset is dear enough.
        if self.passed.last().is_none() {
            self.passed.stamp(home.world.time);
        }
        let has_orders = || self.objectives().any(|(_, it)| it.road.is_some() || it.container.is_some());
        self.passed.is_due(home.world.time, UPKEEP_PERIOD)
            && (!self.placed.is_empty() || has_orders())
            && self.invest(home, paths, None)
    }

    /// Tells whether an order, a site or a road's state changed.
    pub(super) fn invest(&mut self, home: Home, paths: &mut Paths, lease: Option<&Lease>) -> bool {
        self.passed.stamp(home.world.time);
        let is_leased = lease.is_some();
        let is_open =
            |pos: &Pos| home.world.room(pos.room).is_none_or(|room| room.my_sites().any(|site| site.tile == pos.tile));
        let placed = self.placed.iter().copied().filter(is_open).collect();
        let mut pass = Pass {
            home,
            paid: Vec::new(),
            works: Vec::new(),
            placed,
            road_sites: 0,
            builds_container: self
                .objectives()
                .any(|(_, it)| it.is_funded() && it.container.is_some() && !it.has_container),
            is_leased,
            allowance: 0,
            unfunded: 0,
        };
        let mut changed = false;
        for Operation { room, sources, reserves, .. } in &mut self.operations {
            for objective in sources.iter_mut() {
                let before = objective.orders();
                (pass.allowance, pass.unfunded) = (objective.allowance(), 0);
                if objective.admitted.is_none() {
                    (objective.container, objective.is_order_begun, objective.road) = (None, false, None);
                    objective.awaits_container = false;
                } else if objective.is_funded() && objective.is_open() && objective.measured.collected > 0 {
                    if is_leased {
                        pass.order_container(objective, *room, *reserves);
                    }
                    // The bodies that make a road pay need it at home too.
                    let is_due = is_leased || objective.road.as_ref().is_some_and(Road::is_approved);
                    if is_due && home.room.level() >= home.settings.of::<ConstructionSettings>().roads_from {
                        pass.lay_road(objective, *room, *reserves, paths);
                    }
                }
                // What a leased pass asked for stays asked for until the next.
                let kept = if is_leased || objective.admitted.is_none() { 0 } else { objective.works };
                objective.works = pass.unfunded.max(kept);
                changed |= before != objective.orders();
            }
        }
        // What is out of sight stays as it was last seen.
        self.works.retain(|work| home.world.room(work.pos.room).is_none() && pass.paid.contains(&work.pos));
        self.works.append(&mut pass.works);
        self.remove_strays(home.world, &mut pass.placed);
        // No more can exist, so the oldest have gone unseen.
        pass.placed.drain(..pass.placed.len().saturating_sub(MAX_CONSTRUCTION_SITES as usize));
        changed |= pass.placed != self.placed;
        self.placed = pass.placed;
        changed
    }
}

impl Objective {
    /// All that a pass can change, and that is saved or that the allocator weighs.
    fn orders(&self) -> impl PartialEq + use<> {
        (self.container, self.is_order_begun, self.works, self.road.as_ref().map(|road| (road.state, road.fingerprint)))
    }

    /// What the allocator has granted beyond its open sites.
    fn allowance(&self) -> u32 {
        let granted = self.grant.iter().flatten().map(|grant| grant[Budget::Construction]).sum::<f32>();
        (granted as u32).saturating_sub(self.open_sites())
    }

    /// The energy that its sites need.
    pub(super) fn open_sites(&self) -> u32 {
        let container =
            if self.container.is_some() && !self.has_container { price(StructureType::Container) } else { 0 };
        container + self.road.as_ref().map_or(0, |road| road.open)
    }
}

pub(super) fn price(kind: StructureType) -> u32 {
    kind.construction_cost().unwrap_or(0)
}

fn road_price(world: &World, pos: Pos) -> u32 {
    let is_swamp = world.terrain(pos.room).is_some_and(|terrain| terrain.at(pos.tile) == Ground::Swamp);
    price(StructureType::Road) * if is_swamp { CONSTRUCTION_COST_ROAD_SWAMP_RATIO } else { 1 }
}

impl Pass<'_> {
    pub fn is_worth(&self, objective: &Objective, kit: Kit, (way, better): (Way, Kit), price: u32) -> bool {
        let (settings, energy) = (self.home.settings, self.home.room.energy_capacity());
        let ticks = settings.of::<RemoteSettings>().payback_ticks;
        let estimate = |way, kit| Estimate::of(way, kit, energy, settings.of::<HaulingSettings>().margin);
        !settings.of::<RemoteSettings>().invest_by_return
            || repays(&estimate(objective.way.unwrap_or(way), kit), &estimate(way, better), price, ticks)
    }

    /// Takes `price` from the allowance, or else asks the allocator for it.
    pub fn fund(&mut self, price: u32) -> bool {
        let left = self.allowance.checked_sub(price);
        self.unfunded += if left.is_some() { 0 } else { price };
        self.allowance = left.unwrap_or(self.allowance);
        left.is_some()
    }

    pub fn place(&mut self, pos: Pos, kind: StructureType) -> bool {
        let world = self.home.world;
        let fits = world.account().sites + (self.road_sites as u32) < MAX_CONSTRUCTION_SITES - QUOTA_RESERVE;
        let is_trampled = self.home.intel.dossier(pos.room).is_some_and(|dossier| dossier.guarding.is_trampled);
        let placed = fits && !is_trampled && world.act(Intent::PlaceSite { pos, kind }).is_ok();
        self.placed.extend(placed.then_some(pos));
        placed
    }

    fn is_manual(&self) -> bool {
        self.home.settings.of::<RemoteSettings>().road_authority == Authority::Manual
    }

    fn lay_road(&mut self, objective: &mut Objective, room: RoomName, reserved: bool, paths: &mut Paths) {
        let (world, hub) = (self.home.world, Goal::new(self.home.hub(), 1));
        let Some(mut line) = paths.trace(world, Pos::new(room, objective.spot), hub, Gait::Road).found() else {
            return;
        };
        let steps = line.len() as u32;
        line.retain(|pos| !world.is_colony(pos.room) && !pos.tile.is_edge());
        let stands = |pos: &&Pos| {
            world.remembered(pos.room).is_some_and(|room| room.structure_at(StructureType::Road, pos.tile).is_some())
        };
        let own: Vec<Pos> = line.iter().copied().filter(|pos| !self.paid.contains(pos)).collect();
        let cost: u32 = own.iter().filter(|pos| !stands(pos)).map(|&pos| road_price(world, pos)).sum();
        let fingerprint = line.iter().fold(Fingerprint::default(), |sum, pos| sum.number(pos.packed())).value() >> 8;
        let kit = Kit { road_tiles: 0, road_confidence: 0.0, ..objective.kit(reserved) };
        // While only swamps are paved at home, a road must repay soon, and with the haulers that there are.
        let is_early = paves_only_swamps(self.home.room, self.home.settings) && !self.home.depots.is_paved();
        let paved = (
            Way { empty: steps, loaded: steps },
            Kit { road_tiles: own.len() as u32, road_confidence: 1.0, road_bodies: !is_early, ..kit },
        );
        let price = if is_early { EARLY_HASTE * cost } else { cost };
        let is_manual = self.is_manual();
        let state = match &objective.road {
            Some(road)
                if road.state != RoadState::AwaitingApproval
                    && (road.fingerprint == fingerprint || !is_manual || cost == 0) =>
            {
                RoadState::Building
            }
            _ if !self.is_worth(objective, kit, paved, price) => return objective.road = None,
            _ if is_manual => RoadState::AwaitingApproval,
            _ => RoadState::Building,
        };
        let confidence = line.iter().filter(stands).count() as f32 / line.len().max(1) as f32;
        let mut road = Road { state, fingerprint, tiles: own.len() as u32, confidence, open: 0, line: Some(line) };
        if state != RoadState::AwaitingApproval {
            road.open = own.iter().map(|&pos| self.tend(pos)).sum();
            road.state = if confidence >= 1.0 { RoadState::Complete } else { state };
            self.paid.extend(own);
        }
        objective.road = Some(road);
    }

    /// Lists or places what one tile of a road lacks. Returns the energy that its site needs.
    fn tend(&mut self, pos: Pos) -> u32 {
        let world = self.home.world;
        let Some(room) = world.room(pos.room) else { return 0 };
        if let Some(road) = room.structure_at(StructureType::Road, pos.tile) {
            let hits = world.property(road.handle, Property::Hits);
            if (hits as f32) < WORN_SHARE * road.hits_max as f32 {
                self.works.push(Work {
                    pos,
                    energy: (road.hits_max - hits) / REPAIR_POWER,
                    is_failing: hits < road.hits_max / 3,
                });
            }
            return 0;
        }
        let energy = match room.my_sites().find(|site| (site.kind, site.tile) == (StructureType::Road, pos.tile)) {
            Some(site) => site.total.saturating_sub(world.property(site.handle, Property::Progress)),
            None if self.road_sites >= MOST_ROAD_SITES || !(self.is_leased || self.is_manual()) => return 0,
            // It takes its place among the few that are open at a time, so that no more than those are asked for.
            None if !self.fund(road_price(world, pos)) => {
                self.road_sites += 1;
                return 0;
            }
            None if self.place(pos, StructureType::Road) => road_price(world, pos),
            None => return 0,
        };
        self.road_sites += 1;
        self.works.push(Work { pos, energy, is_failing: false });
        energy
    }
}
