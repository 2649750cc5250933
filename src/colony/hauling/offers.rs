//! Where goods wait to be picked up.

use super::depots::Shortcut;
use super::links::Chore;
use super::{ColonyHauling, HaulRequest, Holder, Leg, Node, NodeKind, Producer, Stop};
use crate::kernel::game::formulas::pile_decay;
use crate::kernel::game::{Pos, Resource, StructureType};
use crate::kernel::world::{Loot, LootKind, Room, World};

/// A source's stock is read again after this many ticks, and reckoned from its rate in between.
const STOCK_PERIOD: u32 = 8;
/// Less energy than this, lying apart from any source, is left to decay.
const LEAST_SALVAGE: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    pub node: Node,
    pub stop: Stop,
    pub resource: Resource,
    /// There now, before any claim.
    pub amount: u32,
    /// How fast more appears.
    pub rate: f32,
    /// Ticks between it and the hub.
    pub distance: u32,
    pub shortcut: Option<Shortcut>,
}

pub(super) fn stop_of(room: &Room, loot: &Loot) -> Stop {
    let holder = if loot.kind == LootKind::Pile { Holder::Pile(loot.handle) } else { Holder::Store(loot.handle) };
    Stop { pos: room.pos(loot.tile), holder }
}

impl ColonyHauling {
    /// All but the Storage, which is drawn on only for a need.
    pub fn offers(&self, world: &World, room: &Room) -> Vec<Offer> {
        let hub = self.depots.hub.unwrap_or(room.pos(Default::default()));
        let single = |kind: NodeKind, stop: Stop, resource, amount| Offer {
            node: kind.at(stop.pos),
            stop,
            resource,
            amount,
            rate: 0.0,
            distance: stop.pos.range(hub),
            shortcut: None,
        };
        let mut offers: Vec<Offer> =
            self.depots.producers.iter().filter(|it| it.reachable).map(|producer| producer.offer(world)).collect();
        for loot in room.loot() {
            let stop = stop_of(room, loot);
            let is_spoken_for = self.depots.is_buffer(stop.pos) || self.producer_at(stop.pos).is_some();
            let goods = loot.stock.iter().filter(|&(resource, amount)| {
                resource != Resource::Energy || (amount >= LEAST_SALVAGE && !is_spoken_for)
            });
            offers.extend(
                goods.map(|(r, amount)| single(NodeKind::Salvage, stop, r, self.tally.left_of(loot.handle, amount))),
            );
        }
        if let Some((link, Chore::Empty(held))) =
            self.depots.links.chore(world, room, &self.tally, self.assessment.may_spend())
        {
            offers.push(single(NodeKind::Link, Stop::store(room.pos(link.tile), link.handle), Resource::Energy, held));
        }
        for (kind, requests) in [(NodeKind::Request, &self.requests), (NodeKind::Salvage, &self.strays)] {
            let outbound = requests.iter().filter(|request| !request.inbound);
            offers.extend(outbound.map(|r| single(kind, Stop::store(r.pos, r.handle), r.resource, r.amount)));
        }

        let is_wanted = |offer: &Offer| {
            offer.resource == Resource::Energy || self.depots.warehouse.is_some_and(|stop| stop != offer.stop)
        };
        offers.retain(|offer| is_wanted(offer) && !self.is_shunned(offer.node.pos));
        offers
    }

    fn producer_at(&self, pos: Pos) -> Option<&Producer> {
        self.depots.producers.iter().find(|producer| producer.source.reaches(pos, 1))
    }

    /// How many haulers are bound for an offer, and what they will take.
    pub(super) fn claims_on(&self, offer: &Offer) -> (u32, u32) {
        let bound = self
            .jobs
            .iter()
            .filter(|j| matches!(j.leg, Leg::Collect(_)) && j.node == offer.node && j.resource == offer.resource);
        bound.fold((0, 0), |(haulers, amount), job| (haulers + 1, amount + job.amount))
    }

    pub(super) fn read_stocks(&mut self, world: &World) {
        for index in 0..self.depots.producers.len() {
            if self.depots.producers[index].stock.0.take(world.time, STOCK_PERIOD) {
                let stock = self.holdings(world, &self.depots.producers[index]).map(|(_, amount)| amount).sum();
                self.depots.producers[index].stock.1 = stock;
            }
        }
    }

    /// The energy at a source: piles and tombstones first, since they decay.
    pub fn holdings<'a>(&'a self, world: &'a World, producer: &'a Producer) -> impl Iterator<Item = (Stop, u32)> {
        let room = world.room(producer.source.room);
        let lying = room.into_iter().flat_map(move |room| {
            let near = room.loot().iter().filter(|loot| loot.tile.range(producer.source.tile) <= producer.reach);
            near.map(move |loot| (stop_of(room, loot), self.tally.left_of(loot.handle, loot.stock.energy())))
        });
        let stored = producer.container.map(|c| (Stop::store(producer.spot, c), self.tally.energy(world, c)));
        lying.chain(stored).filter(|&(_, amount)| amount > 0)
    }

    pub(super) fn find_strays(&mut self, world: &World, room: &Room) {
        self.strays.clear();
        for container in room.mine(StructureType::Container) {
            let (handle, pos) = (container.handle, room.pos(container.tile));
            let is_served = self.depots.pad.is_some_and(|pad| pad.pos == pos)
                || self.depots.producers.iter().any(|producer| producer.spot == pos);
            let stock = world.stock(handle);
            let goods = stock.iter().filter(|&(resource, _)| resource != Resource::Energy || !is_served);
            self.strays.extend(goods.map(|(resource, amount)| HaulRequest {
                handle,
                pos,
                resource,
                amount,
                inbound: false,
                is_urgent: false,
            }));
        }
    }
}

impl Producer {
    /// Energy a tick that haulers must take away.
    pub fn hauled_rate(&self) -> f32 {
        self.hauled(self.rate)
    }

    /// The same, from the harvesters that have arrived.
    pub fn hauled_flow(&self) -> f32 {
        self.hauled(self.flow)
    }

    fn hauled(&self, harvested: f32) -> f32 {
        match (self.link, self.container) {
            (Some(_), _) => 0.0,
            (None, Some(_)) => harvested,
            (None, None) => (harvested - pile_decay(1) as f32).max(0.0),
        }
    }

    /// What waits there, reckoned from the last look.
    pub fn stock(&self, now: u32) -> u32 {
        let age = self.stock.0.last().map_or(0, |last| now.saturating_sub(last));
        self.stock.1 + (self.hauled_flow() * age as f32) as u32
    }

    fn offer(&self, world: &World) -> Offer {
        Offer {
            node: NodeKind::Source.at(self.source),
            stop: Stop::ground(self.spot),
            resource: Resource::Energy,
            amount: self.stock(world.time),
            rate: self.hauled_flow(),
            distance: self.to_hub / 2,
            shortcut: self.shortcut,
        }
    }
}
