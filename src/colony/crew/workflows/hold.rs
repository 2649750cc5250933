//! Repairing the barrier that is being struck, from a tile that no foe can hit.

use super::fuel::fetch;
use crate::colony::crew::{Activity, Turn, WORK_RANGE};
use crate::colony::defense::Struck;
use crate::colony::hauling::Stop;
use crate::colony::roles::{BUILDER, REPAIRER};
use crate::kernel::game::{Resource, StructureType, Tile};
use crate::services::movement::{Claim, Goal, Journey};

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
    let spot = zone.pos(*spots.first()?);
    if let Some(activity) = draw_reserves(turn).or_else(|| fetch(turn, spot)) {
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

/// Like the towers, it may have the reserve that is kept from other workers, and what neighbours send.
fn draw_reserves(turn: &mut Turn) -> Option<Activity> {
    let (world, zone, creep) = (turn.world, turn.zone, turn.creep);
    let stores = [StructureType::Storage, StructureType::Terminal].into_iter().flat_map(|kind| zone.mine(kind));
    let store =
        stores.filter(|_| creep.cargo().total() == 0).find(|it| world.energy(it.handle) >= creep.free_space())?;
    let stop = Stop::store(zone.pos(store.tile), store.handle);
    turn.mind.is_fuelling = false;
    if turn.go(stop.pos, 1, Claim::Normal) == Journey::Arrived {
        turn.take(stop, Resource::Energy, u32::MAX);
    }
    Some(Activity::Fetching)
}
