//! A spawn gives a fifth more life by renewing a creep than by making one, for the same energy and without a round of
//! the extensions. The creep must stand beside it meanwhile, so only small haulers that pass by anyway are invited.

use super::guests::{GRACE, Visit, ticks_to_renew};
use super::queue::SpawnQueue;
use super::{LARGE_FLEET, Line, SpawnBlocker};
use crate::kernel::game::{Pos, StructureType};
use crate::kernel::world::{Creep, Handle, Property, Room, World};
use crate::services::roster::{Roster, SpawnPriority};

/// The life left below which a creep is renewed: by a spawn that has orders, and by one that has none.
pub const RENEWAL_DUE: (u32, u32) = (450, 1000);
/// The most steps that a creep goes out of its way, and the most ticks that it waits, or that orders wait for it.
const LONGEST_DETOUR: u32 = 7;
const LONGEST_WAIT: (u32, u32) = (8, 2);
/// After a guest that came too late nobody is invited for this long, so that orders get their turn.
const PAUSE: u32 = 20;

impl SpawnQueue {
    /// `Some` while the spawn is taken up with a guest, with the energy that it spent on it in this tick.
    pub(super) fn renew(&mut self, world: &World, room: &Room, roster: &Roster) -> Option<u32> {
        let is_pressed = || {
            room.foreign_creeps().iter().any(|it| it.is_armed())
                || self.lines.iter().any(|line| line.order.is_some() && line.rank <= SpawnPriority::Defense)
        };
        let line = self.lines.iter().position(Line::renews).filter(|_| !is_pressed());
        let (Some(line), Some(spawn)) = (line, room.mine(StructureType::Spawn).next()) else {
            self.guests.visits.clear();
            return None;
        };
        if world.time >= self.busy_until {
            self.busy_until = world.time + world.property(spawn.handle, Property::Spawning);
        }
        let spent = (world.time >= self.busy_until).then(|| self.guests.serve(world, room)).flatten();
        let visit = self.invite(world, room, roster, line, (spawn.handle, room.pos(spawn.tile)));
        self.guests.visits.extend(visit);
        spent.or_else(|| visit.filter(|_| world.time >= self.busy_until).and_then(|_| self.guests.serve(world, room)))
    }

    /// The oldest creep of a line that can be at the spawn just as that becomes free.
    fn invite(&self, world: &World, room: &Room, roster: &Roster, index: usize, at: (Handle, Pos)) -> Option<Visit> {
        let (now, line, (spawn, pos)) = (world.time, &self.lines[index], at);
        let free_in = match self.guests.visits[..] {
            [] => self.busy_until.saturating_sub(now),
            [visit] if now >= self.busy_until => {
                ticks_to_renew(world.creep(visit.creep).filter(|creep| creep.pos.reaches(pos, 1))?, now)
            }
            _ => return None,
        };
        let first = self.lines.iter().position(|line| line.order.is_some());
        // While the extensions are being filled for an order, a guest that brings its own energy delays nothing.
        let is_stalled = matches!(self.blocked, Some(SpawnBlocker::Energy { .. }));
        // A Storage keeps what workers spend late, while a hauler that dies costs a fifth more to replace.
        let can_wait = |first: usize| self.lines[first].rank >= SpawnPriority::Floor && room.storage().is_some();
        let is_behind = first.is_some_and(|first| first < index && !can_wait(first));
        if free_in > LONGEST_DETOUR + LONGEST_WAIT.0
            || (is_behind && !is_stalled)
            || !self.guests.missed.is_due(now, PAUSE)
        {
            return None;
        }
        let fleet = || roster.in_slot(world, room.name, line.request.slot());
        let strength = |creep: &Creep| line.request.role.strength(&creep.abilities);
        let steps = |creep: &Creep| creep.pos.range(pos).saturating_sub(1);
        let (due, reach) =
            if first.is_some() { (RENEWAL_DUE.0, free_in + LONGEST_WAIT.1) } else { (RENEWAL_DUE.1, LONGEST_DETOUR) };
        let is_in_time = |creep: &&Creep| {
            creep.pos.room == room.name
                && (free_in.saturating_sub(LONGEST_WAIT.0)..=reach.min(LONGEST_DETOUR)).contains(&steps(creep))
                && (free_in + steps(creep) + GRACE..due).contains(&creep.life_left(now))
        };
        let is_wanted = |creep: &&Creep| {
            // Only the oldest of a fleet that is too large are left to die. If all were, they would then all be due at once.
            let younger = || fleet().filter(|other| (other.expires, other.handle) > (creep.expires, creep.handle));
            2 * younger().map(strength).sum::<u32>() + strength(creep) < 2 * line.request.parts
                && (younger().count() as u32) < line.request.bodies.1
                && line.would_make(creep, room)
                && (!is_behind || creep.energy() > creep.free_space())
                && self.guests.visit(creep, now).is_none()
        };
        let guest = fleet().filter(is_in_time).filter(is_wanted).min_by_key(|creep| creep.expires)?;
        Some(Visit { creep: guest.handle, spawn, pos, until: now + free_in.max(steps(guest)) + GRACE })
    }
}

impl Line {
    /// Its owner keeps its many bodies small, which it does while one spawn is scarcer than CPU.
    fn renews(&self) -> bool {
        self.request.role.may_shrink && self.request.each.is_some() && self.staying >= LARGE_FLEET
    }

    /// Whether a new creep would have its design, and under one and a half times its size. A renewal would also cost a creep its boosts.
    fn would_make(&self, creep: &Creep, room: &Room) -> bool {
        let (request, body) = (&self.request, creep.abilities.parts);
        let parts = body.count(request.role.key_part);
        let best = |parts| request.template.best(parts, room.energy_capacity()).unwrap_or_default();
        best(parts).has_parts_of(body)
            && 3 * parts > 2 * best(request.each.unwrap_or(parts)).count(request.role.key_part)
            && request.role.strength(&creep.abilities) == parts
    }
}
