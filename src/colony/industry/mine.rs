//! A colony's mine: its mineral, with the extractor and the container that mining and selling both depend on.

use super::facilities::{Facilities, working};
use super::settings::IndustrySettings;
use super::{IndustryBlocker, Inputs};
use crate::colony::economy::mineral_allocation;
use crate::kernel::game::{Pos, Resource, StructureType};
use crate::kernel::settings::Authority;
use crate::kernel::world::{Handle, Owner, Property, Room, World};

#[derive(Clone, Copy)]
pub struct Mine {
    mineral: Handle,
    pub(super) resource: Resource,
    /// The container, on which the miner stands.
    spot: Pos,
    /// One density cycle.
    pub(super) allocation: u32,
}

impl Mine {
    pub fn of(world: &World, room: &Room) -> Result<Mine, IndustryBlocker> {
        let (name, unknown) = (room.name, IndustryBlocker::NoMineral { room: room.name });
        let (mineral, resource) = room.mineral().and_then(|it| Some((it, it.resource?))).ok_or(unknown.clone())?;
        match room.structure_at(StructureType::Extractor, mineral.tile).map(|extractor| extractor.owner) {
            None => return Err(IndustryBlocker::Missing { room: name, kind: StructureType::Extractor }),
            Some(Owner::Other) => return Err(IndustryBlocker::ForeignExtractor { room: name }),
            Some(_) => working(world, room, StructureType::Extractor)
                .next()
                .ok_or(IndustryBlocker::IdleExtractor { level: room.level() })?,
        };
        let container = room.mine(StructureType::Container).find(|container| container.tile.range(mineral.tile) <= 1);
        let spot = room.pos(container.ok_or(IndustryBlocker::NoContainer { room: name })?.tile);
        Ok(Mine {
            mineral: mineral.handle,
            resource,
            spot,
            allocation: mineral_allocation(world, room).ok_or(unknown)?,
        })
    }

    /// Whether at least that much is left in the ground.
    pub(super) fn check_ground(self, world: &World, least: u32) -> Result<(), IndustryBlocker> {
        match world.property(self.mineral, Property::Amount) {
            left if left >= least => Ok(()),
            left => Err(IndustryBlocker::Exhausted {
                left,
                ticks: world.property(self.mineral, Property::TicksToRegeneration),
            }),
        }
    }
}

impl IndustryBlocker {
    /// Whether [`Mine::of`] gives it. Such a cause is over as soon as the mine stands, not only at the next pass.
    pub fn is_of_the_mine(&self) -> bool {
        use IndustryBlocker::*;
        matches!(
            self,
            Missing { kind: StructureType::Extractor, .. }
                | NoMineral { .. }
                | ForeignExtractor { .. }
                | IdleExtractor { .. }
                | NoContainer { .. }
        )
    }
}

/// The tile from which the mineral should be mined now.
pub(super) fn mining(facilities: &Facilities) -> Result<Pos, IndustryBlocker> {
    let Inputs { world, room, settings, assessment, .. } = *facilities.inputs;
    let mine = Mine::of(world, room)?;
    if settings.of::<IndustrySettings>().minerals == Authority::Manual {
        return Err(IndustryBlocker::Manual { key: "minerals" });
    } else if !assessment.may_spend() {
        return Err(IndustryBlocker::NoSpending);
    }
    mine.check_ground(world, 1)?;
    // What is promised takes its room too.
    match facilities.pool().get(mine.resource) + facilities.reserved().get(mine.resource) {
        stock if stock >= mine.allocation => Err(IndustryBlocker::Allocated { stock, allocation: mine.allocation }),
        _ => Ok(mine.spot),
    }
}
