//! The keeper killer's round: it waits at the lair that spawns next, and heals on the way from one to another.

use super::Remotes;
use crate::colony::crew::fighters::act;
use crate::colony::crew::{Activity, Shift, recycle};
use crate::colony::defense::{BOW_RANGE, hub_of, is_npc, other_holder};
use crate::kernel::game::{Pos, StructureType, Tile};
use crate::kernel::world::{Action, Creep, ForeignCreep, Property, Room, World};
use crate::services::movement::{Claim, Goal, Journey, Threats};
use crate::services::roster::Member;

/// A fight takes about half of its hits, so it begins none with less than this share.
const FIT_SHARE: f32 = 0.85;
/// Until it is fit, it stays this far from a keeper.
const WAITING_RANGE: u32 = BOW_RANGE + 2;
/// Any tile of a room gives sight of all of it.
const WHOLE_ROOM: u32 = 22;
/// It goes this far out of its way to heal a worker, and takes this many ticks for each tile that it has to walk.
const PATIENT_RANGE: u32 = 10;
const TICKS_PER_TILE: u32 = 3;

pub(super) fn take_turn(remotes: &mut Remotes, shift: &mut Shift, creep: &Creep, member: &Member) -> Option<Activity> {
    let (world, post) = (shift.world, member.post?);
    let operation = remotes.operation(member.home, post.room).filter(|it| it.is_worked() && !it.is_left_alone());
    if operation.is_none() {
        return recycle(world, shift.movement, creep).map(|()| Activity::Walking);
    }
    let has_struck = strike_or_heal(world, creep);
    // It cannot catch archers, so raids are left to the guards.
    let is_raided = shift.movement.paths.threatens(post.room, Threats::ALL.except(Threats::KEEPERS));
    let goal = match world.room(post.room).filter(|_| creep.pos.room == post.room) {
        _ if is_raided => world.room(member.home).map(|home| Goal::new(home.pos(hub_of(home)), WHOLE_ROOM))?,
        Some(room) => {
            remotes.note_duty(member.home, post.room, world.time);
            next_stop(world, room, creep)
        }
        None => Goal::new(Pos::new(post.room, Tile::CENTRE), WHOLE_ROOM),
    };
    Some(match shift.movement.go(world, creep, goal, Claim::Post) {
        _ if has_struck => Activity::Fighting,
        Journey::Going => Activity::Walking,
        _ => Activity::Waiting,
    })
}

fn keepers(room: &Room) -> impl Iterator<Item = &ForeignCreep> {
    room.foreign_creeps().iter().filter(|it| it.is_keeper())
}

/// A tick has room for one of the two. Tells whether it struck.
fn strike_or_heal(world: &World, creep: &Creep) -> bool {
    let room = world.room(creep.pos.room).filter(|room| other_holder(room).is_none());
    let foreign = room.into_iter().flat_map(Room::foreign_creeps);
    let foe = foreign.filter(|it| is_npc(&it.owner) && it.pos.reaches(creep.pos, 1)).min_by_key(|it| it.hits);
    if foe.is_some_and(|foe| act(world, creep, Action::Attack, foe.handle)) {
        return true;
    }
    let hurt = world.creeps().iter().filter(|it| it.hits < it.hits_max && it.pos.reaches(creep.pos, 1));
    if let Some(patient) = hurt.max_by_key(|it| it.hits_max - it.hits) {
        act(world, creep, Action::Heal, patient.handle);
    }
    false
}

fn next_stop(world: &World, room: &Room, creep: &Creep) -> Goal {
    let is_fit = creep.hits as f32 >= FIT_SHARE * creep.hits_max as f32;
    let lairs = room.all(StructureType::KeeperLair).iter();
    let due = lairs.map(|lair| (world.property(lair.handle, Property::TicksToSpawn), room.pos(lair.tile))).min();
    let (ticks, place) = match keepers(room).min_by_key(|it| it.pos.range(creep.pos)) {
        Some(keeper) if keeper.pos.reaches(creep.pos, BOW_RANGE) => return Goal::new(keeper.pos, 1),
        Some(keeper) => (0, keeper.pos),
        None => due.unwrap_or((0, creep.pos)),
    };
    let to_spare = |via: Pos| ticks > TICKS_PER_TILE * (creep.pos.range(via) + via.range(place));
    let is_patient =
        |it: &&Creep| it.hits < it.hits_max && it.abilities.heal == 0 && it.pos.reaches(creep.pos, PATIENT_RANGE);
    match world.creeps().iter().filter(is_patient).find(|it| to_spare(it.pos)) {
        Some(patient) if is_fit => Goal::new(patient.pos, 1),
        _ => Goal::new(place, if is_fit || to_spare(creep.pos) { 1 } else { WAITING_RANGE }),
    }
}
