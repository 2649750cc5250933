//! What planners may ask of the paths: the tiles of a way, and how rooms connect.

use super::policy::TravelPolicy;
use super::{Answer, Gait, Goal, Paths, Trip};
use crate::kernel::game::{Pos, RoomName, Tile};
use crate::kernel::world::World;

impl Paths {
    /// Every tile stepped on from `from` to the goal.
    pub fn trace(&mut self, world: &World, from: Pos, goal: Goal, gait: Gait) -> Answer<Vec<Pos>> {
        self.field(world, from, goal.cautiously(), gait).map(|field| field.line_from(from))
    }

    /// The steps from `from` that lose no time. On the wrong side of a border there are none: a tick's wait crosses it.
    pub fn steps(&mut self, world: &World, from: Pos, trip: Trip, gait: Gait) -> Answer<Vec<Tile>> {
        self.field(world, from, trip, gait).map(|field| {
            let is_behind = from.across_border().is_some_and(|twin| field.cost(twin) < field.cost(from));
            field.steps_from(from, false).iter().filter(|_| !is_behind).collect()
        })
    }

    /// The border tile by which a trip leaves the room of `from`.
    pub fn way_out(&mut self, world: &World, from: Pos, trip: Trip, gait: Gait) -> Option<Tile> {
        let line = self.field(world, from, trip, gait).found()?.line_from(from);
        Some(line.into_iter().find(|pos| pos.room != from.room)?.across_border()?.tile)
    }

    /// The rooms that a creep can walk into from this one, and may.
    pub fn safe_neighbours(&mut self, world: &World, room: RoomName) -> Vec<RoomName> {
        self.atlas
            .neighbours(world, room)
            .filter(|&other| !self.atlas.is_shunned(other, TravelPolicy::CAUTIOUS))
            .collect()
    }

    /// The rooms that adjoin this one, whatever they hold.
    pub fn neighbours(&mut self, world: &World, room: RoomName) -> Vec<RoomName> {
        self.atlas.neighbours(world, room).collect()
    }

    /// The borders that the shortest safe route crosses. `None` when there is none.
    pub fn rooms_between(&mut self, world: &World, from: RoomName, to: RoomName) -> Option<usize> {
        let mut hops = |from, to| self.atlas.hops(world, (from, to), 0, TravelPolicy::CAUTIOUS).get(to).copied();
        // An exit may end at a wall on its far side, which only the way back shows.
        hops(from, to).filter(|_| hops(to, from).is_some()).map(|hops| hops as usize)
    }
}
