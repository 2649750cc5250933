//! Reads a colony's routes off its logistics: which there are, what waits on each, and why.

use super::{ColonyRoutes, Component, Inputs, Key, Lifecycle, Place, Reading, RouteBlocker};
use crate::colony::hauling::{Buffer, LinkClass, Need, NodeKind, Priority, Producer};
use crate::colony::roles::HAULER;
use crate::kernel::game::constants::{CARRY_CAPACITY, CONTAINER_CAPACITY, LINK_CAPACITY, LINK_COOLDOWN};
use crate::kernel::game::formulas::link_loss;
use crate::kernel::game::{Pos, Resource, StructureType};

/// A source with this much waiting is not being kept up with.
const BACKLOG: u32 = CONTAINER_CAPACITY * 3 / 4;
/// A buffer asks for more once its workers would empty it within this many ticks.
const BUFFER_TICKS: f32 = 10.0;

struct Survey<'a> {
    inputs: &'a Inputs<'a>,
    colony: &'a ColonyRoutes,
    hub: Pos,
    needs: Vec<Need>,
    /// How many haulers there are, and what they hold together.
    fleet: (u32, u32),
    readings: Vec<(Key, Reading)>,
}

pub(super) fn read(inputs: &Inputs, colony: &ColonyRoutes) -> Vec<(Key, Reading)> {
    let Inputs { world, room, hauling, roster, .. } = *inputs;
    let Some(hub) = hauling.depots().hub else { return Vec::new() };
    let haulers = roster.of_role(world, room.name, HAULER).filter(|creep| !creep.spawning);
    let fleet = haulers.fold((0, 0), |(count, hold), creep| (count + 1, hold + creep.abilities.capacity));
    let needs = hauling.needs(world, room, Priority::Overflow);
    let mut survey = Survey { inputs, colony, hub, needs, fleet, readings: Vec::new() };
    hauling.depots().producers.iter().for_each(|producer| survey.source(producer));
    survey.controller();
    survey.errands();
    survey.discount_claims();
    survey.share_fleet();
    survey.readings
}

fn active() -> Reading {
    Reading { lifecycle: Lifecycle::Active, ..Reading::default() }
}

impl Survey<'_> {
    fn walk(&self, far: Pos, round_trip: u32, demand: f32) -> Reading {
        Reading {
            ends: Some((far, self.hub)),
            demand,
            capacity: self.fleet.1 as f32 / round_trip.max(1) as f32,
            round_trip,
            components: vec![Component::inspect(self.inputs, StructureType::Container, far)],
            ..active()
        }
    }

    /// The link of a class that stands or is due at this level, at most `reach` from `near`.
    fn link(&self, class: LinkClass, near: Pos, reach: u32) -> Option<Pos> {
        let Inputs { room, plan, hauling, .. } = *self.inputs;
        let due = plan
            .into_iter()
            .flat_map(|plan| plan.slots_of(StructureType::Link))
            .filter(|slot| slot.level <= room.level());
        let tiles = hauling.depots().links.all().iter().map(|(link, _)| link.tile).chain(due.map(|slot| slot.tile));
        let classed = tiles.filter(|&tile| LinkClass::at(room, tile) == Some(class));
        classed.map(|tile| room.pos(tile)).find(|pos| pos.reaches(near, reach))
    }

    fn beam(&self, (from, to): (Pos, Pos), demand: f32, fallback: Key) -> Reading {
        Reading {
            demand,
            capacity: (LINK_CAPACITY - link_loss(LINK_CAPACITY)) as f32
                / (from.range(to) * LINK_COOLDOWN).max(1) as f32,
            fallback: Some(fallback),
            components: [from, to].map(|pos| Component::inspect(self.inputs, StructureType::Link, pos)).into(),
            // Its evidence holds while its own link stays where it is.
            ends: Some((if fallback.inbound { from } else { to }, self.hub)),
            ..active()
        }
    }

    fn source(&mut self, producer: &Producer) {
        let Inputs { world, hauling, .. } = *self.inputs;
        let key = Key::hauled(Place::Source(producer.source), true);
        let stock = match world.room(producer.source.room) {
            Some(_) => hauling.holdings(world, producer).map(|(_, amount)| amount).sum(),
            None => producer.stock(world.time),
        };
        let mut reading = self.walk(producer.spot, producer.to_hub, producer.hauled_rate());
        reading.waiting = if stock >= BACKLOG { stock } else { 0 };
        if hauling.depots().is_closed(producer.source) {
            (reading.lifecycle, reading.excuse, reading.waiting) =
                (Lifecycle::Suspended, Some(RouteBlocker::Closed), 0);
        } else if !producer.reachable {
            reading.blocker = Some(RouteBlocker::NoWay { pos: producer.spot });
        } else if hauling.is_shunned(producer.source) {
            reading.blocker = Some(RouteBlocker::Lapsed { pos: producer.source });
        } else if producer.link.is_some() && reading.waiting == 0 {
            (reading.lifecycle, reading.excuse) = (Lifecycle::Standby, Some(RouteBlocker::Linked));
        } else if producer.rate == 0.0 && reading.waiting == 0 {
            reading.excuse = Some(RouteBlocker::NoHarvester);
        }
        self.readings.push((key, reading));

        let receivers = [LinkClass::Storage, LinkClass::Controller].map(|class| self.link(class, self.hub, u32::MAX));
        let stands = |pos: &Pos| self.inputs.room.structure_at(StructureType::Link, pos.tile).is_some();
        let to = receivers.into_iter().flatten().find(stands).or(receivers[0]).or(receivers[1]);
        if let Some(pair) = self.link(LinkClass::Source, producer.spot, 1).zip(to) {
            let mut reading = self.beam(pair, producer.rate, key);
            let is_full = producer.link.is_some_and(|link| world.energy(link) >= LINK_CAPACITY - CARRY_CAPACITY);
            reading.waiting = if is_full { LINK_CAPACITY } else { 0 };
            reading.under_way = producer.link.is_some() && producer.rate > 0.0;
            reading.excuse = match producer.rate {
                _ if is_full => Some(RouteBlocker::NoSpace { short: LINK_CAPACITY }),
                0.0 => Some(RouteBlocker::NoHarvester),
                _ => None,
            };
            self.readings.push((key.by_link(), reading));
        }
    }

    /// What a buffer lacks, if its workers are about to run out.
    fn lack(&self, buffer: &Buffer) -> u32 {
        let Inputs { world, room, hauling, .. } = *self.inputs;
        let stock = hauling.buffer_stock(world, room, buffer);
        if (stock as f32) < buffer.rate * BUFFER_TICKS { hauling.buffer_limit(buffer).saturating_sub(stock) } else { 0 }
    }

    fn controller(&mut self) {
        let Inputs { world, room, hauling, .. } = *self.inputs;
        let Some(pad) = hauling.depots().pad else { return };
        let key = Key::hauled(Place::Local(NodeKind::Controller), false);
        let pair =
            self.link(LinkClass::Storage, self.hub, u32::MAX).zip(self.link(LinkClass::Controller, self.hub, u32::MAX));
        let linked = hauling.controller_link(world, room).map_or(0, |(_, held)| held);
        let is_hauled = hauling.is_pad_hauled();
        let mut walk = self.walk(pad.pos, hauling.depots().pad_trip, if is_hauled { pad.rate } else { 0.0 });
        let mut beam =
            pair.map(|pair| Reading { under_way: linked > 0 && pad.rate > 0.0, ..self.beam(pair, pad.rate, key) });
        if !hauling.assessment().may_spend() {
            for reading in beam.iter_mut().chain([&mut walk]) {
                (reading.lifecycle, reading.excuse) = (Lifecycle::Suspended, Some(RouteBlocker::NoSpending));
            }
        } else if is_hauled {
            walk.waiting = if linked == 0 { self.lack(&pad) } else { 0 };
            walk.blocker = hauling.is_shunned(pad.pos).then_some(RouteBlocker::Lapsed { pos: pad.pos });
        } else {
            (walk.lifecycle, walk.excuse) = (Lifecycle::Standby, Some(RouteBlocker::Linked));
            beam.iter_mut().filter(|_| linked == 0).for_each(|beam| beam.waiting = self.lack(&pad).min(LINK_CAPACITY));
        }
        self.readings.push((key, walk));
        self.readings.extend(beam.map(|beam| (key.by_link(), beam)));
    }

    fn add(&mut self, key: Key, waiting: u32) {
        let index = self.readings.iter().position(|(listed, _)| *listed == key).unwrap_or_else(|| {
            self.readings.push((key, active()));
            self.readings.len() - 1
        });
        self.readings[index].1.waiting += waiting;
    }

    /// The routes that have no one way: to the spawns, towers and builders, and wherever goods are asked for or found.
    fn errands(&mut self) {
        let Inputs { world, room, hauling, .. } = *self.inputs;
        let supply = Key::hauled(Place::Local(NodeKind::Supply), false);
        self.add(supply, room.energy_capacity().saturating_sub(room.energy_available()));
        for index in 0..self.needs.len() {
            let need = self.needs[index];
            let waiting = match need.node.kind {
                NodeKind::Supply | NodeKind::Controller => continue,
                NodeKind::Works => hauling.depots().yard.map_or(0, |(yard, _)| self.lack(&yard).min(need.amount)),
                _ => need.amount,
            };
            Key::of_node(need.node, false, need.resource).into_iter().for_each(|key| self.add(key, waiting));
        }
        for offer in hauling.offers(world, room).iter().filter(|offer| offer.node.kind != NodeKind::Source) {
            Key::of_node(offer.node, true, offer.resource).into_iter().for_each(|key| self.add(key, offer.amount));
        }
        for route in &self.colony.routes {
            let is_errand = matches!(route.key.place, Place::Local(kind) if kind != NodeKind::Controller);
            let is_deposit = matches!(route.key.place, Place::Source(_)) && route.key.is_passing();
            if is_errand || is_deposit || matches!(route.key.place, Place::Colony(_)) {
                self.add(route.key, 0);
            }
        }
        for &(key, waiting) in &self.colony.declared {
            self.add(key, waiting);
        }
    }

    /// The routes that are walked have one fleet between them. Each gets the share that its flow takes.
    fn share_fleet(&mut self) {
        let hold = |reading: &Reading| {
            if reading.lifecycle == Lifecycle::Active { reading.demand * reading.round_trip as f32 } else { 0.0 }
        };
        let all: f32 = self.readings.iter().map(|(_, reading)| hold(reading)).sum();
        for (_, reading) in self.readings.iter_mut().filter(|(_, reading)| hold(reading) > 0.0) {
            reading.capacity *= hold(reading) / all;
        }
    }

    /// What haulers are already bound for does not wait. The rest gets its cause.
    fn discount_claims(&mut self) {
        let mut readings = std::mem::take(&mut self.readings);
        for (key, reading) in &mut readings {
            let bound = self.inputs.hauling.jobs().iter().filter(|job| Key::of_job(job) == Some(*key));
            let claimed: u32 = bound.map(|job| job.amount).sum();
            reading.waiting = reading.waiting.saturating_sub(claimed);
            reading.under_way |= self.colony.declared.contains(&(*key, 0));
            reading.under_way |= claimed > 0 || self.colony.trips.iter().any(|trip| trip.from == Some(*key));
            if reading.waiting > 0 && reading.excuse.is_none() {
                reading.excuse = Some(self.cause(*key, reading.waiting));
            }
        }
        self.readings = readings;
    }

    fn cause(&self, key: Key, short: u32) -> RouteBlocker {
        let (hauling, haulers) = (self.inputs.hauling, self.fleet.0);
        let (on_errands, most) = hauling.errand_haulers();
        let is_wanted = || key.resource != Resource::Energy || self.needs.iter().any(|n| n.resource == key.resource);
        match () {
            _ if key.method == super::Method::Terminal => RouteBlocker::NoTerminal { short },
            _ if matches!(key.place, Place::Colony(_)) => RouteBlocker::NoCarrier { short },
            _ if key.inbound && !is_wanted() => RouteBlocker::NoSpace { short },
            _ if !key.inbound && !self.has_stock(key) => RouteBlocker::NoStock { short },
            _ if haulers == 0 => RouteBlocker::NoHauler { short },
            _ if key.place == Place::Local(NodeKind::Request) && on_errands >= most => {
                RouteBlocker::Shared { short, haulers: on_errands }
            }
            _ if hauling.fleet().is_busy() => RouteBlocker::HaulersBusy { short, haulers },
            _ => RouteBlocker::Outranked { short },
        }
    }

    /// Whether goods lie ready that a hauler could take to a route's far end.
    fn has_stock(&self, key: Key) -> bool {
        let Inputs { world, hauling, .. } = *self.inputs;
        let storage = hauling.depots().storage.and_then(|stop| stop.handle());
        if key.resource != Resource::Energy {
            return storage.is_some_and(|storage| world.stock(storage).get(key.resource) > 0);
        }
        let is_urgent = matches!(key.place, Place::Local(NodeKind::Supply | NodeKind::Tower));
        hauling.storage_holds(world, if is_urgent { Priority::Supply } else { Priority::Request }) > 0
            || hauling.depots().producers.iter().any(|producer| producer.stock(world.time) >= BACKLOG / 2)
    }
}
