//! Where goods are wanted, in the order of delivery.

use super::links::Chore;
use super::{Buffer, ColonyHauling, Job, Leg, Node, NodeKind, Priority, Stop};
use crate::kernel::game::constants::*;
use crate::kernel::game::{Pos, Resource, StructureType};
use crate::kernel::signals::Fingerprint;
use crate::kernel::world::{LootKind, Property, Room, Structure, World};

/// A tower is topped off once it lacks this much.
const TOP_OFF_LACK: u32 = 200;
/// A pile is kept for this many ticks of its workers' use. Below `ENERGY_DECAY` it loses no more for being larger.
const PILE_TICKS: f32 = 50.0;
/// Without a Storage, this many ticks of the upgraders' use may be dropped on their buffer when it is full.
const OVERFLOW_TICKS: f32 = 80.0;
const LEAST_PILE: u32 = 200;
/// Links alone feed the controller while its budget is below this share of what they can bring.
const LINK_LOAD: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Need {
    pub node: Node,
    pub stop: Stop,
    pub priority: Priority,
    pub resource: Resource,
    /// The space there now, before any claim.
    pub amount: u32,
    /// How fast more space appears.
    pub rate: f32,
}

impl Need {
    fn energy(kind: NodeKind, stop: Stop, priority: Priority, amount: u32) -> Need {
        Need { node: kind.at(stop.pos), stop, priority, resource: Resource::Energy, amount, rate: 0.0 }
    }
}

impl ColonyHauling {
    /// The needs down to `lowest`, most pressing first. Equals take turns at the front, so that none starves.
    pub fn needs(&self, world: &World, room: &Room, lowest: Priority) -> Vec<Need> {
        let mut needs = Vec::new();
        needs.extend(self.first_need(world, room, self.first()));
        needs.extend(
            self.depots
                .hub
                .map(|hub| Need::energy(NodeKind::Supply, Stop::ground(hub), Priority::Supply, self.supply_lack(room))),
        );
        needs.extend(room.mine(StructureType::Tower).filter_map(|tower| self.tower_need(world, room, tower)));
        if lowest > Priority::TowerBuffer {
            self.add_storage_needs(world, &mut needs);
            if self.assessment.may_spend() {
                self.add_worker_needs(world, room, &mut needs);
            }
        }
        needs.extend(self.requests.iter().filter(|request| request.inbound).map(|request| {
            let priority = if request.is_urgent { Priority::Boosts } else { Priority::Request };
            let need =
                Need::energy(NodeKind::Request, Stop::store(request.pos, request.handle), priority, request.amount);
            Need { resource: request.resource, ..need }
        }));
        needs.retain(|need| {
            need.priority <= lowest
                && need.amount > 0
                && (need.node.kind == NodeKind::Supply || !self.is_shunned(need.stop.pos))
        });
        order(&mut needs, world.time);
        needs
    }

    /// What spawns and extensions lack, as of their last reading.
    pub(super) fn supply_lack(&self, room: &Room) -> u32 {
        let open = self.supply.hungry().iter().filter(|hungry| !self.is_shunned(room.pos(hungry.tile)));
        open.map(|hungry| hungry.missing).sum()
    }

    fn tower_need(&self, world: &World, room: &Room, tower: &Structure) -> Option<Need> {
        let space = self.tally.space(world, tower.handle, TOWER_CAPACITY);
        let priority = match space {
            _ if TOWER_CAPACITY - space < self.tower_buffer => Priority::TowerBuffer,
            TOP_OFF_LACK.. if self.assessment.may_spend() => Priority::TopOff,
            _ => return None,
        };
        Some(Need::energy(NodeKind::Tower, Stop::store(room.pos(tower.tile), tower.handle), priority, space))
    }

    fn add_storage_needs(&self, world: &World, needs: &mut Vec<Need>) {
        let Some((stop, handle)) = self.depots.storage.and_then(|stop| Some((stop, stop.handle()?))) else { return };
        let reserves = self.assessment.reserves;
        for (priority, level) in [(Priority::Reserve, reserves.safe_level()), (Priority::Overflow, reserves.ceiling)] {
            needs.push(Need::energy(NodeKind::Storage, stop, priority, self.tally.space(world, handle, level)));
        }
    }

    fn add_worker_needs(&self, world: &World, room: &Room, needs: &mut Vec<Need>) {
        let fed = |kind, priority, buffer: &Buffer, most: u32| {
            let amount = self.buffer_limit(buffer).min(most).saturating_sub(self.buffer_stock(world, room, buffer));
            Need { rate: buffer.rate, ..Need::energy(kind, buffer.stop(), priority, amount) }
        };
        if let Some((yard, site)) = self.depots.yard.as_ref().filter(|(yard, _)| yard.rate > 0.0) {
            let left = site.total.saturating_sub(world.property(site.handle, Property::Progress));
            needs.push(fed(NodeKind::Works, Priority::Works, yard, left + LEAST_PILE));
        }
        let Some(pad) = self.depots.pad.as_ref().filter(|pad| pad.rate > 0.0) else { return };
        if let Some((link, Chore::Fill(space))) = self.depots.links.chore(world, room, &self.tally, true) {
            needs.push(Need::energy(
                NodeKind::Link,
                Stop::store(room.pos(link.tile), link.handle),
                Priority::Controller,
                space,
            ));
        }
        if self.is_pad_hauled() {
            needs.push(fed(NodeKind::Controller, Priority::Controller, pad, u32::MAX));
        }
        // Haulers come in bursts. A pile loses less than they would by waiting, and bridges the gap that follows.
        if self.depots.storage.is_none() && !self.assessment.builds_first() {
            let lying = self.buffer_stock(world, room, &Buffer { container: None, ..*pad });
            let space = ((pad.rate * OVERFLOW_TICKS) as u32).saturating_sub(lying);
            needs.push(Need::energy(NodeKind::Controller, Stop::ground(pad.pos), Priority::Overflow, space));
        }
    }

    pub fn is_pad_hauled(&self) -> bool {
        is_pad_hauled(self.assessment.budget.upgrade, self.depots.links.controller_throughput())
    }

    /// The most that is brought to a buffer.
    pub fn buffer_limit(&self, buffer: &Buffer) -> u32 {
        match buffer.container {
            Some(_) => CONTAINER_CAPACITY,
            None => ((buffer.rate * PILE_TICKS) as u32).clamp(LEAST_PILE, 2 * ENERGY_DECAY),
        }
    }

    pub fn buffer_stock(&self, world: &World, room: &Room, buffer: &Buffer) -> u32 {
        match buffer.container {
            Some(container) => CONTAINER_CAPACITY - self.tally.space(world, container, CONTAINER_CAPACITY),
            None => {
                let piles = room.loot().iter().filter(|l| l.kind == LootKind::Pile && l.tile == buffer.pos.tile);
                piles.map(|pile| pile.stock.energy()).sum()
            }
        }
    }

    fn first_need(&self, world: &World, room: &Room, first: Option<Pos>) -> Option<Need> {
        let pos = first.filter(|&pos| self.depots.producers.iter().all(|producer| producer.spot != pos))?;
        let structure = room.structures().iter().find(|s| s.tile == pos.tile && energy_capacity(room, s.kind) > 0)?;
        let space = self.tally.space(world, structure.handle, energy_capacity(room, structure.kind));
        Some(Need::energy(NodeKind::Request, Stop::store(pos, structure.handle), Priority::First, space))
    }

    /// Whether the structure that the operator put first has been seen to, or is gone.
    pub(super) fn is_served(&self, world: &World, room: &Room, pos: Pos) -> bool {
        match self.depots.producers.iter().find(|producer| producer.spot == pos) {
            Some(producer) => producer.container.is_none_or(|container| world.energy(container) < LEAST_PILE),
            None => self.first_need(world, room, Some(pos)).is_none_or(|need| need.amount == 0),
        }
    }

    /// What haulers are bringing to a need. If `nearer_than` is given, only those count who
    /// will be there first: one that is far off must not keep a spawn waiting.
    pub(super) fn promised(&self, world: &World, need: &Need, nearer_than: Option<u32>) -> u32 {
        let is_near = |job: &&Job| {
            let range = world.creep(job.creep).map_or(u32::MAX, |creep| creep.pos.range(job.stop.pos));
            nearer_than.is_none_or(|own| matches!(job.leg, Leg::Deliver(_)) && range <= own)
        };
        let bound =
            self.jobs.iter().filter(|job| job.destination() == Some(need.node) && job.resource == need.resource);
        bound.filter(is_near).map(|job| job.amount).sum()
    }
}

pub(super) fn is_pad_hauled(upgrade_budget: f32, link_throughput: f32) -> bool {
    link_throughput == 0.0 || upgrade_budget > LINK_LOAD * link_throughput
}

/// How much energy a kind of structure takes; 0 for one that takes none.
pub fn energy_capacity(room: &Room, kind: StructureType) -> u32 {
    match kind {
        StructureType::Spawn => SPAWN_ENERGY_CAPACITY,
        StructureType::Extension => extension_energy_capacity(room.level()),
        StructureType::Tower => TOWER_CAPACITY,
        StructureType::Container => CONTAINER_CAPACITY,
        StructureType::Link => LINK_CAPACITY,
        StructureType::Lab => LAB_ENERGY_CAPACITY,
        StructureType::PowerSpawn => POWER_SPAWN_ENERGY_CAPACITY,
        StructureType::Nuker => NUKER_ENERGY_CAPACITY,
        StructureType::Factory => FACTORY_CAPACITY,
        StructureType::Terminal => TERMINAL_CAPACITY,
        StructureType::Storage => STORAGE_CAPACITY,
        _ => 0,
    }
}

fn order(needs: &mut [Need], now: u32) {
    needs.sort_by_key(|need| need.priority);
    for equals in needs.chunk_by_mut(|a, b| a.priority == b.priority) {
        // A digest, since a hauler's round may be a multiple of the number of claimants.
        let turn = Fingerprint::default().number(now).number(equals[0].resource as u32).value() >> 8;
        equals.swap(0, turn as usize % equals.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_claimants_take_turns_behind_more_pressing_ones() {
        let need = |x: u32, priority| {
            Need::energy(NodeKind::Tower, Stop::ground(format!("W1N1:{x},5").parse().unwrap()), priority, 1)
        };
        let mut served = [0; 3];
        for now in (0..900).step_by(3) {
            let mut needs = vec![
                need(0, Priority::TopOff),
                need(1, Priority::TopOff),
                need(9, Priority::Supply),
                need(2, Priority::TopOff),
            ];
            order(&mut needs, now);
            assert_eq!(needs[0].priority, Priority::Supply);
            served[needs[1].stop.pos.tile.x() as usize] += 1;
        }
        assert!(served.iter().all(|&turns| turns > 70), "{served:?}");
    }
}
