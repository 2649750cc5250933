//! A claim that the game refused for a cause that lies with the account, and so would meet the next claimer too.

use serde::{Deserialize, Serialize};

use super::{ClaimBlocker, Colonizing};
use crate::kernel::game::{RoomName, Tick};
use crate::kernel::world::World;

/// The game's codes for a spent GCL and for a novice area's limit.
const GCL_NOT_ENOUGH: i32 = -15;
const FULL: i32 = -8;
/// Those that concern only the one creep or controller: not found, busy, invalid target, not in range, no body part.
const PASSING: [i32; 5] = [-5, -4, -7, -9, -12];
/// Nothing here shows a room that is given up on another shard, so one claimer tries again after this long.
const RETRY_TICKS: u32 = 100_000;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Rebuff {
    code: i32,
    room: RoomName,
    tick: Tick,
    /// The GCL and the colonies at the time. With any other pair the answer may differ.
    standing: (u32, u32),
    was_novice: bool,
}

fn standing(world: &World) -> (u32, u32) {
    (world.account().gcl_level, world.colony_names().len() as u32)
}

impl Colonizing {
    /// Takes the game's code for a claim that it refused.
    pub fn record_rebuff(&mut self, world: &World, room: RoomName, code: i32) {
        if !PASSING.contains(&code) && self.rebuffed(world).is_none() {
            let was_novice = world.host().is_novice(room);
            self.rebuff = Some(Rebuff { code, room, tick: world.time, standing: standing(world), was_novice });
            self.dirty.mark();
        }
    }

    /// Why the game would refuse a claim, for as long as nothing has changed since it last did.
    pub(super) fn rebuffed(&self, world: &World) -> Option<ClaimBlocker> {
        let rebuff = self.rebuff.filter(|it| it.standing == standing(world))?;
        let ticks = RETRY_TICKS.checked_sub(world.time.wrapping_sub(rebuff.tick))?;
        match rebuff.code {
            GCL_NOT_ENOUGH => Some(ClaimBlocker::GclElsewhere { level: rebuff.standing.0, ticks }),
            FULL if rebuff.was_novice && !world.host().is_novice(rebuff.room) => None,
            FULL => Some(ClaimBlocker::novice()),
            code => Some(ClaimBlocker::Rebuffed { code, ticks }),
        }
    }
}
