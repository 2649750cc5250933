//! Upgrading from the controller's buffer or link.

use super::fuel::{fetch, from_buffer, wait_at};
use crate::colony::crew::actions::WORK_RANGE;
use crate::colony::crew::{Activity, Turn};
use crate::colony::hauling::Stop;
use crate::colony::roles::HAULER;
use crate::kernel::game::Pos;
use crate::services::movement::Claim;

pub fn upgrade(turn: &mut Turn) -> Activity {
    let zone = turn.zone;
    let Some(controller) = zone.controller() else { return Activity::Idle };
    let target = zone.pos(controller.tile);
    let supply = supply_place(turn).unwrap_or(target);
    if turn.mind.is_fuelling
        && let Some(activity) = fetch(turn, target)
    {
        return activity;
    }
    let spent = if turn.reaches(target, WORK_RANGE) { turn.upgrade(controller.handle) } else { 0 };
    if let Some(activity) = from_buffer(turn, (target, supply), spent, stock) {
        return activity;
    }
    if !must_fetch(turn) {
        return wait_at(turn, supply);
    }
    fetch(turn, target).unwrap_or_else(|| {
        turn.go(target, WORK_RANGE, Claim::Normal);
        Activity::Walking
    })
}

/// Where the energy arrives. A passer-by pushes an upgrader only to another tile beside it.
fn supply_place(turn: &Turn) -> Option<Pos> {
    let link = turn.hauling.controller_link(turn.world, turn.zone).filter(|_| !turn.hauling.is_pad_hauled());
    link.map(|(stop, _)| stop.pos).or(turn.hauling.depots().pad.map(|pad| pad.pos))
}

/// The link goes first, since only an empty one can be sent more.
fn stock(turn: &Turn) -> Option<Stop> {
    let (world, zone, hauling) = (turn.world, turn.zone, &*turn.hauling);
    let link = hauling.controller_link(world, zone).filter(|&(_, amount)| amount > 0);
    link.or_else(|| hauling.draw_on(world, zone, hauling.depots().pad.as_ref()?)).map(|(stop, _)| stop)
}

/// Haulers feed the controller when it may be fed. A downgrade does not wait for either.
fn must_fetch(turn: &Turn) -> bool {
    let is_expecting = turn.hauling.depots().pad.is_some_and(|pad| turn.hauling.is_expecting(&pad));
    let has_hauler = || turn.roster.of_role(turn.world, turn.zone.name, HAULER).next().is_some();
    !is_expecting && (turn.zone.is_near_downgrade() || (turn.hauling.assessment().may_spend() && !has_hauler()))
}
