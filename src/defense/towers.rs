//! Towers shoot intruders, else heal, else save what is about to decay away.

use crate::game::constants::{TOWER_ENERGY_COST, TOWER_POWER_ATTACK};
use crate::game::formulas::tower_effect;
use crate::game::{Kind, Part, Tile};
use crate::world::{Deed, Handle, Intent, Room, Stranger, Structure, World};

/// Returns the energy spent. `failing` is a structure that cannot wait for a repairer, and a tower mends it only
/// while it holds more than `keep`.
pub fn run_towers(world: &World, room: &Room, failing: Option<(Handle, Tile)>, keep: u32) -> u32 {
    if room.all(Kind::Tower).is_empty() {
        return 0;
    }
    let holding = |least: u32| room.mine(Kind::Tower).filter(move |tower| world.energy(tower.handle) >= least);
    let nearest = |least, tile: Tile| holding(least).min_by_key(|tower| tower.tile.range(tile));
    let shots = if let Some(target) = choose_target(room, &|| holding(TOWER_ENERGY_COST).map(|t| t.tile).collect()) {
        holding(TOWER_ENERGY_COST).filter(|tower| act(world, tower, Deed::Attack, target.handle)).count()
    } else if let Some(hurt) = world.creeps().iter().find(|c| c.hits < c.hits_max && c.pos.room == room.name) {
        nearest(TOWER_ENERGY_COST, hurt.pos.tile).is_some_and(|tower| act(world, tower, Deed::Heal, hurt.handle)).into()
    } else if let Some((handle, tile)) = failing {
        nearest(keep + TOWER_ENERGY_COST, tile).is_some_and(|tower| act(world, tower, Deed::Repair, handle)).into()
    } else {
        0
    };
    shots as u32 * TOWER_ENERGY_COST
}

/// The stateless stand-in.
pub fn fire_at_nearest(world: &World, room: &Room) {
    for tower in room.mine(Kind::Tower) {
        if let Some(target) = room.strangers().iter().min_by_key(|stranger| stranger.pos.tile.range(tower.tile)) {
            act(world, tower, Deed::Attack, target.handle);
        }
    }
}

fn act(world: &World, tower: &Structure, deed: Deed, target: Handle) -> bool {
    world.act(Intent::Do { actor: tower.handle, deed, target }).is_ok()
}

/// The intruder who dies soonest. One whom his friends heal faster than the towers hurt is not worth a shot.
fn choose_target<'a>(room: &'a Room, towers: &dyn Fn() -> Vec<Tile>) -> Option<&'a Stranger> {
    let strangers = room.strangers();
    let towers = if strangers.is_empty() { return None } else { towers() };
    let ticks_to_kill = |target: &'a Stranger| {
        let damage: u32 = towers.iter().map(|t| tower_effect(TOWER_POWER_ATTACK, t.range(target.pos.tile))).sum();
        let healers = strangers.iter().filter(|other| other.owner == target.owner && other.pos.range(target.pos) <= 1);
        let net = damage.checked_sub(healers.map(|healer| healer.abilities().heal).sum()).filter(|&net| net > 0)?;
        // A mere onlooker is shot last.
        let is_harmless = target.body.iter().all(|part| part.part == Part::Move);
        Some(((is_harmless, target.hits.div_ceil(net)), target))
    };
    strangers
        .iter()
        .filter_map(ticks_to_kill)
        .min_by_key(|&(rank, target)| (rank, target.pos))
        .map(|(_, target)| target)
}
