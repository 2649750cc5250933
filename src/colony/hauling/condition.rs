//! How each buffer stands, for the operator: a producer that is full or starved says which.

use super::{ColonyHauling, Producer, energy_capacity};
use crate::kernel::game::constants::{CONTAINER_CAPACITY, LINK_CAPACITY};
use crate::kernel::game::{Pos, StructureType, Tile};
use crate::kernel::reasons::reasons;
use crate::kernel::world::{Owner, Property, Room, World};

reasons! {
    pub enum Condition {
        Flowing => "flowing", "";
        Full { stock: u32 } => "full: {stock} wait to be taken away", "debug.why(\"spawn\", room) tells what holds haulers back";
        Unstaffed => "starved: it has no harvester", "debug.why(\"spawn\", room) tells what holds one back";
        Drained { ticks: u32 } => "starved: the source is empty for {ticks} more ticks", "";
        Unreachable => "starved: no way leads to it", "debug.demolish can open one";
    }
}

impl Condition {
    pub fn is_full(&self) -> bool {
        matches!(self, Condition::Full { .. })
    }

    pub fn is_starved(&self) -> bool {
        !self.is_full() && *self != Condition::Flowing
    }
}

reasons! {
    pub enum FirstError {
        NoStore { tile: Tile } => "nothing of ours at {tile} holds energy",
            "name a spawn, extension, tower, container, link, lab or the like";
        Storage => "the Storage takes whatever nothing else needs, so it cannot go first", "";
        Served { tile: Tile } => "what stands at {tile} needs no hauling now", "";
    }
}

impl ColonyHauling {
    /// All that waits at a source, in piles, container and link.
    pub fn waiting_at(&self, world: &World, producer: &Producer) -> u32 {
        let in_link = producer.link.map_or(0, |link| world.energy(link));
        in_link + self.holdings(world, producer).map(|(_, amount)| amount).sum::<u32>()
    }

    /// A bare tile counts as a container here: a pile of that size loses more than a container costs.
    pub fn room_at(producer: &Producer) -> u32 {
        match (producer.link, producer.container) {
            (Some(_), None) => LINK_CAPACITY,
            (Some(_), Some(_)) => LINK_CAPACITY + CONTAINER_CAPACITY,
            (None, _) => CONTAINER_CAPACITY,
        }
    }

    pub fn condition(&self, world: &World, producer: &Producer) -> Condition {
        let stock = self.waiting_at(world, producer);
        let source = world.room(producer.source.room).and_then(|room| {
            room.sources().iter().find(|source| source.tile == producer.source.tile).map(|source| source.handle)
        });
        match source {
            _ if !producer.reachable => Condition::Unreachable,
            _ if stock + producer.rate as u32 * 2 >= Self::room_at(producer) => Condition::Full { stock },
            _ if producer.rate == 0.0 => Condition::Unstaffed,
            Some(source) if world.energy(source) == 0 => {
                Condition::Drained { ticks: world.property(source, Property::TicksToRegeneration) }
            }
            _ => Condition::Flowing,
        }
    }

    /// The structure at `pos`, if "haul now" can do anything for it.
    pub fn check_first(&self, world: &World, room: &Room, pos: Pos) -> Result<StructureType, FirstError> {
        let kinds = room.structures().iter().filter(|it| it.tile == pos.tile && it.owner != Owner::Other);
        match kinds.map(|it| it.kind).find(|&kind| energy_capacity(room, kind) > 0) {
            None => Err(FirstError::NoStore { tile: pos.tile }),
            Some(StructureType::Storage) => Err(FirstError::Storage),
            Some(_) if self.is_served(world, room, pos) => Err(FirstError::Served { tile: pos.tile }),
            Some(kind) => Ok(kind),
        }
    }
}
