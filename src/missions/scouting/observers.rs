//! Observers take the scouts' place within their range. They also see the rooms that a scout could not enter, and go
//! over the highways often enough to find a power bank while it is young.

use super::frontier::Frontier;
use super::{Scouting, ScoutingSettings};
use crate::kernel::feature::{Text, say};
use crate::kernel::game::constants::OBSERVER_RANGE;
use crate::kernel::game::{PerRoom, RoomName, StructureType, Tick};
use crate::kernel::governor::{Lease, LeaseRequest, Urgency};
use crate::kernel::world::{Handle, Intent, World};
use crate::missions::{Curiosity, Home};

/// Ticks between two looks. All observers look in the same tick, since each tick with news costs every colony a round
/// of the allocator.
const LOOK_PERIOD: u32 = 10;
/// The age at which a highway is looked at again, and any other room at the latest.
const HIGHWAY_AGE: u32 = 500;
const ROOM_AGE: u32 = 5000;

/// The rooms that a colony wants an observer to look at.
#[derive(Debug, Default)]
pub(super) struct Watchlist {
    /// The most pressing first.
    due: Vec<RoomName>,
    /// How many of the first a mission waits for.
    awaited: usize,
    /// The room that the operator's order waits for.
    ordered: Option<RoomName>,
    /// A dossier may be evicted, or never come, and its room must not be looked at in every turn for that.
    looked: PerRoom<Tick>,
}

/// Each observer that works, with its room.
pub(super) fn all(world: &World) -> Vec<(RoomName, Handle)> {
    let allowed = world.colonies().filter(|room| StructureType::Observer.controller_structures(room.level()) > 0);
    allowed.filter_map(|room| Some((room.name, room.mine(StructureType::Observer).next()?.handle))).collect()
}

pub(super) fn reaches(observer: RoomName, room: RoomName) -> bool {
    observer.x_coord().abs_diff(room.x_coord()).max(observer.y_coord().abs_diff(room.y_coord())) <= OBSERVER_RANGE
}

impl Watchlist {
    /// `is_far` tells the rooms that no observer reaches.
    pub fn list(&mut self, home: Home, frontier: &Frontier, curiosity: &Curiosity, is_far: &dyn Fn(RoomName) -> bool) {
        let (now, settings) = (home.world.time, home.settings.of::<ScoutingSettings>());
        self.looked.retain(|_, &tick| now.wrapping_sub(tick) < ROOM_AGE);
        self.due.clear();
        self.add(home, &mut curiosity.rooms.iter().copied(), LOOK_PERIOD, is_far);
        self.awaited = self.due.len();
        self.ordered = self.due.iter().copied().find(|room| curiosity.ordered.contains(room));
        let room_age = ROOM_AGE.min(settings.refresh_ticks);
        let near = frontier.rooms.partition_point(|&(_, hops)| hops <= 2);
        let lists = [
            (&frontier.rooms[..near], room_age),
            (&frontier.highways[..], HIGHWAY_AGE),
            (&frontier.barred[..], room_age),
            (&frontier.rooms[near..], room_age),
        ];
        for (rooms, age) in lists {
            self.add(home, &mut rooms.iter().map(|&(room, _)| room), age, is_far);
        }
    }

    fn add(
        &mut self,
        home: Home,
        rooms: &mut dyn Iterator<Item = RoomName>,
        age: u32,
        is_far: &dyn Fn(RoomName) -> bool,
    ) {
        for room in rooms.filter(|&room| !is_far(room)) {
            let seen = home.intel.dossier(room).map(|dossier| dossier.seen).max(self.looked.get(room).copied());
            if seen.is_none_or(|tick| home.world.time.wrapping_sub(tick) > age) && !self.due.contains(&room) {
                self.due.push(room);
            }
        }
    }

    fn strike_off(&mut self, room: RoomName, now: Tick) {
        if let Some(place) = self.due.iter().position(|&due| due == room) {
            self.due.remove(place);
            self.awaited -= usize::from(place < self.awaited);
            self.ordered.take_if(|ordered| *ordered == room);
            self.looked.insert(room, now);
        }
    }
}

impl Scouting {
    fn look(&mut self, world: &World, observer: Handle, room: RoomName) {
        self.looks.1 += u32::from(world.act(Intent::Observe { observer, room }).is_ok());
        self.colonies.iter_mut().for_each(|(_, colony)| colony.watch.strike_off(room, world.time));
    }

    /// Each observer takes the most pressing room in its range, whichever colony wants it.
    pub(super) fn observe_due(&mut self, world: &World, _: &Lease) {
        if self.observers_request(world.time).is_none() {
            return;
        }
        self.looks.0.stamp(world.time);
        for (at, observer) in all(world) {
            let firsts = self.colonies.iter().filter_map(|(_, colony)| {
                let (place, &room) = colony.watch.due.iter().enumerate().find(|(_, room)| reaches(at, **room))?;
                Some(((place >= colony.watch.awaited, usize::MAX - colony.watch.due.len()), room))
            });
            if let Some((_, room)) = firsts.min_by_key(|&(turn, _)| turn) {
                self.look(world, observer, room);
            }
        }
    }

    /// The operator's order needs no lease.
    pub(super) fn observe_ordered(&mut self, world: &World, home: RoomName) {
        if let Some(room) = self.colonies.get(home).and_then(|colony| colony.watch.ordered)
            && let Some((_, observer)) = all(world).into_iter().find(|&(at, _)| reaches(at, room))
        {
            self.look(world, observer, room);
        }
    }

    pub(super) fn observers_request(&self, now: Tick) -> Option<LeaseRequest> {
        let waiting = self.colonies.iter().filter(|(_, colony)| !colony.watch.due.is_empty());
        let is_awaited = waiting.map(|(_, colony)| colony.watch.awaited + colony.unknown > 0).max()?;
        let urgency = if is_awaited { Urgency::High } else { Urgency::Low };
        let request = LeaseRequest { urgency, reason: "a room to observe", extra: false };
        self.looks.0.is_due(now, LOOK_PERIOD).then_some(request)
    }

    pub(super) fn tell_watched(&self, home: RoomName, out: &mut Text) {
        let Some(Watchlist { due, looked, .. }) = self.colonies.get(home).map(|colony| &colony.watch) else { return };
        if due.len() + looked.len() > 0 {
            say!(out, "Observers have looked at {} rooms lately, and {} wait their turn.", looked.len(), due.len());
        }
    }
}
