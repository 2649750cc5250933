//! The game as the bot sees it. [`Host`] answers questions; [`World`] remembers each answer while it stays true.

mod creep;
mod facts;
#[cfg(test)]
pub mod fake;
mod gate;
mod host;
mod intent;
mod powers;
mod room;

pub use creep::{Creep, PerCreep};
pub use facts::*;
pub use host::*;
pub use intent::{Action, Intent, Refused};
pub use powers::{Deed, Power, PowerAccount, PowerCreep, Whereabouts};
pub use room::{Room, ground_cost};

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use gate::Gate;

use crate::kernel::game::{PerRoom, Resource, RoomName, Stock, Terrain, Tick};

/// A room out of sight is remembered this long, for paths through it.
const ROOM_MEMORY: u32 = 3000;
/// Terrain is forgotten wholesale at this many rooms; reading it again is cheap.
const TERRAIN_CAP: usize = 256;
const READINGS: usize = 512;
const MOST_PROMISED: u32 = 10_000_000;

#[derive(Clone, Copy, Default)]
struct Reading {
    time: Tick,
    subject: Option<(Handle, Property)>,
    value: u32,
}

pub struct World {
    pub time: Tick,
    pub cpu: Cpu,
    /// Rises when a creep is born or dies.
    pub census: u32,
    host: Rc<dyn Host>,
    frame: Frame,
    rooms: PerRoom<Room>,
    /// Of the colonies whose survey is set aside after a fault.
    sketches: PerRoom<Room>,
    colonies: Vec<RoomName>,
    /// Sorted by handle.
    creeps: Vec<Creep>,
    terrain: RefCell<PerRoom<Option<Rc<Terrain>>>>,
    /// This tick's properties. A clash only costs a second read.
    readings: Box<[Cell<Reading>]>,
    account: OnceCell<Account>,
    own_orders: OnceCell<Vec<(Resource, MarketOrder)>>,
    gate: RefCell<Gate>,
}

impl World {
    pub fn new(host: Rc<dyn Host>) -> World {
        World {
            time: 0,
            cpu: Cpu::default(),
            census: 0,
            host,
            frame: Frame::default(),
            rooms: PerRoom::default(),
            sketches: PerRoom::default(),
            colonies: Vec::new(),
            creeps: Vec::new(),
            terrain: RefCell::default(),
            readings: vec![Cell::default(); READINGS].into(),
            account: OnceCell::new(),
            own_orders: OnceCell::new(),
            gate: RefCell::default(),
        }
    }

    /// Reads the clock and the list of what is in sight. [`World::see_room`] and [`World::see_creeps`] follow.
    pub fn begin_tick(&mut self) {
        self.host.frame(&mut self.frame);
        (self.time, self.cpu) = (self.frame.time, self.frame.cpu);
        self.account.take();
        self.own_orders.take();
        self.gate.get_mut().reset();
        let now = self.time;
        self.rooms.retain(|_, room| now.saturating_sub(room.seen) < ROOM_MEMORY);
        self.sketches.retain(|_, room| now.wrapping_sub(room.seen) <= 1);
        self.rooms.iter_mut().chain(self.sketches.iter_mut()).for_each(|(_, room)| room.expire());
        self.colonies.clear();
        for summary in self.frame.rooms.iter().filter(|summary| summary.level > 0) {
            let place = self.colonies.partition_point(|&name| name < summary.name);
            self.colonies.insert(place, summary.name);
        }
    }

    /// The rooms in sight in this tick, by their place in the frame.
    pub fn sighted(&self, index: usize) -> Option<RoomName> {
        self.frame.rooms.get(index).map(|summary| summary.name)
    }

    pub fn see_room(&mut self, index: usize) {
        let summary = self.frame.rooms[index];
        if self.rooms.get(summary.name).is_none() {
            let Some(terrain) = self.terrain(summary.name) else { return };
            self.rooms
                .insert(summary.name, Room::new(self.host.clone(), terrain, summary, |host, room| host.survey(room)));
        }
        if let Some(room) = self.rooms.get_mut(summary.name) {
            room.see(summary, self.time);
        }
    }

    /// Reads the little of a colony that the stateless stand-ins need.
    pub fn sketch_room(&mut self, index: usize) {
        let summary = self.frame.rooms[index];
        if let Some(terrain) = self.terrain(summary.name).filter(|_| summary.level > 0) {
            let make = || Room::new(self.host.clone(), terrain, summary, |host, room| host.sketch(room));
            self.sketches.get_or_insert_with(summary.name, make).see(summary, self.time);
        }
    }

    pub fn see_creeps(&mut self) {
        let now = self.time;
        for &(handle, pos) in &self.frame.creeps {
            let index = self.creeps.binary_search_by_key(&handle, |creep| creep.handle).unwrap_or_else(|index| {
                let slot = (0..).find(|&slot| self.creeps.iter().all(|creep| creep.slot != slot)).unwrap_or(0);
                self.creeps.insert(index, Creep::new(self.host.clone(), handle, slot, pos));
                self.census += 1;
                index
            });
            let in_danger = self.rooms.get(pos.room).is_some_and(Room::is_perilous);
            self.creeps[index].see(pos, now, in_danger);
            if self.creeps[index].is_power_creep()
                && let Some(room) = self.rooms.get_mut(pos.room)
            {
                room.notice_power_creep(now);
            }
        }
        if self.creeps.len() != self.frame.creeps.len() {
            self.creeps.retain(|creep| creep.seen == now);
            self.census += 1;
        }
    }

    /// For what is asked seldom and needs no remembering.
    pub fn host(&self) -> &dyn Host {
        &*self.host
    }

    pub fn account(&self) -> &Account {
        self.account.get_or_init(|| self.host.account())
    }

    /// What the account has on the market.
    pub fn own_orders(&self) -> &[(Resource, MarketOrder)] {
        self.own_orders.get_or_init(|| self.host.own_orders())
    }

    /// What the account's own orders still offer from a room's terminal, whether or not it is there.
    pub fn promised(&self, room: RoomName) -> Stock {
        let mut promised = Stock::default();
        for (resource, order) in self.own_orders().iter().filter(|(_, order)| !order.buys && order.room == room) {
            // An order may offer far more than any colony holds, and the sum of several must still fit.
            promised.add(Some(*resource), order.amount.min(MOST_PROMISED));
        }
        promised
    }

    /// A room in sight.
    pub fn room(&self, name: RoomName) -> Option<&Room> {
        self.rooms.get(name).filter(|room| room.seen == self.time)
    }

    /// For the stateless stand-ins alone: a sketch lacks roads, walls and sites, which would mislead any planner.
    pub fn room_or_sketch(&self, name: RoomName) -> Option<&Room> {
        self.room(name).or_else(|| self.sketches.get(name).filter(|room| room.seen == self.time))
    }

    pub fn rooms_in_sight(&self) -> impl Iterator<Item = &Room> {
        self.frame.rooms.iter().filter_map(|summary| self.room(summary.name))
    }

    /// A room as it was last seen. Only its fixed facts may be asked for.
    pub fn remembered(&self, name: RoomName) -> Option<&Room> {
        self.rooms.get(name)
    }

    /// The rooms whose controller is ours, in a fixed order.
    pub fn colony_names(&self) -> &[RoomName] {
        &self.colonies
    }

    pub fn colonies(&self) -> impl Iterator<Item = &Room> {
        self.colonies.iter().filter_map(|&name| self.room(name))
    }

    /// The level of the most advanced colony.
    pub fn top_level(&self) -> u32 {
        self.frame.rooms.iter().map(|summary| summary.level).max().unwrap_or(0)
    }

    pub fn is_colony(&self, name: RoomName) -> bool {
        self.colonies.contains(&name)
    }

    pub fn terrain(&self, name: RoomName) -> Option<Rc<Terrain>> {
        let mut cache = self.terrain.borrow_mut();
        if cache.len() >= TERRAIN_CAP {
            *cache = PerRoom::default();
        }
        cache.get_or_insert_with(name, || self.host.terrain(name).map(Rc::new)).clone()
    }

    /// Our creeps, power creeps included. Their order and indices hold until [`World::census`] changes.
    pub fn creeps(&self) -> &[Creep] {
        &self.creeps
    }

    pub fn creep(&self, handle: Handle) -> Option<&Creep> {
        self.creeps.binary_search_by_key(&handle, |creep| creep.handle).ok().map(|index| &self.creeps[index])
    }

    /// One number of an object, read at most once a tick.
    pub fn property(&self, object: Handle, property: Property) -> u32 {
        let subject = Some((object, property));
        let cell = &self.readings[(object.0 as usize + property as usize * 97) % READINGS];
        if (cell.get().time, cell.get().subject) != (self.time, subject) {
            cell.set(Reading { time: self.time, subject, value: self.host.property(object, property) });
        }
        cell.get().value
    }

    pub fn energy(&self, object: Handle) -> u32 {
        self.property(object, Property::Energy)
    }

    /// A whole store. It is dearer than [`World::energy`], and is not remembered.
    pub fn stock(&self, object: Handle) -> Stock {
        self.host.stock(object)
    }

    /// The only way to an intent.
    pub fn act(&self, intent: Intent) -> Result<(), Refused> {
        let by_creep = matches!(intent, Intent::Do { actor, .. } if self.creep(actor).is_some());
        self.gate.borrow_mut().pass(&intent, by_creep, || self.host.act(&intent))?;
        for creep in intent.cargo_holders().into_iter().flatten().filter_map(|handle| self.creep(handle)) {
            creep.cargo_changing.set(true);
        }
        if let Intent::Do { action: Action::Boost, target, .. } | Intent::Unboost { creep: target, .. } = intent {
            self.creep(target).iter().for_each(|creep| creep.body_changing.set(true));
        }
        if let Intent::Do { action: Action::Renew, target, .. } = intent {
            self.creep(target).iter().for_each(|creep| creep.life_changing.set(true));
        }
        Ok(())
    }

    /// Intents accepted so far in this tick.
    pub fn intents(&self) -> u32 {
        self.gate.borrow().accepted
    }
}
