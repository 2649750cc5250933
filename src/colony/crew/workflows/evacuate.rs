//! A nuke kills every creep in its room. Each works until it must leave, waits next door, and then goes back to work.

use crate::colony::crew::{Activity, Shift};
use crate::kernel::game::constants::MOVE_COST_ROAD;
use crate::kernel::game::{Pos, RoomName, Tick, Tile};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Creep, Room};
use crate::services::movement::{Answer, Claim, Gait, Goal, Journey, Threats, TravelPolicy, Trip};

/// From this many ticks before a landing a creep keeps an eye on its way out. The slowest needs most of them.
const ALERT_TICKS: u32 = 600;
const REVIEW_PERIOD: u32 = 5;
/// It leaves this many ticks early, and a quarter of its walk more, since all leave at once.
const SPARE_TICKS: u32 = 25;
/// For this long before a landing nobody goes in.
const CLOSED_TICKS: u32 = 2 * SPARE_TICKS;
/// A creep is out of the way anywhere within this range of a room's centre, and about to enter it within that one.
const REFUGE_RANGE: u32 = 22;
const THRESHOLD_RANGE: u32 = 28;
/// A creep that would outlive the landing by less than this is of more use at its work.
const WORTH_SAVING: u32 = 50;

#[derive(Debug, Default)]
pub struct Evacuation {
    /// The room that it makes for, and the tick from which it may leave it.
    refuge: Option<(RoomName, Tick)>,
    reviewed: Cadence,
}

/// `None` for a creep that may go on with its work.
pub fn evacuate(shift: &mut Shift, creep: &Creep, evacuation: &mut Evacuation) -> Option<Activity> {
    if shift.maintenance.targeted().is_empty() {
        return None;
    }
    let now = shift.world.time;
    evacuation.refuge.take_if(|&mut (_, until)| now >= until);
    if evacuation.refuge.is_none() {
        evacuation.refuge = keep_out(shift, creep).or_else(|| get_out(shift, creep, &mut evacuation.reviewed));
        evacuation.refuge?;
        for &room in shift.world.colony_names() {
            shift.hauling.colony_mut(room).into_iter().for_each(|colony| colony.release(creep.handle));
        }
    }
    let (refuge, _) = evacuation.refuge?;
    match shift.movement.travel(shift.world, creep, trip_to(refuge), Claim::Normal) {
        Journey::NoWay => evacuation.refuge = None,
        Journey::Arrived => return Some(Activity::Waiting),
        Journey::Going => {}
    }
    Some(Activity::Fleeing)
}

/// No danger on the way is as sure as the one behind.
fn trip_to(room: RoomName) -> Trip<'static> {
    Goal::new(Pos::new(room, Tile::CENTRE), REFUGE_RANGE).under(TravelPolicy::avoiding(Threats::NONE))
}

/// A creep at the door of a room that is about to be hit stays in its own.
fn keep_out(shift: &Shift, creep: &Creep) -> Option<(RoomName, Tick)> {
    let (now, here) = (shift.world.time, creep.pos.room);
    let is_near =
        |room: &&RoomName| **room != here && creep.pos.range(Pos::new(**room, Tile::CENTRE)) <= THRESHOLD_RANGE;
    let landings =
        shift.maintenance.targeted().iter().filter(is_near).filter_map(|&room| shift.maintenance.lands_in(room, now));
    let ticks = landings.filter(|&ticks| ticks <= CLOSED_TICKS).max()?;
    is_spared(shift, here, ticks).then_some((here, now + ticks))
}

/// Whether no nuke lands in a room for as long as a creep waits there, or leaves it.
fn is_spared(shift: &Shift, room: RoomName, ticks: u32) -> bool {
    shift.maintenance.lands_in(room, shift.world.time).is_none_or(|own| own > ticks + CLOSED_TICKS)
}

/// The nearest safe room next door, once the walk there takes all the time that is left.
fn get_out(shift: &mut Shift, creep: &Creep, reviewed: &mut Cadence) -> Option<(RoomName, Tick)> {
    let (world, now) = (shift.world, shift.world.time);
    let ticks = shift.maintenance.lands_in(creep.pos.room, now).filter(|&ticks| ticks <= ALERT_TICKS)?;
    if creep.life_left(now) < ticks + WORTH_SAVING || !reviewed.is_due(now, REVIEW_PERIOD) {
        return None;
    }
    let (mut ways, mut is_known) = (Vec::new(), true);
    for room in next_door(world.room(creep.pos.room)?) {
        let is_unsafe = (!is_spared(shift, room, ticks), shift.movement.paths.threatens(room, Threats::ALL));
        match shift.movement.paths.trip_ticks(world, creep.pos, trip_to(room), Gait::of(creep)) {
            Answer::Found(walk) => ways.push((is_unsafe, walk, room)),
            Answer::Pending => is_known = false,
            Answer::NoWay => {}
        }
    }
    if is_known {
        reviewed.stamp(now);
    }
    // A gait knows no body slower than a step a tick on a road.
    let pace = creep.abilities.parts.pace(MOVE_COST_ROAD, creep.cargo().total() > 0);
    // With no time left for the safest room, any will do.
    let (_, walk, room) =
        ways.into_iter().min_by_key(|&(is_unsafe, walk, _)| (walk * pace >= ticks, is_unsafe, walk))?;
    // A way that is too long is no choice while a nearer one may still be found.
    let is_choice = is_known || walk * pace < ticks;
    (is_choice && ticks <= walk * pace * 5 / 4 + SPARE_TICKS).then_some((room, now + ticks))
}

fn next_door(room: &Room) -> Vec<RoomName> {
    let mut rooms = Vec::new();
    for across in room.terrain.exits().filter_map(|exit| room.pos(exit).across_border()) {
        if !rooms.contains(&across.room) {
            rooms.push(across.room);
        }
    }
    rooms
}
