//! The shared cache of fields: which rooms each covers, when it is out of date, and the tick's allowance for searching.

use std::rc::Rc;

use super::Goal;
use super::atlas::{Atlas, GROUND, ROAD, Sheet};
use super::field::{Field, MOST_LAYERS};
use super::gait::{Gait, TICK};
use super::policy::{Threats, TravelPolicy, Trip};
use crate::kernel::game::{Pos, RoomName, Tick, Tile, UNREACHED};
use crate::kernel::signals::Cadence;
use crate::kernel::world::World;

/// Tiles that all searches together may expand in a tick, per unit of the CPU that the tick may use.
const ALLOWANCE_PER_CPU: u32 = 60;
/// One part in this many is left to creeps that are under way, so that no amount of planning can bring them to a stop.
const WALKERS_SHARE: u32 = 3;
/// A field that only lacks new roads is kept this long: it is slower than the best, but safe.
const ROAD_LAG: u32 = 100;
/// A goal that could not be reached is not searched for again in this time, unless the map changes.
const FAILURE_TICKS: u32 = 300;
/// Grids kept at most, 5 kB each: a base allowance, and one per colony.
const MOST_GRIDS: (usize, usize) = (250, 100);
/// A wider corridor, tried when the rooms of the shortest route turn out not to connect.
pub(super) const WIDE_SLACK: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer<T> {
    Found(T),
    /// The tick's allowance ran out. The search goes on when it is asked for again.
    Pending,
    NoWay,
}

impl<T> Answer<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Answer::Found(value) => Answer::Found(change(value)),
            Answer::Pending => Answer::Pending,
            Answer::NoWay => Answer::NoWay,
        }
    }

    pub fn found(self) -> Option<T> {
        if let Answer::Found(value) = self { Some(value) } else { None }
    }
}

/// What a plan will put on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reservation {
    Lane,
    Building,
}

/// The goal, the gait and the policy.
type Key = (u64, u32);

struct Cached {
    key: Key,
    field: Field,
    made: Tick,
    used: Tick,
    /// The atlas's edition when it was last found current.
    edition: u32,
    /// The rooms for which the wide corridor was tried.
    widened: Vec<RoomName>,
}

#[derive(Default)]
pub struct Paths {
    pub(super) atlas: Atlas,
    pub threats_read: Cadence,
    /// Sorted by key.
    cache: Vec<Cached>,
    pub(super) allowance: u32,
    /// What only a creep's next step may still use.
    reserve: u32,
}

impl Paths {
    pub(super) fn begin_tick(&mut self, world: &World) {
        let all = ALLOWANCE_PER_CPU * world.cpu.tick_limit.max(20);
        self.reserve = all / WALKERS_SHARE;
        self.allowance = all - self.reserve;
        self.atlas.refresh(world);
    }

    /// Replaces what is known to threaten in each room. A trip's policy says which of that it keeps out of.
    pub fn set_threats(&mut self, threats: Vec<(RoomName, Threats)>) {
        if self.atlas.threats != threats {
            self.atlas.threats = threats;
            self.cache.retain(|cached| cached.field.layers.len() <= 1 && cached.widened.is_empty());
        }
    }

    pub fn threatens(&self, room: RoomName, threats: Threats) -> bool {
        self.atlas.threatens(room, threats)
    }

    pub fn is_avoided(&self, room: RoomName) -> bool {
        self.threatens(room, Threats::AVOIDED)
    }

    /// The time that a cautious walk takes.
    pub fn ticks(&mut self, world: &World, from: Pos, goal: Goal, gait: Gait) -> Answer<u32> {
        self.trip_ticks(world, from, goal.cautiously(), gait)
    }

    pub fn trip_ticks(&mut self, world: &World, from: Pos, trip: Trip, gait: Gait) -> Answer<u32> {
        self.field(world, from, trip, gait).map(|field| u32::from(field.cost(from) / TICK))
    }

    /// The line of a road from beside `from`, as if the goal's room were built as `planned`. It is not cached.
    pub fn road(&mut self, world: &World, from: Pos, goal: Goal, planned: &[(Tile, Reservation)]) -> Answer<Vec<Pos>> {
        let Some(home) = self.atlas.sheet(world, goal.pos.room) else { return Answer::NoWay };
        let mut tiles = home.tiles.clone();
        for &(tile, reservation) in planned.iter().filter(|&&(tile, _)| home.tiles[tile] != 0) {
            tiles[tile] = if reservation == Reservation::Lane { tiles[tile] & !GROUND | ROAD } else { 0 };
        }
        let home = (goal.pos.room, Rc::new(Sheet { tiles, ..*home }));
        for slack in [0, WIDE_SLACK] {
            let others = self
                .atlas
                .corridor(world, (from.room, home.0), slack, TravelPolicy::CAUTIOUS)
                .into_iter()
                .filter(|&room| room != home.0);
            let others = others.filter_map(|room| Some((room, self.atlas.sheet(world, room)?)));
            let mut field =
                Field::new(goal, Gait::Road, [home.clone()].into_iter().chain(others).take(MOST_LAYERS).collect());
            if !field.reach(from, &mut self.allowance) {
                return Answer::Pending;
            }
            if field.cost(from) != UNREACHED {
                return Answer::Found(field.line_from(from));
            }
        }
        Answer::NoWay
    }

    /// The field for a creep's next step.
    pub(super) fn walkway(&mut self, world: &World, from: Pos, trip: Trip, gait: Gait) -> Answer<&Field> {
        self.search(world, from, trip, gait, true)
    }

    pub(super) fn field(&mut self, world: &World, from: Pos, trip: Trip, gait: Gait) -> Answer<&Field> {
        self.search(world, from, trip, gait, false)
    }

    fn search(&mut self, world: &World, from: Pos, trip: Trip, gait: Gait, is_walking: bool) -> Answer<&Field> {
        let Trip { goal, policy } = trip;
        if from.room != goal.pos.room && self.is_avoided(goal.pos.room) {
            return Answer::NoWay;
        }
        let key = u64::from(goal.pos.packed()) << 16 | u64::from(goal.range.min(0xff)) << 8 | gait as u64;
        // The way out of a shunned room has a field of its own, or others would be led through that room.
        let key = (key | u64::from(self.atlas.is_shunned(from.room, policy)) << 7, policy.digest());
        let index = self.find_or_make(world, key, goal, gait);
        let Paths { atlas, cache, allowance, reserve, .. } = self;
        let cached = &mut cache[index];
        cached.used = world.time;
        if cached.is_outdated(world, atlas) {
            *cached = Cached::new(world, atlas, key, goal, gait);
        }
        if cached.field.layer(from.room).is_none() && !cached.widened.contains(&from.room) {
            cached.cover(world, atlas, (from.room, 0), trip, gait);
        }
        loop {
            if !(cached.field.reach(from, allowance) || (is_walking && cached.field.reach(from, reserve))) {
                return Answer::Pending;
            }
            if cached.field.cost(from) != UNREACHED {
                return Answer::Found(&cached.field);
            }
            if cached.widened.contains(&from.room) {
                return Answer::NoWay;
            }
            cached.widened.push(from.room);
            cached.cover(world, atlas, (from.room, WIDE_SLACK), trip, gait);
        }
    }

    fn find_or_make(&mut self, world: &World, key: Key, goal: Goal, gait: Gait) -> usize {
        if let Ok(index) = self.cache.binary_search_by_key(&key, |cached| cached.key) {
            return index;
        }
        let most = MOST_GRIDS.0 + MOST_GRIDS.1 * world.colony_names().len();
        while self.cache.iter().map(|cached| cached.field.size().max(1)).sum::<usize>() >= most {
            let stalest = self.cache.iter().enumerate().min_by_key(|(_, cached)| cached.used);
            self.cache.remove(stalest.map_or(0, |(index, _)| index));
        }
        let index = self.cache.partition_point(|cached| cached.key < key);
        self.cache.insert(index, Cached::new(world, &mut self.atlas, key, goal, gait));
        index
    }
}

impl Cached {
    fn new(world: &World, atlas: &mut Atlas, key: Key, goal: Goal, gait: Gait) -> Cached {
        let field =
            Field::new(goal, gait, atlas.sheet(world, goal.pos.room).map(|s| (goal.pos.room, s)).into_iter().collect());
        Cached { key, field, made: world.time, used: world.time, edition: atlas.edition, widened: Vec::new() }
    }

    fn is_outdated(&mut self, world: &World, atlas: &mut Atlas) -> bool {
        let age = world.time.wrapping_sub(self.made);
        if !self.widened.is_empty() && (age >= FAILURE_TICKS || self.edition != atlas.edition) {
            return true;
        }
        if self.edition == atlas.edition {
            return false;
        }
        let mut lags = false;
        for layer in &self.field.layers {
            let Some(sheet) = atlas.sheet(world, layer.room) else { return true };
            if sheet.barriers != layer.sheet.barriers {
                return true;
            }
            lags |= !Rc::ptr_eq(&sheet, &layer.sheet);
        }
        if !lags {
            self.edition = atlas.edition;
        }
        lags && age >= ROAD_LAG
    }

    /// Starts the flood again, over the rooms between the goal and `from` as well.
    fn cover(&mut self, world: &World, atlas: &mut Atlas, (from, slack): (RoomName, u32), trip: Trip, gait: Gait) {
        let Trip { goal, policy } = trip;
        let mut rooms = vec![goal.pos.room];
        let corridor = atlas.corridor(world, (from, goal.pos.room), slack, policy);
        if corridor.iter().all(|&room| self.field.layer(room).is_some()) {
            return;
        }
        // A shunned room is there only for the creep that must get out of it.
        let earlier = self.field.layers.iter().map(|layer| layer.room).filter(|&room| !atlas.is_shunned(room, policy));
        for room in [from].into_iter().chain(corridor).chain(earlier) {
            if !rooms.contains(&room) && rooms.len() < MOST_LAYERS {
                rooms.push(room);
            }
        }
        let sheets = rooms.into_iter().filter_map(|room| Some((room, atlas.sheet(world, room)?))).collect();
        self.field = Field::new(goal, gait, sheets);
        self.made = world.time;
    }
}
