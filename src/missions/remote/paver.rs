//! Building and mending the roads to remote sources, with energy from the nearest of them.

use super::Remotes;
use crate::colony::crew::{Activity, Turn, WORK_RANGE, fetch, shelter};
use crate::kernel::game::{Pos, Resource, StructureType};
use crate::kernel::world::Property;
use crate::services::movement::{Claim, Journey};

/// `None` when no road abroad needs work.
pub(super) fn pave(remotes: &mut Remotes, turn: &mut Turn) -> Option<Activity> {
    let (now, creep) = (turn.world.time, turn.creep);
    let works = remotes.works(turn.member.home).iter().map(|work| work.pos);
    let is_open = |&pos: &Pos| !turn.is_dangerous(pos.room) && !turn.hauling.is_shunned(pos);
    let target = works.filter(is_open).min_by_key(|&pos| creep.pos.range(pos))?;
    if creep.pos.room == turn.zone.name
        && let Some(activity) = fetch(turn, target)
    {
        return Some(activity);
    }
    if creep.energy() == 0 {
        return Some(refill(turn));
    }
    let spent = if turn.reaches(target, WORK_RANGE) { work_on(remotes, turn, target) } else { None };
    if turn.go(target, WORK_RANGE, Claim::Weak) == Journey::NoWay {
        turn.hauling.shun(target, now);
    }
    Some(if spent.is_some() { Activity::Working } else { Activity::Walking })
}

fn work_on(remotes: &mut Remotes, turn: &mut Turn, pos: Pos) -> Option<u32> {
    let room = turn.world.room(pos.room)?;
    let road = room
        .structure_at(StructureType::Road, pos.tile)
        .filter(|road| turn.expected(road.handle, Property::Hits) < road.hits_max * 19 / 20);
    match (room.my_sites().find(|site| site.tile == pos.tile), road) {
        (Some(site), _) => Some(turn.build(site)),
        (_, Some(road)) => Some(turn.repair(road.handle, road.hits_max)),
        _ => {
            remotes.strike_off(turn.member.home, pos);
            None
        }
    }
}

fn refill(turn: &mut Turn) -> Activity {
    let (creep, depots) = (turn.creep, turn.hauling.depots());
    let staffed = depots.producers.iter().filter(|producer| producer.flow > 0.0);
    let Some(producer) = staffed.min_by_key(|producer| creep.pos.range(producer.spot)) else {
        return shelter(turn);
    };
    let (source, spot) = (producer.source, producer.spot);
    let fullest = turn.hauling.holdings(turn.world, producer).max_by_key(|&(_, amount)| amount);
    match fullest.filter(|&(stop, amount)| turn.reaches(stop.pos, 1) && amount >= creep.free_space() / 2) {
        Some((stop, _)) => {
            let taken = turn.take(stop, Resource::Energy, u32::MAX);
            turn.book_import(source, taken);
        }
        None => drop(turn.go(fullest.map_or(spot, |(stop, _)| stop.pos), 1, Claim::Normal)),
    }
    Activity::Fetching
}
