//! Values and formulas of the game that work natively as well as in wasm.

mod body;
pub mod formulas;
mod grid;
mod per_room;
mod pos;
mod rooms;
mod stock;
mod terrain;
mod tile;

pub use body::{Abilities, Body, BodyPart, boosted_part};
pub use grid::Grid;
pub use per_room::PerRoom;
pub use pos::Pos;
pub use rooms::{is_central, is_highway, is_keeper_ground, room_distance};
pub use screeps::{Direction, Part, ResourceType as Resource, RoomName, StructureType, constants};
pub use stock::{Stock, find_resource};
pub use terrain::{Ground, Terrain, UNREACHED, flood};
pub use tile::{DIRECTIONS, Tile};

/// A value of `Game.time`.
pub type Tick = u32;
