//! Working a source: from its spot, into its container, and on into its link.

use std::cmp::Reverse;

use crate::colony::crew::{Activity, Turn};
use crate::colony::hauling::{Producer, Stop};
use crate::kernel::game::constants::{CONTAINER_CAPACITY, LINK_CAPACITY};
use crate::kernel::game::{Pos, Resource, StructureType};
use crate::kernel::world::{Property, Source};
use crate::services::movement::Claim;

/// A harvester that pauses starts again this many ticks before it must.
const SLACK: u32 = 10;

/// `None` unless its post is a source that hauling knows, and that is open if it lies abroad. At the source `chores` come
/// first, and tell whether they took the tick.
pub fn mine(turn: &mut Turn, chores: fn(&mut Turn, &Producer, &Source) -> bool) -> Option<Activity> {
    let post = turn.member.post?;
    let producer = turn.hauling.depots().producer_of(post).filter(|it| it.reachable || !it.is_remote)?.clone();
    if is_lead(turn, post) {
        turn.go(producer.spot, 0, Claim::Post);
    } else {
        turn.go(post, 1, Claim::Normal);
    }
    let source = turn.world.room(post.room).and_then(|room| room.sources().iter().find(|s| s.tile == post.tile));
    let Some(source) = source.filter(|_| turn.reaches(post, 1)) else { return Some(Activity::Walking) };
    if chores(turn, &producer, source) {
        return Some(Activity::Working);
    }
    let has_outlet = load_link(turn, &producer).unwrap_or(true);
    let harvests = !turn.hauling.is_swamped(&producer, turn.world.time)
        && ((has_outlet && has_space(turn, &producer)) || !can_pause(turn, source));
    Some(if harvests && turn.harvest(source) > 0 || mend(turn, &producer) {
        Activity::Working
    } else {
        Activity::Waiting
    })
}

/// The strongest has the spot, and of equals the oldest: its replacement works beside it until it dies.
fn is_lead(turn: &mut Turn, post: Pos) -> bool {
    if turn.mind.lead.0 != turn.roster.revision() {
        let crew = turn.roster.in_slot(turn.world, turn.member.home, turn.member.role.at(post));
        let lead = crew.max_by_key(|creep| (creep.abilities.harvest, Reverse(creep.expires), creep.handle));
        turn.mind.lead = (turn.roster.revision(), lead.is_some_and(|lead| lead.handle == turn.creep.handle));
    }
    turn.mind.lead.1
}

/// Empties the hold into the link just before it would spill. Tells whether the next harvest then fits.
fn load_link(turn: &mut Turn, producer: &Producer) -> Option<bool> {
    let creep = turn.creep;
    let link = producer.link.filter(|_| creep.abilities.capacity > 0 && creep.pos == producer.spot)?;
    if creep.free_space() >= creep.abilities.harvest {
        return Some(true);
    }
    let space = turn.hauling.energy_space(turn.world, link, LINK_CAPACITY);
    let given = turn.give(Stop::store(producer.spot, link), Resource::Energy, space);
    Some(creep.free_space() + given >= creep.abilities.harvest.min(creep.abilities.capacity))
}

/// Only a harvester with WORK to spare looks, since any other must go on regardless.
fn has_space(turn: &Turn, producer: &Producer) -> bool {
    let power = turn.creep.abilities.harvest;
    let can_catch_up = power as f32 > 1.5 * producer.rate && producer.link.is_none();
    producer.container.filter(|_| can_catch_up).is_none_or(|c| turn.world.energy(c) + power <= CONTAINER_CAPACITY)
}

/// Whether the source can still be emptied before it refills.
fn can_pause(turn: &Turn, source: &Source) -> bool {
    let needed = turn.world.energy(source.handle).div_ceil(turn.creep.abilities.harvest.max(1));
    needed + SLACK < turn.world.property(source.handle, Property::TicksToRegeneration)
}

/// A harvester with time on its hands spares a repairer the walk.
fn mend(turn: &mut Turn, producer: &Producer) -> bool {
    let is_due = |container| turn.maintenance.jobs(turn.zone.name).iter().any(|job| job.handle == container);
    let container = turn
        .zone
        .structure_at(StructureType::Container, producer.spot.tile)
        .filter(|c| !producer.is_remote && is_due(c.handle));
    container.is_some_and(|container| turn.repair(container.handle, container.hits_max) > 0)
}
