//! Porters fetch what a squad has won, and are recycled when nothing is left.

use super::scene::is_under_rampart;
use crate::colony::crew::{Activity, Turn, recycle, shelter};
use crate::colony::economy::Cause;
use crate::colony::hauling::{Holder, Stop, energy_capacity};
use crate::kernel::game::constants::{CARRY_CAPACITY, MAX_CREEP_SIZE};
use crate::kernel::game::{Body, Part, Pos, Resource, StructureType, Tile};
use crate::kernel::world::{LootKind, Owner, Room, Structure, World};
use crate::services::movement::{Claim, Goal, Journey, Threats};
use crate::services::movement::{Gait, TravelPolicy};
use crate::services::roster::{BodyTemplate, Fit, Role, RoleSpec, SpawnPriority, SpawnRequest};

/// Porters wait this far from their place, out of the squads' way, and take what lies this near it.
const WAITING_RANGE: u32 = 3;
const LOOT_RANGE: u32 = 3;
/// Ticks of life kept in hand for the walk home.
const HOMEWARD_MARGIN: u32 = 50;

/// It flees from no player, or any armed passer-by would get the goods. Its way still keeps out of danger.
pub const fn porter_role(name: &'static str) -> RoleSpec {
    RoleSpec { never_rests: true, avoids: Threats::TOWERS, ..RoleSpec::new(name, Part::Carry) }
}

/// What is to be fetched.
#[derive(Clone, Copy)]
pub struct Haul {
    pub place: Pos,
    /// The ticks of one walk.
    pub travel: u32,
    /// The goods are yet to be freed.
    pub is_awaited: bool,
    /// Only this resource is taken.
    pub only: Option<Resource>,
}

/// The fewest porters that carry `amount` at once, at full speed off the road: their body, and how many.
fn size(home: &Room, amount: u32) -> (Body, u32) {
    let largest = (home.energy_capacity() / (Part::Carry.cost() + Part::Move.cost())).clamp(1, MAX_CREEP_SIZE / 2);
    let parts = amount.div_ceil(CARRY_CAPACITY).max(1);
    let count = parts.div_ceil(largest);
    (Body::worker(0, parts.div_ceil(count), parts.div_ceil(count)), count)
}

/// Their body, how many, and the request for them.
pub fn porters_for(home: &Room, role: Role, place: Pos, amount: u32) -> (Body, u32, SpawnRequest) {
    let (body, count) = size(home, amount);
    let each = body.count(Part::Carry);
    let request = SpawnRequest {
        post: Some(place),
        rank: SpawnPriority::Income,
        bodies: (count, count),
        fit: Fit::Exact,
        each: Some(each),
        ..SpawnRequest::optional(role, BodyTemplate::only(body), each * count)
    };
    (body, count, request)
}

impl Haul {
    /// What lies there, be it under a rampart.
    pub fn goods(&self, world: &World, room: &Room) -> Vec<(Stop, Resource, u32)> {
        let is_near = |tile: Tile| tile.range(self.place.tile) <= LOOT_RANGE;
        let lying = room.loot().iter().filter(|loot| is_near(loot.tile)).map(|loot| {
            let holder =
                if loot.kind == LootKind::Pile { Holder::Pile(loot.handle) } else { Holder::Store(loot.handle) };
            (Stop { pos: room.pos(loot.tile), holder }, loot.stock.clone())
        });
        let kinds = [StructureType::Container, StructureType::Storage, StructureType::Terminal];
        let stores =
            kinds.into_iter().flat_map(|kind| room.all(kind)).filter(|it| it.owner != Owner::Us && is_near(it.tile));
        let stores = stores.map(|store| (Stop::store(room.pos(store.tile), store.handle), world.stock(store.handle)));
        let mut goods = Vec::new();
        for (stop, stock) in lying.chain(stores) {
            let wanted = stock.iter().filter(|&(resource, _)| self.only.is_none_or(|only| only == resource));
            goods.extend(wanted.map(|(resource, amount)| (stop, resource, amount)));
        }
        goods
    }
}

/// A porter's turn. Returns too what it has put into its colony's stores.
pub fn work_as_porter(turn: &mut Turn, haul: Option<Haul>) -> (Activity, Option<(Resource, u32)>) {
    let (creep, now) = (turn.creep, turn.world.time);
    let is_there = haul.is_some_and(|haul| haul.place.room == creep.pos.room);
    let has_time = |haul: &Haul| {
        let way_there = if is_there { 0 } else { haul.travel.min(2 * creep.pos.range(haul.place)) };
        creep.life_left(now) > way_there + haul.travel + HOMEWARD_MARGIN
    };
    let is_loaded = creep.cargo().total() > 0;
    let may_fetch =
        creep.free_space() > 0 && (!is_loaded || (is_there && turn.last_activity() != Activity::Delivering));
    if let Some(activity) = haul.filter(|haul| may_fetch && has_time(haul)).and_then(|haul| fetch(turn, haul)) {
        return (activity, None);
    }
    if is_loaded {
        return unload(turn);
    }
    (recycle(turn.world, turn.movement, creep).map_or(Activity::Idle, |()| Activity::Walking), None)
}

/// It takes the ways of a loaded creep, which keep further from keepers. Where those are the only way, it takes that.
fn walk(turn: &mut Turn, goal: Goal) -> Journey {
    let mut walk = |threats| {
        let trip = goal.under(TravelPolicy::avoiding(threats));
        turn.movement.travel_as(turn.world, turn.creep, trip, Some(Gait::Even), Claim::Normal)
    };
    match walk(Threats::ALL) {
        Journey::NoWay => walk(Threats::ALL.except(Threats::KEEPERS)),
        journey => journey,
    }
}

/// `None` when there is nothing to be had.
fn fetch(turn: &mut Turn, haul: Haul) -> Option<Activity> {
    let room = turn.world.room(haul.place.room).filter(|room| room.name == turn.creep.pos.room && !haul.is_awaited);
    let Some(room) = room else {
        let journey = walk(turn, Goal::new(haul.place, WAITING_RANGE));
        return (journey != Journey::NoWay).then_some(if journey == Journey::Going {
            Activity::Walking
        } else {
            Activity::Waiting
        });
    };
    let mut goods = haul.goods(turn.world, room);
    goods.retain(|(stop, ..)| !is_under_rampart(room, stop.pos.tile));
    // Energy is worth the least for its weight.
    goods.sort_by_key(|&(stop, resource, _)| {
        stop.pos.range(turn.creep.pos) + 100 * u32::from(resource == Resource::Energy)
    });
    let (stop, resource, journey) = goods.into_iter().find_map(|(stop, resource, _)| {
        let journey = walk(turn, Goal::new(stop.pos, 1));
        (journey != Journey::NoWay).then_some((stop, resource, journey))
    })?;
    if journey == Journey::Arrived {
        let taken = turn.take(stop, resource, u32::MAX);
        turn.ledger.post(turn.zone.name, Cause::Remotes, resource, taken as i32);
    }
    Some(Activity::Fetching)
}

fn unload(turn: &mut Turn) -> (Activity, Option<(Resource, u32)>) {
    let (world, zone) = (turn.world, turn.zone);
    let space = |store: &Structure| energy_capacity(zone, store.kind).saturating_sub(world.stock(store.handle).total());
    let mut stores = zone.storage().into_iter().chain(zone.mine(StructureType::Terminal));
    let Some(store) = stores.find(|store| turn.creep.pos.room != zone.name || space(store) > 0) else {
        return (shelter(turn), None);
    };
    let stop = Stop::store(zone.pos(store.tile), store.handle);
    let first = turn.creep.cargo().iter().next();
    let first = first.filter(|_| walk(turn, Goal::new(stop.pos, 1)) == Journey::Arrived);
    (Activity::Delivering, first.map(|(resource, _)| (resource, turn.give(stop, resource, space(store)))))
}
