//! In a colony, a worker leaves its work while a foe could strike it, and takes it up again afterwards.

use crate::colony::crew::{Activity, Turn};
use crate::colony::defense::{Battle, Foe, Posture, hub_of, reach};
use crate::colony::roles::HAULER;
use crate::kernel::game::Tile;
use crate::services::movement::Claim;

/// Steps beyond a foe's reach at which a worker in the open turns back.
const HEAD_START: u32 = 4;
/// It keeps going this long after it last felt in danger, so that it does not hover at the edge of it.
const FLIGHT_TICKS: u32 = 10;
/// There is no safer place than this near the hub. Haulers, whom the towers depend on, carry on further out.
const REFUGE: (u32, u32) = (3, 7);

pub fn take_shelter(turn: &mut Turn) -> Option<Activity> {
    let (now, at) = (turn.world.time, turn.creep.pos);
    let battle = turn.defense.battle(at.room, now).filter(|battle| battle.posture == Posture::Attack);
    if battle.is_none() && now >= turn.mind.flees_until {
        return None;
    }
    let hub = turn.zone.pos(hub_of(turn.zone));
    let is_sheltered = battle.is_some_and(|battle| battle.shelter.is_inside(at.tile));
    let refuge = if turn.member.role == HAULER && !is_sheltered { REFUGE.1 } else { REFUGE.0 };
    let chaser = battle.and_then(|battle| chaser(battle, at.tile, is_sheltered));
    if at.reaches(hub, refuge) || (chaser.is_none() && (is_sheltered || now >= turn.mind.flees_until)) {
        turn.mind.flees_until = 0;
        return None;
    }
    if chaser.is_some() {
        turn.mind.flees_until = now + FLIGHT_TICKS;
        turn.hauling.release(turn.creep.handle);
    }
    let bars_the_way = |foe: &&Foe| !is_sheltered && hub.room == at.room && foe.tile.range(hub.tile) < at.range(hub);
    match chaser.filter(bars_the_way).and_then(|foe| step_away(turn, foe.tile)) {
        Some(step) => turn.movement.step(turn.world, turn.creep, step, Claim::Delivery),
        None => turn.go(hub, REFUGE.0, Claim::Delivery),
    };
    Some(Activity::Fleeing)
}

/// Behind the line, a worker only keeps out of bow range and off the ramparts that defenders need.
fn chaser(battle: &Battle, at: Tile, is_sheltered: bool) -> Option<&Foe> {
    let threatens = |foe: &&Foe| match reach(foe.can()) {
        0 => false,
        reach if is_sheltered && battle.shelter.is_outside(foe.tile) => foe.tile.range(at) <= reach.max(2),
        reach => foe.tile.range(at) <= reach + HEAD_START,
    };
    battle.foes.iter().filter(threatens).min_by_key(|foe| foe.tile.range(at))
}

fn step_away(turn: &Turn, from: Tile) -> Option<Tile> {
    let (at, room) = (turn.creep.pos.tile, turn.world.room(turn.creep.pos.room)?);
    let away = at.neighbours().filter(|&it| room.is_walkable(it) && !it.is_edge() && it.range(from) > at.range(from));
    away.min_by_key(|&tile| room.costs()[tile])
}
