//! The ground round a keeper's lair, which unarmed creeps leave before its keeper spawns, and keep out of while it lives.

use super::traffic::Steps;
use crate::kernel::game::constants::MOVE_COST_PLAIN;
use crate::kernel::game::{Grid, PerRoom, StructureType, Tile, flood};
use crate::kernel::world::{Creep, Handle, Property, Room, World};

/// A keeper stands beside its source or its lair, and shoots three tiles far.
const REACH: u32 = 4;
/// It guards a source or a mineral this near its lair.
const WARD_RANGE: u32 = 5;
/// The ticks that are to be left over when a creep is out: for one that sets out, and for one that steps further in.
const SPARE_TICKS: (u32, u32) = (5, 12);

struct Lair {
    handle: Handle,
    tile: Tile,
    /// The cost of the way out from each tile; 0 outside.
    depth: Grid<u16>,
    /// Until its keeper is there.
    ticks: u32,
}

/// Those of the rooms that our creeps are in, each room's with the digest of the barriers that they were measured on.
#[derive(Default)]
pub struct Lairs(PerRoom<(u32, Vec<Lair>)>);

impl Lair {
    fn of(room: &Room, handle: Handle, tile: Tile) -> Lair {
        let wards = room.sources().iter().map(|it| it.tile).chain(room.minerals().iter().map(|it| it.tile));
        let posts: Vec<Tile> = wards.filter(|ward| ward.range(tile) <= WARD_RANGE).chain([tile]).collect();
        let is_outside = |at: Tile| posts.iter().all(|post| post.range(at) > REACH);
        let outside: Vec<Tile> =
            Tile::all().filter(|&at| room.is_walkable(at) && !at.is_edge() && is_outside(at)).collect();
        let mut depth = flood(&outside, room.costs());
        // A border, and ground that is cut off, are not reached by the flood.
        Tile::all().filter(|&at| is_outside(at)).for_each(|at| depth[at] = 0);
        Lair { handle, tile, depth, ticks: 0 }
    }

    /// Whether a creep on that tile would not be out in time.
    fn catches(&self, creep: &Creep, tile: Tile, spare: u32) -> bool {
        let pace = creep.abilities.parts.pace(MOVE_COST_PLAIN, creep.abilities.capacity > 0);
        self.depth[tile] > 0 && self.ticks <= u32::from(self.depth[tile]).saturating_mul(pace) / MOVE_COST_PLAIN + spare
    }
}

impl Lairs {
    pub fn begin_tick(&mut self, world: &World) {
        let is_met = |room: &&Room| {
            !room.all(StructureType::KeeperLair).is_empty() && world.creeps().iter().any(|it| it.pos.room == room.name)
        };
        self.0.retain(|name, _| world.room(name).is_some());
        for room in world.rooms_in_sight().filter(|room| room.level() == 0).filter(is_met) {
            let (barriers, lairs) = self.0.entry(room.name);
            let all = room.all(StructureType::KeeperLair);
            let is_same = lairs.iter().map(|it| it.handle).eq(all.iter().map(|it| it.handle));
            if std::mem::replace(barriers, room.barriers) != room.barriers || !is_same {
                *lairs = all.iter().map(|it| Lair::of(room, it.handle, it.tile)).collect();
            }
            for lair in lairs {
                // The count begins with the first blow, while the keeper still lives.
                let is_its =
                    |at: Tile| at == lair.tile || (lair.depth[at] > 0 && at.range(lair.tile) <= WARD_RANGE + 1);
                let is_out = room.foreign_creeps().iter().any(|it| it.is_keeper() && is_its(it.pos.tile));
                lair.ticks = if is_out { 0 } else { world.property(lair.handle, Property::TicksToSpawn) };
            }
        }
    }

    fn around(&self, creep: &Creep) -> &[Lair] {
        self.0.get(creep.pos.room).map_or(&[], |(_, lairs)| lairs)
    }

    /// The next step out, for a creep that has no time to stay.
    pub fn way_out(&self, world: &World, creep: &Creep) -> Option<Tile> {
        let (lairs, at) = (self.around(creep), creep.pos.tile);
        let lair = lairs.iter().find(|lair| lair.catches(creep, at, SPARE_TICKS.0))?;
        let room = world.room(creep.pos.room)?;
        let steps = room.seats(at).filter(|&step| lair.depth[step] < lair.depth[at]);
        steps.min_by_key(|&step| {
            let is_taken = || world.creeps().iter().any(|other| other.pos == room.pos(step));
            let is_keepers = room.foreign_creeps().iter().any(|other| other.pos.tile == step);
            (is_keepers, u32::from(lair.depth[step]) + u32::from(room.costs()[step]) + u32::from(is_taken()))
        })
    }

    /// Those of the steps that lead no deeper than an unarmed creep could get out of again. `None` if that is all.
    pub fn safe(&self, creep: &Creep, steps: Steps) -> Option<Steps> {
        let lairs = Some(self.around(creep)).filter(|lairs| !lairs.is_empty())?;
        let can = &creep.abilities;
        let is_deeper = |lair: &Lair, step: Tile| lair.depth[step] >= lair.depth[creep.pos.tile];
        let is_safe =
            |&step: &Tile| !lairs.iter().any(|lair| is_deeper(lair, step) && lair.catches(creep, step, SPARE_TICKS.1));
        let mut safe = Steps::default();
        steps.iter().filter(is_safe).for_each(|step| safe.push(step));
        (can.attack + can.ranged + can.heal == 0 && safe.iter().count() < steps.iter().count()).then_some(safe)
    }
}
