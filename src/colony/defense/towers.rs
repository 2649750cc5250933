//! Towers shoot the shared target, else heal, else save what is about to be lost.

use super::battle::Battle;
use super::diplomacy::is_npc;
use super::firepower::{holding, shot};
use super::foes::{Foe, healing_at};
use super::line::Struck;
use crate::kernel::game::constants::TOWER_ENERGY_COST;
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::world::{Action, ForeignCreep, Handle, Intent, Room, Structure, World};

/// Towers prop up a rampart that would fall before defenders can be there. Below the second figure they give it the
/// energy that they otherwise keep for the strike.
const PROP_TICKS: (u32, u32) = (300, 50);

/// Returns the energy spent. `failing` is a structure that cannot wait for a repairer. A tower mends only while it
/// holds more than `keep`.
pub fn run_towers(
    world: &World,
    room: &Room,
    battle: Option<&Battle>,
    failing: Option<(Handle, Tile)>,
    keep: u32,
) -> u32 {
    if room.all(StructureType::Tower).is_empty() {
        return 0;
    }
    let nearest = |least, tile: Tile| holding(world, room, least).min_by_key(|tower| tower.tile.range(tile));
    let hurt = world.creeps().iter().filter(|creep| creep.hits < creep.hits_max && creep.pos.room == room.name);
    let struck = battle.and_then(|battle| battle.struck).filter(|it| it.ticks_left() < PROP_TICKS.0);
    let shots = if let Some((battle, target)) = battle.and_then(|battle| Some((battle, battle.target()?))) {
        fire(world, room, battle, target)
    } else if let Some(hurt) = hurt.max_by_key(|creep| creep.hits_max - creep.hits) {
        let tower = nearest(TOWER_ENERGY_COST, hurt.pos.tile);
        tower.is_some_and(|tower| act(world, tower, Action::Heal, hurt.handle)).into()
    } else if let Some(Struck { barrier, .. }) = struck {
        let keep = if struck.is_some_and(|it| it.ticks_left() < PROP_TICKS.1) { keep } else { 2 * keep };
        holding(world, room, keep + TOWER_ENERGY_COST)
            .filter(|tower| act(world, tower, Action::Repair, barrier.handle))
            .count()
    } else if let Some((handle, tile)) = failing {
        nearest(keep + TOWER_ENERGY_COST, tile).is_some_and(|tower| act(world, tower, Action::Repair, handle)).into()
    } else {
        0
    };
    shots as u32 * TOWER_ENERGY_COST
}

/// The nearest towers fire first, and no more of them than the kill takes.
fn fire(world: &World, room: &Room, battle: &Battle, target: &Foe) -> usize {
    let mut towers: Vec<&Structure> = holding(world, room, TOWER_ENERGY_COST).collect();
    towers.sort_by_key(|tower| tower.tile.range(target.tile));
    let lethal = target.fighter.hits + healing_at(&battle.foes, target.tile);
    let (mut damage, mut shots) = (0, 0);
    for tower in towers {
        if target.fighter.loss(damage) < lethal && act(world, tower, Action::Attack, target.handle) {
            (damage, shots) = (damage + shot(world, tower, target.tile), shots + 1);
        }
    }
    shots
}

/// Whom to fight without any state, and so without knowing our friends: invaders, and whoever has just struck us.
pub fn plain_foes<'a>(world: &World, room: &'a Room) -> impl Iterator<Item = &'a ForeignCreep> + Clone + use<'a> {
    let aggressors = if room.foreign_creeps().is_empty() { Vec::new() } else { world.host().aggressors(room.name) };
    room.foreign_creeps().iter().filter(move |foreign| is_npc(&foreign.owner) || aggressors.contains(&foreign.handle))
}

/// The stateless stand-in.
pub fn fire_at_nearest(world: &World, room: &Room) {
    let foes = plain_foes(world, room);
    for tower in room.mine(StructureType::Tower) {
        if let Some(target) = foes.clone().min_by_key(|foreign| foreign.pos.tile.range(tower.tile)) {
            act(world, tower, Action::Attack, target.handle);
        }
    }
}

fn act(world: &World, tower: &Structure, action: Action, target: Handle) -> bool {
    world.act(Intent::Do { actor: tower.handle, action, target }).is_ok()
}
