//! Keeps a colony alive, from no state at all, while the plan or its execution is set aside.

use crate::colony::bodies;
use crate::colony::roles::{HARVESTER, HAULER, UPGRADER, role_of};
use crate::kernel::game::StructureType;
use crate::kernel::game::constants::SPAWN_ENERGY_CAPACITY;
use crate::kernel::world::{Intent, Room, World};
use crate::services::roster::Roster;

const MOST_PARTS: u32 = 5;

pub fn spawn_essentials(world: &World, room: &Room) {
    let count = |role| world.creeps().iter().filter(|c| c.pos.room == room.name && role_of(c) == Some(role)).count();
    let (harvesters, haulers, sources) = (count(HARVESTER), count(HAULER), room.sources().len());
    let (role, template) = match () {
        _ if haulers < harvesters.min(sources + 1) => (HAULER, bodies::hauler(false)),
        _ if harvesters < sources => (HARVESTER, bodies::harvester(false)),
        _ if count(UPGRADER) == 0 => (UPGRADER, bodies::WORKER),
        _ => return,
    };
    let is_worthwhile = haulers == 0 || room.energy_available() >= SPAWN_ENERGY_CAPACITY;
    let Some(body) = template.best(MOST_PARTS, room.energy_available()).filter(|_| is_worthwhile) else { return };
    let name = Roster::name(role, room.name, world.time);
    room.mine(StructureType::Spawn)
        .any(|spawn| world.act(Intent::Spawn { spawn: spawn.handle, name: &name, body }).is_ok());
}
