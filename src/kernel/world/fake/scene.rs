//! The state of the fake game.

use std::collections::BTreeMap;

use crate::kernel::game::constants::*;
use crate::kernel::game::{Abilities, BodyPart, Ground, PerRoom, Pos, RoomName, Stock, StructureType, Tick};
use crate::kernel::world::{Account, Control, Cpu, Flag, Handle, Owner};

/// The bot's player name.
pub const US: &str = "us";
/// The tiles of a border that are open where a room lies beyond it.
const EXIT: std::ops::Range<i32> = 20..30;

pub struct Scene {
    pub time: Tick,
    pub cpu: Cpu,
    pub account: Account,
    /// Creeps that struck us in the last tick.
    pub aggressors: Vec<Handle>,
    pub rooms: Vec<RoomName>,
    /// Where the ground differs from an open plain.
    pub ground: BTreeMap<Pos, Ground>,
    pub objects: BTreeMap<Handle, Object>,
    pub flags: Vec<Flag>,
    /// What we have signed controllers with.
    pub signs: PerRoom<String>,
    /// Those of other players, by name and number.
    pub public_segments: BTreeMap<(String, u32), String>,
    last_handle: u32,
}

#[derive(Clone, Debug)]
pub struct Object {
    pub pos: Pos,
    pub kind: Kind,
    /// A source's or a pile's contents too.
    pub store: Stock,
    pub hits: u32,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Source,
    Mineral(ResourceType),
    /// Of silicon.
    Deposit {
        decays: Tick,
    },
    Controller(FakeController),
    Structure(StructureType, Owner),
    Site {
        kind: StructureType,
        progress: u32,
    },
    Creep(FakeCreep),
    Pile,
    Nuke {
        lands: Tick,
    },
}

#[derive(Clone, Debug, Default)]
pub struct FakeController {
    pub owner: Option<String>,
    pub reserver: Option<String>,
    pub control: Control,
}

#[derive(Clone, Debug)]
pub struct FakeCreep {
    pub name: String,
    pub owner: String,
    pub body: Vec<BodyPart>,
    /// Ticks until it leaves the spawn on whose tile it stands.
    pub spawning: u32,
    pub ticks_to_live: u32,
    /// It stays as staged.
    pub fatigue: u32,
}

/// The id by which an operator names an object.
pub fn id_of(handle: Handle) -> String {
    format!("{:024x}", handle.0)
}

impl Default for Scene {
    fn default() -> Self {
        Scene {
            time: 1,
            cpu: Cpu { limit: 100, tick_limit: 500, bucket: 10_000 },
            account: Account { gcl_level: 1, gcl_progress_total: 1e6, world_size: 22, ..Account::default() },
            aggressors: Vec::new(),
            rooms: Vec::new(),
            ground: BTreeMap::new(),
            objects: BTreeMap::new(),
            flags: Vec::new(),
            signs: PerRoom::default(),
            public_segments: BTreeMap::new(),
            last_handle: 0,
        }
    }
}

impl Object {
    pub fn creep(&self) -> Option<&FakeCreep> {
        if let Kind::Creep(creep) = &self.kind { Some(creep) } else { None }
    }

    pub fn is_ours(&self) -> bool {
        match &self.kind {
            Kind::Structure(_, owner) => *owner == Owner::Us,
            Kind::Controller(controller) => controller.owner.as_deref() == Some(US),
            Kind::Creep(creep) => creep.owner == US,
            _ => false,
        }
    }

    pub fn is_our(&self, kind: StructureType) -> bool {
        matches!(self.kind, Kind::Structure(its, Owner::Us) if its == kind)
    }

    /// Nothing for what is no creep.
    pub fn abilities(&self) -> Abilities {
        self.creep().map(|creep| Abilities::of(&creep.body)).unwrap_or_default()
    }

    pub fn free_space(&self) -> u32 {
        let capacity = match self.kind {
            Kind::Structure(StructureType::Spawn, _) => SPAWN_ENERGY_CAPACITY,
            Kind::Structure(StructureType::Extension, _) => extension_energy_capacity(1),
            Kind::Structure(StructureType::Tower, _) => TOWER_CAPACITY,
            Kind::Structure(StructureType::Container, _) => CONTAINER_CAPACITY,
            Kind::Structure(..) => STORAGE_CAPACITY,
            _ => self.abilities().capacity,
        };
        capacity.saturating_sub(self.store.total())
    }

    pub(super) fn feeds_spawning(&self) -> bool {
        self.is_our(StructureType::Spawn) || self.is_our(StructureType::Extension)
    }

    fn is_obstacle(&self) -> bool {
        match self.kind {
            Kind::Source | Kind::Mineral(_) | Kind::Deposit { .. } | Kind::Controller(_) => true,
            Kind::Structure(kind, _) | Kind::Site { kind, .. } => kind.is_obstacle(),
            Kind::Creep(_) | Kind::Pile | Kind::Nuke { .. } => false,
        }
    }
}

impl Scene {
    pub fn add(&mut self, pos: Pos, kind: Kind, store: Stock, hits: u32) -> Handle {
        self.last_handle += 1;
        self.objects.insert(Handle(self.last_handle), Object { pos, kind, store, hits });
        Handle(self.last_handle)
    }

    pub fn object(&mut self, handle: Handle) -> &mut Object {
        self.objects.get_mut(&handle).expect("the object is gone")
    }

    pub fn creep(&mut self, handle: Handle) -> &mut FakeCreep {
        let Kind::Creep(creep) = &mut self.object(handle).kind else { panic!("{handle:?} is no creep") };
        creep
    }

    pub fn controller(&mut self, room: RoomName) -> &mut FakeController {
        let mut in_room = self.objects.values_mut().filter(|object| object.pos.room == room);
        let found = in_room.find_map(|it| if let Kind::Controller(it) = &mut it.kind { Some(it) } else { None });
        found.expect("the room has no controller")
    }

    pub fn in_room(&self, room: RoomName) -> impl Iterator<Item = (Handle, &Object)> {
        self.objects.iter().filter(move |(_, object)| object.pos.room == room).map(|(&handle, object)| (handle, object))
    }

    /// Our creeps whose name begins so.
    pub fn creeps(&self, prefix: &str) -> Vec<Handle> {
        let is_wanted = |it: &Object| it.is_ours() && it.creep().is_some_and(|creep| creep.name.starts_with(prefix));
        self.objects.iter().filter(|(_, object)| is_wanted(object)).map(|(&handle, _)| handle).collect()
    }

    /// Energy in spawns and extensions.
    pub fn energy_available(&self, room: RoomName) -> u32 {
        self.in_room(room).filter(|(_, it)| it.feeds_spawning()).map(|(_, it)| it.store.energy()).sum()
    }

    /// Ticks until a spawn is free, or until a creep has left one.
    pub(super) fn spawning_at(&self, pos: Pos) -> u32 {
        let creeps = self.objects.values().filter(|object| object.pos == pos).filter_map(Object::creep);
        creeps.map(|creep| creep.spawning).max().unwrap_or(0)
    }

    pub(super) fn ground_at(&self, pos: Pos) -> Ground {
        let is_exit = |beyond: Pos| {
            self.rooms.contains(&beyond.room) && (EXIT.contains(&pos.tile.x()) || EXIT.contains(&pos.tile.y()))
        };
        let is_closed = pos.tile.is_edge() && !pos.across_border().is_some_and(is_exit);
        self.ground.get(&pos).copied().unwrap_or(if is_closed { Ground::Wall } else { Ground::Plain })
    }

    /// Creeps aside.
    pub(super) fn is_walkable(&self, pos: Pos) -> bool {
        self.ground_at(pos) != Ground::Wall && !self.objects.values().any(|it| it.pos == pos && it.is_obstacle())
    }

    pub(super) fn has_creep_at(&self, pos: Pos) -> bool {
        self.objects.values().any(|object| object.pos == pos && object.creep().is_some())
    }
}
