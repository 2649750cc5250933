//! What any creep may have to do outside its colony: getting out of danger, going home, and working a controller.

use super::escape::can_escape;
use crate::colony::crew::{Activity, Shift, Turn};
use crate::colony::roles::HARVESTER;
use crate::kernel::game::{Pos, Tile};
use crate::kernel::world::{Action, Creep, Intent, Refused};
use crate::services::movement::{Claim, Goal, Journey, TravelPolicy};
use crate::services::roster::Member;

/// Those with nothing to do outside wait this near the hub, where towers cover them.
const SHELTER_RANGE: u32 = 6;
const WHOLE_ROOM: u32 = 23;
/// Whatever its work, a creep walks home from a room that the operator has closed.
pub fn leave_avoided(shift: &mut Shift, creep: &Creep, member: &Member) -> Option<Activity> {
    shift.movement.paths.is_avoided(creep.pos.room).then(|| {
        shift.hauling.colony_mut(member.home).into_iter().for_each(|hauling| hauling.release(creep.handle));
        let home = Goal::new(Pos::new(member.home, Tile::CENTRE), WHOLE_ROOM);
        shift.movement.travel(
            shift.world,
            creep,
            home.under(TravelPolicy::avoiding(member.role.avoids)),
            Claim::Normal,
        );
        Activity::Walking
    })
}

/// `None` unless a source keeper is about, or about to spawn.
pub fn step_aside(turn: &mut Turn) -> Option<Activity> {
    let step = turn.movement.lairs.way_out(turn.world, turn.creep)?;
    turn.movement.step(turn.world, turn.creep, step, Claim::Post);
    // Whoever carries goods on foot remembers by its activity which way it was bound.
    Some(if turn.mind.activity == Activity::Delivering { Activity::Delivering } else { Activity::Fleeing })
}

/// `None` where it is safe.
pub fn flee(turn: &mut Turn) -> Option<Activity> {
    let room = turn.creep.pos.room;
    (room != turn.zone.name && turn.is_dangerous(room)).then(|| {
        if let Some(activity) = stand_fast(turn) {
            return activity;
        }
        turn.hauling.release(turn.creep.handle);
        shelter(turn);
        Activity::Fleeing
    })
}

/// A harvester that would be run down on the way stays at its source. It lives no shorter, and guards may come in time.
fn stand_fast(turn: &mut Turn) -> Option<Activity> {
    let post = turn.member.post.filter(|&post| turn.member.role == HARVESTER && turn.reaches(post, 1))?;
    let hub = turn.hauling.depots().hub?;
    let room = turn.world.room(post.room).filter(|room| !can_escape(room, turn.creep, hub))?;
    let source = room.sources().iter().find(|source| source.tile == post.tile)?;
    turn.go(post, 1, Claim::Post);
    Some(if turn.harvest(source) > 0 { Activity::Working } else { Activity::Waiting })
}

pub fn shelter(turn: &mut Turn) -> Activity {
    match turn.hauling.depots().hub.map(|hub| turn.go(hub, SHELTER_RANGE, Claim::Weak)) {
        Some(Journey::Going) => Activity::Walking,
        _ => Activity::Idle,
    }
}

/// Walks to a controller and acts on it. `Err` holds the code with which the game refused.
pub fn at_controller(turn: &mut Turn, post: Pos, action: Action) -> Result<Activity, i32> {
    if turn.go(post, 1, Claim::Normal) != Journey::Arrived {
        return Ok(Activity::Walking);
    }
    let controller = turn.world.room(post.room).and_then(|room| room.controller());
    let intent = controller.map(|c| Intent::Do { actor: turn.creep.handle, action, target: c.handle });
    match intent.map(|intent| turn.world.act(intent)) {
        Some(Ok(())) => Ok(Activity::Working),
        Some(Err(Refused::Game(code))) => Err(code),
        _ => Ok(Activity::Waiting),
    }
}
