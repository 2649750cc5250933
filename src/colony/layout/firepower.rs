//! What a plan's towers could do to its line of ramparts.

use super::Plan;
use crate::kernel::game::constants::TOWER_POWER_ATTACK;
use crate::kernel::game::formulas::tower_effect;
use crate::kernel::game::{StructureType, Tile};

/// A tower's damage at each range. Planning asks for it some hundred thousand times.
pub(super) struct Falloff([u32; Tile::SIDE as usize]);

impl Falloff {
    pub fn new() -> Falloff {
        Falloff(std::array::from_fn(|range| tower_effect(TOWER_POWER_ATTACK, range as u32)))
    }

    pub fn shot(&self, tower: Tile, at: Tile) -> u32 {
        self.0[tower.range(at) as usize]
    }

    pub fn volley(&self, towers: &[Tile], at: Tile) -> u32 {
        towers.iter().map(|&tower| self.shot(tower, at)).sum()
    }
}

impl Plan {
    pub(super) fn towers(&self) -> Vec<Tile> {
        self.slots_of(StructureType::Tower).map(|slot| slot.tile).collect()
    }

    /// What all planned towers deal in a tick on the tile of a line where they deal least; 0 for no line.
    pub(super) fn weakest_fire(&self, line: &[Tile]) -> u32 {
        let (falloff, towers) = (Falloff::new(), self.towers());
        line.iter().map(|&tile| falloff.volley(&towers, tile)).min().unwrap_or(0)
    }
}
