//! A road on plain ground pays only through haulers with fewer MOVE parts, and those need most of their ways paved. That
//! takes longer to repay than RCL5 lasts. A road through a swamp speeds up any hauler at once.

use super::settings::ConstructionSettings;
use crate::colony::hauling::has_road_network;
use crate::kernel::settings::Settings;
use crate::kernel::world::Room;

const LEVEL: u32 = 5;

/// An operator who asks for roads before that level gets them all, and a colony that has a network keeps it.
pub fn paves_only_swamps(room: &Room, settings: &Settings) -> bool {
    room.level() == LEVEL && settings.of::<ConstructionSettings>().roads_from == LEVEL && !has_road_network(room)
}
