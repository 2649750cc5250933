use std::fmt;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{RoomName, Tile};

/// A tile of a named room, written and saved as `W7N3:33,11`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    pub room: RoomName,
    pub tile: Tile,
}

impl Pos {
    pub const fn new(room: RoomName, tile: Tile) -> Pos {
        Pos { room, tile }
    }

    /// Reads the game's own packing: room in the high half, then x, then y.
    pub fn from_packed(packed: u32) -> Option<Pos> {
        let tile = Tile::new((packed >> 8 & 0xff) as i32, (packed & 0xff) as i32)?;
        Some(Pos::new(RoomName::from_packed((packed >> 16) as u16), tile))
    }

    pub fn packed(self) -> u32 {
        u32::from(self.room.packed_repr()) << 16 | (self.tile.x() << 8 | self.tile.y()) as u32
    }

    /// Straight-line distance, across rooms too.
    pub fn range(self, other: Pos) -> u32 {
        let dx = (self.room.x_coord() - other.room.x_coord()) * Tile::SIDE + self.tile.x() - other.tile.x();
        let dy = (self.room.y_coord() - other.room.y_coord()) * Tile::SIDE + self.tile.y() - other.tile.y();
        dx.unsigned_abs().max(dy.unsigned_abs())
    }

    /// Whether an action of that range reaches `other`. No action crosses a room's border.
    #[inline]
    pub fn reaches(self, other: Pos, range: u32) -> bool {
        self.room == other.room && self.tile.range(other.tile) <= range
    }

    /// Where a creep on this border tile arrives in the next room.
    pub fn across_border(self) -> Option<Pos> {
        let (x, y) = (self.tile.x(), self.tile.y());
        let (step, x, y) = match (x, y) {
            (0, _) => ((-1, 0), 49, y),
            (_, 0) => ((0, -1), x, 49),
            (49, _) => ((1, 0), 0, y),
            (_, 49) => ((0, 1), x, 0),
            _ => return None,
        };
        Some(Pos::new(self.room.checked_add(step)?, Tile::new(x, y)?))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.room, self.tile)
    }
}

impl FromStr for Pos {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Pos, Self::Err> {
        let parse = || {
            let (room, tile) = text.split_once(':')?;
            let (x, y) = tile.split_once(',')?;
            Some(Pos::new(room.trim().parse().ok()?, Tile::new(x.trim().parse().ok()?, y.trim().parse().ok()?)?))
        };
        parse().ok_or("not a position such as W1N1:25,25")
    }
}

impl Serialize for Pos {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Pos {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pos(text: &str) -> Pos {
        text.parse().unwrap()
    }

    #[test]
    fn borders_lead_across_both_seams() {
        assert_eq!(pos("W0N3:49,7").across_border(), Some(pos("E0N3:0,7")));
        assert_eq!(pos("E2S0:9,0").across_border(), Some(pos("E2N0:9,49")));
        assert_eq!(pos("W0N3:48,7").range(pos("E0N3:1,7")), 3);
        assert!(!pos("W0N3:49,7").reaches(pos("E0N3:0,7"), 3));
    }

    #[test]
    fn the_world_ends() {
        assert_eq!(pos("E127S1:49,7").across_border(), None);
    }

    #[test]
    fn packing_and_text_round_trip() {
        let place = pos("W7N3:33,11");
        assert_eq!(Pos::from_packed(place.packed()), Some(place));
        assert_eq!(place.to_string(), "W7N3:33,11");
    }
}
