//! The only way in which a structure of ours is destroyed: the operator names it.

use super::Construction;
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::reasons::reasons;
use crate::kernel::world::{Intent, Owner, Refused, Room, World};

/// `ERR_BUSY`.
pub(super) const INTRUDERS: i32 = -4;

reasons! {
    pub enum DemolitionError {
        NotThere { kind: StructureType, tile: Tile } => "no {kind} stands at {tile}", "";
        LastSpawn => "that is the colony's last spawn", "build another first";
        SecondSpawn => "a spawn of this colony already goes in this tick", "ask again in the next";
        Intruders => "the game lets nothing be demolished while another player's creep is in the room", "";
        GameRefused { code: i32 } => "the game refused with code {code}", "";
    }
}

impl Construction {
    pub fn demolish(
        &mut self,
        world: &World,
        room: &Room,
        kind: StructureType,
        tile: Tile,
    ) -> Result<(), DemolitionError> {
        let structure = room.structure_at(kind, tile).ok_or(DemolitionError::NotThere { kind, tile })?;
        let is_our_spawn = kind == StructureType::Spawn && structure.owner == Owner::Us;
        let last_order = &mut self.colonies.entry(room.name).spawn_demolished;
        if is_our_spawn && room.mine(StructureType::Spawn).count() == 1 {
            return Err(DemolitionError::LastSpawn);
        }
        // The room shows a demolished spawn until the tick ends, so two orders could leave it with none.
        if is_our_spawn && !last_order.take(world.time, 1) {
            return Err(DemolitionError::SecondSpawn);
        }
        match world.act(Intent::Destroy { structure: structure.handle }) {
            Err(Refused::Game(INTRUDERS)) => Err(DemolitionError::Intruders),
            Err(Refused::Game(code)) => Err(DemolitionError::GameRefused { code }),
            _ => {
                self.colonies.entry(room.name).walls.forget(tile);
                self.dirty.mark();
                Ok(())
            }
        }
    }
}
