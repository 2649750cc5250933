//! What must fall before a squad can get at its mark.

use crate::kernel::game::{Grid, StructureType, Tile, UNREACHED, flood};
use crate::kernel::world::{Owner, Room, Structure, World, ground_cost};

/// The strongest barrier of a room costs as much as this many steps.
const STRONGEST: u32 = 28;
/// What a square loses at a tile on which the terrain lets it pass only in file.
const SQUEEZE: u32 = 40;

pub struct Breach {
    /// The barriers on the cheapest way, the nearest first, with their hits.
    pub barriers: Vec<(Structure, u32)>,
}

/// The tiles that lead from the flood's start to `end`, without that start.
pub fn way_to(cost: &Grid<u16>, end: Tile) -> Vec<Tile> {
    let back = |&tile: &Tile| tile.neighbours().min_by_key(|&next| cost[next]).filter(|&next| cost[next] < cost[tile]);
    let mut way: Vec<Tile> = std::iter::successors(Some(end), back).filter(|&tile| cost[tile] > 0).collect();
    way.reverse();
    way
}

fn is_barrier(structure: &Structure) -> bool {
    let bars = structure.kind.is_obstacle() || structure.kind == StructureType::Rampart;
    bars && structure.owner != Owner::Us && structure.hits_max > 0 && structure.kind != StructureType::PowerBank
}

impl Breach {
    /// The way with the least to break from any of `starts` to within `reach` of `target`. A square needs it two wide.
    pub fn find(
        world: &World,
        room: &Room,
        starts: &[Tile],
        (target, reach): (Tile, u32),
        is_wide: bool,
    ) -> Option<Breach> {
        let barriers: Vec<Structure> = room.structures().iter().copied().filter(is_barrier).collect();
        let hits = world.host().hits_of(&barriers.iter().map(|it| it.handle).collect::<Vec<_>>());
        let strongest = hits.iter().copied().max().unwrap_or(0).max(1);
        let mut toll: Grid<u8> = room.costs().map(|cost| cost.min(1));
        for (barrier, &hits) in barriers.iter().zip(&hits).filter(|(it, _)| ground_cost(room.terrain.at(it.tile)) > 0) {
            toll[barrier.tile] += 2 + (u64::from(hits) * u64::from(STRONGEST) / u64::from(strongest)) as u8;
        }
        let cells = |tile: Tile| tile.square().take(if is_wide { 4 } else { 1 });
        let step = |tile: Tile| match () {
            _ if tile.is_edge() || toll[tile] == 0 => 0,
            _ if cells(tile).any(|cell| toll[cell] == 0) => (u32::from(toll[tile]) + SQUEEZE).min(63) as u8,
            _ => (1 + cells(tile).map(|cell| u32::from(toll[cell]) - 1).sum::<u32>() / 2).min(63) as u8,
        };
        let cost = flood(starts, &Grid::from_fn(step));
        let is_end = |&tile: &Tile| cost[tile] != UNREACHED && cells(tile).any(|it| it.range(target) <= reach);
        let way = way_to(&cost, target.within(reach + 1).filter(is_end).min_by_key(|&tile| cost[tile])?);
        let mut met: Vec<(Structure, u32)> = Vec::new();
        for cell in way.iter().flat_map(|&tile| cells(tile)) {
            if met.iter().all(|(it, _)| it.tile != cell) {
                met.extend(barriers.iter().copied().zip(hits.iter().copied()).filter(|(it, _)| it.tile == cell));
            }
        }
        Some(Breach { barriers: met })
    }
}
