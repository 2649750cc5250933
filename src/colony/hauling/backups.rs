//! The stores that stand in for a Storage that is missing or empty.

use super::{ColonyHauling, Priority, Stop};
use crate::kernel::game::StructureType;
use crate::kernel::world::{Room, Structure, World};

/// In the order in which they are drawn on. Towers keep their energy, and a nuker gives none back.
const BACKUPS: [StructureType; 5] = [
    StructureType::Terminal,
    StructureType::Factory,
    StructureType::PowerSpawn,
    StructureType::Lab,
    StructureType::Link,
];

pub fn backups(room: &Room) -> impl Iterator<Item = &Structure> {
    BACKUPS.into_iter().flat_map(|kind| room.mine(kind))
}

pub fn backup_energy(world: &World, room: &Room) -> u32 {
    backups(room).map(|store| world.energy(store.handle)).sum()
}

/// Where goods other than energy are put.
pub fn warehouse(room: &Room) -> Option<&Structure> {
    let has_capacity = |kind: StructureType| kind.controller_structures(room.level()) > 0;
    room.storage()
        .or_else(|| room.mine(StructureType::Terminal).next().filter(|_| has_capacity(StructureType::Terminal)))
}

impl ColonyHauling {
    /// A store to take energy from for a need that the Storage cannot serve, with what it holds. Spawns and towers
    /// may always draw on one, and builders while there is no Storage.
    pub(super) fn backup_for(&self, world: &World, room: &Room, priority: Priority) -> Option<(Stop, u32)> {
        if !priority.is_urgent() && (priority != Priority::Works || self.depots.storage.is_some()) {
            return None;
        }
        let mut stops =
            backups(room).map(|it| (Stop::store(room.pos(it.tile), it.handle), self.tally.energy(world, it.handle)));
        stops.find(|&(stop, held)| held > 0 && !self.is_shunned(stop.pos))
    }
}
