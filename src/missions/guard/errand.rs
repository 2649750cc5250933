//! Fighters in the zone: guards go out together against creeps, and defenders against cores.

use super::zone::{Call, Task, Zone};
use crate::colony::crew::Shift;
use crate::colony::crew::fighters::{act, closing_range};
use crate::colony::defense::{BOW_RANGE, Foe, other_holder};
use crate::kernel::game::{Part, Pos, StructureType, Tile};
use crate::kernel::world::{Action, Creep, Room, World};
use crate::services::movement::{Claim, Gait, Goal, Journey, Paths, TravelPolicy, Trip};
use crate::services::roster::Member;

/// A guard that is further than this ahead of the last waits for it, or goes back to it from a foe.
const SQUAD_RANGE: u32 = 3;
/// Any tile of a room gives sight of all of it.
const WHOLE_ROOM: u32 = 22;
/// A foe this near can strike at close range in the next tick.
const STRIKING_RANGE: u32 = 2;
/// A picket waits this near the tile from which its foe left, so that the first step back in is under fire.
const AMBUSH_RANGE: u32 = 1;

/// Tells how the walk goes, and whether it struck a core.
pub(super) fn answer(shift: &mut Shift, creep: &Creep, member: &Member, zone: &Zone, call: &Call) -> (Journey, bool) {
    let (world, roster, movement) = (shift.world, shift.roster, &mut *shift.movement);
    let (room, skirmish) = (
        world.room(call.room).filter(|room| call.task != Task::Core || other_holder(room).is_none()),
        zone.skirmish(call.room),
    );
    let policy = TravelPolicy { threats: member.role.avoids, rooms: &zone.shunned };
    let mut goal = Goal::new(Pos::new(call.room, Tile::CENTRE), WHOLE_ROOM);
    if let Some(core) =
        room.and_then(|room| room.all(StructureType::InvaderCore).first()).filter(|_| call.task == Task::Core)
    {
        let journey =
            movement.travel(world, creep, Goal::new(Pos::new(call.room, core.tile), 1).under(policy), Claim::Normal);
        return (journey, journey == Journey::Arrived && act(world, creep, Action::Attack, core.handle));
    }
    if let Task::Picket(tile) = call.task {
        let is_patient = |it: &&Creep| it.hits < it.hits_max && it.pos.room == call.room && it.abilities.heal == 0;
        let patient = world.creeps().iter().filter(is_patient).min_by_key(|it| it.pos.range(creep.pos));
        goal = match patient.filter(|_| creep.abilities.heal > 0) {
            Some(patient) => Goal::new(patient.pos, 1),
            None => Goal::new(Pos::new(call.room, tile), AMBUSH_RANGE),
        };
    }
    if let Some((room, skirmish)) = room.zip(skirmish) {
        if let Some(step) = dodge(room, creep, &skirmish.foes) {
            return (movement.step(world, creep, step, Claim::Post), false);
        }
        let rank = |foe: &&Foe| (Some(foe.handle) != skirmish.target, creep.pos.range(room.pos(foe.tile)));
        goal = skirmish
            .foes
            .iter()
            .min_by_key(rank)
            .map_or(goal, |foe| Goal::new(room.pos(foe.tile), closing_range(creep)));
    }
    let squad = roster.of_role(world, member.home, member.role).filter(|other| !other.spawning);
    if let Some(source) = call.haunt.filter(|_| call.is_holding && skirmish.is_some())
        && is_second(creep, roster.of_role(world, member.home, member.role), goal.pos)
    {
        goal = post_at(world, Pos::new(call.room, source));
    }
    let keeps_together = creep.pos.room != call.room || !(call.is_holding || call.task == Task::Core);
    let squad: Vec<&Creep> = squad.filter(|_| keeps_together).collect();
    if let Some(last) = straggler(world, &mut movement.paths, creep, &squad, goal.under(policy)) {
        let is_near = |foe: &Foe| creep.pos.room == call.room && creep.pos.tile.range(foe.tile) <= BOW_RANGE + 1;
        // Going back may lead the other way round a rock, where the two would change places for good.
        let is_threatened = skirmish.is_some_and(|skirmish| skirmish.foes.iter().any(is_near));
        goal = Goal::new(if is_threatened { last } else { creep.pos }, 1);
    }
    (movement.travel(world, creep, goal.under(policy), Claim::Post), false)
}

/// Where the guard with the longest walk is, if this one is too far ahead of it.
fn straggler(world: &World, paths: &mut Paths, creep: &Creep, squad: &[&Creep], trip: Trip) -> Option<Pos> {
    let mut walk = |guard: &Creep| paths.trip_ticks(world, guard.pos, trip, Gait::of(creep)).found();
    let apart = squad.iter().filter(|other| other.pos.range(creep.pos) > SQUAD_RANGE);
    let (ticks, last) = apart.filter_map(|other| Some((walk(other)?, other.pos))).max_by_key(|&(ticks, _)| ticks)?;
    (ticks > walk(creep)? + SQUAD_RANGE).then_some(last)
}

/// While a nearer guard drives a foe before it, this one waits where the foe will pass.
fn is_second<'a>(creep: &Creep, mut squad: impl Iterator<Item = &'a Creep>, foe: Pos) -> bool {
    let rank = |guard: &Creep| (guard.pos.range(foe), guard.handle);
    creep.pos.range(foe) > BOW_RANGE + 1 && squad.any(|other| rank(other) < rank(creep))
}

/// Beside the source's harvester, which it can then heal.
fn post_at(world: &World, source: Pos) -> Goal {
    let harvester =
        world.creeps().iter().find(|it| it.abilities.parts.count(Part::Work) > 0 && it.pos.reaches(source, 1));
    harvester.map_or(Goal::new(source, BOW_RANGE), |harvester| Goal::new(harvester.pos, 1))
}

/// An archer backs away from a foe who strikes at close range, onto ground that does not slow it.
fn dodge(room: &Room, creep: &Creep, foes: &[Foe]) -> Option<Tile> {
    let gap = |tile: Tile| foes.iter().filter(|foe| foe.can().attack > 0).map(|foe| foe.tile.range(tile)).min();
    let now = gap(creep.pos.tile)
        .filter(|&gap| gap <= STRIKING_RANGE && creep.abilities.attack == 0 && creep.pos.room == room.name)?;
    let is_free = |&tile: &Tile| (1..=2).contains(&room.costs()[tile]) && foes.iter().all(|foe| foe.tile != tile);
    let ways = creep.pos.tile.neighbours().filter(is_free).filter(|&tile| !tile.is_edge() && gap(tile) > Some(now));
    ways.max_by_key(|&tile| tile.neighbours().filter(|&next| room.is_walkable(next) && !next.is_edge()).count())
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::kernel::game::Body;
    use crate::kernel::world::fake::{FakeHost, pos, room};
    use crate::services::movement::Movement;

    #[test]
    fn the_straggler_is_the_guard_with_the_longer_walk_though_it_is_nearer_in_a_line() {
        let host = Rc::new(FakeHost::default());
        host.scene().add_empty_room(room("W1N1"));
        host.scene().paint(pos("W1N1:10,20"), &[&"#".repeat(30)]);
        for (name, at) in [("behind", "W1N1:25,21"), ("aside", "W1N1:8,19")] {
            host.scene().add_creep(name, Body::worker(0, 0, 1), pos(at));
        }
        let (mut world, mut movement) = (World::new(host), Movement::default());
        world.begin_tick();
        world.see_room(0);
        world.see_creeps();
        movement.begin_tick(&world, false);
        let (squad, trip): (Vec<&Creep>, _) =
            (world.creeps().iter().collect(), Goal::new(pos("W1N1:25,15"), 1).cautiously());
        let waits: Vec<_> =
            squad.iter().filter_map(|guard| straggler(&world, &mut movement.paths, guard, &squad, trip)).collect();
        assert_eq!(waits, [pos("W1N1:25,21")]);
    }
}
