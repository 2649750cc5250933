//! Ways through a colony under attack. They keep behind the line and out of the foes' reach, which shared paths know
//! nothing of.

use super::foes::{Foe, reach};
use super::shelter::{Shelter, has_rampart};
use crate::kernel::game::{Grid, Tile, UNREACHED, flood};
use crate::kernel::world::Room;

/// Added to a step's cost: outside the line, and under fire.
const OUTSIDE: u8 = 10;
const AVOIDED: u8 = 40;

#[derive(Default)]
pub struct Ways(Grid<u8>);

/// A place, and the first step towards it; `None` when the walker is there.
pub type Course = (Tile, Option<Tile>);

impl Ways {
    pub(super) fn of(room: &Room, shelter: &Shelter, foes: &[Foe]) -> Ways {
        let mut costs = Grid::from_fn(|tile| match room.costs()[tile] {
            0 => 0,
            _ if tile.is_edge() => 0,
            cost => cost + if shelter.is_sealed && shelter.is_outside(tile) { OUTSIDE } else { 0 },
        });
        let armed = foes.iter().filter(|foe| reach(foe.can()) > 0);
        let under_fire =
            armed.flat_map(|foe| foe.tile.within(reach(foe.can()))).filter(|&tile| !has_rampart(room, tile));
        for tile in under_fire {
            costs[tile] += if (1..AVOIDED).contains(&costs[tile]) { AVOIDED } else { 0 };
        }
        foes.iter().for_each(|foe| costs[foe.tile] = 0);
        Ways(costs)
    }

    pub fn is_safe(&self, tile: Tile) -> bool {
        (1..AVOIDED).contains(&self.0[tile])
    }

    /// A fighter stays on it.
    pub(super) fn bar(&mut self, tile: Tile) {
        self.0[tile] = 0;
    }

    pub(super) fn costs_from(&self, tile: Tile) -> Grid<u16> {
        flood(&[tile], &self.0)
    }

    /// Heads for the place whose handicap and way cost least together.
    pub fn best(&self, from: Tile, places: impl Iterator<Item = (Tile, u32)>) -> Option<Course> {
        let costs = self.costs_from(from);
        let reached = places.filter(|&(tile, _)| costs[tile] != UNREACHED);
        let (place, _) = reached.min_by_key(|&(tile, handicap)| handicap + u32::from(costs[tile]))?;
        let back = |&tile: &Tile| tile.neighbours().min_by_key(|&next| costs[next]).filter(|&next| next != from);
        Some((place, std::iter::successors(Some(place).filter(|&it| it != from), back).last()))
    }
}
