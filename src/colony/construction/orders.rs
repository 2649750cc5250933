//! Build orders: barriers, which answer to what stands rather than to a slot of the plan.

use serde::{Deserialize, Serialize};

use super::settings::ConstructionSettings;
use super::{Item, Ticket, Yard};
use crate::colony::layout::{CRITICAL, LayoutSettings, Plan};
use crate::kernel::game::StructureType::{Rampart, Road, Wall};
use crate::kernel::game::{RoomName, StructureType, Tile};
use crate::kernel::signals::Fingerprint;
use crate::kernel::world::Room;

/// A plan revision and a snapshot of what the order is for. A change to either makes it another order, so an
/// approval of the old one lapses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BuildOrder {
    pub item: Item,
    revision: u32,
    /// A digest of what it guards: a structure, the controller, or the base behind a whole line.
    guards: u32,
}

impl BuildOrder {
    pub fn ticket(self, room: RoomName) -> Ticket {
        let basis = Fingerprint::default().number(self.revision).number(self.guards);
        Ticket::new(room, self.item, basis.value())
    }
}

/// The orders that hold now, filled or not, most precious first.
pub(super) fn barrier_orders(yard: Yard) -> Vec<BuildOrder> {
    let Yard { room, plan, settings, .. } = yard;
    let perimeter_from = settings.of::<LayoutSettings>().perimeter_from;
    let (settings, level) = (settings.of::<ConstructionSettings>(), room.level());
    let mut orders: Vec<BuildOrder> = Vec::new();
    let mut order = |kind, tile: Tile, guards: u32| {
        let is_walled = kind != Wall && has_own_wall(room, plan, tile);
        if !is_walled && orders.iter().all(|order| order.item.tile != tile) {
            orders.push(BuildOrder { item: Item::build(kind, tile), revision: plan.revision(), guards });
        }
    };
    if level >= settings.ramparts_from {
        CRITICAL.iter().flat_map(|&kind| room.mine(kind)).for_each(|s| order(Rampart, s.tile, s.kind as u32));
    }
    yard.shields.iter().for_each(|&tile| order(Rampart, tile, StructureType::Nuker as u32));
    if level >= settings.controller_ramparts_from {
        plan.controller_ring().iter().for_each(|&tile| order(Rampart, tile, StructureType::Controller as u32));
    }
    if let Some(perimeter) = plan.perimeter().filter(|_| level >= perimeter_from) {
        let digest = line_digest(plan);
        perimeter
            .line
            .iter()
            .for_each(|&tile| order(if yard.walls.holds(yard, tile) { Wall } else { Rampart }, tile, digest));
        plan.cover(room).for_each(|tile| order(Rampart, tile, digest));
    }
    orders
}

fn has_own_wall(room: &Room, plan: &Plan, tile: Tile) -> bool {
    room.structure_at(Wall, tile).is_some_and(|wall| !plan.is_foreign(wall))
}

fn line_digest(plan: &Plan) -> u32 {
    let line = plan.perimeter().into_iter().flat_map(|perimeter| &perimeter.line);
    line.fold(Fingerprint::default(), |sum, tile| sum.number(tile.index() as u32)).value()
}

/// The tiles of the perimeter on which the colony has had a wall. One that is lost is ordered again as a wall, which
/// unlike a rampart costs nothing to keep.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Walls {
    /// The plan's revision and the line that they belong to. Any other supersedes their orders.
    basis: (u32, u32),
    tiles: Vec<Tile>,
}

impl Walls {
    pub const NONE: &Walls = &Walls { basis: (0, 0), tiles: Vec::new() };

    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    /// Tells whether anything changed.
    pub fn note(&mut self, room: &Room, plan: &Plan) -> bool {
        let basis = (plan.revision(), line_digest(plan));
        let had = |tile: &Tile| {
            self.basis == basis && self.tiles.contains(tile) && room.structure_at(Rampart, *tile).is_none()
        };
        let line = plan.perimeter().into_iter().flat_map(|perimeter| &perimeter.line).copied();
        let tiles: Vec<Tile> = line.filter(|tile| had(tile) || has_own_wall(room, plan, *tile)).collect();
        let changed = tiles != self.tiles;
        *self = Walls { basis, tiles };
        changed
    }

    /// The operator has had it demolished.
    pub fn forget(&mut self, tile: Tile) {
        self.tiles.retain(|&other| other != tile);
    }

    /// A gap that has become a way, or is kept for something else, gets a rampart.
    fn holds(&self, Yard { room, plan, arterials, .. }: Yard, tile: Tile) -> bool {
        let is_way = || plan.is_lane(tile) || arterials.contains(&tile) || room.structure_at(Road, tile).is_some();
        self.tiles.contains(&tile) && !is_way() && !plan.is_reserved(tile)
    }
}
