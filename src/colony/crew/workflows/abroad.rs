//! The short errands outside colonies: getting out of danger, scouting, reserving and claiming.

use crate::colony::crew::{Activity, Turn};
use crate::kernel::game::{Pos, Tile};
use crate::kernel::world::{Action, Intent, Refused};
use crate::services::movement::{Claim, Journey};

/// Those with nothing to do outside wait this near the hub, where towers cover them.
const SHELTER_RANGE: u32 = 6;
/// Any tile of a room gives sight of all of it.
const WHOLE_ROOM: u32 = 23;
/// The ranges from a room's centre that are a few steps past its border.
const DOORSTEP: (u32, u32) = (28, 31);

/// `None` where it is safe.
pub fn flee(turn: &mut Turn) -> Option<Activity> {
    let room = turn.creep.pos.room;
    (room != turn.zone.name && turn.movement.paths.is_dangerous(room)).then(|| {
        turn.hauling.release(turn.creep.handle);
        shelter(turn);
        Activity::Fleeing
    })
}

pub fn shelter(turn: &mut Turn) -> Activity {
    match turn.hauling.depots().hub.map(|hub| turn.go(hub, SHELTER_RANGE, Claim::Weak)) {
        Some(Journey::Going) => Activity::Walking,
        _ => Activity::Idle,
    }
}

/// What one does whose post is closed. For the length of a raid it waits just outside that room.
pub fn stand_off(turn: &mut Turn, post: Pos) -> Activity {
    let operation = turn.operations.remotes.operation(turn.member.home, post.room);
    let range = turn.creep.pos.range(Pos::new(post.room, Tile::CENTRE));
    match operation.is_some_and(|operation| operation.sources.iter().any(|source| source.awaits_guards)) {
        true if range > DOORSTEP.1 && turn.go(post, 1, Claim::Weak) == Journey::Going => Activity::Walking,
        true if range >= DOORSTEP.0 => Activity::Waiting,
        _ => shelter(turn),
    }
}

/// Between errands a scout stays where it is, and keeps that room in sight.
pub fn scout(turn: &mut Turn) -> Activity {
    let Some(target) = turn.operations.scouting.errand(turn.creep.handle).map(|errand| errand.target) else {
        return Activity::Idle;
    };
    if turn.go(Pos::new(target, Tile::CENTRE), WHOLE_ROOM, Claim::Weak) == Journey::NoWay {
        turn.operations.scouting.give_up(target, turn.world.time);
    }
    Activity::Walking
}

pub fn reserve(turn: &mut Turn) -> Activity {
    let operation = turn.member.post.and_then(|post| turn.operations.remotes.operation(turn.member.home, post.room));
    let Some(post) = operation.filter(|op| op.sources.iter().any(|source| source.is_open())).map(|op| op.controller())
    else {
        return match turn.member.post {
            Some(post) => stand_off(turn, post),
            None => shelter(turn),
        };
    };
    at_controller(turn, post, Action::Reserve)
}

pub fn claim(turn: &mut Turn) -> Activity {
    let is_meant = |post: &Pos| turn.operations.colonising.ventures().iter().any(|venture| venture.target == post.room);
    match turn.member.post.filter(is_meant) {
        Some(post) if turn.world.is_colony(post.room) => Activity::Idle,
        Some(post) if !turn.movement.paths.is_dangerous(post.room) => at_controller(turn, post, Action::Claim),
        _ => shelter(turn),
    }
}

fn at_controller(turn: &mut Turn, post: Pos, action: Action) -> Activity {
    if turn.go(post, 1, Claim::Normal) != Journey::Arrived {
        return Activity::Walking;
    }
    let controller = turn.world.room(post.room).and_then(|room| room.controller());
    let intent = controller.map(|c| Intent::Do { actor: turn.creep.handle, action, target: c.handle });
    match intent.map(|intent| turn.world.act(intent)) {
        Some(Ok(())) => return Activity::Working,
        Some(Err(Refused::Game(code))) if action == Action::Claim => {
            turn.operations.colonising.record_rebuff(turn.world, post.room, code)
        }
        _ => {}
    }
    Activity::Waiting
}
