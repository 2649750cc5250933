//! A creep seeks work in its own colony first, and in a neighbour only while there is none.

use super::{Activity, Mind, Shift};
use crate::colony::roles::{BUILDER, HAULER, REPAIRER};
use crate::kernel::game::{Pos, RoomName, Tile};
use crate::kernel::world::Creep;
use crate::services::roster::Member;

const REVIEW_PERIOD: u32 = 25;
/// The farthest that help goes, in tiles to the middle of the other room.
const REACH: u32 = 110;
/// The walk there must take no more than this share of what is left of a life.
const LIFE_PER_TILE: u32 = 5;

pub(super) fn choose(shift: &mut Shift, creep: &Creep, member: &Member, mind: &mut Mind) -> RoomName {
    let (world, home) = (shift.world, member.home);
    if let Some(post) = member.post.filter(|post| member.role.is_lent && world.is_colony(post.room)) {
        return post.room;
    }
    let may_roam = world.colony_names().len() > 1 && !member.pinned && member.lock.is_none() && member.post.is_none();
    let current = mind.guest_of.filter(|&room| world.is_colony(room));
    // A hauler changes sides only between jobs.
    let is_free = || member.role != HAULER || mind.activity == Activity::Idle;
    let next = match may_roam {
        false => None,
        true if is_free() && mind.zone_chosen.take(world.time, REVIEW_PERIOD) => {
            neighbour_in_need(shift, creep, member)
        }
        true => current,
    };
    if next != mind.guest_of {
        if let Some(colony) = shift.hauling.colony_mut(mind.guest_of.unwrap_or(home)) {
            colony.release(creep.handle);
        }
        *mind = Mind { guest_of: next, zone_chosen: mind.zone_chosen, ..Mind::default() };
    }
    next.unwrap_or(home)
}

fn neighbour_in_need(shift: &Shift, creep: &Creep, member: &Member) -> Option<RoomName> {
    let Shift { world, roster, construction, maintenance, .. } = *shift;
    let fleet = |room| shift.hauling.colony(room).map(|colony| colony.fleet());
    let has_work = |room: RoomName| match member.role {
        role if role == HAULER => fleet(room).is_some_and(|fleet| fleet.has_backlog),
        role if role == BUILDER || role == REPAIRER => {
            !construction.queue(room).is_empty() || !maintenance.jobs(room).is_empty()
        }
        _ => false,
    };
    // The first of a colony's haulers always stays.
    let is_spare = member.role != HAULER
        || (creep.cargo().total() == 0
            && fleet(member.home).is_some_and(|fleet| fleet.has_spare())
            && roster
                .in_slot(world, member.home, HAULER.at(None))
                .next()
                .is_some_and(|first| first.handle != creep.handle));
    if !is_spare || has_work(member.home) {
        return None;
    }
    let range = |room| creep.pos.range(Pos::new(room, Tile::CENTRE));
    let reach = REACH.min(creep.life_left(world.time) / LIFE_PER_TILE);
    world
        .colony_names()
        .iter()
        .copied()
        .filter(|&room| range(room) <= reach && has_work(room))
        .min_by_key(|&room| range(room))
}
