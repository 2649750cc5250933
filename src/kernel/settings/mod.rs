//! Typed settings: a preset, and the operator's changes on top of it.

mod config;
mod value;

pub use config::{Changes, Config, MOST_ROOMS};
pub(crate) use value::group;
pub use value::{Declaration, Key, SettingsGroup, declare};

use std::any::Any;

use crate::kernel::game::{PerRoom, RoomName};
use serde_json::Value as Json;

use crate::kernel::reasons::{named, reasons};

const QUOTE_LIMIT: usize = 40;

named! {
    #[derive(Default)]
    pub enum Preset {
        Pilot = "pilot",
        #[default]
        Growth = "growth",
    }
}

named! {
    /// Who decides: the bot, or the operator item by item. Every `authority.*` key is one.
    pub enum Authority {
        Autonomous = "autonomous",
        Manual = "manual",
    }
}

reasons! {
    pub enum SettingError {
        UnknownKey { key: String, known: String } => "there is no setting {key}; valid: {known}", "";
        BadValue { key: &'static str, given: String, valid: String } => "{key} takes {valid}, not {given}", "";
        EmpireWide { key: &'static str } => "{key} holds for the whole empire, and cannot differ by room", "leave the room out";
        TooManyRooms { most: usize } => "{most} rooms are listed already", "take one off the list first";
    }
}

/// The value in force of every key.
#[derive(Default)]
pub struct Settings {
    preset: Preset,
    groups: Vec<Box<dyn SettingsGroup>>,
    /// Those of the rooms that have any of their own. Only the empire's settings hold them.
    colonies: PerRoom<Settings>,
}

impl Settings {
    pub fn new(declared: &[Declaration], preset: Preset) -> Settings {
        Settings {
            preset,
            groups: declared.iter().map(|declare| declare(preset)).collect(),
            colonies: PerRoom::default(),
        }
    }

    /// From the empire's settings, those of one colony.
    pub fn at(&self, room: RoomName) -> &Settings {
        self.colonies.get(room).unwrap_or(self)
    }

    pub fn of<T: SettingsGroup>(&self) -> &T {
        let found = self.groups.iter().find_map(|group| (&**group as &dyn Any).downcast_ref());
        found.unwrap_or_else(|| T::of(self.preset))
    }

    /// By the part before the dot, which several features may share.
    pub fn keys(&mut self) -> Vec<Key<'_>> {
        let mut keys: Vec<Key> = self.groups.iter_mut().flat_map(|group| group.keys()).collect();
        keys.sort_by_key(Key::group);
        keys
    }

    /// Finds a key in any letter case. The error lists the keys of the group that was meant, or else the groups.
    pub fn key(&mut self, name: &str) -> Result<Key<'_>, SettingError> {
        let mut keys = self.keys();
        if let Some(index) = keys.iter().position(|key| key.name.eq_ignore_ascii_case(name)) {
            return Ok(keys.swap_remove(index));
        }
        let mut known: Vec<&str> =
            keys.iter().map(|key| key.name).filter(|key| group_of(key).eq_ignore_ascii_case(group_of(name))).collect();
        if known.is_empty() {
            known = keys.iter().map(|key| group_of(key.name)).collect();
            known.dedup();
            return Err(SettingError::UnknownKey { key: name.into(), known: known.join(".*, ") + ".*" });
        }
        Err(SettingError::UnknownKey { key: name.into(), known: known.join(", ") })
    }

    /// Returns the value as it was taken.
    fn set(&mut self, name: &str, json: &Json) -> Result<Json, SettingError> {
        let key = self.key(name)?;
        match key.value.set(json, key.range) {
            Some(()) => Ok(key.value.get()),
            None => Err(SettingError::BadValue {
                key: key.name,
                given: json.to_string().chars().take(QUOTE_LIMIT).collect(),
                valid: key.value.valid(key.range),
            }),
        }
    }
}

fn group_of(key: &str) -> &str {
    key.split('.').next().unwrap_or(key)
}

#[cfg(test)]
mod tests;
