use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Direction;

/// Each direction with its step in x and y.
pub const DIRECTIONS: [(Direction, i32, i32); 8] = [
    (Direction::Top, 0, -1),
    (Direction::Right, 1, 0),
    (Direction::Bottom, 0, 1),
    (Direction::Left, -1, 0),
    (Direction::TopRight, 1, -1),
    (Direction::BottomRight, 1, 1),
    (Direction::BottomLeft, -1, 1),
    (Direction::TopLeft, -1, -1),
];

/// A square of a room. It cannot lie outside 0-49, and is saved as `y * 50 + x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    y: u8,
    x: u8,
}

impl Tile {
    pub const SIDE: i32 = 50;
    pub const COUNT: usize = 2500;
    pub const CENTRE: Tile = Tile { x: 25, y: 25 };

    #[inline]
    pub const fn new(x: i32, y: i32) -> Option<Tile> {
        if x >= 0 && x < Self::SIDE && y >= 0 && y < Self::SIDE { Some(Tile { x: x as u8, y: y as u8 }) } else { None }
    }

    #[inline]
    pub const fn from_index(index: usize) -> Option<Tile> {
        if index < Self::COUNT { Some(Tile { x: (index % 50) as u8, y: (index / 50) as u8 }) } else { None }
    }

    pub fn all() -> impl Iterator<Item = Tile> {
        (0..Self::COUNT).filter_map(Tile::from_index)
    }

    #[inline]
    pub const fn x(self) -> i32 {
        self.x as i32
    }

    #[inline]
    pub const fn y(self) -> i32 {
        self.y as i32
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.y as usize * 50 + self.x as usize
    }

    #[inline]
    pub const fn offset(self, dx: i32, dy: i32) -> Option<Tile> {
        Tile::new(self.x() + dx, self.y() + dy)
    }

    /// Distance as the game counts it: a diagonal step is one.
    #[inline]
    pub fn range(self, other: Tile) -> u32 {
        u32::from(self.x.abs_diff(other.x).max(self.y.abs_diff(other.y)))
    }

    /// Whether building here would part the walkable tiles around it.
    pub fn is_passage(self, is_walkable: &dyn Fn(Tile) -> bool) -> bool {
        let mut apart: Vec<Tile> = self.neighbours().filter(|&next| is_walkable(next)).collect();
        let mut joined: Vec<Tile> = apart.pop().into_iter().collect();
        while let Some(at) = joined.pop() {
            joined.extend(apart.extract_if(.., |next| next.range(at) == 1));
        }
        !apart.is_empty()
    }

    /// Steps to the nearest border; 0 on the border itself.
    #[inline]
    pub fn edge_distance(self) -> u32 {
        u32::from(self.x.min(self.y).min(49 - self.x).min(49 - self.y))
    }

    /// A creep that ends a tick on such a tile is carried to the next room.
    #[inline]
    pub fn is_edge(self) -> bool {
        self.edge_distance() == 0
    }

    /// The adjacent tiles, straight ones first.
    #[inline]
    pub fn neighbours(self) -> impl Iterator<Item = Tile> {
        DIRECTIONS.iter().filter_map(move |&(_, dx, dy)| self.offset(dx, dy))
    }

    /// Every tile within `range`, this one included, row by row.
    pub fn within(self, range: u32) -> impl Iterator<Item = Tile> {
        let range = range.min(49) as i32;
        (-range..=range).flat_map(move |dy| (-range..=range).filter_map(move |dx| self.offset(dx, dy)))
    }

    /// The two by two tiles whose top left this is, as far as they lie in the room.
    pub fn square(self) -> impl Iterator<Item = Tile> {
        [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().filter_map(move |(dx, dy)| self.offset(dx, dy))
    }

    /// The direction of an adjacent tile.
    pub fn direction_to(self, other: Tile) -> Option<Direction> {
        let step = (other.x() - self.x(), other.y() - self.y());
        DIRECTIONS.iter().find(|&&(_, dx, dy)| (dx, dy) == step).map(|&(direction, ..)| direction)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl Serialize for Tile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.index() as u32)
    }
}

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Tile::from_index(u32::deserialize(deserializer)? as usize)
            .ok_or_else(|| D::Error::custom("tile outside the room"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scans_stay_inside_the_room() {
        assert_eq!(Tile::new(0, 0).unwrap().neighbours().count(), 3);
        assert_eq!(Tile::new(49, 20).unwrap().within(2).count(), 15);
        assert_eq!(Tile::new(50, 0), None);
    }

    #[test]
    fn a_saved_tile_outside_the_room_is_refused() {
        assert_eq!(serde_json::from_str::<Tile>("2499").unwrap(), Tile::new(49, 49).unwrap());
        assert!(serde_json::from_str::<Tile>("2500").is_err());
    }
}
