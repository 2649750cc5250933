//! The saved section: what the operator chose, and the settings that follow from it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::{Declaration, Preset, SettingError, Settings};
use crate::kernel::game::{PerRoom, RoomName, Tick};
use crate::kernel::memory::{Dirty, MemoryBackend, Section, Stored};

/// The most rooms with settings of their own, and the most that are avoided.
pub const MOST_ROOMS: usize = 200;

/// The keys that the operator set, with their values.
pub type Changes = Map<String, Json>;

#[derive(Debug, Default, Serialize, Deserialize)]
struct Choices {
    preset: Preset,
    /// Only changes are saved, so a new build's better defaults reach every other key.
    #[serde(default)]
    changes: Changes,
    /// They stay while a room is not ours, since it may be yet to be claimed.
    #[serde(default, skip_serializing_if = "PerRoom::is_empty")]
    rooms: PerRoom<Changes>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    avoid: Vec<RoomName>,
    #[serde(skip)]
    is_lost: bool,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Choices {
    const NAME: &'static str = "settings";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }

    fn after_loss() -> Self {
        Choices { is_lost: true, ..Choices::default() }
    }
}

#[derive(Default)]
pub struct Config {
    declared: Vec<Declaration>,
    choices: Choices,
    settings: Settings,
}

impl Config {
    pub fn new(declared: Vec<Declaration>) -> Config {
        Config { settings: Settings::new(&declared, Preset::default()), declared, choices: Choices::default() }
    }

    /// The empire's. What is done for one colony follows [`Config::at`].
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn at(&self, room: RoomName) -> &Settings {
        self.settings.at(room)
    }

    pub fn preset(&self) -> Preset {
        self.choices.preset
    }

    pub fn changes(&self) -> &Changes {
        &self.choices.changes
    }

    pub fn changes_by_room(&self) -> &PerRoom<Changes> {
        &self.choices.rooms
    }

    /// The preset's own values.
    pub fn defaults(&self) -> Settings {
        Settings::new(&self.declared, self.preset())
    }

    /// A copy of the settings in force in a room, or in the empire, whose keys can be gone through.
    pub fn copy(&self, room: Option<RoomName>) -> Result<Settings, SettingError> {
        let (mut settings, own) = (self.defaults(), room.and_then(|room| self.choices.rooms.get(room)));
        for (name, json) in self.changes().iter().chain(own.into_iter().flatten()) {
            match settings.set(name, json) {
                // A newer build may know the key, so it stays saved.
                Err(SettingError::UnknownKey { .. }) => {}
                other => drop(other?),
            }
        }
        Ok(settings)
    }

    /// Sets a key for the empire or for one room; `null` drops that choice. A refusal changes nothing.
    pub fn set(&mut self, name: &str, json: &Json, room: Option<RoomName>) -> Result<(), SettingError> {
        self.choose(name, json, room)?;
        self.follow_choices()
    }

    fn choose(&mut self, name: &str, json: &Json, room: Option<RoomName>) -> Result<(), SettingError> {
        let mut scratch = self.defaults();
        let key = scratch.key(name)?;
        let (name, is_empire_wide, rooms) = (key.name, key.is_empire_wide, &mut self.choices.rooms);
        let value = (!json.is_null()).then(|| scratch.set(name, json)).transpose()?;
        let changes = match room {
            None => &mut self.choices.changes,
            Some(_) if is_empire_wide => return Err(SettingError::EmpireWide { key: name }),
            Some(room) if rooms.get(room).is_none() && rooms.len() >= MOST_ROOMS => {
                return Err(SettingError::TooManyRooms { most: MOST_ROOMS });
            }
            Some(room) => rooms.entry(room),
        };
        match value {
            Some(value) => changes.insert(name.into(), value),
            None => changes.remove(name),
        };
        rooms.retain(|_, changes| !changes.is_empty());
        self.choices.dirty.mark();
        Ok(())
    }

    /// Switches the preset. The operator's own changes stay on top of it.
    pub fn set_preset(&mut self, preset: Preset) -> Result<(), SettingError> {
        self.choices.preset = preset;
        self.choices.dirty.mark();
        self.follow_choices()
    }

    /// Puts these in place of all that the operator has chosen. A refusal changes nothing.
    pub fn replace(
        &mut self,
        preset: Preset,
        changes: &[(Option<RoomName>, &Changes)],
        avoid: &[RoomName],
    ) -> Result<(), SettingError> {
        let mut new = Config::new(self.declared.clone());
        for &(room, changes) in changes {
            changes.iter().try_for_each(|(name, json)| new.choose(name, json, room))?;
        }
        avoid.iter().try_for_each(|&room| new.set_avoided(room, true))?;
        new.choices.dirty = self.choices.dirty.clone();
        new.set_preset(preset)?;
        *self = new;
        Ok(())
    }

    /// The rooms that the operator has closed to our creeps, other than by a flag.
    pub fn avoided(&self) -> &[RoomName] {
        &self.choices.avoid
    }

    pub fn set_avoided(&mut self, room: RoomName, is_avoided: bool) -> Result<(), SettingError> {
        let rooms = &mut self.choices.avoid;
        rooms.retain(|&other| other != room);
        if rooms.len() >= MOST_ROOMS {
            return Err(SettingError::TooManyRooms { most: MOST_ROOMS });
        }
        rooms.extend(is_avoided.then_some(room));
        self.choices.dirty.mark();
        Ok(())
    }

    fn follow_choices(&mut self) -> Result<(), SettingError> {
        let mut settings = self.copy(None)?;
        for (room, _) in self.choices.rooms.iter() {
            settings.colonies.insert(room, self.copy(Some(room))?);
        }
        self.settings = settings;
        Ok(())
    }

    /// The lost settings may have forbidden something, so nothing is assumed to be allowed.
    fn forbid_all(&mut self) {
        log::warn!("the saved settings cannot be used, so every authority is now manual; debug.set restores each");
        for key in self.settings.keys().into_iter().filter(|key| key.group() == "authority") {
            key.value.set(&Json::from("manual"), key.range);
            self.choices.changes.insert(key.name.into(), key.value.get());
        }
    }
}

impl Stored for Config {
    fn name(&self) -> &'static str {
        self.choices.name()
    }

    fn load(&mut self, backend: &dyn MemoryBackend) -> bool {
        let was_there = self.choices.load(backend);
        match self.follow_choices() {
            Err(error) => self.discard(backend, &error.to_string()),
            Ok(()) if self.choices.is_lost => self.forbid_all(),
            Ok(()) => {}
        }
        for name in self.choices.changes.keys().filter(|name| self.settings.key(name).is_err()) {
            log::warn!("the saved setting {name} is unknown to this build");
        }
        was_there
    }

    fn discard(&mut self, backend: &dyn MemoryBackend, cause: &str) {
        self.choices.discard(backend, cause);
        self.settings = self.defaults();
        self.forbid_all();
    }

    fn save_if_due(&mut self, backend: &dyn MemoryBackend, now: Tick, offset: u32) {
        self.choices.save_if_due(backend, now, offset);
    }

    #[cfg(test)]
    fn data(&self) -> Json {
        self.choices.data()
    }
}
