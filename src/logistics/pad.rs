//! Where the upgraders' energy is put.

use super::depots::{WORK_RANGE, container_at};
use crate::game::{Kind, Tile};
use crate::layout::Plan;
use crate::world::Room;

/// A container at the controller, the planned one first. Failing that, a tile for a pile.
pub(super) fn find(room: &Room, plan: Option<&Plan>, hub: Tile) -> Option<Tile> {
    let controller = room.controller()?.tile;
    let is_open = |tile: Tile| room.is_walkable(tile) && !tile.is_edge();
    let planned = plan.and_then(Plan::controller_pad).filter(|&tile| is_open(tile));
    let seats = |tile| room.seats(tile).filter(|seat| seat.range(controller) <= WORK_RANGE).count();
    // What lies beside a source or the mineral is taken for its harvest.
    let mines = || room.sources().iter().map(|source| source.tile).chain(room.mineral().map(|mineral| mineral.tile));
    let is_apart = |tile: Tile| mines().all(|mine| mine.range(tile) > 1);
    let mut containers = room.all(Kind::Container).iter().map(|container| container.tile);
    let standing = planned.filter(|&tile| container_at(room, tile).is_some());
    standing
        .or_else(|| containers.find(|&tile| tile.range(controller) <= WORK_RANGE && is_apart(tile) && is_open(tile)))
        .or_else(|| {
            let roomiest = || {
                controller
                    .within(WORK_RANGE - 1)
                    .filter(|&tile| is_open(tile))
                    .min_by_key(|&tile| (8 - seats(tile), tile.range(hub)))
            };
            let middle = planned.or_else(roomiest)?;
            // A hauler must step on a pile to add to it, so that lies at the edge of the crowd.
            let rim = room
                .seats(middle)
                .filter(|&tile| tile.range(controller) == WORK_RANGE && is_apart(tile) && seats(tile) >= 3);
            rim.min_by_key(|&tile| (tile.range(hub), 8 - seats(tile))).or(Some(middle))
        })
}
