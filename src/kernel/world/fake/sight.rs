//! A room of the scene as the bot sees it.

use super::scene::{Kind, Object, Scene, US, id_of};
use crate::kernel::game::constants::{SOURCE_ENERGY_CAPACITY, SOURCE_ENERGY_NEUTRAL_CAPACITY};
use crate::kernel::game::{Resource, RoomName, StructureType};
use crate::kernel::signals::Fingerprint;
use crate::kernel::world::*;

const FORTIFICATION_HITS_MAX: u32 = 1_000_000;

pub(super) fn summary(scene: &Scene, room: RoomName) -> RoomSummary {
    let (mut signature, mut level) = (Fingerprint::default(), 0);
    for (handle, object) in scene.in_room(room) {
        match &object.kind {
            Kind::Structure(..) | Kind::Site { .. } | Kind::Deposit { .. } => signature = signature.number(handle.0),
            Kind::Controller(controller) if object.is_ours() => level = controller.control.level,
            Kind::Controller(controller) => {
                let holder = controller.owner.as_ref().or(controller.reserver.as_ref());
                signature = signature.bytes(holder.map_or(&[], String::as_bytes));
            }
            _ => {}
        }
    }
    let stores = scene.in_room(room).filter(|(_, object)| object.feeds_spawning());
    RoomSummary {
        name: room,
        signature: signature.value(),
        level,
        energy_available: scene.energy_available(room),
        energy_capacity: stores.map(|(_, object)| object.store.energy() + object.free_space()).sum(),
        foreign_creeps: foreign_creeps(scene, room).len() as u32,
    }
}

pub(super) fn survey(scene: &Scene, room: RoomName) -> Survey {
    let mut survey = Survey::default();
    scene.in_room(room).for_each(|(handle, object)| enter(&mut survey, handle, object));
    if survey.controller.as_ref().is_some_and(|it| it.owner.is_none() && it.reserver.is_none()) {
        survey.sources.iter_mut().for_each(|source| source.capacity = SOURCE_ENERGY_NEUTRAL_CAPACITY);
    }
    survey
}

fn enter(survey: &mut Survey, handle: Handle, object: &Object) {
    let tile = object.pos.tile;
    match object.kind {
        Kind::Source => {
            survey.sources.push(Source { handle, id: id_of(handle), tile, capacity: SOURCE_ENERGY_CAPACITY })
        }
        Kind::Mineral(resource) => survey.minerals.push(Mineral { handle, tile, resource: Some(resource) }),
        Kind::Deposit { .. } => survey.deposits.push(crate::kernel::world::Deposit {
            handle,
            id: id_of(handle),
            tile,
            resource: Some(Resource::Silicon),
        }),
        Kind::Controller(ref it) => {
            let (owner, reserver) = (it.owner.clone(), it.reserver.clone());
            let reserved_by_us = reserver.as_deref() == Some(US);
            survey.controller = Some(Controller { handle, tile, owner, reserver, reserved_by_us });
        }
        Kind::Structure(kind, owner) => {
            let hits_max = match kind {
                StructureType::Rampart | StructureType::Wall => FORTIFICATION_HITS_MAX,
                _ => kind.initial_hits().unwrap_or(0),
            };
            survey.structures.push(Structure { handle, kind, tile, owner, hits_max });
        }
        Kind::Site { kind, .. } => {
            survey.sites.push(Site { handle, kind, tile, mine: true, total: kind.construction_cost().unwrap_or(0) });
        }
        Kind::Creep(_) | Kind::Pile | Kind::Nuke { .. } => {}
    }
}

pub(super) fn foreign_creeps(scene: &Scene, room: RoomName) -> Vec<ForeignCreep> {
    let describe = |(handle, object): (Handle, &Object)| {
        let creep = object.creep().filter(|_| !object.is_ours())?;
        Some(ForeignCreep {
            handle,
            pos: object.pos,
            owner: creep.owner.clone(),
            hits: object.hits,
            body: creep.body.clone(),
        })
    };
    scene.in_room(room).filter_map(describe).collect()
}
