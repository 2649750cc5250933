//! Building the first site of construction's queue.

use super::fuel::{fetch, from_buffer, wait_at};
use crate::colony::crew::actions::WORK_RANGE;
use crate::colony::crew::{Activity, Turn};
use crate::colony::hauling::Stop;
use crate::colony::roles::HAULER;
use crate::kernel::game::StructureType;
use crate::kernel::world::Site;
use crate::services::movement::{Claim, Journey};

pub fn build(turn: &mut Turn) -> Option<Activity> {
    let site = choose(turn)?;
    let target = turn.zone.pos(site.tile);
    let yard = turn.hauling.depots().yard.filter(|(_, fed)| fed.handle == site.handle).map(|(yard, _)| yard);
    if (yard.is_none() || turn.mind.is_fuelling)
        && let Some(activity) = fetch(turn, target)
    {
        return Some(activity);
    }
    let spent = if turn.reaches(target, WORK_RANGE) { turn.build(&site) } else { 0 };
    let Some(yard) = yard else {
        if turn.go(target, WORK_RANGE, Claim::Weak) == Journey::NoWay {
            turn.hauling.shun(target, turn.world.time);
        }
        return Some(if spent > 0 { Activity::Working } else { Activity::Walking });
    };
    from_buffer(turn, (target, yard.pos), spent, stock).or_else(|| {
        let is_fed = turn.roster.of_role(turn.world, turn.zone.name, HAULER).next().is_some();
        if is_fed { Some(wait_at(turn, yard.pos)) } else { fetch(turn, target) }
    })
}

fn stock(turn: &Turn) -> Option<Stop> {
    let (yard, _) = turn.hauling.depots().yard.as_ref()?;
    turn.hauling.draw_on(turn.world, turn.zone, yard).map(|(stop, _)| stop)
}

/// Roads are all alike and soon built, so each builder takes the nearest.
fn choose(turn: &Turn) -> Option<Site> {
    let (zone, lock) = (turn.zone, turn.member.lock);
    let is_open = |site: &&Site| {
        let pos = zone.pos(site.tile);
        lock.is_none_or(|lock| lock == pos) && !turn.hauling.is_shunned(pos)
    };
    let mut sites = turn.construction.queue(zone.name).iter().filter(is_open).peekable();
    match sites.peek()?.kind {
        StructureType::Road => sites
            .filter(|site| site.kind == StructureType::Road)
            .min_by_key(|site| turn.creep.pos.range(zone.pos(site.tile))),
        _ => sites.next(),
    }
    .copied()
}
