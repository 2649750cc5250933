//! Follows each load from where it was picked up to where it was put down, and credits both routes.

use super::performance::EventKind;
use super::{ColonyRoutes, Inputs, Key, Place};
use crate::colony::hauling::{ColonyHauling, Entry, Job, Leg, NodeKind};
use crate::kernel::game::formulas::link_loss;
use crate::kernel::game::{Resource, Tick};
use crate::kernel::world::{Handle, World};

/// A load that is aboard for this many of its route's round trips is an anomaly, unless it is under the floor.
const SLOW_TRIP: (u32, u32) = (2, 100);

/// One load, with the times of its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trip {
    pub creep: Handle,
    /// The route in, unless it came from the Storage, and the last route out.
    pub from: Option<Key>,
    pub to: Option<Key>,
    pub resource: Resource,
    pub amount: u32,
    /// Still aboard.
    pub left: u32,
    pub assigned: Tick,
    pub collected: Option<Tick>,
    /// The first delivery.
    pub delivered: Option<Tick>,
    pub completed: Option<Tick>,
    pub abandoned: Option<Tick>,
    pub progress: Tick,
}

impl Trip {
    fn of(job: &Job) -> Trip {
        let key = Key::of_job(job);
        Trip {
            creep: job.creep,
            from: key.filter(|key| key.inbound),
            to: key.filter(|key| !key.inbound),
            resource: job.resource,
            amount: job.amount,
            left: 0,
            assigned: job.assigned,
            collected: None,
            delivered: None,
            completed: None,
            abandoned: None,
            progress: job.progress.0,
        }
    }
}

impl ColonyRoutes {
    /// Takes in what haulers and links did in this tick.
    pub(super) fn follow(&mut self, inputs: &Inputs) {
        let now = inputs.world.time;
        for entry in inputs.hauling.journal() {
            match *entry {
                Entry::Collected(ref job, amount) => self.collect(now, job, amount),
                Entry::Delivered(ref job, amount) => self.deliver(now, job, amount),
                Entry::Abandoned(ref job) => self.abandon(Trip::of(job), now, EventKind::Abandoned, job.amount),
                Entry::Handed(giver, taker) => {
                    for trip in self.trips.iter_mut().filter(|trip| trip.creep == giver) {
                        (trip.creep, trip.progress) = (taker, now);
                    }
                }
                Entry::Sent(link, amount) => {
                    let source = inputs.hauling.depots().producers.iter().find(|producer| producer.link == Some(link));
                    let place = source.map_or(Place::Local(NodeKind::Controller), |p| Place::Source(p.source));
                    let route = self.route_mut(Key::hauled(place, source.is_some()).by_link(), now);
                    route.window.collected += amount;
                    route.credit(now, amount - link_loss(amount));
                }
            }
        }
    }

    fn collect(&mut self, now: Tick, job: &Job, amount: u32) {
        let new = Trip { amount, left: amount, collected: Some(now), progress: now, ..Trip::of(job) };
        if let Some(key) = new.from {
            self.route_mut(key, now).window.collected += amount;
        }
        match self.trips.iter_mut().find(|t| (t.creep, t.from, t.assigned) == (new.creep, new.from, new.assigned)) {
            Some(trip) => (trip.amount, trip.left, trip.progress) = (trip.amount + amount, trip.left + amount, now),
            None => self.trips.push(new),
        }
    }

    /// What was picked up first is put down first.
    fn deliver(&mut self, now: Tick, job: &Job, mut amount: u32) {
        let to = Key::of_job(job);
        if let Some(key) = to {
            self.route_mut(key, now).credit(now, amount);
        }
        *(if job.resource == Resource::Energy { &mut self.totals.energy } else { &mut self.totals.goods }) +=
            u64::from(amount);
        while let Some(index) = self.trips.iter().position(|t| (t.creep, t.resource) == (job.creep, job.resource)) {
            let trip = &mut self.trips[index];
            let part = trip.left.min(amount);
            (amount, trip.left, trip.to, trip.progress) = (amount - part, trip.left - part, to, now);
            trip.delivered.get_or_insert(now);
            let trip = *trip;
            if let Some(key) = trip.from {
                self.route_mut(key, now).credit(now, part);
            }
            if trip.left == 0 {
                self.trips.remove(index);
                self.complete(trip, now);
            }
            if amount == 0 {
                break;
            }
        }
    }

    fn complete(&mut self, trip: Trip, now: Tick) {
        let since =
            |tick: Option<Tick>| now.saturating_sub(trip.collected.unwrap_or(now)) - tick.map_or(0, |t| now - t);
        for key in trip.from.into_iter().chain(trip.to) {
            let route = self.route_mut(key, now);
            route.window.trips = (route.window.trips.0 + 1, route.window.trips.1 + since(None));
            let (to_first, usual) = (since(trip.delivered), route.reading.round_trip);
            if key.inbound && usual > 0 && to_first > (SLOW_TRIP.0 * usual).max(SLOW_TRIP.1) {
                route.note(now, EventKind::SlowTrip, to_first);
            }
        }
        self.totals.completed += 1;
        self.finished.push(Trip { completed: Some(now), ..trip });
    }

    fn abandon(&mut self, trip: Trip, now: Tick, kind: EventKind, amount: u32) {
        if let Some(key) = trip.from.or(trip.to) {
            self.route_mut(key, now).note(now, kind, amount);
        }
        self.totals.abandoned += 1;
        self.finished.push(Trip { abandoned: Some(now), ..trip });
    }

    /// Ends the trips whose load is no longer aboard although no delivery was told of.
    pub(super) fn close_trips(&mut self, world: &World) {
        for trip in std::mem::take(&mut self.trips) {
            match world.creep(trip.creep) {
                None => self.abandon(trip, world.time, EventKind::CargoLost, trip.left),
                Some(creep) if trip.progress < world.time && creep.cargo().get(trip.resource) == 0 => {}
                Some(_) => self.trips.push(trip),
            }
        }
    }

    pub(super) fn watch_traffic(&mut self, inputs: &Inputs) {
        for job in inputs.hauling.jobs().iter().filter(|job| !matches!(job.leg, Leg::Collect(_))) {
            let from = self.trips.iter().find(|trip| trip.creep == job.creep).and_then(|trip| trip.from);
            let has_way = |key| self.routes.iter().position(|route| route.key == key && route.road_ends().is_some());
            let index = from.and_then(has_way).or_else(|| Key::of_job(job).and_then(has_way));
            if let Some((index, creep)) = index.zip(inputs.world.creep(job.creep)) {
                self.routes[index].traffic.visit(creep.pos);
            }
        }
    }

    /// A route's jobs: those that ended lately, those with their load aboard, and those on the way to it.
    pub fn jobs(&self, key: Key, hauling: &ColonyHauling) -> Vec<Trip> {
        let current = |trip: &Trip| match hauling.jobs().iter().find(|job| job.creep == trip.creep) {
            Some(job) => Trip { to: Trip::of(job).to, progress: trip.progress.max(job.progress.0), ..*trip },
            None => *trip,
        };
        let fetching = hauling.jobs().iter().filter(|job| matches!(job.leg, Leg::Collect(_))).map(Trip::of);
        let all = self.finished.iter().copied().chain(self.trips.iter().map(current)).chain(fetching);
        all.filter(|trip| trip.from == Some(key) || trip.to == Some(key)).collect()
    }
}
