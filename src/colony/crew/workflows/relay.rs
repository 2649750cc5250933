//! A young colony has more workers than tiles beside their buffer. Each row is fed by the one before it.

use crate::colony::crew::Turn;
use crate::kernel::game::{Pos, Resource, Tile};
use crate::kernel::world::{Creep, Intent};
use crate::services::movement::{Claim, Goal};

/// Ticks of its own work that a giver keeps: this one, and the one in which it refills.
const KEPT_TICKS: u32 = 2;
const MOST_ROWS: u32 = 4;

/// Tells whether the creep has a place in a back row, and so need not push its way to `stock`.
pub(super) fn relay(turn: &mut Turn, work: Goal, stock: Pos) -> bool {
    let (world, creep) = (turn.world, turn.creep);
    let row = creep.pos.range(stock);
    if !work.holds(creep.pos) || row > MOST_ROWS {
        return false;
    }
    let ahead: Vec<&Creep> =
        world.creeps().iter().filter(|other| other.pos.reaches(creep.pos, 1) && other.pos.range(stock) < row).collect();
    let is_free = |tile: Tile| {
        let pos = turn.zone.pos(tile);
        pos.range(stock) < row && work.holds(pos) && ahead.iter().all(|other| other.pos != pos)
    };
    let spare = |other: &Creep| other.energy().saturating_sub(KEPT_TICKS * other.abilities.work());
    let givers = ahead.iter().filter(|other| other.abilities.work() > 0 && other.abilities.capacity > 0);
    let giver = givers.max_by_key(|other| spare(other));
    let Some(giver) = giver.filter(|_| !turn.zone.seats(creep.pos.tile).any(is_free)) else { return false };
    let amount = spare(giver).min(creep.free_space());
    if amount >= creep.abilities.work() {
        let _ =
            world.act(Intent::Transfer { creep: giver.handle, to: creep.handle, resource: Resource::Energy, amount });
    }
    turn.movement.stay(creep, work, Goal::new(stock, MOST_ROWS), Claim::Weak);
    true
}
