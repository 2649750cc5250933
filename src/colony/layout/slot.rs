use serde::{Deserialize, Serialize};

use crate::kernel::game::{StructureType, Tile};

pub const TOP_LEVEL: u32 = 8;

/// All that a player can build. A kind is saved as its place in this list, so add only at the end.
pub const BUILDABLE: [StructureType; 16] = [
    StructureType::Spawn,
    StructureType::Extension,
    StructureType::Tower,
    StructureType::Storage,
    StructureType::Link,
    StructureType::Terminal,
    StructureType::Lab,
    StructureType::Factory,
    StructureType::PowerSpawn,
    StructureType::Nuker,
    StructureType::Observer,
    StructureType::Extractor,
    StructureType::Container,
    StructureType::Road,
    StructureType::Rampart,
    StructureType::Wall,
];

/// What a colony cannot afford to lose, most precious first.
pub const CRITICAL: [StructureType; 4] =
    [StructureType::Spawn, StructureType::Storage, StructureType::Tower, StructureType::Terminal];

/// A structure's place, and the controller level from which it is wanted. It is saved as one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub struct Slot {
    pub kind: StructureType,
    pub tile: Tile,
    pub level: u32,
}

impl From<Slot> for u32 {
    fn from(slot: Slot) -> u32 {
        let kind = BUILDABLE.iter().position(|&kind| kind == slot.kind).unwrap_or(0) as u32;
        (kind * 10 + slot.level) * 10_000 + slot.tile.index() as u32
    }
}

impl TryFrom<u32> for Slot {
    type Error = &'static str;

    fn try_from(number: u32) -> Result<Slot, Self::Error> {
        match (BUILDABLE.get(number as usize / 100_000), Tile::from_index(number as usize % 10_000)) {
            (Some(&kind), Some(tile)) => Ok(Slot { kind, tile, level: number / 10_000 % 10 }),
            _ => Err("not a structure's place"),
        }
    }
}

/// Whether the game lets two kinds stand on one tile.
pub fn can_share(a: StructureType, b: StructureType) -> bool {
    let covers = |kind| matches!(kind, StructureType::Road | StructureType::Rampart);
    a != b && (covers(a) || covers(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_survives_saving_and_nonsense_is_refused() {
        let slot = Slot { kind: StructureType::Road, tile: Tile::new(49, 49).unwrap(), level: 8 };
        assert_eq!(serde_json::to_string(&slot).unwrap(), "1382499");
        assert_eq!(serde_json::from_str::<Slot>("1382499").unwrap(), slot);
        assert!(serde_json::from_str::<Slot>("9900000").is_err());
        assert!(serde_json::from_str::<Slot>("2500").is_err());
    }
}
