//! The mineral of a keeper room or a sector's centre, whose extractor is anybody's. It is worked only beside the room's
//! sources, which pay for the killer and the guards.

use super::roles::QUARRIER;
use super::{Objective, Operation, Remotes};
use crate::colony::crew::{Activity, Turn, shelter};
use crate::colony::economy::Cause;
use crate::colony::industry::{Industry, IndustrySettings};
use crate::kernel::game::constants::{CARRY_CAPACITY, CREEP_LIFE_TIME, EXTRACTOR_COOLDOWN};
use crate::kernel::game::{Body, Part, Pos, Resource, StructureType};
use crate::kernel::reasons::reasons;
use crate::kernel::settings::Authority;
use crate::kernel::world::{Action, Intent, Property};
use crate::missions::Home;
use crate::services::movement::{Claim, Journey};
use crate::services::roster::{BodyTemplate, Fit, SpawnRequest};
use crate::services::value::Sum;

/// Ticks that it keeps in hand for the walk home, which keepers and swamps can hold up.
const HOMEWARD_MARGIN: u32 = 80;
/// The share of its time at the mineral that is left after standing aside for keepers.
const UPTIME: f32 = 0.85;
/// A colony that holds this much fetches no more.
const MOST_STOCK: u32 = 20_000;

reasons! {
    pub(super) enum QuarryBlocker {
        Manual => "authority.minerals is manual", "set it to autonomous";
        Exhausted => "too little of it is left until it regrows", "";
        Stocked { stock: u32 } => "the colony holds {stock} of it", "use or sell some";
        Loses { sum: Sum } => "a quarrier's life would bring {sum}", "";
    }
}

#[derive(Debug)]
pub(super) struct Quarry {
    pub pos: Pos,
    pub resource: Resource,
    /// What one quarrier's life brings.
    pub verdict: Result<Sum, QuarryBlocker>,
}

/// It walks out at full speed, and home at half.
fn body() -> Body {
    Body::default().with(Part::Work, 16).with(Part::Carry, 18).with(Part::Move, 16)
}

/// The units that one life brings home.
fn yield_of(walk: u32) -> f32 {
    let hold = (body().count(Part::Carry) * CARRY_CAPACITY) as f32;
    let rate = UPTIME * body().count(Part::Work) as f32 / (EXTRACTOR_COOLDOWN + 1) as f32;
    hold * (CREEP_LIFE_TIME - HOMEWARD_MARGIN) as f32 / (hold / rate + (3 * walk) as f32)
}

impl Operation {
    /// While the room is out of sight, the last verdict stands.
    pub(super) fn weigh_quarry(&mut self, home: Home) {
        let (world, name) = (home.world, home.room.name);
        if self.controller.is_some() || !self.is_admitted() {
            self.quarry = None;
        } else if let Some(room) = world.room(self.room) {
            let mineral = room.mineral().filter(|it| room.structure_at(StructureType::Extractor, it.tile).is_some());
            self.quarry = mineral.and_then(|mineral| {
                let (resource, settings) = (mineral.resource?, home.settings.of::<IndustrySettings>());
                let (units, stock) = (yield_of(self.walk), home.industry.colony(name)?.free.get(resource));
                let gain = Sum::of("minerals", units * home.value.price(world, resource));
                let sum = home.value.less_creeps(gain, name, body(), 1.0, CREEP_LIFE_TIME / 2);
                // Without a market, the labs can get it nowhere else.
                let is_needed = stock < settings.mineral_target && home.value.traded(world, resource).is_none();
                let verdict = match () {
                    _ if settings.minerals == Authority::Manual => Err(QuarryBlocker::Manual),
                    _ if (world.property(mineral.handle, Property::Amount) as f32) < units / 2.0 => {
                        Err(QuarryBlocker::Exhausted)
                    }
                    _ if stock >= MOST_STOCK => Err(QuarryBlocker::Stocked { stock }),
                    _ if sum.pays() || is_needed => Ok(sum),
                    _ => Err(QuarryBlocker::Loses { sum }),
                };
                Some(Quarry { pos: room.pos(mineral.tile), resource, verdict })
            });
        }
    }

    pub(super) fn quarrier(&self) -> Option<SpawnRequest> {
        let is_worked = |it: &Objective| it.is_funded() && it.is_open() && it.measured.collected > 0;
        let quarry = self.quarry.as_ref().filter(|it| it.verdict.is_ok() && !self.is_reserved_by_other)?;
        let request = SpawnRequest::optional(QUARRIER, BodyTemplate::only(body()), body().count(Part::Work));
        self.sources.iter().any(is_worked).then_some(SpawnRequest {
            post: Some(quarry.pos),
            fit: Fit::Exact,
            ..request
        })
    }
}

/// `None` once it is empty and will not go out again.
pub(super) fn work(remotes: &Remotes, turn: &mut Turn, industry: &mut Industry) -> Option<Activity> {
    let (creep, world, post) = (turn.creep, turn.world, turn.member.post?);
    let operation = remotes.operation(turn.member.home, post.room).filter(|it| it.is_admitted());
    let (is_there, walk) = (creep.pos.room == post.room, operation.map_or(0, |it| it.walk));
    let has_time =
        creep.life_left(world.time) > HOMEWARD_MARGIN + walk * if creep.pos.room == turn.zone.name { 4 } else { 2 };
    let mineral = world.room(post.room).and_then(|room| room.minerals().iter().find(|it| it.tile == post.tile));
    let has_work =
        has_time && operation.is_some() && mineral.is_none_or(|it| world.property(it.handle, Property::Amount) > 0);
    let is_open = has_work && !turn.is_dangerous(post.room);
    let is_bound_home = !is_open
        || !is_there
        || creep.free_space() < creep.abilities.work()
        || turn.last_activity() == Activity::Delivering;
    if let Some(&goods) = creep.cargo().others().first().filter(|_| is_bound_home) {
        return Some(unload(turn, industry, goods));
    } else if !is_open {
        return has_work.then(|| shelter(turn));
    } else if turn.go(post, 1, Claim::Normal) != Journey::Arrived {
        return Some(Activity::Walking);
    }
    let (mineral, extractor) = (mineral?, world.room(post.room)?.structure_at(StructureType::Extractor, post.tile)?);
    let harvest = Intent::Do { actor: creep.handle, action: Action::Harvest, target: mineral.handle };
    if world.property(extractor.handle, Property::Cooldown) == 0 && world.act(harvest).is_ok() {
        let units = creep.abilities.work().min(world.property(mineral.handle, Property::Amount));
        turn.ledger.post(turn.zone.name, Cause::Remotes, mineral.resource?, units as i32);
    }
    Some(Activity::Working)
}

fn unload(turn: &mut Turn, industry: &mut Industry, (resource, amount): (Resource, u32)) -> Activity {
    let Some(store) = turn.hauling.depots().warehouse else { return shelter(turn) };
    if turn.go(store.pos, 1, Claim::Delivery) == Journey::Arrived {
        let given = turn.give(store, resource, amount);
        industry.record_prospected(turn.world.time, turn.zone.name, resource, given);
    }
    Activity::Delivering
}
