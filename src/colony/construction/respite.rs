//! In the safe mode that comes with a first spawn, a colony puts off what it needs only against attackers. Until then
//! that energy buys levels.

use std::ops::Range;

use super::settings::ConstructionSettings;
use crate::kernel::game::StructureType;
use crate::kernel::game::constants::SAFE_MODE_DURATION;
use crate::kernel::settings::Settings;
use crate::kernel::world::Room;

const LEVELS: Range<u32> = 3..5;
/// No colony reaches those levels this soon after its first spawn. A safe mode that is younger answered an attack.
const LEAST_AGE: u32 = 2000;

pub(super) fn covers(kind: StructureType) -> bool {
    matches!(kind, StructureType::Tower | StructureType::Storage | StructureType::Rampart)
}

/// How much longer it lasts. A colony that has begun its tower or its Storage has none.
pub(super) fn ticks(room: &Room, settings: &Settings) -> u32 {
    let left = room.control().safe_mode;
    let is_begun = |kind| room.mine(kind).next().is_some() || room.my_sites().any(|site| site.kind == kind);
    let applies = LEVELS.contains(&room.level())
        && left + LEAST_AGE <= SAFE_MODE_DURATION
        && ![StructureType::Tower, StructureType::Storage].into_iter().any(is_begun);
    if applies { left.saturating_sub(settings.of::<ConstructionSettings>().safe_mode_lead) } else { 0 }
}
