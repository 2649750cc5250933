//! A colony's mine: its mineral, with the extractor and the container that mining and selling both depend on.

use super::floor::{Floor, working};
use super::{Holdup, Inputs};
use crate::economy::mineral_allocation;
use crate::game::{Kind, Pos, Resource};
use crate::settings::Authority;
use crate::world::{Gauge, Handle, Owner, Room, World};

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
    pub fn of(world: &World, room: &Room) -> Result<Mine, Holdup> {
        let (name, unknown) = (room.name, Holdup::NoMineral { room: room.name });
        let (mineral, resource) = room.mineral().and_then(|it| Some((it, it.resource?))).ok_or(unknown.clone())?;
        match room.structure_at(Kind::Extractor, mineral.tile).map(|extractor| extractor.owner) {
            None => return Err(Holdup::Missing { room: name, kind: Kind::Extractor }),
            Some(Owner::Other) => return Err(Holdup::ForeignExtractor { room: name }),
            Some(_) => {
                working(world, room, Kind::Extractor).next().ok_or(Holdup::IdleExtractor { level: room.level() })?
            }
        };
        let container = room.mine(Kind::Container).find(|container| container.tile.range(mineral.tile) <= 1);
        let spot = room.pos(container.ok_or(Holdup::NoContainer { room: name })?.tile);
        Ok(Mine {
            mineral: mineral.handle,
            resource,
            spot,
            allocation: mineral_allocation(world, room).ok_or(unknown)?,
        })
    }

    /// Whether at least that much is left in the ground.
    pub(super) fn check_ground(self, world: &World, least: u32) -> Result<(), Holdup> {
        match world.gauge(self.mineral, Gauge::Amount) {
            left if left >= least => Ok(()),
            left => Err(Holdup::Exhausted { left, ticks: world.gauge(self.mineral, Gauge::TicksToRegeneration) }),
        }
    }
}

impl Holdup {
    /// Whether [`Mine::of`] gives it. Such a cause is over as soon as the mine stands, not only at the next pass.
    pub fn is_of_the_mine(&self) -> bool {
        use Holdup::*;
        matches!(
            self,
            Missing { kind: Kind::Extractor, .. }
                | NoMineral { .. }
                | ForeignExtractor { .. }
                | IdleExtractor { .. }
                | NoContainer { .. }
        )
    }
}

/// The tile from which the mineral should be mined now.
pub(super) fn mining(floor: &Floor) -> Result<Pos, Holdup> {
    let Inputs { world, room, settings, assessment, .. } = *floor.inputs;
    let mine = Mine::of(world, room)?;
    if settings.authority.minerals == Authority::Manual {
        return Err(Holdup::Manual { key: "minerals" });
    } else if !assessment.may_spend() {
        return Err(Holdup::NoSpending);
    }
    mine.check_ground(world, 1)?;
    // What is promised takes its room too.
    match floor.pool().get(mine.resource) + floor.reserved().get(mine.resource) {
        stock if stock >= mine.allocation => Err(Holdup::Allocated { stock, allocation: mine.allocation }),
        _ => Ok(mine.spot),
    }
}
