//! The rooms that a colony's scouts may go to. Both searches are capped.

use crate::kernel::game::{RoomName, is_highway};
use crate::kernel::world::World;
use crate::services::movement::Paths;

/// The most borders looked across in one search.
const MOST_EDGES: usize = 400;
const MOST_HIGHWAYS: usize = 24;
const MOST_BARRED: usize = 16;

#[derive(Debug, Default)]
pub struct Frontier {
    /// Nearest first, each with the borders crossed to reach it.
    pub rooms: Vec<(RoomName, u32)>,
    pub highways: Vec<(RoomName, u32)>,
    /// The rooms at its edge that no scout may enter, and only an observer sees.
    pub barred: Vec<(RoomName, u32)>,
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
        let mut barred: Vec<(RoomName, u32)> = Vec::new();
        while let Some(&(room, hops)) =
            reached.get(next).filter(|&&(_, hops)| hops < bounds.depth.max(bounds.highway_range) && edges < MOST_EDGES)
        {
            next += 1;
            let safe = paths.safe_neighbours(world, room);
            edges += safe.len();
            for other in paths.neighbours(world, room) {
                let list =
                    if safe.contains(&other) && !(bounds.has_failed)(other) { &mut reached } else { &mut barred };
                if list.iter().all(|&(known, _)| known != other) {
                    list.push((other, hops + 1));
                }
            }
        }
        barred.truncate(MOST_BARRED);
        let within = |range: u32, highway: bool, most: usize| {
            let fits = |&(room, hops): &(RoomName, u32)| {
                hops <= range && is_highway(room) == highway && !world.is_colony(room)
            };
            reached.iter().copied().filter(fits).take(most).collect()
        };
        Frontier {
            rooms: within(bounds.depth, false, bounds.candidates),
            highways: within(bounds.highway_range, true, MOST_HIGHWAYS),
            barred,
        }
    }
}
