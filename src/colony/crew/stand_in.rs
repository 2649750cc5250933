//! What a creep does from no state at all, while its own turn or something that it depends on is set aside.

use crate::colony::hauling::{backups, energy_capacity};
use crate::colony::roles::{HARVESTER, HAULER, role_of};
use crate::kernel::game::constants::CARRY_CAPACITY;
use crate::kernel::game::{Resource, StructureType, Tile};
use crate::kernel::world::{Action, Creep, Intent, LootKind, Room, World};

pub fn act_on_instinct(world: &World, creep: &Creep) {
    let Some(room) = world.room_or_sketch(creep.pos.room) else { return };
    let task = match role_of(creep) {
        Some(role) if role.fights() => return super::fighters::fight_on_instinct(world, creep),
        _ if room.level() == 0 => None,
        Some(role) if role == HARVESTER => harvest(world, room, creep),
        Some(_) if creep.energy() == 0 => collect(world, room, creep),
        Some(role) if role == HAULER => fill(world, room, creep),
        Some(_) => room
            .controller()
            .map(|c| (c.tile, 3, Intent::Do { actor: creep.handle, action: Action::Upgrade, target: c.handle })),
        None => None,
    };
    let _ = match task {
        Some((tile, range, intent)) if creep.pos.tile.range(tile) <= range => world.act(intent),
        Some((tile, range, _)) => world.act(Intent::MoveTo { creep: creep.handle, to: room.pos(tile), range }),
        None => Ok(()),
    };
}

/// A place, the range from which to act, and the intent.
type Task = Option<(Tile, u32, Intent<'static>)>;

/// Keeps to the source that it stands at, else takes the one with the fewest creeps.
fn harvest(world: &World, room: &Room, creep: &Creep) -> Task {
    let source = room.sources().iter().min_by_key(|source| {
        let is_there = |other: &Creep| other.pos.reaches(room.pos(source.tile), 1);
        let crowd = world.creeps().iter().filter(|other| is_there(other) && other.abilities.harvest > 0).count();
        (!is_there(creep), crowd, creep.pos.tile.range(source.tile))
    })?;
    Some((source.tile, 1, Intent::Do { actor: creep.handle, action: Action::Harvest, target: source.handle }))
}

fn collect(world: &World, room: &Room, creep: &Creep) -> Task {
    let (actor, resource) = (creep.handle, Resource::Energy);
    let piles = room.loot().iter().filter(|loot| loot.kind == LootKind::Pile && loot.stock.energy() >= CARRY_CAPACITY);
    let piles = piles.map(|pile| (pile.tile, 1, Intent::Do { actor, action: Action::Pickup, target: pile.handle }));
    // Only a hauler takes its load to the spawns.
    let backups = backups(room).filter(|_| role_of(creep) == Some(HAULER));
    let stores = room
        .mine(StructureType::Container)
        .chain(room.storage())
        .chain(backups)
        .filter(|store| world.energy(store.handle) >= CARRY_CAPACITY);
    let stores = stores.map(|store| {
        let amount = world.energy(store.handle).min(creep.free_space());
        (store.tile, 1, Intent::Withdraw { creep: actor, from: store.handle, resource, amount })
    });
    piles.chain(stores).min_by_key(|&(tile, ..)| creep.pos.tile.range(tile))
}

fn fill(world: &World, room: &Room, creep: &Creep) -> Task {
    let stores = [StructureType::Spawn, StructureType::Extension, StructureType::Tower]
        .into_iter()
        .flat_map(|kind| room.mine(kind));
    let spaces =
        stores.map(|store| (store, energy_capacity(room, store.kind).saturating_sub(world.energy(store.handle))));
    let (store, space) = spaces
        .filter(|&(_, space)| space > 0)
        .min_by_key(|(store, _)| (store.kind == StructureType::Tower, creep.pos.tile.range(store.tile)))?;
    let amount = space.min(creep.energy());
    Some((
        store.tile,
        1,
        Intent::Transfer { creep: creep.handle, to: store.handle, resource: Resource::Energy, amount },
    ))
}
