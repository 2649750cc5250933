//! Gives each hauler its next job, and keeps the claims true as goods move.

use super::supply::Hungry;
use super::{ColonyHauling, HaulRequest, Job, Leg, Need, Node, NodeKind, Offer, Priority, Stop};
use crate::kernel::game::constants::{CARRY_CAPACITY, CONTAINER_CAPACITY, LINK_CAPACITY};
use crate::kernel::game::{Pos, Resource, StructureType};
use crate::kernel::world::{Creep, Handle, Room, World};
use crate::services::roster::Roster;

/// A producer is worth a trip from this share of a container, or from a full load.
const WORTH_A_TRIP: u32 = CONTAINER_CAPACITY * 34 / 100;
/// More haulers than this are sent only if each will leave full.
const MOST_HAULERS: u32 = 2;
/// A hauler sets out if it need wait no longer than this for its load.
const LONGEST_WAIT: u32 = 20;
/// Such a pickup counts for this much less than one that is ready.
const WAITING_DISCOUNT: u32 = 10;
/// Haulers at the hub leave this much at a source to those at its border link, who would otherwise find all claimed.
const LEFT_TO_THE_BORDER: u32 = 500;
/// Ticks spent at the two ends of a trip.
const HANDLING: u32 = 4;
/// A hauler this near its stop finishes there, whatever else has come up.
const COMMITTED_RANGE: u32 = 5;

/// A hauler's hold as it will be at the end of the tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    pub resource: Resource,
    pub amount: u32,
    pub free: u32,
}

impl Load {
    /// Other goods come first: they are got rid of before energy is carried again.
    pub fn of(creep: &Creep) -> Load {
        let cargo = creep.cargo();
        let (resource, amount) = cargo.others().first().copied().unwrap_or((Resource::Energy, cargo.energy()));
        Load { resource, amount, free: creep.abilities.capacity.saturating_sub(cargo.total()) }
    }
}

/// Who asks for a job.
#[derive(Clone, Copy)]
struct Asker<'a> {
    world: &'a World,
    room: &'a Room,
    creep: &'a Creep,
    load: Load,
    lock: Option<Pos>,
    roster: &'a Roster,
    /// It was already bringing energy to spawns and extensions.
    is_supplying: bool,
}

impl Asker<'_> {
    fn job(self, leg: Leg, node: Node, stop: Stop, resource: Resource, amount: u32) -> Job {
        Job::new(self.world, self.creep, leg, node, stop, (resource, amount))
    }

    fn range(self, pos: Pos) -> u32 {
        self.creep.pos.range(pos)
    }
}

impl ColonyHauling {
    pub fn job_mut(&mut self, creep: Handle) -> Option<&mut Job> {
        self.jobs.iter_mut().find(|job| job.creep == creep)
    }

    pub fn release(&mut self, creep: Handle) {
        self.jobs.retain(|job| job.creep != creep);
    }

    /// Ends a job that cannot finish, and keeps others from trying the same for a while.
    pub fn abandon(&mut self, job: &Job, now: u32) {
        self.release(job.creep);
        self.record(super::Entry::Abandoned(*job));
        let is_served = |&(place, at): &(Pos, u32)| place == job.place() && now.wrapping_sub(at) < super::SERVED_TICKS;
        if job.leg != Leg::Homeward && !self.served.iter().any(is_served) {
            self.shun(job.place(), now);
        }
    }

    /// Replaces a hauler's job with the best one for its load.
    pub fn assign(&mut self, world: &World, room: &Room, roster: &Roster, creep: &Creep, load: Load) -> Option<Job> {
        let is_supplying = self.job_mut(creep.handle).is_some_and(|job| job.leg == Leg::Deliver(Priority::Supply));
        self.release(creep.handle);
        self.supply.refresh(world, room);
        let lock = roster.member(creep).and_then(|member| member.lock);
        let asker = Asker { world, room, creep, load, lock, roster, is_supplying };
        // The dregs of a delivery are not worth a walk across the room, except to a spawn.
        let is_loaded = load.amount > 0 && (load.resource != Resource::Energy || load.amount * 3 >= load.free);
        let lowest = if is_loaded { Priority::Overflow } else { Priority::TowerBuffer };
        let at_border = self.border_delivery(world, creep, load).filter(|_| lock.is_none());
        let job = at_border.or_else(|| self.delivery(asker, lowest)).or_else(|| {
            self.read_stocks(world);
            let has_room = load.free > load.amount && (load.amount == 0 || load.resource == Resource::Energy);
            has_room.then(|| self.collection(asker)).flatten()
        });
        let job = job.or_else(|| self.delivery(asker, Priority::Overflow).filter(|_| !is_loaded));
        job.iter().for_each(|job| self.trips.set_out(job, creep.pos));
        self.jobs.extend(job);
        job
    }

    /// Makes one spawn a hauler's only job, so that no other is sent for the crumbs that it lacks. Returns that lack.
    pub fn attend(&mut self, world: &World, room: &Room, creep: &Creep, spawn: Stop) -> u32 {
        self.release(creep.handle);
        self.supply.refresh(world, room);
        let lack = spawn.handle().map_or(0, |spawn| self.supply.missing(spawn));
        let (leg, load) =
            (Leg::Deliver(Priority::Supply), (Resource::Energy, creep.energy().min(lack + CARRY_CAPACITY)));
        let hub = self.depots.hub.filter(|_| creep.energy() > 0);
        self.jobs.extend(hub.map(|hub| Job::new(world, creep, leg, NodeKind::Supply.at(hub), spawn, load)));
        lack
    }

    /// After a global reset, gives every hauler the job that it had, before any is dealt a new one.
    pub fn resume(&mut self, world: &World, room: &Room, roster: &Roster) {
        for (digest, place) in self.trips.take_interrupted() {
            let Some((creep, member)) = roster.crew(world, room.name).find(|(_, it)| it.digest == digest) else {
                continue;
            };
            self.supply.refresh(world, room);
            self.read_stocks(world);
            let (load, lock) = (Load::of(creep), member.lock);
            let asker = Asker { world, room, creep, load, lock, roster, is_supplying: true };
            self.jobs.extend(self.resumption(asker, place));
        }
    }

    /// Whether something has come up that a hauler under way should turn to.
    pub fn should_turn(&mut self, world: &World, room: &Room, creep: &Creep, job: &Job) -> bool {
        if creep.pos.room != room.name {
            return false;
        }
        let is_far = creep.pos.range(job.stop.pos) > COMMITTED_RANGE;
        let can_help = match job.leg {
            Leg::Homeward => return true,
            Leg::Deliver(Priority::Supply) => return is_far,
            Leg::Deliver(priority) => !priority.is_urgent() && job.resource == Resource::Energy,
            Leg::Collect(purpose) => purpose.is_none() && self.storage_holds(world, Priority::Supply) > 0,
        };
        if !is_far
            || !can_help
            || (room.energy_available() == room.energy_capacity() && room.foreign_creeps().is_empty())
        {
            return false;
        }
        self.supply.refresh(world, room);
        // One that passes empty extensions with a load does not leave them to another that is still far off.
        let is_near = |hungry: &Hungry| creep.pos.reaches(room.pos(hungry.tile), COMMITTED_RANGE);
        let passes = matches!(job.leg, Leg::Deliver(_)) && self.supply.hungry().iter().any(is_near);
        self.needs(world, room, Priority::TowerBuffer).iter().any(|need| {
            let nearer_than = (passes && need.node.kind == NodeKind::Supply).then_some(2 * COMMITTED_RANGE);
            need.amount > self.promised(world, need, nearer_than)
        })
    }

    fn delivery(&self, asker: Asker, lowest: Priority) -> Option<Job> {
        let Asker { room, creep, load, .. } = asker;
        let hub = self.depots.hub.filter(|_| load.amount > 0)?;
        if creep.pos.room != room.name {
            let stop = Stop::ground(hub);
            return (lowest == Priority::Overflow)
                .then(|| asker.job(Leg::Homeward, NodeKind::Storage.at(hub), stop, load.resource, load.amount));
        }
        let wanted = self.needs_of(asker, lowest).iter().find_map(|need| self.delivery_to(asker, need));
        wanted.or_else(|| {
            let storage =
                self.depots.warehouse.filter(|stop| load.resource != Resource::Energy && !self.is_shunned(stop.pos))?;
            Some(asker.job(
                Leg::Deliver(Priority::Overflow),
                NodeKind::Storage.at(storage.pos),
                storage,
                load.resource,
                load.amount,
            ))
        })
    }

    /// What of its load a need has room for, once other haulers' claims are counted.
    fn delivery_to(&self, asker: Asker, need: &Need) -> Option<Job> {
        let (load, is_supply) = (asker.load, need.node.kind == NodeKind::Supply);
        if need.resource != load.resource {
            return None;
        }
        let stop = if is_supply { self.nearest_hungry(asker)? } else { need.stop };
        let range = asker.range(stop.pos);
        // Range rises on a way round a wall, so one under way yields only to those who are about to arrive.
        let rivals = if is_supply && asker.is_supplying { range.min(COMMITTED_RANGE) } else { range };
        let promised = self.promised(asker.world, need, need.priority.is_urgent().then_some(rivals));
        let space = (need.amount + (need.rate * range as f32) as u32).saturating_sub(promised);
        // A walk to the workers is not made for crumbs.
        let is_buffer = matches!(need.node.kind, NodeKind::Controller | NodeKind::Works);
        let least = if is_buffer { (load.amount / 2).clamp(1, CONTAINER_CAPACITY / 4) } else { 1 };
        (space >= least)
            .then(|| asker.job(Leg::Deliver(need.priority), need.node, stop, load.resource, load.amount.min(space)))
    }

    /// A hauler that is locked to a need serves no other. One locked to a source delivers anywhere.
    fn needs_of(&self, asker: Asker, lowest: Priority) -> Vec<Need> {
        let mut needs = self.needs(asker.world, asker.room, lowest);
        if self.is_errand_due() {
            let later = needs.partition_point(|need| need.priority <= Priority::Reserve);
            let requests = needs.partition_point(|need| need.priority < Priority::Request);
            let end = needs.partition_point(|need| need.priority <= Priority::Request);
            needs[later..end].rotate_left(requests - later);
        }
        if let Some(lock) = asker.lock.filter(|&lock| !self.is_producer(lock)) {
            let is_supply = self.supply.hungry().iter().any(|hungry| hungry.tile == lock.tile);
            needs.retain(|need| if need.node.kind == NodeKind::Supply { is_supply } else { need.stop.pos == lock });
        }
        needs
    }

    fn is_producer(&self, pos: Pos) -> bool {
        self.depots.producers.iter().any(|producer| producer.source.reaches(pos, 1))
    }

    fn nearest_hungry(&self, asker: Asker) -> Option<Stop> {
        let lock = asker.lock.filter(|&lock| !self.is_producer(lock));
        let stops = self.supply.hungry().iter().map(|hungry| Stop::store(asker.room.pos(hungry.tile), hungry.handle));
        let open = stops.filter(|stop| !self.is_shunned(stop.pos) && lock.is_none_or(|lock| lock == stop.pos));
        let is_taken = |stop: &Stop| self.jobs.iter().any(|job| job.stop == *stop);
        open.min_by_key(|stop| asker.range(stop.pos).max(1) + if is_taken(stop) { COMMITTED_RANGE } else { 0 })
    }

    /// The job that takes a hauler on to `place`, if there is still work for it there.
    fn resumption(&self, asker: Asker, place: Pos) -> Option<Job> {
        let Asker { world, room, load, .. } = asker;
        let needs = self.needs_of(asker, Priority::Overflow);
        let mut there = needs.iter().filter(|need| need.node.pos == place);
        let offers = self.offers(world, room);
        let fits = |offer: &&Offer| load.free > load.amount && (load.amount == 0 || offer.resource == load.resource);
        match offers.iter().filter(fits).find(|offer| offer.node.pos == place) {
            Some(offer) => {
                let amount = if offer.rate > 0.0 { load.free } else { load.free.min(offer.amount) };
                Some(asker.job(Leg::Collect(None), offer.node, offer.stop, offer.resource, amount))
            }
            // Its claim was counted when it set out, so it does not yield to the others'.
            None if load.amount > 0 => there.find(|need| need.resource == load.resource).and_then(|need| {
                let stop = if need.node.kind == NodeKind::Supply { self.nearest_hungry(asker)? } else { need.stop };
                let space = need.amount + (need.rate * asker.range(stop.pos) as f32) as u32;
                Some(asker.job(Leg::Deliver(need.priority), need.node, stop, load.resource, load.amount.min(space)))
            }),
            None => there.find_map(|need| self.draw(asker, need, need.amount)).map(|(_, job)| job),
        }
    }

    /// The pickup that brings the most goods for the time that it takes.
    fn collection(&self, asker: Asker) -> Option<Job> {
        let Asker { world, room, load, .. } = asker;
        let needs = self.needs_of(asker, Priority::Request);
        let unmet = |need: &Need| need.amount.saturating_sub(self.promised(world, need, None));
        let is_pressed = needs.iter().any(|need| need.priority.is_urgent() && unmet(need) > 0);
        let source_lock = asker.lock.filter(|&lock| self.is_producer(lock));
        // One that is in the colony with a part load finishes there, and one abroad fills up only where it is.
        let here = asker.creep.pos.room;
        let may_leave = load.amount == 0 && self.may_leave(world, room, asker.roster, asker.creep);
        let offers =
            self.offers(world, room).into_iter().filter(|offer| may_leave || offer.stop.pos.room == here).filter(
                |offer| {
                    (load.amount == 0 || offer.resource == load.resource)
                        && source_lock.is_none_or(|lock| offer.node.pos.reaches(lock, 1))
                },
            );
        let from_storage =
            needs.iter().filter(|_| source_lock.is_none()).find_map(|need| self.draw(asker, need, unmet(need)));
        let candidates = offers.filter_map(|offer| self.pickup(asker, &offer, is_pressed)).chain(from_storage);
        candidates.min_by_key(|&(worth, _)| u32::MAX - worth).map(|(_, job)| job)
    }

    fn pickup(&self, asker: Asker, offer: &Offer, is_pressed: bool) -> Option<(u32, Job)> {
        let (creep, free) = (asker.creep, asker.load.free);
        let way_back = offer.distance.saturating_sub(offer.shortcut.map_or(0, |it| it.spared));
        let (travel, left_to_others) = match creep.pos.room {
            room if room == offer.stop.pos.room => (asker.range(offer.stop.pos), 0),
            room if room != asker.room.name => (asker.range(offer.stop.pos) * 3 / 2, 0),
            _ if offer.shortcut.is_some_and(|it| it.is_near(creep)) => (way_back, 0),
            _ if offer.shortcut.is_some() => {
                (offer.distance, LEFT_TO_THE_BORDER.min(LINK_CAPACITY.saturating_sub(free)))
            }
            _ => (offer.distance + self.way_from_border(creep), 0),
        };
        let (haulers, claimed) = self.claims_on(offer);
        let claimed = claimed + left_to_others;
        let ready = (offer.amount + (offer.rate * travel as f32) as u32).saturating_sub(claimed);
        let clears_lab = |it: &HaulRequest| it.is_urgent && !it.inbound && it.pos == offer.stop.pos;
        let is_first = self.first() == Some(offer.stop.pos);
        let is_worth = match offer.node.kind {
            NodeKind::Source if is_first => ready > 0,
            // A long walk is made for a full load, or for what a harvester left behind.
            NodeKind::Source if offer.stop.pos.room != asker.room.name => {
                offer.rate == 0.0 && ready > 2 * travel + CARRY_CAPACITY
            }
            NodeKind::Source => {
                haulers < MOST_HAULERS && (ready >= WORTH_A_TRIP || (is_pressed && ready >= CARRY_CAPACITY))
            }
            // A pile must outlast the walk to it.
            _ => ready > travel || (offer.resource != Resource::Energy && ready > 0),
        };
        let (amount, wait) = match () {
            _ if ready >= free || is_worth => (ready.min(free), 0),
            _ if offer.rate > 0.0 => {
                (free, (((free + claimed - offer.amount) as f32 / offer.rate) as u32).saturating_sub(travel))
            }
            _ => return None,
        };
        let ticks = travel + wait + way_back + HANDLING;
        if wait > LONGEST_WAIT || ticks > creep.life_left(asker.world.time) {
            return None;
        }
        let weight = match offer.node.kind {
            _ if is_first => 10_000,
            _ if offer.resource != Resource::Energy => 10,
            // It is here already, with its journey behind it.
            _ if creep.pos.room != asker.room.name && creep.pos.room == offer.stop.pos.room => 1000,
            // It blocks a source's link, or it is lost by waiting.
            NodeKind::Link | NodeKind::Salvage => 200,
            // A fleet that cannot fetch everything brings most from the nearest sources. A harvester abroad then rests.
            _ if offer.stop.pos.room != asker.room.name => 100,
            _ if offer.amount.saturating_sub(claimed) >= CONTAINER_CAPACITY * 3 / 4 => 200,
            _ => 100,
        };
        // A pile loses no more for being twice a load, so a longer walk is better than a wait.
        let weight = if wait > 0 && !is_first { weight / WAITING_DISCOUNT } else { weight };
        let is_errand =
            offer.node.kind == NodeKind::Request || (offer.resource != Resource::Energy && ready >= WORTH_A_TRIP);
        let (job, worth) =
            (asker.job(Leg::Collect(None), offer.node, offer.stop, offer.resource, amount), amount * weight / ticks);
        if self.requests.iter().any(clears_lab) {
            return Some((u32::MAX, job));
        }
        Some((if is_errand && !is_first { self.errand_worth(&job, worth, asker.world.time) } else { worth }, job))
    }

    /// Fetching from the Storage for a need.
    fn draw(&self, asker: Asker, need: &Need, unmet: u32) -> Option<(u32, Job)> {
        let Asker { world, load, .. } = asker;
        let (kind, storage, held) = self.stock_for(asker, need)?;
        let amount = unmet.min(load.free).min(held);
        let least = if need.rate > 0.0 { load.free.min(CONTAINER_CAPACITY / 2) } else { 1 };
        let ticks = asker.range(storage.pos) + storage.pos.range(need.node.pos) + HANDLING;
        let job = asker.job(Leg::Collect(Some(need.node)), kind.at(storage.pos), storage, need.resource, amount);
        let worth = match need.priority {
            priority if priority.is_urgent() => u32::MAX / 2,
            Priority::Request => self.errand_worth(&job, amount * 100 / ticks, world.time),
            _ => amount * 100 / ticks,
        };
        (amount >= least && ticks <= asker.creep.life_left(world.time)).then_some((worth, job))
    }

    /// Where a need is served from, and how much may be taken there.
    fn stock_for(&self, asker: Asker, need: &Need) -> Option<(NodeKind, Stop, u32)> {
        let Asker { world, room, load, .. } = asker;
        let storage =
            self.depots.storage.filter(|stop| need.node.kind != NodeKind::Storage && !self.is_shunned(stop.pos));
        if need.resource != Resource::Energy {
            // A creep that waits for its boost cannot wait for it to go by the Storage.
            let terminal = room.mine(StructureType::Terminal).filter(|_| need.priority == Priority::Boosts);
            let stores = storage.map(|stop| (NodeKind::Storage, stop)).into_iter();
            let stores =
                stores.chain(terminal.map(|it| (NodeKind::Request, Stop::store(room.pos(it.tile), it.handle))));
            let held = |stop: Stop| self.available(world, stop, need.resource) * u32::from(load.amount == 0);
            return stores
                .map(|(kind, stop)| (kind, stop, held(stop)))
                .min_by_key(|&(.., held)| need.amount.saturating_sub(held));
        }
        match storage.map(|stop| (stop, self.storage_holds(world, need.priority))) {
            Some((stop, held @ 1..)) => Some((NodeKind::Storage, stop, held)),
            _ => {
                let backup = self.backup_for(world, room, need.priority).filter(|(stop, _)| stop.pos != need.stop.pos);
                backup.map(|(stop, held)| (NodeKind::Request, stop, held))
            }
        }
    }

    /// The energy that may be taken from the Storage for a need of that priority.
    pub fn storage_holds(&self, world: &World, priority: Priority) -> u32 {
        let held = self.depots.storage.and_then(Stop::handle).map_or(0, |storage| self.tally.energy(world, storage));
        if priority.is_urgent() { held } else { self.assessment.spare(held) }
    }
}
