//! Names the wall that closes a way, for the operator.

use std::fmt;
use std::rc::Rc;

use super::atlas::Sheet;
use super::field::{Field, MOST_LAYERS};
use super::paths::WIDE_SLACK;
use super::policy::TravelPolicy;
use super::{Answer, Gait, Goal, Paths};
use crate::kernel::game::{Pos, StructureType, Tile, UNREACHED, flood};
use crate::kernel::world::{Owner, Room, World};

/// A wall counts as a swamp on a sheet, so that the way crosses as few as it can.
const SWAMP: u8 = 3;

/// Why a place cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeadEnd(pub Option<Pos>);

impl fmt::Display for DeadEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(wall) => write!(f, "the wall at {wall} blocks the way"),
            None => f.write_str("no safe way leads there"),
        }
    }
}

/// Built walls, and the ramparts that do not let us through.
fn walls(room: &Room) -> impl Iterator<Item = Tile> {
    let ramparts = room.all(StructureType::Rampart).iter().filter(|rampart| rampart.owner == Owner::Other);
    room.all(StructureType::Wall).iter().chain(ramparts).map(|wall| wall.tile)
}

/// The wall nearest to an exit, if walls keep a creep at `hub` from all of them.
pub fn sealing_wall(room: &Room, hub: Tile) -> Option<Pos> {
    walls(room).next()?;
    let (inside, exits) = (flood(&[hub], room.costs()), room.terrain.exits().collect::<Vec<_>>());
    if exits.iter().any(|&exit| inside[exit] != UNREACHED) {
        return None;
    }
    let reachable = walls(room).filter(|wall| wall.neighbours().any(|tile| inside[tile] != UNREACHED));
    reachable.min_by_key(|wall| exits.iter().map(|&exit| wall.range(exit)).min()).map(|wall| room.pos(wall))
}

impl Paths {
    /// Rises whenever the ground of a room that paths know has changed.
    pub fn edition(&self) -> u32 {
        self.atlas.edition
    }

    /// For a goal to which there is no way: the last wall on the way that there would be without walls.
    /// It is not cached.
    pub fn dead_end(&mut self, world: &World, from: Pos, goal: Goal) -> Answer<DeadEnd> {
        let rooms = self.atlas.corridor(world, (from.room, goal.pos.room), WIDE_SLACK, TravelPolicy::CAUTIOUS);
        let rooms = rooms.into_iter().take(MOST_LAYERS);
        let has_walls = |room| world.remembered(room).is_some_and(|room| walls(room).next().is_some());
        if !rooms.clone().any(has_walls) {
            return Answer::Found(DeadEnd(None));
        }
        let opened = rooms.filter_map(|name| {
            let sheet = self.atlas.sheet(world, name)?;
            let mut tiles = sheet.tiles.clone();
            world.remembered(name).into_iter().flat_map(walls).for_each(|tile| tiles[tile] = SWAMP);
            Some((name, Rc::new(Sheet { tiles, ..*sheet })))
        });
        let mut field = Field::new(goal, Gait::Heavy, opened.collect());
        if !field.reach(from, &mut self.allowance) {
            return Answer::Pending;
        }
        let is_wall = |pos: &Pos| world.remembered(pos.room).is_some_and(|room| walls(room).any(|it| it == pos.tile));
        Answer::Found(DeadEnd(field.line_from(from).into_iter().rfind(is_wall)))
    }
}
