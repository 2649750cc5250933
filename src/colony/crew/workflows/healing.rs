//! A worker that is crippled at its post abroad walks home to a tower, and then back to its work.

use super::shelter;
use crate::colony::crew::{Activity, Turn};
use crate::kernel::game::StructureType;
use crate::kernel::game::constants::{CREEP_HITS_PER_PART, TOWER_ENERGY_COST};

/// Ticks of the walk home and back, for each tile of the straight line. Broken parts still weigh.
const TICKS_PER_TILE: u32 = 4;

/// Decides in every turn, since its post needs no replacement while it flees either.
pub fn note_wounds(turn: &mut Turn) {
    let (creep, world) = (turn.creep, turn.world);
    if creep.hits == creep.hits_max {
        turn.mind.heals_until = None;
    } else if turn.mind.heals_until.is_none() && creep.hits_max - creep.hits >= CREEP_HITS_PER_PART {
        turn.mind.heals_until = allowance(turn).map(|ticks| world.time + ticks);
    }
}

/// The ticks that a cure may take, if one can be had and leaves at least as long to work.
fn allowance(turn: &Turn) -> Option<u32> {
    let (creep, world, zone) = (turn.creep, turn.world, turn.zone);
    let post = turn.member.post.filter(|post| post.room != zone.name && !turn.member.role.never_rests)?;
    let ticks = TICKS_PER_TILE * post.range(turn.hauling.depots().hub?);
    let has_tower = || zone.mine(StructureType::Tower).any(|tower| world.energy(tower.handle) >= TOWER_ENERGY_COST);
    // The way home would lead past the foe that a guard is here for, and a guard heals too.
    let has_healer = || world.creeps().iter().any(|it| it.abilities.heal > 0 && it.pos.room == creep.pos.room);
    (creep.life_left(world.time) > 2 * ticks
        && (creep.abilities.harvest == 0 || !has_healer())
        && creep.can_move()
        && has_tower())
    .then_some(ticks)
}

/// `None` for one that is whole, or that has waited for a cure in vain.
pub fn seek_healing(turn: &mut Turn) -> Option<Activity> {
    turn.mind.is_healing(turn.world.time).then(|| shelter(turn))
}
