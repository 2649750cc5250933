//! What industry and power creeps tell each other of the labs and the factory.

use super::Industry;
use crate::kernel::game::{Resource, RoomName, Tile};
use crate::kernel::world::Handle;

/// What the labs and the factory were at in the last pass.
#[derive(Debug, Default)]
pub struct Plants {
    /// The level of the recipe that the factory is loaded for and about to run; 0 for any other.
    pub loaded_level: u32,
    /// The product, and the labs that make it, which are at least one.
    pub reaction: Option<(Resource, Vec<(Handle, Tile)>)>,
}

impl Industry {
    /// The level at which a power creep of the bot's would operate a colony's factory; 0 if none would.
    pub fn operable(&self, room: RoomName) -> u32 {
        self.colony(room).map_or(0, |colony| colony.operable)
    }

    pub fn set_operable(&mut self, room: RoomName, level: u32) {
        self.colonies.entry(room).operable = level;
    }

    pub fn forget_operators(&mut self) {
        self.colonies.iter_mut().for_each(|(_, colony)| colony.operable = 0);
    }
}
