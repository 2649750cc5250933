//! The moving of goods: how much can be taken or put at a stop now, and where a worker finds energy.

use super::offers::stop_of;
use super::{
    Buffer, ColonyHauling, HaulRequest, Holder, Job, Leg, LinkClass, NodeKind, Priority, Stop, energy_capacity,
};
use crate::kernel::game::constants::{CARRY_CAPACITY, SPAWN_ENERGY_CAPACITY};
use crate::kernel::game::{Pos, Resource, StructureType};
use crate::kernel::world::{Creep, Handle, Property, Room, World};

impl ColonyHauling {
    /// What can be taken at a stop in this tick.
    pub fn available(&self, world: &World, stop: Stop, resource: Resource) -> u32 {
        match stop.holder {
            Holder::Store(store) if resource == Resource::Energy => self.tally.energy(world, store),
            Holder::Store(store) => self.tally.left_of(store, world.stock(store).get(resource)),
            Holder::Pile(pile) => self.tally.left_of(pile, world.property(pile, Property::Amount)),
            Holder::Ground => 0,
        }
    }

    /// What can be put at a delivery's stop in this tick.
    pub fn space(&mut self, world: &World, room: &Room, job: &Job) -> u32 {
        let Holder::Store(store) = job.stop.holder else { return u32::MAX };
        if job.leg == Leg::Deliver(Priority::Supply) {
            self.supply.refresh(world, room);
            return self.supply.missing(store);
        }
        if job.resource != Resource::Energy && job.node.kind == NodeKind::Storage {
            let capacity = super::warehouse(room).map_or(0, |warehouse| energy_capacity(room, warehouse.kind));
            let stock = world.stock(store);
            return self.tally.space(world, store, capacity.saturating_sub(stock.total() - stock.energy()));
        }
        let kind = match job.node.kind {
            NodeKind::Tower => StructureType::Tower,
            NodeKind::Link => StructureType::Link,
            NodeKind::Storage => StructureType::Storage,
            NodeKind::Request if job.leg != Leg::Deliver(Priority::First) => {
                let is_same = |it: &&HaulRequest| it.inbound && (it.handle, it.resource) == (store, job.resource);
                return self.requests.iter().find(is_same).map_or(0, |request| request.amount);
            }
            NodeKind::Request => return self.needs(world, room, Priority::First).first().map_or(0, |need| need.amount),
            _ => StructureType::Container,
        };
        let others = match kind {
            StructureType::Storage => self.assessment.reserves.ceiling.abs_diff(energy_capacity(room, kind)),
            _ => self.strays.iter().filter(|stray| stray.handle == store).map(|stray| stray.amount).sum(),
        };
        self.tally.space(world, store, energy_capacity(room, kind).saturating_sub(others))
    }

    /// Notes what an accepted intent takes from a stop.
    pub fn record_taken(&mut self, stop: Stop, resource: Resource, amount: u32) {
        let Some(handle) = stop.handle() else { return };
        self.tally.take(handle, amount);
        if let Some(producer) = self.depots.producers.iter_mut().find(|producer| producer.source.reaches(stop.pos, 1)) {
            producer.stock.0 = Default::default();
        }
        for requests in [&mut self.requests, &mut self.strays] {
            requests.retain_mut(|request| {
                let is_same = !request.inbound && (request.handle, request.resource) == (handle, resource);
                request.amount = request.amount.saturating_sub(if is_same { amount } else { 0 });
                request.amount > 0
            });
        }
    }

    /// Notes that a pickup found nothing, so that the next hauler is not sent by an old reading.
    pub fn record_empty(&mut self, job: &Job) {
        if let Some(producer) = self.depots.producers.iter_mut().find(|producer| producer.source == job.node.pos) {
            producer.stock.0 = Default::default();
        }
        self.strays.retain(|stray| Some(stray.handle) != job.stop.handle() || stray.resource != job.resource);
    }

    pub fn energy_space(&self, world: &World, store: Handle, capacity: u32) -> u32 {
        self.tally.space(world, store, capacity)
    }

    /// Whether a hauler would find enough to fill a spawn, with nobody harvesting.
    pub fn has_stock(&self, world: &World, room: &Room) -> bool {
        let stored = room
            .mine(StructureType::Container)
            .chain(room.storage())
            .chain(super::backups(room))
            .map(|store| world.energy(store.handle));
        stored.chain(room.loot().iter().map(|loot| loot.stock.energy())).sum::<u32>() >= SPAWN_ENERGY_CAPACITY
    }

    /// Notes what an accepted intent brings to a stop.
    pub fn record_brought(&mut self, stop: Stop, amount: u32) {
        let Some(handle) = stop.handle() else { return };
        self.tally.bring(handle, amount);
        if self.supply.missing(handle) > 0 {
            self.supply.fill(handle, amount);
        }
    }

    /// Where a buffer's energy is, and how much of it is left in this tick. What decays goes first.
    pub fn draw_on(&self, world: &World, room: &Room, buffer: &Buffer) -> Option<(Stop, u32)> {
        let lying = room.loot().iter().filter(|loot| loot.tile == buffer.pos.tile);
        let piles = lying.map(|l| (stop_of(room, l), self.tally.left_of(l.handle, l.stock.energy())));
        let stored = buffer.container.iter().map(|&c| (Stop::store(buffer.pos, c), self.tally.energy(world, c)));
        piles.chain(stored).find(|&(_, amount)| amount > 0)
    }

    /// The controller's link, with what is left in it in this tick.
    pub fn controller_link(&self, world: &World, room: &Room) -> Option<(Stop, u32)> {
        let link = self.depots.links.working(LinkClass::Controller).next()?;
        Some((Stop::store(room.pos(link.tile), link.handle), self.tally.energy(world, link.handle)))
    }

    /// Whether a hauler is on its way to a buffer.
    pub fn is_expecting(&self, buffer: &Buffer) -> bool {
        self.jobs.iter().any(|job| job.destination().is_some_and(|node| node.pos == buffer.pos))
    }

    /// How much a worker may take at a stop. Of the Storage that is only what is over its minimum.
    pub fn spare_at(&self, world: &World, stop: Stop) -> u32 {
        let held = self.available(world, stop, Resource::Energy);
        if Some(stop) == self.depots.storage { self.assessment.spare(held) } else { held }
    }

    /// The best place for a worker to fill up on its way to `work`.
    pub fn fuel(&self, world: &World, room: &Room, creep: &Creep, work: Pos) -> Option<Stop> {
        let containers = room
            .mine(StructureType::Container)
            .map(|container| Stop::store(room.pos(container.tile), container.handle));
        let lying = room.loot().iter().filter(|loot| loot.stock.energy() > 0).map(|loot| stop_of(room, loot));
        let emptied = self
            .requests
            .iter()
            .filter(|r| !r.inbound && r.resource == Resource::Energy)
            .map(|r| Stop::store(r.pos, r.handle));
        let wanted = creep.free_space().max(1);
        let cost = |stop: Stop| {
            let amount = self.spare_at(world, stop).min(wanted);
            let walk = creep.pos.range(stop.pos) + stop.pos.range(work) + 3;
            (amount >= wanted.min(CARRY_CAPACITY / 2) && !self.is_shunned(stop.pos))
                .then(|| (walk * wanted / amount, stop))
        };
        let backup = self.backup_for(world, room, Priority::Works).map(|(stop, _)| stop);
        let stops = containers.chain(lying).chain(emptied).chain(self.depots.storage).chain(backup);
        stops.filter_map(cost).min_by_key(|&(cost, _)| cost).map(|(_, stop)| stop)
    }
}
