//! A hauler that a spawn has called stands beside it, and pays for its own renewal from its load.

use crate::colony::crew::{Activity, Turn};
use crate::colony::hauling::Stop;
use crate::kernel::game::Resource;
use crate::kernel::game::constants::SPAWN_ENERGY_CAPACITY;
use crate::services::movement::{Claim, Journey};

/// The spawn is topped up once it lacks this much, which saves intents.
const WORTH_GIVING: u32 = SPAWN_ENERGY_CAPACITY / 3;

pub fn be_renewed(turn: &mut Turn) -> Option<Activity> {
    let visit = turn.population.visit(turn.world, turn.member.home, turn.creep)?;
    let spawn = Stop::store(visit.pos, visit.spawn);
    let lack = turn.hauling.attend(turn.world, turn.zone, turn.creep, spawn);
    if turn.go(visit.pos, 1, Claim::Post) != Journey::Arrived {
        return Some(Activity::Walking);
    }
    if lack >= WORTH_GIVING {
        turn.give(spawn, Resource::Energy, lack);
    }
    Some(Activity::Waiting)
}
