//! Frees a spawn for a creep that cannot wait. The game refunds nothing for the one that is given up.

use super::queue::SpawnQueue;
use crate::kernel::game::StructureType;
use crate::kernel::world::{Action, Creep, Intent, Property, Room, World};
use crate::services::roster::{Roster, SpawnPriority};

/// A spawn that is free within this many ticks is waited for.
const SOON: u32 = 20;

impl SpawnQueue {
    pub(super) fn preempt(&mut self, world: &World, room: &Room, index: usize, roster: &Roster) {
        let line = &self.lines[index];
        let is_paid = line.order.is_some_and(|body| body.cost() <= room.energy_available());
        if !line.request.preempts || !is_paid || self.busy_until <= world.time + SOON {
            return;
        }
        let is_needed = |creep: &Creep| {
            let mut lines = self
                .lines
                .iter()
                .filter(|line| roster.member(creep).is_some_and(|it| it.slot() == line.request.slot()));
            lines.any(|line| line.rank <= SpawnPriority::Defense || (line.request.protected && line.alive <= 1))
                || roster.member(creep).is_some_and(|it| it.role.fights())
        };
        let unborn = world.creeps().iter().filter(|it| it.spawning && it.pos.room == room.name && !is_needed(it));
        let spawns = unborn.filter_map(|creep| room.structure_at(StructureType::Spawn, creep.pos.tile));
        let Some(spawn) = spawns.map(|it| it.handle).max_by_key(|&it| world.property(it, Property::Spawning)) else {
            return;
        };
        if world.act(Intent::Do { actor: spawn, action: Action::CancelSpawning, target: spawn }).is_ok() {
            log::warn!("{}: a spawning is cancelled to make way for a {}", room.name, line.request.role);
            self.busy_until = world.time + 1;
        }
    }
}
