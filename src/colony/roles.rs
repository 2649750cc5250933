//! The roles of a colony's own creeps.

use super::layout::TOP_LEVEL;
use crate::kernel::game::constants::{CARRY_CAPACITY, CREEP_SPAWN_TIME, HARVEST_POWER};
use crate::kernel::game::{Body, Part, Pos, RoomName};
use crate::kernel::governor::Class;
use crate::kernel::world::{Creep, Room, World};
use crate::services::movement::Threats;
use crate::services::roster::{Employer, Member, Role, RoleSpec, Roster, TopUp};

/// At RCL8 a tick without an upgrader is never made up, so it allows for every spawn having just begun the largest
/// body, and for the extensions being filled afterwards.
const TOP_UPGRADER_SPARE_TICKS: u32 = 250;

pub const COLONY: Employer = Employer {
    adopts: for_body,
    ..Employer::new(
        "colony",
        &[HARVESTER, HAULER, UPGRADER, BUILDER, REPAIRER, MINER, CARRIER, WARDEN, DEFENDER, ARCHER, GUARD],
    )
};

pub const HARVESTER: Role = Role(&RoleSpec {
    worth: Some(|can| can.harvest / HARVEST_POWER),
    top_up: TopUp::Exactly,
    spare_ticks: half_a_body,
    adds_income: true,
    ..RoleSpec::new("harvester", Part::Work)
});

pub const HAULER: Role = Role(&RoleSpec {
    worth: Some(|can| can.capacity / CARRY_CAPACITY),
    lease: Some(Class::Logistics),
    cap: Some(|caps| caps.haulers),
    may_shrink: true,
    ..RoleSpec::new("hauler", Part::Carry)
});

pub const UPGRADER: Role = Role(&RoleSpec {
    cap: Some(|caps| caps.upgraders),
    spare_ticks: |room| if room.level() == TOP_LEVEL { TOP_UPGRADER_SPARE_TICKS } else { 0 },
    ..RoleSpec::new("upgrader", Part::Work)
});

pub const BUILDER: Role = Role(&RoleSpec {
    lease: Some(Class::Infrastructure),
    cap: Some(|caps| caps.builders),
    ..RoleSpec::new("builder", Part::Work)
});

pub const REPAIRER: Role = Role(&RoleSpec { name: "repairer", ..*BUILDER.0 });

/// Works the colony's mineral.
pub const MINER: Role =
    Role(&RoleSpec { lease: Some(Class::MineralDevelopment), ..RoleSpec::new("miner", Part::Work) });

/// Takes goods to a colony that has no terminal.
pub const CARRIER: Role = Role(&RoleSpec {
    works_abroad: true,
    never_rests: true,
    at_home: Some(HAULER),
    ..RoleSpec::new("carrier", Part::Carry)
});

/// Turns ghodium into a safe mode, and then hauls.
pub const WARDEN: Role = Role(&RoleSpec { at_home: Some(HAULER), ..RoleSpec::new("warden", Part::Carry) });
/// Strikes at close range.
pub const DEFENDER: Role = Role(&RoleSpec { top_up: TopUp::Fully, ..RoleSpec::new("defender", Part::Attack) });

/// Shoots from a rampart.
pub const ARCHER: Role = Role(&RoleSpec { top_up: TopUp::Fully, ..RoleSpec::new("archer", Part::RangedAttack) });
/// Shoots and heals.
pub const GUARD: Role = Role(&RoleSpec {
    top_up: TopUp::Fully,
    avoids: Threats::ALL.except(Threats::INVADERS),
    ..RoleSpec::new("guard", Part::RangedAttack)
});

/// A gap at a source is never made up, so a harvester allows for a lone spawn being halfway through another creep.
fn half_a_body(room: &Room) -> u32 {
    const USUAL_PARTS: u32 = 16;
    if room.has_one_spawn() { USUAL_PARTS * CREEP_SPAWN_TIME / 2 } else { 0 }
}

/// The role that a creep would have in a colony that knows nothing else of it.
pub fn role_of(creep: &Creep) -> Option<Role> {
    Employer::role_among(&[&COLONY], creep)
}

/// The upgrader that stays at the controller whatever else is to do: the weakest.
pub fn keeper<'a>(roster: &'a Roster, world: &'a World, home: RoomName) -> Option<&'a Creep> {
    roster.of_role(world, home, UPGRADER).min_by_key(|creep| (creep.abilities.work(), creep.expires))
}

/// A worker that is being boosted has its maker's hub as its post, so that no demand counts it.
pub fn is_mustering(member: &Member, hub: Option<Pos>) -> bool {
    member.post.is_some() && member.post == hub && [HARVESTER, BUILDER].contains(&member.role)
}

/// The best use of a creep whose name says nothing. `None` for one that cannot work, carry or fight.
fn for_body(body: Body) -> Option<Role> {
    match (body.count(Part::Work), body.count(Part::Carry)) {
        (0, 0) => [DEFENDER, GUARD].into_iter().find(|role| body.count(role.key_part) > 0),
        (0, _) => Some(HAULER),
        (_, 0) | (3..=7, 1) => Some(HARVESTER),
        (work, carry) if carry >= 4 * work => Some(HAULER),
        (work, carry) if work >= 2 * carry => Some(UPGRADER),
        _ => Some(BUILDER),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_strangers_creeps_get_the_role_that_their_body_suits() {
        let role = |work, carry| for_body(Body::worker(work, carry, 1));
        assert_eq!([role(5, 1), role(2, 0)], [Some(HARVESTER); 2]);
        assert_eq!([role(0, 4), role(1, 16)], [Some(HAULER); 2]);
        assert_eq!([role(15, 3), role(2, 2), role(0, 0)], [Some(UPGRADER), Some(BUILDER), None]);
    }
}
