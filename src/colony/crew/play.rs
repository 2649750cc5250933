//! Each role is an order of preference among workflows.

use super::signs::sign;
use super::workflows::{
    Urgency, be_renewed, build, flee, haul, hold_the_line, mine, note_wounds, repair, seek_healing, shelter,
    step_aside, take_shelter, upgrade,
};
use super::{Activity, Overseer, Turn};
use crate::colony::layout::TOP_LEVEL;
use crate::colony::roles::{BUILDER, COLONY, HARVESTER, HAULER, MINER, REPAIRER, UPGRADER, is_mustering, keeper};
use crate::kernel::game::StructureType;
use crate::kernel::governor::Tier;
use crate::services::movement::{Claim, Goal, Journey};

/// A way is taken to be this many times as long as the straight line.
const DETOUR: u32 = 2;

/// `None` if what its role depends on is missing.
pub(super) fn play(turn: &mut Turn, errand: Option<Goal>, overseer: &mut dyn Overseer) -> Option<Activity> {
    note_wounds(turn);
    let in_danger =
        step_aside(turn).or_else(|| flee(turn)).or_else(|| hold_the_line(turn)).or_else(|| take_shelter(turn));
    if let Some(activity) = in_danger.or_else(|| seek_healing(turn)).or_else(|| muster(turn, errand)) {
        return Some(activity);
    }
    let is_abroad =
        turn.creep.pos.room != turn.zone.name || turn.member.post.is_some_and(|post| post.room != turn.zone.name);
    // A creep on a border cannot rest there.
    if (is_abroad || turn.member.role == MINER)
        && is_resting(turn)
        && !turn.creep.pos.tile.is_edge()
        && !must_go_on(turn)
    {
        return Some(turn.mind.activity);
    }
    sign(turn).or_else(|| overseer.work(turn)).or_else(|| work_at_home(turn))
}

fn work_at_home(turn: &mut Turn) -> Option<Activity> {
    let role = turn.member.role;
    Some(match role.at_home.unwrap_or(role) {
        it if it == HARVESTER => return harvester(turn),
        it if it == HAULER && role == HAULER => be_renewed(turn).unwrap_or_else(|| hauler(turn)),
        it if it == HAULER => haul(turn),
        it if it == UPGRADER => upgrader(turn),
        it if it == BUILDER => builder(turn),
        it if it == REPAIRER => repairer(turn),
        _ => shelter(turn),
    })
}

/// `None` for any creep but one that waits for a boost, for its group or to be handed over.
fn muster(turn: &mut Turn, errand: Option<Goal>) -> Option<Activity> {
    let member = turn.member;
    if let Some(goal) = errand {
        return Some(if turn.go_to(goal, Claim::Normal) == Journey::Going {
            Activity::Walking
        } else {
            Activity::Waiting
        });
    }
    let is_shut_in = member.owner != COLONY.name && turn.is_shut_in();
    let waits =
        is_shut_in || member.awaits_boosts || member.group.is_some() || is_mustering(member, turn.hauling.depots().hub);
    waits.then(|| shelter(turn))
}

fn harvester(turn: &mut Turn) -> Option<Activity> {
    let (creep, home) = (turn.creep, turn.member.home);
    let is_loaded =
        creep.abilities.capacity > 0 && (creep.free_space() == 0 || turn.mind.activity == Activity::Delivering);
    let has_hauler = || turn.roster.of_role(turn.world, home, HAULER).next().is_some();
    let spawn_lacks = turn.zone.energy_available() < turn.zone.energy_capacity();
    if is_loaded && spawn_lacks && creep.energy() > 0 && creep.pos.room == home && !has_hauler() {
        return Some(haul(turn));
    }
    if matches!(turn.mind.activity, Activity::Delivering | Activity::Fetching) {
        turn.hauling.release(creep.handle);
    }
    mine(turn, |_, _, _| false)
}

fn hauler(turn: &mut Turn) -> Activity {
    let activity = haul(turn);
    let is_held_up = turn.movement.is_held_up(turn.world, turn.creep);
    turn.hauling.record_hauler(matches!(activity, Activity::Idle | Activity::Waiting), is_held_up);
    activity
}

fn upgrader(turn: &mut Turn) -> Activity {
    // No builder can be born now, and a grown colony often has none.
    if turn.zone.mine(StructureType::Spawn).next().is_none() && !turn.zone.is_near_downgrade() {
        return builder(turn);
    }
    // No other intent brings as much as this one, and at RCL8 a tick that is missed is never made up.
    let is_spared = turn.zone.level() == TOP_LEVEL && turn.tier < Tier::Critical;
    if is_resting(turn) && !is_spared && !turn.zone.is_near_downgrade() {
        return turn.mind.activity;
    }
    let is_keeper = || keeper(turn.roster, turn.world, turn.zone.name).is_some_and(|c| c.handle == turn.creep.handle);
    let is_lent = turn.hauling.assessment().builds_first() && !is_keeper();
    is_lent.then(|| build(turn)).flatten().unwrap_or_else(|| upgrade(turn))
}

fn builder(turn: &mut Turn) -> Activity {
    // A colony's own builders hurry with its only spawn. Pioneers are too many for that.
    if is_resting(turn) && (turn.member.role.is_lent || turn.zone.mine(StructureType::Spawn).next().is_some()) {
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
    let would_lose_energy = turn.member.role == HAULER && creep.energy() > 0 && hub.is_some_and(is_late);
    turn.member.role.never_rests || would_lose_energy || !creep.cargo().others().is_empty()
}

/// In austerity, those whom the colony can do without act only now and then.
fn is_resting(turn: &Turn) -> bool {
    !turn.tier.is_turn(turn.world.time, turn.member.digest)
}
