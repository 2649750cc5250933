//! What harvesters and reservers do abroad.

use super::{Operation, Remotes};
use crate::colony::crew::{Activity, Turn, at_controller, mine, recycle, shelter};
use crate::colony::hauling::Producer;

use crate::kernel::game::constants::{BUILD_POWER, REPAIR_POWER};
use crate::kernel::game::{Pos, Resource, StructureType, Tile};
use crate::kernel::world::{Action, Property, Source};
use crate::services::movement::{Claim, Journey};

/// The ranges from a room's centre that are a few steps past its border.
const DOORSTEP: (u32, u32) = (28, 31);

pub(super) fn harvest(remotes: &Remotes, turn: &mut Turn) -> Option<Activity> {
    let (post, chores) = (turn.member.post?, |turn: &mut Turn, producer: &Producer, source: &Source| {
        keep_container(turn, producer, source) == Some(true)
    });
    mine(turn, chores).or_else(|| Some(stand_off(remotes, turn, post)))
}

pub(super) fn reserve(remotes: &Remotes, turn: &mut Turn) -> Activity {
    let operation = turn.member.post.and_then(|post| remotes.operation(turn.member.home, post.room));
    let Some(post) = operation
        .filter(|op| op.sources.iter().any(|source| source.is_open() || source.usurper().is_some()))
        .map(|op| op.controller())
    else {
        return match turn.member.post {
            Some(post) => stand_off(remotes, turn, post),
            None => shelter(turn),
        };
    };
    let reserver = turn.world.room(post.room).and_then(|room| room.controller()?.reserver.as_deref());
    let usurper = operation.and_then(|op| op.sources.iter().find_map(|source| source.usurper()));
    let action = if usurper.is_some() && reserver == usurper { Action::AttackController } else { Action::Reserve };
    at_controller(turn, post, action).unwrap_or(Activity::Waiting)
}

/// What one does whose post is closed. For the length of a raid it waits just outside that room.
fn stand_off(remotes: &Remotes, turn: &mut Turn, post: Pos) -> Activity {
    let operation = remotes.operation(turn.member.home, post.room);
    if operation.is_some_and(Operation::is_left_alone) {
        // It will not work again, and its body is worth more at a spawn.
        recycle(turn.world, turn.movement, turn.creep);
        return Activity::Walking;
    }
    let range = turn.creep.pos.range(Pos::new(post.room, Tile::CENTRE));
    match operation.is_some_and(|operation| operation.sources.iter().any(|source| source.awaits_guards)) {
        true if range > DOORSTEP.1 && turn.go(post, 1, Claim::Weak) == Journey::Going => Activity::Walking,
        true if range >= DOORSTEP.0 => Activity::Waiting,
        _ => shelter(turn),
    }
}

/// Abroad nobody else builds or mends its container. Tells whether this tick went on that.
fn keep_container(turn: &mut Turn, producer: &Producer, source: &Source) -> Option<bool> {
    let (creep, world) = (turn.creep, turn.world);
    let room = world.room(producer.spot.room).filter(|_| creep.abilities.capacity > 0)?;
    let is_spent = world.energy(source.handle) == 0;
    let (need, spent) = match room.structure_at(StructureType::Container, producer.spot.tile) {
        Some(container) => {
            let lack = container.hits_max - world.property(container.handle, Property::Hits);
            let need = creep.abilities.work();
            let is_due = lack > container.hits_max / 2 || (is_spent && lack >= need * REPAIR_POWER);
            (
                is_due.then_some(need)?,
                if creep.energy() >= need { turn.repair(container.handle, container.hits_max) } else { 0 },
            )
        }
        None => {
            let site = room.my_sites().find(|site| site.tile == producer.spot.tile)?;
            let need = (creep.abilities.work() * BUILD_POWER).min(creep.abilities.capacity);
            (need, if creep.energy() >= need { turn.build(site) } else { 0 })
        }
    };
    let holding = turn.hauling.holdings(world, producer).next().filter(|_| creep.energy() - spent < need);
    if let Some((stop, _)) = holding.filter(|(stop, _)| turn.reaches(stop.pos, 1)) {
        turn.take(stop, Resource::Energy, u32::MAX);
    }
    Some(spent > 0)
}
