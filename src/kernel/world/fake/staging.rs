//! Puts rooms and objects into the scene.

use super::scene::{FakeController, FakeCreep, Kind, Scene, US};
use crate::kernel::game::constants::*;
use crate::kernel::game::{Body, BodyPart, Ground, Pos, Resource, RoomName, Stock, StructureType, Tile};
use crate::kernel::world::{Control, Handle, Owner};

fn at(room: RoomName, x: i32, y: i32) -> Pos {
    Pos::new(room, Tile::new(x, y).unwrap())
}

impl Scene {
    /// A plain with an exit to each neighbour. An instance remembers terrain, so add all rooms before the first tick.
    pub fn add_empty_room(&mut self, room: RoomName) {
        self.rooms.push(room);
    }

    /// A plain with a free controller at 25,40, a mineral at 40,40, and sources at 12,12 and 38,12.
    pub fn add_room(&mut self, room: RoomName) {
        self.add_empty_room(room);
        self.add(at(room, 25, 40), Kind::Controller(FakeController::default()), Stock::default(), 0);
        self.add(at(room, 40, 40), Kind::Mineral(Resource::Hydrogen), Stock::of(Resource::Hydrogen, 50_000), 0);
        for x in [12, 38] {
            self.add(at(room, x, 12), Kind::Source, Stock::of(Resource::Energy, SOURCE_ENERGY_CAPACITY), 0);
        }
    }

    /// Adds a room of ours, and returns its full spawn at 25,25.
    pub fn add_colony(&mut self, room: RoomName, level: u32) -> Handle {
        self.add_room(room);
        self.set_level(room, level);
        self.add_structure(StructureType::Spawn, at(room, 25, 25), SPAWN_ENERGY_CAPACITY)
    }

    /// Makes the controller ours at that level, with a full timer. Level 0 frees it.
    pub fn set_level(&mut self, room: RoomName, level: u32) {
        let control = Control {
            level,
            progress_total: controller_levels(level).unwrap_or(0),
            ticks_to_downgrade: controller_downgrade(level as u8).unwrap_or(0),
            ..Control::default()
        };
        *self.controller(room) = FakeController { owner: (level > 0).then(|| US.into()), reserver: None, control };
    }

    /// Sets the ground from a picture whose top left is `origin`: `#` is wall, `~` swamp and all else plain.
    pub fn paint(&mut self, origin: Pos, rows: &[&str]) {
        for (y, row) in (origin.tile.y()..).zip(rows) {
            for (x, mark) in (origin.tile.x()..).zip(row.chars()) {
                let ground = match mark {
                    '#' => Ground::Wall,
                    '~' => Ground::Swamp,
                    _ => Ground::Plain,
                };
                self.ground.insert(at(origin.room, x, y), ground);
            }
        }
    }

    /// It is ours, if its type has an owner.
    pub fn add_structure(&mut self, kind: StructureType, pos: Pos, energy: u32) -> Handle {
        let is_ownerless = matches!(kind, StructureType::Road | StructureType::Wall | StructureType::Container);
        let owner = if is_ownerless { Owner::Nobody } else { Owner::Us };
        let hits = kind.initial_hits().unwrap_or(0);
        self.add(pos, Kind::Structure(kind, owner), Stock::of(Resource::Energy, energy), hits)
    }

    /// Full ones, on every other tile of the rows below `origin`.
    pub fn add_extensions(&mut self, origin: Pos, count: i32) -> Vec<Handle> {
        let place = |n| at(origin.room, origin.tile.x() + n % 5 * 2, origin.tile.y() + n / 5 * 2);
        let energy = extension_energy_capacity(1);
        (0..count).map(|n| self.add_structure(StructureType::Extension, place(n), energy)).collect()
    }

    pub fn add_site(&mut self, kind: StructureType, pos: Pos) -> Handle {
        self.add(pos, Kind::Site { kind, progress: 0 }, Stock::default(), 0)
    }

    pub fn add_creep(&mut self, name: &str, body: Body, pos: Pos) -> Handle {
        let ticks_to_live = if body.count(Part::Claim) > 0 { CREEP_CLAIM_LIFE_TIME } else { CREEP_LIFE_TIME };
        let parts = body.parts().map(|part| BodyPart { part, boost: None, hits: CREEP_HITS_PER_PART }).collect();
        let creep =
            FakeCreep { name: name.into(), owner: US.into(), body: parts, spawning: 0, ticks_to_live, fatigue: 0 };
        self.add(pos, Kind::Creep(creep), Stock::default(), body.size() * CREEP_HITS_PER_PART)
    }

    pub fn add_foreign_creep(&mut self, owner: &str, body: Body, pos: Pos) -> Handle {
        let handle = self.add_creep("foreign", body, pos);
        self.creep(handle).owner = owner.into();
        handle
    }

    pub fn add_nuke(&mut self, pos: Pos, ticks_to_land: u32) -> Handle {
        self.add(pos, Kind::Nuke { lands: self.time + ticks_to_land }, Stock::default(), 0)
    }

    pub fn remove(&mut self, handle: Handle) {
        self.objects.remove(&handle);
    }

    /// Leaves that much energy in a store, and nothing else.
    pub fn set_energy(&mut self, handle: Handle, energy: u32) {
        self.object(handle).store = Stock::of(Resource::Energy, energy);
    }

    /// Fills all spawns and extensions.
    pub fn fill_energy(&mut self) {
        for object in self.objects.values_mut().filter(|object| object.feeds_spawning()) {
            object.store.add(Some(Resource::Energy), object.free_space());
        }
    }
}
