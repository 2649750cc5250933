//! Carrying out logistics' jobs. The next job is taken in the tick that ends the last, so no tick is spent standing.

use crate::colony::crew::{Activity, Turn};
use crate::colony::hauling::{Entry, Job, Leg, Load, NodeKind, Priority, Stop};
use crate::kernel::game::Resource;
use crate::kernel::game::constants::CARRY_CAPACITY;
use crate::services::movement::{Claim, Journey};

/// Ticks between two looks for something more pressing, and between two looks for work.
const REVIEW_PERIOD: u32 = 4;
/// A job lapses after this many ticks without getting nearer or moving goods, plus the range left: a way can lead round.
const LAPSE_TICKS: u32 = 40;
/// The longest that a hauler waits at a source for a full load.
const LONGEST_WAIT: u32 = 25;
/// After this long a step short of a source's pile, it pushes aside any harvester but the main one.
const PATIENCE_AT_SOURCE: u32 = 2;
/// From this range on, it heads for the very pile or container.
const SIGHT: u32 = 3;
/// A loaded hauler with nowhere to go waits this near the hub, where the next need is likeliest.
const WAITING_RANGE: u32 = 4;

enum Outcome {
    Continues(Activity),
    /// With the hold as it will be.
    Done(Load),
    Failed,
}

pub fn haul(turn: &mut Turn) -> Activity {
    let Some(job) = current_job(turn) else { return stand_by(turn) };
    let load = match pursue(turn, job) {
        Outcome::Continues(activity) => return activity,
        Outcome::Done(load) => load,
        Outcome::Failed => {
            turn.hauling.abandon(&job, turn.world.time);
            return Activity::Idle;
        }
    };
    let Some(next) = assign(turn, load) else { return Activity::Idle };
    approach(turn, &next);
    activity_of(&next)
}

fn activity_of(job: &Job) -> Activity {
    if matches!(job.leg, Leg::Collect(_)) { Activity::Fetching } else { Activity::Delivering }
}

fn current_job(turn: &mut Turn) -> Option<Job> {
    let (world, creep) = (turn.world, turn.creep);
    turn.hauling.resume(world, turn.zone, turn.roster);
    turn.hauling.meet(world, turn.roster, turn.movement);
    let is_review = (world.time + creep.slot as u32).is_multiple_of(REVIEW_PERIOD);
    match turn.hauling.job_mut(creep.handle).copied() {
        // It has just changed jobs with another, and its hold will show that only in the next tick.
        Some(job) if job.assigned == world.time => Some(job),
        Some(job)
            if !(is_review || job.leg == Leg::Homeward) || !turn.hauling.should_turn(world, turn.zone, creep, &job) =>
        {
            Some(job)
        }
        None if world.time < turn.mind.rests_until => None,
        _ => assign(turn, Load::of(creep)),
    }
}

fn assign(turn: &mut Turn, load: Load) -> Option<Job> {
    let job = turn.hauling.assign(turn.world, turn.zone, turn.roster, turn.creep, load);
    if load.amount == 0 || job.is_some_and(|job| matches!(job.leg, Leg::Collect(_))) {
        let source = job.map(|job| job.node.pos).filter(|pos| pos.room != turn.zone.name);
        turn.hauling.begin_round(turn.world, turn.creep, source);
    }
    if job.is_none() {
        turn.mind.rests_until = turn.world.time + REVIEW_PERIOD;
    }
    job
}

fn stand_by(turn: &mut Turn) -> Activity {
    let (load, depots) = (Load::of(turn.creep), turn.hauling.depots());
    if load.resource != Resource::Energy && depots.warehouse.is_none() {
        // Nothing can take it, and it would block the hold for life.
        turn.give(Stop::ground(turn.creep.pos), load.resource, load.amount);
    } else if let Some(hub) = depots.hub.filter(|hub| load.amount > load.free || hub.room != turn.creep.pos.room) {
        turn.go(hub, WAITING_RANGE, Claim::Weak);
    }
    Activity::Idle
}

fn approach(turn: &mut Turn, job: &Job) -> Journey {
    // In a narrow place a source's second harvester can stand on the only tile from which the pile is reached.
    let is_kept_from_pile = job.node.kind == NodeKind::Source
        && turn.creep.pos.range(job.stop.pos) == 2
        && turn.world.time.saturating_sub(job.progress.0) >= PATIENCE_AT_SOURCE;
    let claim = if matches!(job.leg, Leg::Collect(_)) && !is_kept_from_pile { Claim::Normal } else { Claim::Delivery };
    turn.go_to(job.goal(), claim)
}

fn pursue(turn: &mut Turn, mut job: Job) -> Outcome {
    let (now, range) = (turn.world.time, turn.creep.pos.range(job.stop.pos));
    if job.node.kind == NodeKind::Source && range <= SIGHT {
        job.stop = best_holding(turn, &job).unwrap_or(job.stop);
    }
    if range < job.progress.1 {
        job.progress = (now, range);
    }
    let outcome = match job.leg {
        _ if now.saturating_sub(job.progress.0) > LAPSE_TICKS + 2 * range => Outcome::Failed,
        Leg::Collect(_) if turn.reaches(job.stop.pos, 1) => collect(turn, &mut job),
        Leg::Deliver(priority) if turn.reaches(job.stop.pos, job.goal().range) => deliver(turn, &job, priority),
        _ if approach(turn, &job) == Journey::NoWay => Outcome::Failed,
        _ => Outcome::Continues(activity_of(&job)),
    };
    if let Some(kept) = turn.hauling.job_mut(job.creep) {
        *kept = job;
    }
    outcome
}

/// Piles go first, since they decay, unless they are mere crumbs.
fn best_holding(turn: &Turn, job: &Job) -> Option<Stop> {
    let producer = turn.hauling.depots().producer_of(job.node.pos)?;
    let worth = |&(stop, amount): &(Stop, u32)| {
        let is_lying = stop.handle() != producer.container;
        (is_lying && amount >= CARRY_CAPACITY / 2, amount.min(turn.creep.free_space()) / 10, turn.reaches(stop.pos, 1))
    };
    turn.hauling.holdings(turn.world, producer).max_by_key(worth).map(|(stop, _)| stop)
}

fn collect(turn: &mut Turn, job: &mut Job) -> Outcome {
    let (world, before) = (turn.world, Load::of(turn.creep));
    let producer = turn.hauling.depots().producer_of(job.node.pos).filter(|_| job.node.kind == NodeKind::Source);
    let (stock, rate) = producer
        .map_or((0, 0.0), |p| (turn.hauling.holdings(world, p).map(|(_, amount)| amount).sum(), p.hauled_flow()));
    let waited = world.time.saturating_sub(job.progress.0);
    let fills_soon = (before.free.saturating_sub(stock) as f32) < rate * LONGEST_WAIT.saturating_sub(waited) as f32;
    if stock < before.free && fills_soon {
        approach(turn, job);
        return Outcome::Continues(Activity::Waiting);
    }
    let most = match job.node.kind {
        NodeKind::Storage | NodeKind::Request => job.amount,
        _ => before.free,
    };
    let taken = turn.take(job.stop, job.resource, most);
    turn.hauling.record(Entry::Collected(*job, taken));
    turn.book_import(job.node.pos, if job.resource == Resource::Energy { taken } else { 0 });
    let load = Load { resource: job.resource, amount: before.amount + taken, free: before.free - taken };
    match taken {
        0 if before.free > 0 && turn.hauling.available(world, job.stop, job.resource) > 0 => Outcome::Failed,
        0 => {
            turn.hauling.record_empty(job);
            Outcome::Done(before)
        }
        _ if load.free.min(stock.saturating_sub(taken)) >= CARRY_CAPACITY / 4 => {
            (job.amount, job.progress.0) = (load.free, job.progress.0 + 1);
            approach(turn, job);
            Outcome::Continues(Activity::Fetching)
        }
        _ => Outcome::Done(load),
    }
}

fn deliver(turn: &mut Turn, job: &Job, priority: Priority) -> Outcome {
    let before = Load::of(turn.creep);
    let space = turn.hauling.space(turn.world, turn.zone, job);
    // What the reserve does not need is kept for the next in line, unless that is too little to carry on with.
    let is_partial = priority == Priority::Reserve && before.amount.saturating_sub(job.amount) > before.amount / 2;
    let given = turn.give(job.stop, job.resource, if is_partial { space.min(job.amount) } else { space });
    turn.hauling.record(Entry::Delivered(*job, given));
    if given == 0 && space > 0 && before.amount > 0 && before.resource == job.resource {
        return Outcome::Failed;
    }
    Outcome::Done(Load { amount: before.amount.saturating_sub(given), free: before.free + given, ..before })
}
