//! One request set against the creeps that serve it, and the body that is due.

use super::SpawnBlocker;
use crate::kernel::game::constants::{MOVE_COST_PLAIN, MOVE_COST_ROAD};
use crate::kernel::game::{Body, Part};
use crate::kernel::governor::Class;
use crate::kernel::world::{Room, World};
use crate::services::roster::{Fit, Roster, SpawnPriority, SpawnRequest, TopUp};

/// A replacement is ordered this much early, since the plan is not remade in every tick.
const SPARE_TICKS: u32 = 15;
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub request: SpawnRequest,
    pub rank: SpawnPriority,
    /// Creeps that serve it now.
    pub alive: u32,
    /// Those of them that will outlast the making of a replacement, and their key parts.
    pub staying: u32,
    pub parts: u32,
    /// The next body to spawn.
    pub order: Option<Body>,
    /// Why demand that is unmet has no order.
    pub held: Option<SpawnBlocker>,
    pub(super) asks: Option<Class>,
    pub(super) leased: bool,
    /// A smaller body will do, rather than an idle spawn.
    pub(super) may_shrink: bool,
}

impl Line {
    pub(super) fn new(world: &World, room: &Room, roster: &Roster, request: SpawnRequest) -> Line {
        let sizing = Sizing::of(&request, room.energy_capacity());
        let is_abroad = request.post.is_some_and(|post| post.room != room.name);
        let ground = if room.storage().is_some() && !is_abroad { MOVE_COST_ROAD } else { MOVE_COST_PLAIN };
        let body = request.template.best(sizing.each, room.energy_capacity());
        let lead = body.map_or(0, |body| body.spawn_time() + request.travel * body.pace(ground, false))
            + (request.role.spare_ticks)(room).max(SPARE_TICKS);
        let (mut alive, mut staying, mut parts) = (0, 0, 0);
        for creep in roster.in_slot(world, room.name, request.slot()) {
            let key_parts = request.role.strength(&creep.abilities);
            alive += u32::from(key_parts > 0);
            if key_parts > 0 && creep.life_left(world.time) > lead {
                (staying, parts) = (staying + 1, parts + key_parts);
            }
        }
        let order =
            sizing.next(&request, staying, parts).and_then(|size| request.template.best(size, room.energy_capacity()));
        let rank =
            if request.protected && staying == 0 { request.rank.min(SpawnPriority::Floor) } else { request.rank };
        Line { request, rank, alive, staying, parts, order, held: None, asks: None, leased: false, may_shrink: false }
    }
}

/// How a request's parts are spread over the fewest bodies.
#[derive(Clone, Copy, Debug)]
struct Sizing {
    largest: u32,
    each: u32,
}

impl Sizing {
    fn of(request: &SpawnRequest, energy: u32) -> Sizing {
        let largest =
            request.template.best(u32::MAX, energy).map_or(1, |body| body.count(request.role.key_part)).max(1);
        let bodies = request.parts.div_ceil(largest).max(request.bodies.0).min(request.bodies.1).max(1);
        Sizing { largest, each: request.each.unwrap_or(request.parts.div_ceil(bodies)).min(largest) }
    }

    /// The key parts of the next body, if one is due.
    fn next(self, request: &SpawnRequest, staying: u32, parts: u32) -> Option<u32> {
        let (Sizing { largest, each }, lack) = (self, request.parts.saturating_sub(parts));
        let (least, most) = request.bodies;
        match request.role.top_up {
            _ if request.parts == 0 || most == 0 => None,
            _ if staying < least.max(1) => Some(each),
            _ if staying >= most && request.fit == Fit::Exact => None,
            // A weak body that fills the only place is outgrown before it dies.
            _ if staying >= most => (staying == most
                && lack > 1
                && 2 * each >= 3 * parts.div_ceil(staying)
                && request.role.key_part != Part::Claim)
                .then_some(each),
            TopUp::Exactly if each < request.parts => (lack > 0).then_some(lack.min(largest)),
            TopUp::Exactly => (lack > request.parts / 3 || (lack > 0 && parts < 5)).then_some(each),
            TopUp::Fully => (lack > 0).then_some(each),
            TopUp::Roughly => (lack * 2 > each).then_some(each),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::services::roster::BodyTemplate;
    use crate::services::roster::Role;
    use crate::services::roster::RoleSpec;
    use crate::services::roster::Share;

    const HARVESTER: Role = Role(&RoleSpec { top_up: TopUp::Exactly, ..RoleSpec::new("digger", Part::Work) });
    const UPGRADER: Role = Role(&RoleSpec::new("worker", Part::Work));
    const WORK: BodyTemplate = BodyTemplate::of(Part::Work);

    fn next(request: SpawnRequest, energy: u32, staying: u32, parts: u32) -> Option<u32> {
        Sizing::of(&request, energy).next(&request, staying, parts)
    }

    fn harvesters(seats: u32) -> SpawnRequest {
        SpawnRequest {
            bodies: (1, seats),
            ..SpawnRequest::floor(HARVESTER, WORK.with(Part::Move, Share::Per(1, 2)).thrifty(), 5)
        }
    }

    #[test]
    fn a_source_gets_just_the_work_that_drains_it() {
        let due = |energy, staying, parts| next(harvesters(3), energy, staying, parts);
        assert_eq!([due(300, 0, 0), due(300, 1, 2), due(300, 2, 4), due(300, 3, 5)], [Some(2), Some(2), Some(1), None]);
        assert_eq!([due(550, 2, 3), due(550, 1, 5)], [Some(5), None]);
    }

    #[test]
    fn a_weak_harvester_on_the_only_seat_is_outgrown_once() {
        let due = |energy, staying, parts| next(harvesters(1), energy, staying, parts);
        assert_eq!([due(300, 1, 2), due(550, 1, 2), due(550, 2, 7), due(550, 1, 4)], [None, Some(5), None, None]);
    }

    #[test]
    fn a_mature_colony_grows_bodies_and_not_counts() {
        let upgraders = SpawnRequest {
            bodies: (1, 14),
            ..SpawnRequest::floor(
                UPGRADER,
                WORK.with(Part::Carry, Share::AtLeastOneIn(5)).with(Part::Move, Share::Per(1, 4)),
                20,
            )
        };
        assert_eq!([next(upgraders, 1300, 0, 0), next(upgraders, 5600, 0, 0)], [Some(10), Some(20)]);
        assert_eq!(next(upgraders, 5600, 1, 17), None);
    }
}
