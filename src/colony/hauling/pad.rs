//! Where the upgraders' energy is put.

use crate::colony::layout::Plan;
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::world::Room;

pub(super) const WORK_RANGE: u32 = 3;

/// A container at the controller, the planned one first. Failing that, a tile for a pile.
pub(super) fn find(room: &Room, plan: Option<&Plan>, hub: Tile) -> Option<Tile> {
    let controller = room.controller()?.tile;
    let planned = plan.and_then(Plan::controller_pad).filter(|&tile| is_open(room, tile));
    let serves = |tile: Tile| tile.range(controller) <= WORK_RANGE && is_open(room, tile) && is_apart(room, tile);
    let containers = room.all(StructureType::Container).iter().map(|container| container.tile);
    let standing = containers.filter(|&tile| Some(tile) == planned || serves(tile));
    if let Some(container) = standing.min_by_key(|&tile| Some(tile) != planned) {
        return Some(container);
    }
    let seats = |tile| room.seats(tile).filter(|seat| seat.range(controller) <= WORK_RANGE).count() as u32;
    let inner = controller.within(WORK_RANGE - 1).filter(|&tile| is_open(room, tile));
    let middle = planned.or_else(|| inner.min_by_key(|&tile| (8 - seats(tile), tile.range(hub))))?;
    // A hauler must step on a pile to add to it, so that lies at the edge of the crowd.
    let rim =
        room.seats(middle).filter(|&tile| tile.range(controller) == WORK_RANGE && serves(tile) && seats(tile) >= 3);
    rim.min_by_key(|&tile| (tile.range(hub), 8 - seats(tile))).or(Some(middle))
}

fn is_open(room: &Room, tile: Tile) -> bool {
    room.is_walkable(tile) && !tile.is_edge()
}

/// What lies beside a source or the mineral is taken for its harvest.
fn is_apart(room: &Room, tile: Tile) -> bool {
    room.sources().iter().all(|source| source.tile.range(tile) > 1)
        && room.mineral().is_none_or(|mineral| mineral.tile.range(tile) > 1)
}
