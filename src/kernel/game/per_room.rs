use std::fmt;
use std::marker::PhantomData;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::RoomName;

/// A value per room, in a fixed order, saved as an object keyed by room name.
///
/// Sorted vectors: faster than a tree map at an empire's size.
#[derive(Clone, Debug, PartialEq)]
pub struct PerRoom<T> {
    rooms: Vec<RoomName>,
    values: Vec<T>,
}

impl<T> Default for PerRoom<T> {
    fn default() -> Self {
        PerRoom { rooms: Vec::new(), values: Vec::new() }
    }
}

fn find(rooms: &[RoomName], room: RoomName) -> Result<usize, usize> {
    rooms.binary_search_by_key(&room.packed_repr(), RoomName::packed_repr)
}

/// As `find`, and a room that was not there is then listed.
fn enter(rooms: &mut Vec<RoomName>, room: RoomName) -> Result<usize, usize> {
    find(rooms, room).inspect_err(|&index| rooms.insert(index, room))
}

impl<T> PerRoom<T> {
    pub fn get(&self, room: RoomName) -> Option<&T> {
        self.values.get(find(&self.rooms, room).ok()?)
    }

    pub fn get_mut(&mut self, room: RoomName) -> Option<&mut T> {
        self.values.get_mut(find(&self.rooms, room).ok()?)
    }

    pub fn get_or_insert_with(&mut self, room: RoomName, make: impl FnOnce() -> T) -> &mut T {
        let index = enter(&mut self.rooms, room).unwrap_or_else(|index| {
            self.values.insert(index, make());
            index
        });
        &mut self.values[index]
    }

    pub fn entry(&mut self, room: RoomName) -> &mut T
    where
        T: Default,
    {
        self.get_or_insert_with(room, T::default)
    }

    pub fn insert(&mut self, room: RoomName, value: T) {
        match enter(&mut self.rooms, room) {
            Ok(index) => self.values[index] = value,
            Err(index) => self.values.insert(index, value),
        }
    }

    pub fn remove(&mut self, room: RoomName) -> Option<T> {
        let index = find(&self.rooms, room).ok()?;
        self.rooms.remove(index);
        Some(self.values.remove(index))
    }

    /// Drops the rooms that `keep` refuses, and tells whether there were any.
    pub fn retain(&mut self, mut keep: impl FnMut(RoomName, &T) -> bool) -> bool {
        let before = self.len();
        let mut index = 0;
        while let Some((&room, value)) = self.rooms.get(index).zip(self.values.get(index)) {
            if keep(room, value) {
                index += 1;
            } else {
                self.remove(room);
            }
        }
        self.len() != before
    }

    pub fn iter(&self) -> impl Iterator<Item = (RoomName, &T)> {
        self.rooms.iter().copied().zip(&self.values)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (RoomName, &mut T)> {
        self.rooms.iter().copied().zip(&mut self.values)
    }

    pub fn len(&self) -> usize {
        self.rooms.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rooms.is_empty()
    }
}

impl<T: Serialize> Serialize for PerRoom<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for PerRoom<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Rooms(PhantomData))
    }
}

struct Rooms<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Rooms<T> {
    type Value = PerRoom<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object keyed by room name")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut rooms = PerRoom::default();
        while let Some((room, value)) = map.next_entry()? {
            rooms.insert(room, value);
        }
        Ok(rooms)
    }
}
