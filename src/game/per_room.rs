use std::{fmt, marker::PhantomData};

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::RoomName;

/// A value per room, in a fixed order, saved as an object keyed by room name.
///
/// A sorted vector: far less code per value type than a tree map, and faster at an empire's size.
#[derive(Clone, Debug, PartialEq)]
pub struct PerRoom<T>(Vec<(RoomName, T)>);

impl<T> Default for PerRoom<T> {
    fn default() -> Self {
        PerRoom(Vec::new())
    }
}

impl<T> PerRoom<T> {
    fn find(&self, room: RoomName) -> Result<usize, usize> {
        self.0.binary_search_by_key(&room.packed_repr(), |(name, _)| name.packed_repr())
    }

    pub fn get(&self, room: RoomName) -> Option<&T> {
        self.find(room).ok().map(|index| &self.0[index].1)
    }

    pub fn get_mut(&mut self, room: RoomName) -> Option<&mut T> {
        self.find(room).ok().map(|index| &mut self.0[index].1)
    }

    pub fn get_or_insert_with(&mut self, room: RoomName, make: impl FnOnce() -> T) -> &mut T {
        let index = self.find(room).unwrap_or_else(|index| {
            self.0.insert(index, (room, make()));
            index
        });
        &mut self.0[index].1
    }

    pub fn entry(&mut self, room: RoomName) -> &mut T
    where
        T: Default,
    {
        self.get_or_insert_with(room, T::default)
    }

    pub fn insert(&mut self, room: RoomName, value: T) {
        match self.find(room) {
            Ok(index) => self.0[index].1 = value,
            Err(index) => self.0.insert(index, (room, value)),
        }
    }

    pub fn remove(&mut self, room: RoomName) -> Option<T> {
        self.find(room).ok().map(|index| self.0.remove(index).1)
    }

    /// Drops the rooms that `keep` refuses, and tells whether there were any.
    pub fn retain(&mut self, mut keep: impl FnMut(RoomName, &T) -> bool) -> bool {
        let before = self.0.len();
        self.0.retain(|(room, value)| keep(*room, value));
        self.0.len() != before
    }

    pub fn iter(&self) -> impl Iterator<Item = (RoomName, &T)> {
        self.0.iter().map(|(room, value)| (*room, value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (RoomName, &mut T)> {
        self.0.iter_mut().map(|(room, value)| (*room, value))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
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
