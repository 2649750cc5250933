//! Hostile acts: blows, theft, attacks on a controller, and trampled sites. A room is watched only while a player's
//! creep is in it.

use super::diplomacy::is_npc;
use crate::kernel::game::{Part, PerRoom, RoomName, StructureType, Tick, Tile};
use crate::kernel::signals::Recent;
use crate::kernel::world::{ForeignCreep, Handle, Property, Room, Site, World};

/// No site is placed for this long after one was trampled, which gives towers and guards time to act.
const TRAMPLED_TICKS: u32 = 50;
/// A harvester's pile or container is this near the source, and whoever empties it one step further.
const PILE_RANGE: u32 = 2;
/// A creep crosses any room within this many ticks.
const CROSSING_TICKS: u32 = 100;

/// What a room looked like a tick ago.
#[derive(Default)]
struct Before {
    seen: Tick,
    /// Our sites on which no stranger stood.
    sites: Vec<Site>,
    /// The strangers within reach of our harvest, with the energy that they held.
    carriers: Vec<(Handle, u32)>,
    trampled: Option<Tick>,
    /// Since when each stranger has been in the room.
    arrivals: Vec<(Handle, Tick)>,
}

#[derive(Default)]
pub struct Offences {
    rooms: PerRoom<Before>,
    offenders: Recent<Handle, 32>,
    pardons: Pardons,
}

/// The travellers who have trodden on a road's site, with the tick of the first time.
#[derive(Default)]
struct Pardons(Recent<(Handle, Tick), 32>);

impl Pardons {
    /// A remote's roads follow the way that any traveller takes, and travellers do not look for others' sites. So one
    /// crossing is pardoned.
    fn grant(&mut self, room: &Room, creep: Handle) -> bool {
        let first = self.0.iter().find(|&&(other, _)| other == creep).map(|&(_, tick)| tick);
        if first.is_none() {
            self.0.push((creep, room.seen));
        }
        first.is_none_or(|tick| room.seen < tick + CROSSING_TICKS)
    }
}

impl Offences {
    /// Whether this very creep has harmed us.
    pub fn is_offender(&self, creep: Handle) -> bool {
        self.offenders.contains(&creep)
    }

    pub fn is_trampled(&self, room: RoomName, now: Tick) -> bool {
        self.rooms.get(room).and_then(|before| before.trampled).is_some_and(|at| now < at + TRAMPLED_TICKS)
    }

    /// The players' creeps that harmed us there in the last tick.
    pub(super) fn witness<'a>(&mut self, world: &World, room: &'a Room) -> Vec<&'a ForeignCreep> {
        let strangers: Vec<_> = room.foreign_creeps().iter().filter(|it| !is_npc(&it.owner)).collect();
        if strangers.is_empty() {
            return strangers;
        }
        let now = world.time;
        self.rooms.retain(|_, before| now <= before.seen + TRAMPLED_TICKS);
        let before = self.rooms.entry(room.name);
        if before.seen == now {
            return Vec::new();
        } else if before.seen + 1 != now {
            *before = Before { trampled: before.trampled, ..Before::default() };
        }
        // The event log is dear, and a creep that can only walk leaves nothing in it.
        let can_act = |it: &&ForeignCreep| it.body.iter().any(|it| !matches!(it.part, Part::Move | Part::Tough));
        let mut guilty = if strangers.iter().any(can_act) { world.host().aggressors(room.name) } else { Vec::new() };
        before.arrivals = strangers.iter().map(|it| (it.handle, before.arrival(it.handle).unwrap_or(now))).collect();
        guilty.extend(before.tramplers(room, &strangers, &mut self.pardons));
        guilty.extend(before.thieves(world, room, &strangers));
        before.seen = now;
        let offenders: Vec<_> = strangers.into_iter().filter(|it| guilty.contains(&it.handle)).collect();
        for offender in &offenders {
            if !self.is_offender(offender.handle) {
                self.offenders.push(offender.handle);
            }
        }
        offenders
    }
}

impl Before {
    fn arrival(&self, creep: Handle) -> Option<Tick> {
        self.arrivals.iter().find(|&&(other, _)| other == creep).map(|&(_, tick)| tick)
    }

    fn is_excused(&self, room: &Room, site: &Site, creep: Handle, pardons: &mut Pardons) -> bool {
        let is_passing = self.arrival(creep).is_some_and(|tick| room.seen < tick + CROSSING_TICKS);
        is_passing && site.kind == StructureType::Road && room.level() == 0 && pardons.grant(room, creep)
    }

    /// The game logs no event for a trampled site. It is gone unbuilt, and a stranger stands on its tile.
    fn tramplers(&mut self, room: &Room, strangers: &[&ForeignCreep], pardons: &mut Pardons) -> Vec<Handle> {
        let stranger_on = |site: &Site| strangers.iter().find(|it| it.pos.tile == site.tile).map(|it| it.handle);
        let is_lost = |site: &&Site| {
            room.my_sites().all(|it| it.tile != site.tile) && room.structure_at(site.kind, site.tile).is_none()
        };
        let trodden = self.sites.iter().filter(|site| stranger_on(site).is_some());
        let tramplers: Vec<Handle> = trodden
            .filter(is_lost)
            .filter_map(|site| stranger_on(site).filter(|&creep| !self.is_excused(room, site, creep, pardons)))
            .collect();
        self.sites = room.my_sites().filter(|site| stranger_on(site).is_none()).copied().collect();
        if !tramplers.is_empty() {
            self.trampled = Some(room.seen);
        }
        tramplers
    }

    /// Nor does it log a pickup. A creep that cannot harvest there has gained energy beside our harvest.
    fn thieves(&mut self, world: &World, room: &Room, strangers: &[&ForeignCreep]) -> Vec<Handle> {
        let load = |creep: Handle| world.property(creep, Property::Energy);
        let thieves = self.carriers.iter().filter(|&&(creep, held)| load(creep) > held).map(|it| it.0).collect();
        let is_carrier =
            |it: &ForeignCreep| it.abilities().capacity > 0 && (is_held(room) || it.abilities().harvest == 0);
        let carriers = strangers.iter().filter(|it| is_carrier(it) && is_at_our_harvest(world, room, it.pos.tile));
        self.carriers = carriers.map(|it| (it.handle, load(it.handle))).collect();
        thieves
    }
}

/// The game lets nobody else harvest in such a room.
fn is_held(room: &Room) -> bool {
    room.level() > 0 || room.controller().is_some_and(|it| it.reserved_by_us)
}

/// In a room that nobody holds, a source may be shared. What lies at it is ours only while we alone work it.
fn is_at_our_harvest(world: &World, room: &Room, tile: Tile) -> bool {
    room.sources().iter().filter(|source| source.tile.range(tile) <= PILE_RANGE).any(|source| {
        let source = room.pos(source.tile);
        let by_us = || world.creeps().iter().any(|it| it.abilities.harvest > 0 && it.pos.reaches(source, 1));
        let by_them = || room.foreign_creeps().iter().any(|it| it.abilities().harvest > 0 && it.pos.reaches(source, 1));
        is_held(room) || (by_us() && !by_them())
    })
}
