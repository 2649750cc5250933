//! A loaded hauler that meets an empty one hands its load over, and both turn round. That spares each of them a step,
//! for the price of one intent.

use super::{ColonyHauling, Entry, Job, Leg, NodeKind};
use crate::colony::roles::HAULER;
use crate::kernel::game::Resource;
use crate::kernel::world::{Creep, Intent, World};
use crate::services::movement::{Gait, Movement, Paths, TravelPolicy};
use crate::services::roster::Roster;
use crate::services::spawning::RENEWAL_DUE;

/// Nearer to its stop than this, a hauler may have a deed to do in this tick.
const UNDER_WAY: u32 = 3;
/// From this range on, two that could meet steer towards each other, where that costs them no step.
const SIGHT: u32 = 6;
/// The life that the taker needs to get home. An older giver keeps its load, and so comes by the spawn to be renewed.
const LEAST_LIFE: (u32, u32) = (200, RENEWAL_DUE.0);

/// A hauler on its way, with the index of its job.
type Walker<'a> = (usize, &'a Creep);

impl ColonyHauling {
    /// Runs once in a tick, before any hauler has moved.
    pub fn meet(&mut self, world: &World, roster: &Roster, movement: &mut Movement) {
        if !self.met.take(world.time, 1) {
            return;
        }
        let (mut loaded, mut empty): (Vec<Walker>, Vec<Walker>) = Default::default();
        for (index, job) in self.jobs.iter().enumerate().filter(|(_, job)| job.resource == Resource::Energy) {
            let walker = world.creep(job.creep).filter(|creep| creep.pos.range(job.stop.pos) > UNDER_WAY);
            match job.leg {
                Leg::Deliver(_) | Leg::Homeward => loaded.extend(walker.map(|creep| (index, creep))),
                Leg::Collect(None) if job.node.kind == NodeKind::Source => empty.extend(walker.map(|it| (index, it))),
                Leg::Collect(_) => {}
            }
        }
        for giver @ (delivery, creep) in loaded {
            let range = |&(_, taker): &Walker| creep.pos.range(taker.pos);
            let is_near = |taker: &Walker| range(taker) <= SIGHT && taker.1.pos.room == creep.pos.room;
            let mut is_ahead = |job: usize, pair| is_nearer(world, roster, &mut movement.paths, &self.jobs[job], pair);
            let oncoming = empty.iter().enumerate().filter(|&(_, taker)| {
                is_near(taker) && can_take_over(world, creep, taker.1) && is_ahead(delivery, (creep, taker.1))
            });
            let Some((found, &taker)) = oncoming.min_by_key(|(_, taker)| range(taker)) else { continue };
            if range(&taker) > 1 {
                movement.lean(creep, taker.1.pos.tile);
                movement.lean(taker.1, creep.pos.tile);
            } else if is_ahead(taker.0, (taker.1, creep)) {
                self.hand_over(world, giver, empty.swap_remove(found));
            }
        }
    }

    fn hand_over(&mut self, world: &World, (delivery, giver): Walker, (pickup, taker): Walker) {
        let (creep, to, now) = (giver.handle, taker.handle, world.time);
        if world.act(Intent::Transfer { creep, to, resource: Resource::Energy, amount: giver.energy() }).is_err() {
            return;
        }
        self.jobs[pickup].amount = self.jobs[pickup].amount * giver.abilities.capacity / taker.abilities.capacity;
        for (index, heir) in [(delivery, taker), (pickup, giver)] {
            self.jobs[index] = Job { creep: heir.handle, assigned: now, progress: (now, u32::MAX), ..self.jobs[index] };
            self.trips.set_out(&self.jobs[index], heir.pos);
        }
        for round in self.rounds.iter_mut().filter(|round| [creep, to].contains(&round.creep)) {
            round.creep = if round.creep == creep { to } else { creep };
        }
        self.record(Entry::Handed(creep, to));
    }
}

/// The load must nearly fill the taker, or large haulers would go home half empty.
fn can_take_over(world: &World, giver: &Creep, taker: &Creep) -> bool {
    let (load, hold) = (giver.energy(), taker.abilities.capacity);
    taker.life_left(world.time) >= LEAST_LIFE.0
        && giver.life_left(world.time) >= LEAST_LIFE.1
        && (hold * 3 / 4..=hold).contains(&load)
        && (giver.cargo().total(), taker.cargo().total()) == (load, 0)
}

/// Whether the other creep stands nearer to the goal of one's job. A creep that the operator has locked keeps its own.
fn is_nearer(world: &World, roster: &Roster, paths: &mut Paths, job: &Job, (own, other): (&Creep, &Creep)) -> bool {
    let Some(member) = roster.member(own).filter(|member| member.lock.is_none() && member.role == HAULER) else {
        return false;
    };
    let trip = job.goal().under(TravelPolicy::avoiding(member.role.avoids));
    let mut ticks = |creep: &Creep| paths.trip_ticks(world, creep.pos, trip, Gait::of(own)).found();
    ticks(own).zip(ticks(other)).is_some_and(|(own, other)| other < own)
}
