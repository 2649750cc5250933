//! The one young colony that gets the surplus, and the boost for its upgraders.

use serde::{Deserialize, Serialize};

use super::unused::Unused;
use super::{LOT, Realm, SurplusSettings, TOP_LEVEL, is_grown};
use crate::colony::bodies;
use crate::colony::economy::FUNNEL_TICKS;
use crate::colony::industry::{Industry, Sinks, StockRequest, has_terminal, transfer_cost};
use crate::empire::balancing::{Balancing, CONVOY_REACH};
use crate::kernel::game::constants::*;
use crate::kernel::game::{Part, Resource, RoomName, StructureType, room_distance};
use crate::kernel::world::{Room, World};
use crate::services::value::{Sum, Value};

/// Energy a tick that one spawn can keep upgraders and haulers for.
const RATE_PER_SPAWN: f32 = 60.0;
/// Each compound, with the control points that it adds to one from energy.
pub(super) const BOOSTS: [(Resource, f32); 3] =
    [(Resource::GhodiumHydride, 0.5), (Resource::GhodiumAcid, 0.8), (Resource::CatalyzedGhodiumAcid, 1.0)];
/// The dose of a large upgrader, and what the colony should hold.
const DOSE: u32 = 20 * LAB_BOOST_MINERAL;
const BOOST_STOCK: u32 = 3 * DOSE;
/// What is left of an upgrader's life after the walks to the lab and to the controller.
const WORKING_TICKS: f32 = 1300.0;
/// Ticks that a carrier takes for each room of its way, there and back.
const ROUND_TRIP_PER_ROOM: u32 = 110;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Funnel {
    pub room: RoomName,
    /// It keeps its place until it rises from this level.
    level: u32,
    pub boost: Option<Resource>,
}

impl Funnel {
    /// The lowest level goes first, and among equals the colony that is nearest to its next.
    pub fn choose(old: Option<&Funnel>, realm: Realm, industry: &Industry, value: &Value) -> Option<Funnel> {
        let world = realm.world;
        let can_take = |room: &&Room| {
            let is_fed = |from: &Room| {
                is_grown(from)
                    && check_allowed(realm, from.name).is_ok()
                    && delivery(world, value, from, room).is_ok_and(|sum| sum.pays())
            };
            room.level() < TOP_LEVEL
                && room.storage().is_some()
                && check_allowed(realm, room.name).is_ok()
                && room.mine(StructureType::Spawn).next().is_some()
                && room.control().upgrade_blocked == 0
                && !industry.is_leaving(room.name)
                && world.colonies().any(is_fed)
        };
        let turn = |room: &&Room| {
            let is_kept = old.is_some_and(|old| (old.room, old.level) == (room.name, room.level()));
            (!is_kept, room.level(), u32::MAX - room.control().progress)
        };
        let room = world.colonies().filter(can_take).min_by_key(turn)?;
        let boost = may_boost(realm, room).then(|| best_boost(world, industry, value)).flatten();
        Some(Funnel { room: room.name, level: room.level(), boost })
    }

    /// The economy spends a stock at a rate that follows its size, so this is the stock that keeps its spawns busy.
    pub fn ask(&self, realm: Realm, room: &Room, sinks: &mut Sinks) {
        let stock = (RATE_PER_SPAWN * FUNNEL_TICKS) as u32 * room.mine(StructureType::Spawn).count() as u32;
        sinks.takes_up_to =
            realm.economy.assessment(room.name).map(|it| (it.reserves.target + stock).min(it.reserves.ceiling));
    }

    /// The labs are asked for the boost that pays best, and until that is there for the one in use, or else the simplest.
    pub fn ask_labs(&self, realm: Realm, room: &Room, industry: &mut Industry, value: &Value) {
        let gain = |at: &usize| boosting(realm.world, value, BOOSTS[*at]).total() as i32;
        let best = (0..BOOSTS.len()).max_by_key(gain);
        for (at, (resource, _)) in BOOSTS.into_iter().enumerate() {
            let is_wanted = may_boost(realm, room)
                && gain(&at) > 0
                && (best == Some(at) || self.boost.unwrap_or(BOOSTS[0].0) == resource);
            let request =
                StockRequest { asker: "upgraders", resource, amount: if is_wanted { BOOST_STOCK } else { 0 } };
            industry.request_stock(realm.world.time, room.name, request);
        }
    }
}

fn may_boost(realm: Realm, room: &Room) -> bool {
    realm.settings.at(room.name).of::<SurplusSettings>().boost_upgraders
        && room.mine(StructureType::Lab).next().is_some()
}

/// Whether a colony may give or take.
pub(super) fn check_allowed(realm: Realm, room: RoomName) -> Result<(), Unused> {
    match () {
        _ if !realm.settings.at(room).of::<SurplusSettings>().funnel => Err(Unused::Off { key: "surplus.funnel" }),
        _ if !Balancing::is_autonomous(realm.settings, room) => Err(Unused::Manual { key: "balancing" }),
        _ => Ok(()),
    }
}

/// What a lot of energy brings at another colony's controller.
pub(super) fn delivery(world: &World, value: &Value, from: &Room, to: &Room) -> Result<Sum, Unused> {
    let (sum, rooms) = (Sum::of("control points", LOT as f32), room_distance(from.name, to.name));
    match (has_terminal(world, from.name), has_terminal(world, to.name)) {
        (true, true) => {
            Ok(value.less_intents(sum.minus("fee", transfer_cost(world, LOT, from.name, to.name) as f32), 1.0))
        }
        (_, false) if rooms <= CONVOY_REACH => {
            let body = bodies::hauler(false).best(u32::MAX, from.energy_capacity()).unwrap_or_default();
            let trips = CREEP_LIFE_TIME as f32 / (ROUND_TRIP_PER_ROOM * rooms.max(1)) as f32;
            let carriers = LOT as f32 / (trips * (body.count(Part::Carry) * CARRY_CAPACITY).max(1) as f32);
            Ok(value.less_creeps(sum, from.name, body, carriers, CREEP_LIFE_TIME))
        }
        _ => Err(Unused::OutOfReach { room: to.name }),
    }
}

/// What boosting one WORK part brings in its life.
pub(super) fn boosting(world: &World, value: &Value, (compound, bonus): (Resource, f32)) -> Sum {
    let sum = Sum::of("control points", bonus * WORKING_TICKS);
    sum.minus("compound", value.price(world, compound) * LAB_BOOST_MINERAL as f32).minus("lab", LAB_BOOST_ENERGY as f32)
}

/// Of those that the empire holds beyond the operator's targets.
fn best_boost(world: &World, industry: &Industry, value: &Value) -> Option<Resource> {
    let spare = |room: RoomName, compound| {
        industry
            .colony(room)
            .map_or(0, |it| it.free.get(compound))
            .saturating_sub(industry.ordered_target(room, compound))
    };
    let is_held = |&(compound, _): &(Resource, f32)| {
        world.colony_names().iter().map(|&room| spare(room, compound)).sum::<u32>() >= DOSE
    };
    let gains = BOOSTS.into_iter().filter(is_held).map(|boost| (boosting(world, value, boost).total() as i32, boost.0));
    gains.filter(|&(gain, _)| gain > 0).max_by_key(|&(gain, _)| gain).map(|(_, compound)| compound)
}
