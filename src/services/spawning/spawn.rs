//! Executes the plan's first order. It chooses nothing but the spawn, and when to stop waiting for energy.

use super::queue::SpawnQueue;
use super::{Line, Population, SpawnBlocker};
use crate::kernel::game::constants::{MOVE_COST_PLAIN, SPAWN_ENERGY_CAPACITY};
use crate::kernel::game::{Body, RoomName, StructureType};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Intent, Property, Refused, Room, Structure, World};
use crate::services::movement::Movement;
use crate::services::roster::{Fit, Role, Roster, SpawnPriority};

/// Ticks that income waits for a full body while less than half of it is staffed, and that defense waits
/// once half the body is paid for.
const SHORT_PATIENCE: u32 = 30;
/// Ticks that a body which may shrink is waited for. Far extensions would otherwise idle a spawn for half of its time.
const FLEET_PATIENCE: u32 = 6;
/// Ticks that the best body is waited for. Extensions that are not full by then may never be.
const LONG_PATIENCE: u32 = 500;
/// A tile is kept free for this many ticks before a birth.
const BIRTH_NOTICE: u32 = 2;
/// Only a renewed creep lives this long, and the order that its name clashes with succeeds a tick later.
const SERIALS: u32 = 10_000;
/// A newborn is taken to be this many steps from the next room.
const ESCAPE_STEPS: u32 = 60;

impl Population {
    /// What keeps the spawns from the plan's first order.
    pub fn blocker(&self, room: RoomName) -> Option<&SpawnBlocker> {
        self.colonies.get(room)?.blocked.as_ref()
    }

    /// The creep that a free spawn would make now, or else the one that it saves for.
    pub fn next(&self, world: &World, room: &Room, patience: u32) -> Option<(Role, Body)> {
        let colony = self.colonies.get(room.name)?;
        let (line, waited) = (&colony.lines[colony.first_order(world, room, patience)?], colony.waited(world));
        Some((line.request.role, line.affordable(room.energy_available(), waited, patience).ok().or(line.order)?))
    }

    /// Orders at most one creep: the plan is made again with the newborn in it before the next. Returns the energy
    /// spent. `nuke` is the ticks until one has landed in the room.
    pub fn spawn(
        &mut self,
        world: &World,
        room: &Room,
        roster: &mut Roster,
        patience: u32,
        nuke: Option<u32>,
    ) -> Option<u32> {
        let colony = self.colonies.get_mut(room.name)?;
        if let Some(spent) = colony.renew(world, room, roster) {
            colony.blocked = Some(SpawnBlocker::Renewing);
            return Some(spent);
        }
        let waiting = colony.waiting;
        let next = colony.first_order(world, room, patience);
        let outcome = next.map(|index| match nuke.filter(|&ticks| colony.lines[index].would_die_within(ticks)) {
            Some(ticks) => Err(SpawnBlocker::Nuke { ticks }),
            None => colony.execute(world, room, index, patience, roster),
        });
        colony.blocked = outcome.clone().and_then(Result::err);
        if !matches!(
            colony.blocked,
            Some(SpawnBlocker::Energy { .. } | SpawnBlocker::WholeBody { .. } | SpawnBlocker::Penniless { .. })
        ) {
            colony.waiting = Cadence::default();
        }
        if colony.waiting != waiting {
            self.dirty.mark();
        }
        outcome?.ok().map(Body::cost)
    }
}

impl SpawnQueue {
    fn waited(&self, world: &World) -> u32 {
        self.waiting.last().map_or(0, |since| world.time.saturating_sub(since))
    }

    /// A body that cannot shrink holds the others up no longer than one that can.
    fn first_order(&self, world: &World, room: &Room, patience: u32) -> Option<usize> {
        let yields = |line: &Line, body: Body| {
            line.request.fit == Fit::Exact && self.waited(world) >= patience && body.cost() > room.energy_available()
        };
        let first = self.lines.iter().position(|line| line.order.is_some_and(|body| !yields(line, body)));
        first.or_else(|| self.lines.iter().position(|line| line.order.is_some()))
    }

    fn execute(
        &mut self,
        world: &World,
        room: &Room,
        index: usize,
        patience: u32,
        roster: &mut Roster,
    ) -> Result<Body, SpawnBlocker> {
        let now = world.time;
        let left = |spawn| world.property(spawn, Property::Spawning);
        if now >= self.busy_until {
            let soonest = working_spawns(world, room).map(|spawn| left(spawn.handle)).min();
            self.busy_until = now + soonest.ok_or(SpawnBlocker::NoSpawn)?;
        }
        if now < self.busy_until {
            self.preempt(world, room, index, roster);
            return Err(SpawnBlocker::Busy { ticks: self.busy_until - now });
        }
        let since = self.waiting.last().filter(|&since| since <= now).unwrap_or(now);
        self.waiting.stamp(since);
        let line = &mut self.lines[index];
        let body = line.affordable(room.energy_available(), now - since, patience)?;
        let name = Roster::name(line.request.role, room.name, now % SERIALS);
        let mut block = SpawnBlocker::NoSpawn;
        for spawn in working_spawns(world, room).filter(|spawn| left(spawn.handle) == 0) {
            match world.act(Intent::Spawn { spawn: spawn.handle, name: &name, body }) {
                Ok(()) => {
                    roster.expect(&name, &line.request);
                    line.order = None;
                    return Ok(body);
                }
                Err(Refused::Game(code)) => block = SpawnBlocker::Refused { code },
                Err(_) => {}
            }
        }
        Err(block)
    }
}

/// One that a power creep disrupts makes no progress, so any other goes first.
fn working_spawns<'a>(world: &'a World, room: &'a Room) -> impl Iterator<Item = &'a Structure> {
    let works =
        |spawn: &&Structure| room.foreign_creep_count() == 0 || world.property(spawn.handle, Property::Disruption) == 0;
    let has_choice = room.mine(StructureType::Spawn).any(|spawn| works(&spawn));
    room.mine(StructureType::Spawn).filter(move |spawn| !has_choice || works(spawn))
}

impl Line {
    /// Whether a nuke that lands so soon would find the ordered creep still in the room. A fighter may be worth that.
    fn would_die_within(&self, ticks: u32) -> bool {
        let body = self.order.unwrap_or_default();
        let escape =
            if self.rank == SpawnPriority::Defense { 0 } else { ESCAPE_STEPS * body.pace(MOVE_COST_PLAIN, false) };
        ticks <= body.spawn_time() + escape
    }

    /// The ordered body, or what the energy on hand buys once waiting costs more than a smaller one.
    fn affordable(&self, available: u32, waited: u32, patience: u32) -> Result<Body, SpawnBlocker> {
        let (request, body) = (self.request, self.order.unwrap_or_default());
        let is_short =
            self.rank == SpawnPriority::Income && self.alive == self.staying && self.parts * 2 < request.parts;
        let is_pressing = self.rank == SpawnPriority::Defense && available * 2 >= body.cost();
        let patience = match request.fit {
            Fit::Exact if body.cost() > available => {
                return Err(SpawnBlocker::WholeBody { body, cost: body.cost(), available });
            }
            Fit::Best => patience.max(LONG_PATIENCE),
            _ if is_short || is_pressing => patience.min(SHORT_PATIENCE),
            _ => patience,
        };
        // Up to its own capacity a spawn refills itself, so that much is sure to come.
        let is_late = waited >= patience && available >= SPAWN_ENERGY_CAPACITY;
        let will_do =
            3 * available >= 2 * body.cost() || (waited >= FLEET_PATIENCE && available >= SPAWN_ENERGY_CAPACITY);
        let gives_up = self.rank == SpawnPriority::Recovery || is_late || (self.may_shrink && will_do);
        if body.cost() > available && !gives_up {
            return Err(SpawnBlocker::Energy { body, cost: body.cost(), available, waited, patience });
        }
        request.template.best(body.count(request.role.key_part), available).ok_or_else(|| {
            let cost = request.template.best(1, u32::MAX).map_or(0, Body::cost);
            SpawnBlocker::Penniless { cost, available }
        })
    }
}

/// Has traffic keep a tile free beside each spawn whose creep is about to leave.
pub fn clear_exits(world: &World, movement: &mut Movement) {
    for creep in world.creeps().iter().filter(|creep| creep.spawning) {
        let spawn = world.room(creep.pos.room).and_then(|room| room.structure_at(StructureType::Spawn, creep.pos.tile));
        if spawn.is_some_and(|spawn| world.property(spawn.handle, Property::Spawning) <= BIRTH_NOTICE) {
            movement.keep_exit(creep.pos);
        }
    }
}
