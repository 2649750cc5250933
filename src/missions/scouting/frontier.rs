//! The rooms that a colony's scouts may go to. Both searches are capped.

use crate::kernel::game::{RoomName, is_highway};
use crate::kernel::world::World;
use crate::services::movement::Paths;

/// The most borders looked across in one search.
const MOST_EDGES: usize = 400;
const MOST_HIGHWAYS: usize = 12;

#[derive(Debug, Default)]
pub struct Frontier {
    /// Nearest first, each with the borders crossed to reach it.
    pub rooms: Vec<(RoomName, u32)>,
    pub highways: Vec<(RoomName, u32)>,
}

pub struct Bounds<'a> {
    pub depth: u32,
    pub candidates: usize,
    pub highway_range: u32,
    /// No way is sought through a room that could not be entered.
    pub has_failed: &'a dyn Fn(RoomName) -> bool,
}

impl Frontier {
    pub fn of(world: &World, home: RoomName, paths: &mut Paths, bounds: &Bounds) -> Frontier {
        let (mut reached, mut next, mut edges) = (vec![(home, 0)], 0, 0);
        while let Some(&(room, hops)) =
            reached.get(next).filter(|&&(_, hops)| hops < bounds.depth.max(bounds.highway_range) && edges < MOST_EDGES)
        {
            next += 1;
            for other in paths.safe_neighbours(world, room) {
                edges += 1;
                if reached.iter().all(|&(known, _)| known != other) && !(bounds.has_failed)(other) {
                    reached.push((other, hops + 1));
                }
            }
        }
        let within = |range: u32, highway: bool, most: usize| {
            let fits = |&(room, hops): &(RoomName, u32)| {
                hops <= range && is_highway(room) == highway && !world.is_colony(room)
            };
            reached.iter().copied().filter(fits).take(most).collect()
        };
        Frontier {
            rooms: within(bounds.depth, false, bounds.candidates),
            highways: within(bounds.highway_range, true, MOST_HIGHWAYS),
        }
    }
}
