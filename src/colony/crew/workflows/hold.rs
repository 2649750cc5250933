//! Repairing the barrier that is being struck, from a tile that no foe can hit.

use super::fuel::fetch;
use crate::colony::crew::{Activity, Turn, WORK_RANGE};
use crate::colony::defense::Struck;
use crate::colony::roles::{BUILDER, REPAIRER};
use crate::kernel::game::{StructureType, Tile};
use crate::services::movement::{Claim, Goal};

/// `None` for a creep that has no part in it.
pub fn hold_the_line(turn: &mut Turn) -> Option<Activity> {
    let (world, creep, zone, member) = (turn.world, turn.creep, turn.zone, turn.member);
    let battle = turn.defense.battle(zone.name, world.time).filter(|_| creep.pos.room == zone.name)?;
    let is_free = member.lock.is_none() && !member.awaits_boosts && !battle.shelter.is_outside(creep.pos.tile);
    let Struck { barrier, .. } = battle.struck.filter(|_| is_free && [REPAIRER, BUILDER].contains(&member.role))?;
    // The ramparts are left to the defenders.
    let is_spot = |&tile: &Tile| {
        battle.ways.is_safe(tile)
            && !battle.shelter.is_outside(tile)
            && zone.structure_at(StructureType::Rampart, tile).is_none()
    };
    let (at, target) = (creep.pos.tile, zone.pos(barrier.tile));
    let spots: Vec<Tile> = barrier.tile.within(WORK_RANGE).filter(is_spot).collect();
    if let Some(activity) = fetch(turn, zone.pos(*spots.first()?)) {
        return Some(activity);
    }
    let spent = if turn.reaches(target, WORK_RANGE) { turn.repair(barrier.handle, barrier.hits_max) } else { 0 };
    let is_free = |&tile: &Tile| world.creeps().iter().all(|other| other.pos != zone.pos(tile));
    match spots.contains(&at) {
        true => turn.movement.stay(creep, Goal::new(creep.pos, 0), Goal::new(target, WORK_RANGE), Claim::Normal),
        false => {
            let (_, step) = battle.ways.best(at, spots.into_iter().filter(is_free).map(|spot| (spot, 0)))?;
            turn.movement.step(world, creep, step?, Claim::Normal);
        }
    }
    Some(if spent > 0 { Activity::Working } else { Activity::Walking })
}
