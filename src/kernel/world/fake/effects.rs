//! Which intents the fake game accepts, and what those other than steps do.

use super::scene::{Kind, Scene};
use crate::kernel::game::constants::*;
use crate::kernel::game::formulas::renewal;
use crate::kernel::game::{Body, Pos, Resource, RoomName, Stock};
use crate::kernel::world::{Action, Handle, Intent};

pub(super) fn check(scene: &Scene, intent: &Intent) -> Result<(), ErrorCode> {
    let object = |handle| scene.objects.get(&handle).ok_or(ErrorCode::NotFound);
    let require = |holds: bool, error| if holds { Ok(()) } else { Err(error) };
    let reach =
        |actor, target, range| require(object(actor)?.pos.reaches(object(target)?.pos, range), ErrorCode::NotInRange);
    match *intent {
        Intent::Do { actor, action, target } => {
            reach(actor, target, range_of(action, object(actor)?.creep().is_some()))
        }
        Intent::Transfer { creep, to: other, .. } | Intent::Withdraw { creep, from: other, .. } => {
            reach(creep, other, 1)
        }
        Intent::Move { creep, .. } => {
            require(object(creep)?.creep().is_some_and(|it| it.fatigue == 0), ErrorCode::Tired)
        }
        Intent::Spawn { spawn, body, .. } => {
            let pos = object(spawn)?.pos;
            require(scene.spawning_at(pos) == 0, ErrorCode::Busy)?;
            require(body.cost() <= scene.energy_available(pos.room), ErrorCode::NotEnough)
        }
        _ => Ok(()),
    }
}

fn range_of(action: Action, by_creep: bool) -> u32 {
    match action {
        Action::Attack | Action::Heal | Action::Repair if !by_creep => ROOM_SIZE.into(),
        Action::Build | Action::Repair | Action::Upgrade | Action::Shoot => CREEP_RANGED_ACTION_RANGE.into(),
        _ => 1,
    }
}

pub(super) fn apply(scene: &mut Scene, intent: &Intent) {
    // An earlier intent of the tick may have removed the target, or spent the energy.
    if check(scene, intent).is_err() {
        return;
    }
    match *intent {
        Intent::Do { actor, action, target } => act(scene, actor, action, target),
        Intent::Sign { controller, text, .. } => {
            let room = scene.object(controller).pos.room;
            scene.signs.insert(room, text.into());
        }
        Intent::Transfer { creep, to, resource, amount } => shift(scene, creep, to, resource, amount),
        Intent::Withdraw { creep, from, resource, amount } => shift(scene, from, creep, resource, amount),
        Intent::Drop { creep, resource, amount } => {
            let creep = scene.object(creep);
            let (pos, dropped) = (creep.pos, creep.store.take(resource, amount));
            spill(scene, pos, resource, dropped);
        }
        Intent::Spawn { spawn, name, body } => begin_spawning(scene, spawn, name, body),
        Intent::PlaceSite { pos, kind } => _ = scene.add_site(kind, pos),
        Intent::Retire { creep: gone } | Intent::RemoveSite { site: gone } | Intent::Destroy { structure: gone } => {
            scene.remove(gone);
        }
        Intent::Unclaim { controller } => {
            let room = scene.object(controller).pos.room;
            scene.set_level(room, 0);
        }
        Intent::GeneratePixel => scene.cpu.bucket = 0,
        _ => {}
    }
}

fn act(scene: &mut Scene, actor: Handle, action: Action, target: Handle) {
    let (abilities, room) = (scene.object(actor).abilities(), scene.object(actor).pos.room);
    let mut spend = |power: u32| scene.object(actor).store.take(Resource::Energy, power * abilities.work());
    match action {
        Action::Upgrade => {
            let points = spend(UPGRADE_CONTROLLER_POWER);
            scene.controller(room).control.progress += points;
        }
        Action::Build => {
            let points = spend(BUILD_POWER);
            build(scene, target, points);
        }
        Action::Harvest if matches!(scene.object(target).kind, Kind::Deposit { .. }) => {
            scene.object(actor).store.add(Some(Resource::Silicon), abilities.work());
        }
        Action::Harvest => harvest(scene, actor, target, abilities.harvest),
        Action::Pickup => shift(scene, target, actor, Resource::Energy, u32::MAX),
        Action::Claim => scene.set_level(room, 1),
        Action::Renew => renew(scene, actor, target),
        Action::Recycle => scene.remove(target),
        Action::CancelSpawning => {
            let spawn = scene.object(actor).pos;
            scene.objects.retain(|_, object| object.pos != spawn || object.creep().is_none());
        }
        _ => {}
    }
}

fn shift(scene: &mut Scene, from: Handle, to: Handle, resource: Resource, amount: u32) {
    let space = scene.object(to).free_space();
    let taken = scene.object(from).store.take(resource, amount.min(space));
    scene.object(to).store.add(Some(resource), taken);
}

/// A source never runs dry.
fn harvest(scene: &mut Scene, creep: Handle, source: Handle, power: u32) {
    let amount = power.min(scene.object(source).store.energy());
    let creep = scene.object(creep);
    let (pos, kept) = (creep.pos, amount.min(creep.free_space()));
    creep.store.add(Some(Resource::Energy), kept);
    spill(scene, pos, Resource::Energy, amount - kept);
}

fn spill(scene: &mut Scene, pos: Pos, resource: Resource, amount: u32) {
    let catches = |kind: &Kind| matches!(kind, Kind::Pile | Kind::Structure(StructureType::Container, _));
    match scene.objects.values_mut().find(|object| object.pos == pos && catches(&object.kind)) {
        Some(below) => below.store.add(Some(resource), amount),
        None => _ = scene.add(pos, Kind::Pile, Stock::of(resource, amount), 0),
    }
}

fn build(scene: &mut Scene, site: Handle, points: u32) {
    let object = scene.object(site);
    let Kind::Site { kind, progress } = &mut object.kind else { return };
    *progress += points;
    if Some(*progress) >= kind.construction_cost() {
        let (kind, pos) = (*kind, object.pos);
        scene.remove(site);
        scene.add_structure(kind, pos, 0);
    }
}

fn renew(scene: &mut Scene, spawn: Handle, creep: Handle) {
    let (ticks, cost) = renewal(scene.object(creep).abilities().parts);
    scene.object(spawn).store.take(Resource::Energy, cost);
    scene.creep(creep).ticks_to_live += ticks;
}

fn begin_spawning(scene: &mut Scene, spawn: Handle, name: &str, body: Body) {
    let (pos, mut owed) = (scene.object(spawn).pos, body.cost());
    for store in scene.objects.values_mut().filter(|object| object.pos.room == pos.room && object.feeds_spawning()) {
        owed -= store.store.take(Resource::Energy, owed);
    }
    let creep = scene.add_creep(name, body, pos);
    scene.creep(creep).spawning = body.spawn_time();
}

pub(super) fn pass_time(scene: &mut Scene) {
    scene.time += 1;
    scene.creeps("").into_iter().for_each(|creep| age(scene, creep));
    let is_short = |room: &RoomName| scene.energy_available(*room) < SPAWN_ENERGY_CAPACITY;
    let short: Vec<RoomName> = scene.rooms.iter().copied().filter(is_short).collect();
    for object in scene.objects.values_mut() {
        if object.is_our(StructureType::Spawn) && short.contains(&object.pos.room) {
            object.store.add(Some(Resource::Energy), 1);
        }
        if let Kind::Controller(controller) = &mut object.kind {
            controller.control.safe_mode = controller.control.safe_mode.saturating_sub(1);
        }
    }
    scene.objects.retain(|_, object| match &object.kind {
        Kind::Creep(creep) => creep.ticks_to_live > 0,
        Kind::Pile => object.store.total() > 0,
        _ => true,
    });
}

fn age(scene: &mut Scene, creep: Handle) {
    match scene.creep(creep).spawning {
        0 => scene.creep(creep).ticks_to_live -= 1,
        1 => leave_spawn(scene, creep),
        _ => scene.creep(creep).spawning -= 1,
    }
}

/// It waits inside while no tile beside the spawn is free.
fn leave_spawn(scene: &mut Scene, creep: Handle) {
    let spawn = scene.object(creep).pos;
    let mut exits = spawn.tile.neighbours().map(|tile| Pos::new(spawn.room, tile));
    if let Some(exit) = exits.find(|&pos| scene.is_walkable(pos) && !scene.has_creep_at(pos)) {
        scene.object(creep).pos = exit;
        scene.creep(creep).spawning = 0;
    }
}
