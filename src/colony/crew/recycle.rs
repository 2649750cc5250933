//! A creep that is of no use gives its energy and boosts back at a spawn.

use crate::kernel::game::StructureType;
use crate::kernel::world::{Action, Creep, Intent, World};
use crate::services::movement::{Claim, Goal, Journey, Movement};

/// `None` while there is no spawn to go to.
pub fn recycle(world: &World, movement: &mut Movement, creep: &Creep) -> Option<()> {
    let spawns =
        world.colonies().flat_map(|room| room.mine(StructureType::Spawn).map(|it| (room.pos(it.tile), it.handle)));
    let (pos, spawn) = spawns.min_by_key(|&(pos, _)| creep.pos.range(pos))?;
    if movement.go(world, creep, Goal::new(pos, 1), Claim::Normal) == Journey::Arrived {
        let _ = world.act(Intent::Do { actor: spawn, action: Action::Recycle, target: creep.handle });
    }
    Some(())
}
