//! Working a deposit, and carrying its yield home. No cargo is ever left abroad.

use super::Deposits;
use super::appraisal::HOMEWARD_MARGIN;
use super::prospect::Phase;
use crate::colony::crew::{Activity, Turn, shelter};
use crate::colony::economy::Cause;
use crate::colony::hauling::{Stop, energy_capacity};
use crate::colony::industry::Industry;
use crate::colony::routes::Key;
use crate::kernel::game::constants::HARVEST_DEPOSIT_POWER;
use crate::kernel::game::{Resource, StructureType};
use crate::kernel::world::{Action, Intent, Property, Structure};
use crate::services::movement::{Claim, Journey};

/// `None` once it is empty and will not go out again.
pub(super) fn prospect(deposits: &mut Deposits, turn: &mut Turn, industry: &mut Industry) -> Option<Activity> {
    let (creep, now) = (turn.creep, turn.world.time);
    let prospect = turn.member.post.and_then(|post| deposits.at(post));
    let (is_open, travel) = prospect.map_or((false, 0), |prospect| (prospect.is_open(), prospect.travel.unwrap_or(0)));
    let is_over = prospect.is_none_or(|prospect| prospect.phase == Phase::WindingDown);
    let goods = creep.cargo().others().first().copied();
    let power = creep.abilities.work() * HARVEST_DEPOSIT_POWER;
    let is_there = turn.member.post.is_some_and(|post| post.room == creep.pos.room);
    let has_time = creep.life_left(now)
        > HOMEWARD_MARGIN
            + if is_there { travel } else { travel + travel * u32::from(creep.pos.room == turn.zone.name) };
    let must_unload = !is_open
        || !has_time
        || creep.free_space() < power
        || turn.last_activity() == Activity::Delivering
        || !is_there;
    match (goods, turn.member.post) {
        (Some(goods), _) if must_unload => Some(unload(deposits, turn, industry, goods)),
        (_, Some(post)) if is_open && has_time => {
            if turn.go(post, 1, Claim::Normal) != Journey::Arrived {
                return Some(Activity::Walking);
            }
            Some(if harvest(turn, power).is_some() { Activity::Working } else { Activity::Waiting })
        }
        _ if is_over || !has_time => None,
        _ => Some(shelter(turn)),
    }
}

fn harvest(turn: &mut Turn, power: u32) -> Option<()> {
    let (world, post) = (turn.world, turn.member.post?);
    let deposit = world.room(post.room)?.deposits().iter().find(|deposit| deposit.tile == post.tile)?;
    let resource = deposit.resource.filter(|_| world.property(deposit.handle, Property::Cooldown) == 0)?;
    world.act(Intent::Do { actor: turn.creep.handle, action: Action::Harvest, target: deposit.handle }).ok()?;
    turn.ledger.post(turn.zone.name, Cause::Remotes, resource, power as i32);
    Some(())
}

fn unload(
    deposits: &mut Deposits,
    turn: &mut Turn,
    industry: &mut Industry,
    (resource, amount): (Resource, u32),
) -> Activity {
    let (world, zone) = (turn.world, turn.zone);
    let is_home = turn.creep.pos.room == zone.name;
    let space = |store: &Structure| energy_capacity(zone, store.kind).saturating_sub(world.stock(store.handle).total());
    let mut stores = zone.storage().into_iter().chain(zone.mine(StructureType::Terminal));
    let Some(store) = stores.find(|store| !is_home || space(store) > 0) else { return shelter(turn) };
    if turn.go(zone.pos(store.tile), 1, Claim::Delivery) == Journey::Arrived {
        let given = turn.give(Stop::store(zone.pos(store.tile), store.handle), resource, amount.min(space(store)));
        deposits.record_delivery(turn.member.post, given);
        industry.record_prospected(world.time, zone.name, resource, given);
        if let Some(post) = turn.member.post {
            turn.routes.credit(zone.name, Key::home_from(post, resource), world.time, given);
        }
    }
    Activity::Delivering
}
