//! Who works for whom: the roster, body designs, and the request by which an owner asks for workers.

mod members;
mod request;
mod template;

pub use members::{Member, Roster};
pub use request::{SpawnPriority, SpawnRequest};
pub use template::BodyTemplate;

use crate::kernel::game::constants::{CARRY_CAPACITY, HARVEST_POWER};
use crate::kernel::game::{Abilities, Body, Part};
use crate::kernel::reasons::named;
use crate::kernel::world::Creep;

named! {
    pub enum Role {
        Harvester = "harvester",
        Hauler = "hauler",
        Upgrader = "upgrader",
        Builder = "builder",
        Repairer = "repairer",
        Scout = "scout",
        Reserver = "reserver",
        /// Builds and mends the roads to remote sources.
        Paver = "paver",
        /// Works a deposit.
        Prospector = "prospector",
        Claimer = "claimer",
        /// A builder that raises another colony's first spawn.
        Pioneer = "pioneer",
        /// Works the colony's mineral.
        Miner = "miner",
        /// Takes goods to a colony that has no terminal.
        Carrier = "carrier",
        /// Strikes at close range.
        Defender = "defender",
        /// Shoots and heals.
        Guard = "guard",
    }
}

impl Role {
    /// The part in which demand for this role is counted.
    pub fn key_part(self) -> Part {
        match self {
            Role::Hauler | Role::Carrier => Part::Carry,
            Role::Scout => Part::Move,
            Role::Reserver | Role::Claimer => Part::Claim,
            Role::Defender => Part::Attack,
            Role::Guard => Part::RangedAttack,
            _ => Part::Work,
        }
    }

    pub fn fights(self) -> bool {
        matches!(self, Role::Defender | Role::Guard)
    }

    /// How many key parts a creep is worth. A boosted harvester counts for more.
    pub fn strength(self, abilities: &Abilities) -> u32 {
        match self {
            Role::Harvester => abilities.harvest / HARVEST_POWER,
            Role::Hauler => abilities.capacity / CARRY_CAPACITY,
            _ => abilities.parts.count(self.key_part()),
        }
    }

    /// The role that a creep's name gives, or else its body.
    pub fn of(creep: &Creep) -> Option<Role> {
        members::parse_name(&creep.name).map(|(role, _)| role).or_else(|| Role::for_body(creep.abilities.parts))
    }

    /// The best use of a creep whose name says nothing. `None` for one that cannot work, carry or fight.
    fn for_body(body: Body) -> Option<Role> {
        match (body.count(Part::Work), body.count(Part::Carry)) {
            (0, 0) => [Role::Defender, Role::Guard].into_iter().find(|role| body.count(role.key_part()) > 0),
            (0, _) => Some(Role::Hauler),
            (_, 0) | (3..=7, 1) => Some(Role::Harvester),
            (work, carry) if carry >= 4 * work => Some(Role::Hauler),
            (work, carry) if work >= 2 * carry => Some(Role::Upgrader),
            _ => Some(Role::Builder),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_strangers_creeps_get_the_role_that_their_body_suits() {
        let role = |work, carry| Role::for_body(Body::worker(work, carry, 1));
        assert_eq!([role(5, 1), role(2, 0)], [Some(Role::Harvester); 2]);
        assert_eq!([role(0, 4), role(1, 16)], [Some(Role::Hauler); 2]);
        assert_eq!([role(15, 3), role(2, 2), role(0, 0)], [Some(Role::Upgrader), Some(Role::Builder), None]);
    }
}
