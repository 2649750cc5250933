//! What the mineral's miner does.

use super::Industry;
use crate::colony::crew::{Activity, Turn};
use crate::colony::economy::Cause;
use crate::colony::roles::{MINER, WARDEN};
use crate::kernel::game::constants::{CONTAINER_CAPACITY, HARVEST_MINERAL_POWER};
use crate::kernel::game::{Pos, StructureType};
use crate::kernel::world::{Action, Intent, Property};
use crate::services::movement::{Claim, Journey};

impl Industry {
    /// `None` for any creep but a miner, or a warden with a safe mode to make.
    pub fn work(&mut self, turn: &mut Turn) -> Option<Activity> {
        if turn.member.role == WARDEN {
            return self.colonies.get_mut(turn.zone.name)?.ward(turn);
        }
        (turn.member.role == MINER).then(|| dig(self, turn))
    }
}

/// It has no CARRY, so what it harvests falls into the container that it stands on.
fn dig(industry: &Industry, turn: &mut Turn) -> Activity {
    let mining = industry.colony(turn.zone.name).and_then(|colony| colony.mining.as_ref());
    let Some(&Ok(spot)) = mining else { return Activity::Idle };
    if turn.go(spot, 0, Claim::Normal) != Journey::Arrived {
        return Activity::Walking;
    }
    if extract(turn, spot).is_some() { Activity::Working } else { Activity::Waiting }
}

fn extract(turn: &mut Turn, spot: Pos) -> Option<()> {
    let (world, mineral) = (turn.world, turn.zone.mineral()?);
    turn.zone
        .mine(StructureType::Extractor)
        .find(|extractor| world.property(extractor.handle, Property::Cooldown) == 0)?;
    let amount =
        (turn.creep.abilities.work() * HARVEST_MINERAL_POWER).min(world.property(mineral.handle, Property::Amount));
    let container = turn.zone.structure_at(StructureType::Container, spot.tile)?;
    (amount > 0 && world.stock(container.handle).total() + amount <= CONTAINER_CAPACITY).then_some(())?;
    world.act(Intent::Do { actor: turn.creep.handle, action: Action::Harvest, target: mineral.handle }).ok()?;
    turn.ledger.post(turn.zone.name, Cause::Minerals, mineral.resource?, amount as i32);
    Some(())
}
