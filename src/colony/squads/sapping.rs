//! How four archers take a manned stronghold. Its defenders never leave their ramparts, and no rampart is rebuilt, so
//! the archers break from afar the posts beside the square from which they all reach the core.

use super::scene::{Scene, fits};
use crate::colony::defense::BOW_RANGE;
use crate::kernel::game::{Grid, StructureType, Tile, UNREACHED, flood};
use crate::kernel::world::{Property, Structure, World};

/// Within this range of the core, the towers are at nearly their full strength.
const CLOSE_RANGE: u32 = 9;

/// The posts that are left to break.
pub struct Sap {
    pub first: Option<Structure>,
    pub hits: u32,
}

/// How many members of a square reach a tile.
fn archers(corner: Tile, target: Tile) -> u32 {
    corner.square().filter(|cell| cell.range(target) <= BOW_RANGE).count() as u32
}

fn touches(corner: Tile, post: Tile) -> bool {
    corner.square().any(|cell| cell.range(post) <= 1)
}

/// The steps from `starts` to each square that no defender can come beside. Near the core it does not go in file.
fn safe_ways(scene: &Scene, starts: &[Tile], core: Tile) -> Grid<u16> {
    let is_way = |tile: Tile| match tile.range(core) <= CLOSE_RANGE {
        true => fits(scene.room, tile) && scene.posts.iter().all(|&post| !touches(tile, post)),
        false => scene.room.is_walkable(tile) && !tile.is_edge(),
    };
    flood(starts, &Grid::from_fn(|tile| u8::from(is_way(tile))))
}

/// The most that reach it from a square on those ways.
fn safe_archers(ways: &Grid<u16>, target: Tile) -> u32 {
    let squares = target.within(BOW_RANGE + 1).filter(|&corner| ways[corner] != UNREACHED && !corner.is_edge());
    squares.map(|corner| archers(corner, target)).max().unwrap_or(0)
}

/// `None` where the terrain leaves no such square.
pub fn sap(world: &World, scene: &Scene, starts: &[Tile], core: Tile) -> Option<Sap> {
    let (room, ways) = (scene.room, safe_ways(scene, starts, core));
    // It takes all four to outpace a repairer.
    let least = if scene.repairer().is_some() { 4 } else { 1 };
    let ramparts = scene.posts.iter().filter_map(|&tile| room.structure_at(StructureType::Rampart, tile));
    let posts: Vec<(Structure, u32, u32)> =
        ramparts.map(|&it| (it, world.property(it.handle, Property::Hits), safe_archers(&ways, it.tile))).collect();
    let due = |corner| posts.iter().filter(move |(post, ..)| touches(corner, post.tile));
    let work = |corner| due(corner).map(|&(_, hits, safe)| (safe >= least).then(|| hits / safe)).sum::<Option<u32>>();
    let is_ground = |cell: Tile| (room.is_walkable(cell) && !cell.is_edge()) || scene.posts.contains(&cell);
    let squares = core.within(BOW_RANGE).filter(|&corner| archers(corner, core) == 4 && corner.square().all(is_ground));
    let (_, corner) = squares.filter_map(|corner| Some((work(corner)?, corner))).min()?;
    let first = due(corner).min_by_key(|&&(_, hits, _)| hits).map(|&(post, ..)| post);
    Some(Sap { first, hits: due(corner).map(|&(_, hits, _)| hits).sum() })
}
