//! Keeps a colony alive, from no state at all, while the plan or its execution is set aside.

use crate::kernel::game::StructureType;
use crate::kernel::game::constants::SPAWN_ENERGY_CAPACITY;
use crate::kernel::world::{Intent, Room, World};
use crate::services::roster::{BodyTemplate, Role, Roster};

const MOST_PARTS: u32 = 5;

pub fn spawn_essentials(world: &World, room: &Room) {
    let count = |role| world.creeps().iter().filter(|c| c.pos.room == room.name && Role::of(c) == Some(role)).count();
    let (harvesters, haulers, sources) = (count(Role::Harvester), count(Role::Hauler), room.sources().len());
    let (role, template) = match () {
        _ if haulers < harvesters.min(sources + 1) => (Role::Hauler, BodyTemplate::Hauler { paved: false }),
        _ if harvesters < sources => (Role::Harvester, BodyTemplate::Harvester { carries: false }),
        _ if count(Role::Upgrader) == 0 => (Role::Upgrader, BodyTemplate::Worker),
        _ => return,
    };
    let is_worthwhile = haulers == 0 || room.energy_available() >= SPAWN_ENERGY_CAPACITY;
    let Some(body) = template.best(MOST_PARTS, room.energy_available()).filter(|_| is_worthwhile) else { return };
    let name = Roster::name(role, room.name, world.time);
    room.mine(StructureType::Spawn)
        .any(|spawn| world.act(Intent::Spawn { spawn: spawn.handle, name: &name, body }).is_ok());
}
