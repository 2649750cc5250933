//! A road on plain ground pays only through haulers with fewer MOVE parts, and those need most of their ways paved. That
//! takes longer to repay than RCL5 lasts. A road through a swamp speeds up any hauler at once.

use super::settings::ConstructionSettings;
use crate::kernel::game::{Ground, StructureType};
use crate::kernel::settings::Settings;
use crate::kernel::world::Room;

const LEVEL: u32 = 5;
/// A colony with this many roads on plain ground has a network to keep.
const NETWORK: usize = 20;

/// An operator who asks for roads before that level gets them all.
pub fn paves_only_swamps(room: &Room, settings: &Settings) -> bool {
    let on_plains = || room.all(StructureType::Road).iter().filter(|road| room.terrain.at(road.tile) != Ground::Swamp);
    room.level() == LEVEL && settings.of::<ConstructionSettings>().roads_from == LEVEL && on_plains().count() < NETWORK
}
