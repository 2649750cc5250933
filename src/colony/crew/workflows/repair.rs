//! Carrying out maintenance's jobs, with no more workers on each than it allows.

use super::fuel::fetch;
use crate::colony::crew::actions::WORK_RANGE;
use crate::colony::crew::{Activity, Turn};
use crate::colony::maintenance::Repair;
use crate::kernel::game::StructureType;
use crate::kernel::game::constants::RAMPART_DECAY_AMOUNT;
use crate::kernel::world::Property;
use crate::services::movement::{Claim, Journey};

/// A worker takes the nearest of this many jobs from the top of the list.
const CHOICES: usize = 8;
/// A rampart with fewer hits is gone within a few decays, and its building would be wasted.
const NEW_RAMPART: u32 = 4 * RAMPART_DECAY_AMOUNT;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    BeforeBuilding,
    Any,
}

pub fn repair(turn: &mut Turn, urgency: Urgency) -> Option<Activity> {
    let jobs = turn.maintenance.jobs(turn.zone.name);
    let is_open = |turn: &Turn, job: &Repair| {
        let pos = turn.zone.pos(job.tile);
        let target = match urgency {
            Urgency::BeforeBuilding if job.kind == StructureType::Rampart && job.hits < NEW_RAMPART => NEW_RAMPART,
            Urgency::BeforeBuilding if !job.preempts => return false,
            _ => job.target,
        };
        turn.member.lock.is_none_or(|lock| lock == pos)
            && !turn.hauling.is_shunned(pos)
            && (1..target).contains(&turn.expected(job.handle, Property::Hits))
    };
    // Each load goes where it is needed most by then.
    let kept = turn.mind.repairing.filter(|_| turn.creep.energy() > 0 || turn.mind.is_fuelling);
    let current = jobs.iter().find(|job| Some(job.handle) == kept && jobs[0].class == job.class && is_open(turn, job));
    let job = current.or_else(|| choose(turn, jobs, &is_open));
    if job.is_some() || urgency == Urgency::Any {
        claim(turn, job);
    }
    let (job, target) = (job?, turn.zone.pos(job?.tile));
    if let Some(activity) = fetch(turn, target) {
        return Some(activity);
    }
    let hits_max = turn.zone.structure_at(job.kind, job.tile).map_or(0, |structure| structure.hits_max);
    let spent = if turn.reaches(target, WORK_RANGE) { turn.repair(job.handle, hits_max) } else { 0 };
    if turn.go(target, WORK_RANGE, Claim::Weak) == Journey::NoWay {
        turn.hauling.shun(target, turn.world.time);
    }
    Some(if spent > 0 { Activity::Working } else { Activity::Walking })
}

fn choose<'a>(turn: &Turn, jobs: &'a [Repair], is_open: &dyn Fn(&Turn, &Repair) -> bool) -> Option<&'a Repair> {
    let own = turn.creep.handle;
    let workers =
        |job: &Repair| turn.shared.repairs.iter().filter(|&&(creep, on)| on == job.handle && creep != own).count();
    let mut open = jobs.iter().filter(|job| (workers(job) as u32) < job.max_workers && is_open(turn, job)).peekable();
    let first = *open.peek()?;
    // Barriers go strictly weakest first, or the nearest would take all.
    let is_barrier = |job: &Repair| matches!(job.kind, StructureType::Rampart | StructureType::Wall);
    let choices = if is_barrier(first) { 1 } else { CHOICES };
    let peers = open.take(choices).filter(|job| job.class == first.class && is_barrier(job) == is_barrier(first));
    peers.min_by_key(|job| turn.creep.pos.range(turn.zone.pos(job.tile)))
}

fn claim(turn: &mut Turn, job: Option<&Repair>) {
    let (own, target) = (turn.creep.handle, job.map(|job| job.handle));
    if std::mem::replace(&mut turn.mind.repairing, target) != target {
        turn.shared.repairs.retain(|&(creep, _)| creep != own);
        turn.shared.repairs.extend(target.map(|target| (own, target)));
    }
}
