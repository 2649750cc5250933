//! Which spawns and extensions lack energy. The room's total comes free with each tick, so they are read
//! one by one only when that differs from what our own deliveries explain.

use crate::kernel::game::constants::{SPAWN_ENERGY_CAPACITY, extension_energy_capacity};
use crate::kernel::game::{StructureType, Tick, Tile};
use crate::kernel::world::{Handle, Property, Room, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hungry {
    pub handle: Handle,
    pub tile: Tile,
    pub missing: u32,
}

#[derive(Debug, Default)]
pub struct Supply {
    hungry: Vec<Hungry>,
    /// The room's lack that the list accounts for, the room's revision, and the tick in which both held.
    lack: u32,
    revision: u32,
    checked: Tick,
}

impl Supply {
    pub fn refresh(&mut self, world: &World, room: &Room) {
        let lack = room.energy_capacity().saturating_sub(room.energy_available());
        let is_current = std::mem::replace(&mut self.checked, world.time) == world.time;
        if is_current || (self.lack, self.revision) == (lack, room.revision) {
            return;
        }
        (self.lack, self.revision) = (lack, room.revision);
        self.hungry.clear();
        let mut unfound = lack;
        for (kind, capacity) in [
            (StructureType::Spawn, SPAWN_ENERGY_CAPACITY),
            (StructureType::Extension, extension_energy_capacity(room.level())),
        ] {
            // After a downgrade some are switched off. Asking is slow, so it is done only then.
            let has_excess = room.mine(kind).count() > kind.controller_structures(room.level()) as usize;
            for structure in room.mine(kind) {
                let missing =
                    if unfound == 0 { return } else { capacity.saturating_sub(world.energy(structure.handle)) };
                if missing > 0 && (!has_excess || world.property(structure.handle, Property::Active) == 1) {
                    unfound = unfound.saturating_sub(missing);
                    self.hungry.push(Hungry { handle: structure.handle, tile: structure.tile, missing });
                }
            }
        }
    }

    pub fn hungry(&self) -> &[Hungry] {
        &self.hungry
    }

    pub fn missing(&self, handle: Handle) -> u32 {
        self.hungry.iter().find(|hungry| hungry.handle == handle).map_or(0, |hungry| hungry.missing)
    }

    pub fn fill(&mut self, handle: Handle, amount: u32) {
        self.lack = self.lack.saturating_sub(amount);
        self.hungry.retain_mut(|hungry| {
            hungry.missing = hungry.missing.saturating_sub(if hungry.handle == handle { amount } else { 0 });
            hungry.missing > 0
        });
    }
}
