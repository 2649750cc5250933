//! Counts all that a colony holds.

use crate::colony::roles::HARVESTER;
use crate::kernel::game::{Resource, Stock, StructureType};
use crate::kernel::world::{Room, World};
use crate::services::roster::{Member, Roster};

const STORES: [StructureType; 9] = [
    StructureType::Container,
    StructureType::Storage,
    StructureType::Terminal,
    StructureType::Link,
    StructureType::Tower,
    StructureType::Lab,
    StructureType::Factory,
    StructureType::PowerSpawn,
    StructureType::Nuker,
];

/// The room's stores and what lies in it, and the cargo of creeps in it or on their way home to it.
pub fn count(world: &World, room: &Room, roster: &Roster) -> Stock {
    let mut sum = Stock::of(Resource::Energy, room.energy_available());
    let mut add = |stock: &Stock| stock.iter().for_each(|(resource, amount)| sum.add(Some(resource), amount));
    STORES.iter().flat_map(|&kind| room.all(kind)).for_each(|store| add(&world.stock(store.handle)));
    room.loot().iter().for_each(|loot| add(&loot.stock));
    for creep in world.creeps() {
        // What is harvested abroad becomes the colony's when a hauler loads it.
        let is_out = |member: &Member| member.home == room.name && member.role != HARVESTER;
        if creep.pos.room == room.name || (!world.is_colony(creep.pos.room) && roster.member(creep).is_some_and(is_out))
        {
            add(&creep.cargo());
        }
    }
    sum
}
