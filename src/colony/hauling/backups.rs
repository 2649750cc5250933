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

/// What the account's own orders on the market offer of a store's energy.
fn promised(world: &World, room: &Room, store: &Structure) -> u32 {
    if store.kind == StructureType::Terminal { world.promised(room.name).energy() } else { 0 }
}

pub fn backup_energy(world: &World, room: &Room) -> u32 {
    backups(room).map(|store| world.energy(store.handle).saturating_sub(promised(world, room, store))).sum()
}

/// Where goods other than energy are put.
pub fn warehouse(room: &Room) -> Option<&Structure> {
    let has_capacity = |kind: StructureType| kind.controller_structures(room.level()) > 0;
    room.storage()
        .or_else(|| room.mine(StructureType::Terminal).next().filter(|_| has_capacity(StructureType::Terminal)))
}

impl ColonyHauling {
    /// A store to take energy from for a need that the Storage cannot serve, with what it holds. Spawns and towers
    /// may always draw on one, and builders while there is no Storage. Energy that is on offer goes last, and only to
    /// spawns and towers.
    pub(super) fn backup_for(&self, world: &World, room: &Room, priority: Priority) -> Option<(Stop, u32)> {
        if !priority.is_urgent() && (priority != Priority::Works || self.depots.storage.is_some()) {
            return None;
        }
        let first = |spares_promised: bool| {
            let mut stops = backups(room).map(|it| {
                let kept = if spares_promised { promised(world, room, it) } else { 0 };
                (Stop::store(room.pos(it.tile), it.handle), self.tally.energy(world, it.handle).saturating_sub(kept))
            });
            stops.find(|&(stop, held)| held > 0 && !self.is_shunned(stop.pos))
        };
        first(true).or_else(|| priority.is_urgent().then(|| first(false))?)
    }
}
