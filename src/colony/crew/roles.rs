//! Each role is an order of preference among workflows.

use super::workflows::{
    Urgency, build, claim, convoy, dig, flee, haul, mine, muster, pave, prospect, repair, reserve, scout, take_shelter,
    upgrade,
};
use super::{Activity, Turn};
use crate::kernel::game::StructureType;
use crate::services::roster::Role;

/// A way is taken to be this many times as long as the straight line.
const DETOUR: u32 = 2;

pub(super) fn play(turn: &mut Turn) -> Option<Activity> {
    if let Some(activity) = flee(turn).or_else(|| take_shelter(turn)).or_else(|| muster(turn)) {
        return Some(activity);
    }
    let is_abroad =
        turn.creep.pos.room != turn.zone.name || turn.member.post.is_some_and(|post| post.room != turn.zone.name);
    // A creep on a border cannot rest there.
    if is_abroad && is_resting(turn) && !turn.creep.pos.tile.is_edge() && !must_go_on(turn) {
        return Some(turn.mind.activity);
    }
    Some(match turn.member.role {
        Role::Harvester => harvester(turn)?,
        Role::Hauler => hauler(turn),
        Role::Upgrader => upgrader(turn),
        Role::Builder | Role::Pioneer => builder(turn),
        Role::Claimer => claim(turn),
        Role::Repairer => repairer(turn),
        Role::Miner => dig(turn),
        Role::Carrier => convoy(turn).unwrap_or_else(|| haul(turn)),
        Role::Scout => scout(turn),
        Role::Reserver => reserve(turn),
        Role::Paver => pave(turn).unwrap_or_else(|| repairer(turn)),
        Role::Prospector => prospect(turn).unwrap_or_else(|| builder(turn)),
        Role::Defender | Role::Guard => return None,
    })
}

fn harvester(turn: &mut Turn) -> Option<Activity> {
    let (creep, home) = (turn.creep, turn.member.home);
    let is_loaded =
        creep.abilities.capacity > 0 && (creep.free_space() == 0 || turn.mind.activity == Activity::Delivering);
    let has_hauler = || turn.roster.of_role(turn.world, home, Role::Hauler).next().is_some();
    let spawn_lacks = turn.zone.energy_available() < turn.zone.energy_capacity();
    if is_loaded && spawn_lacks && creep.energy() > 0 && creep.pos.room == home && !has_hauler() {
        return Some(haul(turn));
    }
    if matches!(turn.mind.activity, Activity::Delivering | Activity::Fetching) {
        turn.hauling.release(creep.handle);
    }
    mine(turn)
}

fn hauler(turn: &mut Turn) -> Activity {
    let activity = haul(turn);
    turn.hauling.record_hauler(matches!(activity, Activity::Idle | Activity::Waiting));
    activity
}

fn upgrader(turn: &mut Turn) -> Activity {
    // No builder can be born now, and a grown colony often has none.
    if turn.zone.mine(StructureType::Spawn).next().is_none() && !turn.zone.is_near_downgrade() {
        return builder(turn);
    }
    if is_resting(turn) && !turn.zone.is_near_downgrade() {
        return turn.mind.activity;
    }
    let is_keeper = || turn.roster.keeper(turn.world, turn.zone.name).is_some_and(|c| c.handle == turn.creep.handle);
    let is_lent = turn.hauling.assessment().builds_first() && !is_keeper();
    is_lent.then(|| build(turn)).flatten().unwrap_or_else(|| upgrade(turn))
}

fn builder(turn: &mut Turn) -> Activity {
    if is_resting(turn) && turn.zone.mine(StructureType::Spawn).next().is_some() {
        return turn.mind.activity;
    }
    let task = repair(turn, Urgency::BeforeBuilding).or_else(|| build(turn)).or_else(|| repair(turn, Urgency::Any));
    task.unwrap_or_else(|| fill_time(turn))
}

fn repairer(turn: &mut Turn) -> Activity {
    if is_resting(turn) && !turn.maintenance.demand(turn.zone.name).critical_defense {
        return turn.mind.activity;
    }
    repair(turn, Urgency::Any).or_else(|| build(turn)).unwrap_or_else(|| fill_time(turn))
}

/// A worker that is locked to a target waits for it to need work again.
fn fill_time(turn: &mut Turn) -> Activity {
    if turn.member.lock.is_some() { Activity::Idle } else { upgrade(turn) }
}

/// Whether resting on the road would cost more than time: goods, or a life that is too short for a slow walk.
fn must_go_on(turn: &Turn) -> bool {
    let (creep, hub) = (turn.creep, turn.hauling.depots().hub);
    let is_late = |hub| creep.life_left(turn.world.time) < DETOUR * creep.pos.range(hub) * turn.tier.turn_period();
    match turn.member.role {
        Role::Claimer | Role::Prospector | Role::Carrier => true,
        Role::Hauler if creep.energy() > 0 && hub.is_some_and(is_late) => true,
        _ => !creep.cargo().others().is_empty(),
    }
}

/// In austerity, those whom the colony can do without act only now and then.
fn is_resting(turn: &Turn) -> bool {
    !turn.tier.is_turn(turn.world.time, turn.member.digest)
}
