//! Typed settings: a preset, and the operator's changes on top of it.

mod keys;
mod value;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

pub use keys::*;
pub use value::Key;

use crate::kernel::memory::{Dirty, Section};
use crate::kernel::reasons::{named, reasons};

named! {
    #[derive(Default)]
    pub enum Preset {
        Pilot = "pilot",
        #[default]
        Growth = "growth",
    }
}

reasons! {
    pub enum SettingError {
        UnknownKey { key: String, known: String } => "there is no setting {key}; valid: {known}", "";
        BadValue { key: &'static str, given: String, valid: String } => "{key} takes {valid}, not {given}", "";
    }
}

impl Default for Settings {
    fn default() -> Self {
        Settings::of(Preset::default())
    }
}

impl Settings {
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

    /// Returns the key's own spelling and the value as it was taken.
    fn set(&mut self, name: &str, json: &Json) -> Result<(&'static str, Json), SettingError> {
        let key = self.key(name)?;
        match key.value.set(json, key.range) {
            Some(()) => Ok((key.name, key.value.get())),
            None => Err(SettingError::BadValue {
                key: key.name,
                given: json.to_string(),
                valid: key.value.valid(key.range),
            }),
        }
    }
}

fn group_of(key: &str) -> &str {
    key.split('.').next().unwrap_or(key)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Choices {
    preset: Preset,
    /// Only changes are saved, so a new build's better defaults reach every other key.
    #[serde(default)]
    changes: Map<String, Json>,
}

/// The saved section: what the operator chose, and the settings that follow from it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Choices")]
pub struct Config {
    choices: Choices,
    settings: Settings,
    dirty: Dirty,
}

impl Config {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn preset(&self) -> Preset {
        self.choices.preset
    }

    /// The keys that the operator set, with their values.
    pub fn changes(&self) -> &Map<String, Json> {
        &self.choices.changes
    }

    /// Sets a key; `null` returns it to the preset's value. A refusal changes nothing.
    pub fn set(&mut self, name: &str, json: &Json) -> Result<(), SettingError> {
        if json.is_null() {
            let mut preset = Settings::of(self.preset());
            let (name, _) = self.settings.set(name, &preset.key(name)?.value.get())?;
            self.choices.changes.remove(name);
        } else {
            let (name, value) = self.settings.set(name, json)?;
            self.choices.changes.insert(name.into(), value);
        }
        self.dirty.mark();
        Ok(())
    }

    /// Switches the preset. The operator's own changes stay on top of it.
    pub fn set_preset(&mut self, preset: Preset) -> Result<(), SettingError> {
        self.settings = Choices { preset, changes: self.choices.changes.clone() }.settings()?;
        self.choices.preset = preset;
        self.dirty.mark();
        Ok(())
    }
}

impl Choices {
    fn settings(&self) -> Result<Settings, SettingError> {
        let mut settings = Settings::of(self.preset);
        for (name, json) in &self.changes {
            match settings.set(name, json) {
                // A newer build may know the key, so it stays saved.
                Err(SettingError::UnknownKey { .. }) => log::warn!("the saved setting {name} is unknown to this build"),
                other => drop(other?),
            }
        }
        Ok(settings)
    }
}

impl TryFrom<Choices> for Config {
    type Error = SettingError;

    fn try_from(choices: Choices) -> Result<Config, SettingError> {
        Ok(Config { settings: choices.settings()?, choices, dirty: Dirty::default() })
    }
}

impl Serialize for Config {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.choices.serialize(serializer)
    }
}

impl Section for Config {
    const NAME: &'static str = "settings";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }

    /// The lost settings may have forbidden something, so nothing is assumed to be allowed.
    fn after_loss() -> Self {
        log::warn!("the saved settings cannot be used, so every authority is now manual; debug.set restores each");
        let mut config = Config::default();
        for key in config.settings.keys().into_iter().filter(|key| group_of(key.name) == "authority") {
            key.value.set(&Json::from("manual"), key.range);
            config.choices.changes.insert(key.name.into(), key.value.get());
        }
        config
    }
}

#[cfg(test)]
mod tests;
