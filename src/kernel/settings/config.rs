//! The saved section: what the operator chose, and the settings that follow from it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::value::Declaration;
use super::{Preset, SettingError, Settings};
use crate::kernel::game::Tick;
use crate::kernel::memory::{Dirty, MemoryBackend, Section, Stored};

#[derive(Debug, Default, Serialize, Deserialize)]
struct Choices {
    preset: Preset,
    /// Only changes are saved, so a new build's better defaults reach every other key.
    #[serde(default)]
    changes: Map<String, Json>,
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

    /// The preset's own values.
    pub fn defaults(&self) -> Settings {
        Settings::new(&self.declared, self.preset())
    }

    /// A copy of the settings in force, whose keys can be gone through.
    pub fn copy(&self) -> Result<Settings, SettingError> {
        self.under(self.preset())
    }

    /// Sets a key; `null` returns it to the preset's value. A refusal changes nothing.
    pub fn set(&mut self, name: &str, json: &Json) -> Result<(), SettingError> {
        if json.is_null() {
            let (name, _) = self.settings.set(name, &self.defaults().key(name)?.value.get())?;
            self.choices.changes.remove(name);
        } else {
            let (name, value) = self.settings.set(name, json)?;
            self.choices.changes.insert(name.into(), value);
        }
        self.choices.dirty.mark();
        Ok(())
    }

    /// Switches the preset. The operator's own changes stay on top of it.
    pub fn set_preset(&mut self, preset: Preset) -> Result<(), SettingError> {
        self.settings = self.under(preset)?;
        self.choices.preset = preset;
        self.choices.dirty.mark();
        Ok(())
    }

    fn under(&self, preset: Preset) -> Result<Settings, SettingError> {
        let mut settings = Settings::new(&self.declared, preset);
        for (name, json) in self.changes() {
            match settings.set(name, json) {
                // A newer build may know the key, so it stays saved.
                Err(SettingError::UnknownKey { .. }) => {}
                other => drop(other?),
            }
        }
        Ok(settings)
    }

    fn follow_choices(&mut self) -> Result<(), SettingError> {
        self.settings = self.copy()?;
        for name in self.choices.changes.keys().filter(|name| self.settings.key(name).is_err()) {
            log::warn!("the saved setting {name} is unknown to this build");
        }
        if self.choices.is_lost {
            self.forbid_all();
        }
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
        if let Err(error) = self.follow_choices() {
            self.discard(backend, &error.to_string());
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
