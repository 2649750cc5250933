//! How a worker gets its energy: from the buffer that it stands at, or by fetching.

use super::relay::relay;
use crate::colony::crew::actions::WORK_RANGE;
use crate::colony::crew::{Activity, Turn};
use crate::colony::economy::source_rate;
use crate::colony::hauling::Stop;
use crate::kernel::game::{Pos, Resource};
use crate::services::movement::{Claim, Goal, Journey};

/// Ticks between two searches for energy that found none.
const RETRY_PERIOD: u32 = 5;
/// A worker walks this much farther rather than wait for a seat at a source.
const CROWDED_DETOUR: u32 = 25;
/// A worker sees to its refill while its hold still lasts this many ticks.
const EARLY_TICKS: u32 = 4;
/// An empty worker waits this near its buffer, which leaves the tiles beside it to haulers.
const WAITING_RANGE: u32 = 2;

/// Works at `target` from beside a buffer. `stock` is asked only when the hold runs low.
/// `None` when the creep is empty and so is the buffer.
pub fn from_buffer(
    turn: &mut Turn,
    (target, buffer): (Pos, Pos),
    spent: u32,
    stock: fn(&Turn) -> Option<Stop>,
) -> Option<Activity> {
    let (creep, work) = (turn.creep, Goal::new(target, WORK_RANGE));
    let is_upgrading = turn.zone.controller().is_some_and(|controller| controller.tile == target.tile);
    let left = creep.energy() - spent;
    // What is taken now can be spent only in the next tick, so it is taken one tick early.
    let is_low = left < spent.max(1);
    // A step to the refill, or a neighbour's hand, may take some ticks to come.
    let stop = if is_low || left < EARLY_TICKS * spent { stock(turn) } else { None };
    match stop {
        Some(stop) if turn.reaches(stop.pos, 1) => {
            if is_low {
                turn.take(stop, Resource::Energy, u32::MAX);
            }
        }
        Some(stop) => {
            // A builder uses its hold up too fast to pass any on.
            if !is_upgrading || !relay(turn, work, stop.pos) {
                turn.go(stop.pos, 1, Claim::Normal);
            }
            return Some(if spent > 0 { Activity::Working } else { Activity::Walking });
        }
        None if left == 0 && spent == 0 => return None,
        None => {}
    }
    let near = Goal::new(stop.map_or(buffer, |stop| stop.pos), 1);
    if work.holds(creep.pos) && near.holds(creep.pos) {
        turn.movement.stay(creep, work, near, Claim::Weak);
    } else {
        turn.go_to(work, Claim::Weak);
    }
    Some(if spent > 0 { Activity::Working } else { Activity::Walking })
}

pub fn wait_at(turn: &mut Turn, buffer: Pos) -> Activity {
    if turn.go(buffer, WAITING_RANGE, Claim::Weak) == Journey::Going { Activity::Walking } else { Activity::Waiting }
}

/// Fills the hold once it is empty. `None` while there is energy to work with.
pub fn fetch(turn: &mut Turn, work: Pos) -> Option<Activity> {
    let creep = turn.creep;
    if let Some(&(resource, amount)) = creep.cargo().others().first().filter(|_| creep.energy() == 0) {
        let place = turn.hauling.depots().warehouse.unwrap_or(Stop::ground(creep.pos));
        if turn.go(place.pos, 1, Claim::Normal) == Journey::Going {
            return Some(Activity::Delivering);
        }
        if turn.give(place, resource, amount) == 0 {
            turn.give(Stop::ground(creep.pos), resource, amount);
        }
    }
    turn.mind.is_fuelling = creep.energy() == 0 || (turn.mind.is_fuelling && creep.free_space() > 0);
    if !turn.mind.is_fuelling {
        return None;
    }
    let activity = collect(turn, work).or_else(|| harvest(turn));
    turn.mind.is_fuelling &= activity.is_some();
    activity.or_else(|| (creep.energy() == 0).then(|| wait_at(turn, work)))
}

fn collect(turn: &mut Turn, work: Pos) -> Option<Activity> {
    let (world, now) = (turn.world, turn.world.time);
    let is_review = (now + turn.creep.slot as u32).is_multiple_of(RETRY_PERIOD);
    turn.mind.fuel.take_if(|stop| is_review && turn.hauling.spare_at(world, *stop) == 0);
    if turn.mind.fuel.is_none() && now >= turn.mind.rests_until {
        turn.mind.fuel = turn.hauling.fuel(world, turn.zone, turn.creep, work);
        turn.mind.rests_until = now + if turn.mind.fuel.is_none() { RETRY_PERIOD } else { 0 };
    }
    let stop = turn.mind.fuel?;
    if turn.reaches(stop.pos, 1) {
        turn.mind.is_fuelling = turn.take(stop, Resource::Energy, turn.hauling.spare_at(world, stop)) == 0;
        turn.mind.fuel = None;
        if !turn.mind.is_fuelling {
            turn.go(work, WORK_RANGE, Claim::Normal);
        }
    } else if turn.go(stop.pos, 1, Claim::Normal) == Journey::NoWay {
        turn.hauling.shun(stop.pos, now);
        turn.mind.fuel = None;
    }
    Some(Activity::Fetching)
}

/// The last resort, at a source that its harvesters do not empty.
fn harvest(turn: &mut Turn) -> Option<Activity> {
    let (zone, depots) = (turn.zone, turn.hauling.depots());
    let is_open = |source: &&crate::kernel::world::Source| {
        let producer = depots.producer_of(zone.pos(source.tile));
        let has_seat = |rate| rate == 0.0 || zone.seats(source.tile).count() > 2;
        producer.is_some_and(|p| p.reachable && p.rate < source_rate(source) / 2.0 && has_seat(p.rate))
            && turn.world.energy(source.handle) > 0
    };
    let source = zone.sources().iter().filter(is_open).min_by_key(|source| {
        let pos = zone.pos(source.tile);
        let seats = zone.seats(source.tile).count();
        let others =
            turn.world.creeps().iter().filter(|other| other.handle != turn.creep.handle && other.pos.reaches(pos, 1));
        turn.creep.pos.range(pos) + if others.count() >= seats { CROWDED_DETOUR } else { 0 }
    })?;
    if turn.go(zone.pos(source.tile), 1, Claim::Weak) == Journey::Arrived {
        turn.harvest(source);
    }
    Some(Activity::Fetching)
}
