//! How fast a body crosses each kind of ground. Creeps of one gait share their paths.

use crate::kernel::game::Part;
use crate::kernel::game::constants::{MOVE_COST_PLAIN, MOVE_COST_SWAMP};
use crate::kernel::world::{Creep, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// A step a tick on any ground.
    Light,
    /// A step a tick, except in swamp.
    Even,
    /// Twice as fast on a road as off it.
    Heavy,
    /// Not a creep's: the line of a road to be built, which follows standing roads and pays little heed to swamp.
    Road,
    /// Four creeps in a square, by its top left tile. They pass a narrow place in file, which takes time.
    Block,
}

/// Path costs count in this fraction of a tick, so that a slight preference can break ties.
pub const TICK: u16 = 4;

impl Gait {
    pub fn of(creep: &Creep) -> Gait {
        let loaded = creep.abilities.capacity > 0 && creep.cargo().total() > 0;
        let parts = creep.abilities.parts;
        match (parts.pace(MOVE_COST_PLAIN, loaded), parts.pace(MOVE_COST_SWAMP, loaded)) {
            (_, 1) => Gait::Light,
            (1, _) => Gait::Even,
            _ => Gait::Heavy,
        }
    }

    /// The cost of a step onto road, plain and swamp.
    pub(super) fn costs(self) -> [u16; 3] {
        match self {
            Gait::Light => [TICK, TICK, TICK],
            Gait::Even | Gait::Block => [TICK, TICK, 5 * TICK],
            Gait::Heavy => [TICK, 2 * TICK, 10 * TICK],
            Gait::Road => [TICK, TICK + 2, 3 * TICK],
        }
    }
}

/// Whether a step ordered now would happen. The game is asked only if the last step can have left fatigue.
pub(super) fn is_rested(world: &World, creep: &Creep) -> bool {
    if creep.is_power_creep() {
        return true;
    }
    let parts = creep.abilities.parts;
    let ground = world.remembered(creep.pos.room).map_or(0, |room| room.costs()[creep.pos.tile]);
    let is_whole = creep.hits == creep.hits_max && parts.count(Part::Move) > 0;
    (!creep.spawning && is_whole && ground > 0 && parts.pace(ground.into(), true) == 1) || creep.can_move()
}
