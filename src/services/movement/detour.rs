//! A short way round creeps that will not move. Shared fields know only the ground.

use super::field::Field;
use crate::kernel::game::{Grid, Pos, Tile};
use crate::kernel::world::World;

const MOST_TILES: usize = 400;

/// The steps to the nearest tile that is past the blockage, last step first. Empty when there is none.
pub fn find(world: &World, from: Pos, field: &Field) -> Vec<Tile> {
    let Some(room) = world.room(from.room) else { return Vec::new() };
    let cost = |tile| field.cost(room.pos(tile));
    let Some(blocked) = field.steps_from(from, false).iter().map(cost).min() else { return Vec::new() };
    // Each tile holds the one that it was reached from. A creep's tile counts as visited, which bars it.
    let mut parents: Grid<Option<Tile>> = Grid::new(None);
    let creeps =
        world.creeps().iter().map(|creep| creep.pos).chain(room.foreign_creeps().iter().map(|other| other.pos));
    creeps.filter(|pos| pos.room == from.room).for_each(|pos| parents[pos.tile] = Some(pos.tile));
    let mut queue = vec![from.tile];
    for next in 0..MOST_TILES {
        let Some(&tile) = queue.get(next) else { break };
        if next > 0 && (cost(tile) < blocked || cost(tile) == 0) {
            return std::iter::successors(Some(tile), |&tile| parents[tile].filter(|&at| at != from.tile)).collect();
        }
        for step in tile.neighbours().filter(|&step| room.is_walkable(step) && !step.is_edge()) {
            if parents[step].is_none() {
                parents[step] = Some(tile);
                queue.push(step);
            }
        }
    }
    Vec::new()
}
