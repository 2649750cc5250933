//! How large haulers are while their colony has one spawn.
//!
//! A hauler fills one extension in a tick whatever its size, and a large one waits longer for its load. So small ones
//! move more for a spawn's time, at the price of more intents. They are as small as the measured CPU allows, and of one
//! size in all such colonies.

use super::{Hauling, Inputs};
use crate::colony::roles::HAULER;
use crate::kernel::game::RoomName;
use crate::kernel::world::World;

/// Haulers may fill this share of the CPU limit, with all else that runs. It is less than missions may, so that work
/// gets the CPU first.
const CPU_SHARE: f32 = 0.85;
const CPU_PER_HAULER: f32 = 0.25;
/// The empire's haulers for each CPU of its limit: however dear the rest is, and however cheap.
const HAULERS_PER_CPU: (f32, f32) = (1.25, 2.25);

impl Hauling {
    /// The CARRY parts of each, by the fleets as they were last computed.
    pub(super) fn carry_by_cpu(&self, world: &World, home: RoomName, inputs: &Inputs) -> u32 {
        let (mut alive, mut large, mut carry) = (0, 0, 0);
        for (room, colony) in self.colonies.iter() {
            let haulers = inputs.roster.of_role(world, room, HAULER).count() as u32;
            alive += haulers;
            match room == home || colony.fleet.follows_cpu() {
                true => carry += colony.fleet.computed,
                false => large += haulers,
            }
        }
        let all = affordable(alive, inputs.charged, world.cpu.limit as f32);
        let even_share = all / world.colony_names().len().max(1) as u32;
        carry.div_ceil(all.saturating_sub(large).max(even_share).max(1))
    }
}

/// The haulers that the empire could have, given that it has `alive` and is charged that much.
fn affordable(alive: u32, charged: f32, limit: f32) -> u32 {
    let count = alive as f32 + (CPU_SHARE * limit - charged) / CPU_PER_HAULER;
    count.clamp(HAULERS_PER_CPU.0 * limit, HAULERS_PER_CPU.1 * limit) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_follows_the_cpu_that_the_rest_leaves_and_not_the_haulers_that_live() {
        let with_rest = |rest: f32| [20, 40].map(|alive| affordable(alive, rest + alive as f32 * CPU_PER_HAULER, 20.0));
        assert_eq!([2.0, 8.0, 15.0].map(with_rest), [[45; 2], [36; 2], [25; 2]]);
    }
}
