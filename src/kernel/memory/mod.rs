//! Saved state: one versioned section of raw memory per owner.
//!
//! The wasm heap is the working state and Memory is its checkpoint, read once per instance.
//! A section is the JSON `{"v": version, "data": ...}` under the top-level key `qm_<name>`.

#[cfg(test)]
pub mod tests;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use crate::kernel::game::Tick;
use crate::kernel::signals::Cadence;

/// Ticks between two saves of a section whose only change is evidence.
const EVIDENCE_PERIOD: u32 = 50;
/// A young instance saves sooner, so that however often resets come, each loses at most one part in this many.
const EVIDENCE_AT_RISK: u32 = 8;

/// Where sections are kept. The loader implements it over raw memory.
pub trait MemoryBackend {
    /// `expendable` tells the loader that it may shed the section at the size limit.
    fn read_section(&self, name: &str, expendable: bool) -> Option<String>;
    fn write_section(&self, name: &str, text: &str);
    /// Moves a section's text to `Memory.qm_aside`, where the operator can still find it.
    fn set_aside(&self, name: &str, cause: &str);
}

/// An owner's saved state. Derived fields are `#[serde(skip)]`; new fields get a default and need no migration.
pub trait Section: Default + Serialize + DeserializeOwned {
    const NAME: &'static str;
    const VERSION: u32 = 1;
    /// True when the section holds no word of the operator's, and the bot can work out or gather all of it again.
    const EXPENDABLE: bool = false;

    /// The section in whose data it was a field of its own name, in builds before it had a section.
    const SPLIT_FROM: Option<&'static str> = None;

    fn dirty(&mut self) -> &mut Dirty;

    /// Rewrites the data of version `from` as the next version. Each step keeps a saved fixture as its test.
    fn migrate(from: u32, _data: Json) -> Result<Json, String> {
        Err(format!("no migration from version {from}"))
    }

    /// Corrects what an earlier build saved wrongly, in a format that still holds.
    fn after_load(&mut self) {}

    /// The state to run on when the saved one cannot be used.
    fn after_loss() -> Self {
        Self::default()
    }
}

/// Whether a section differs from its checkpoint. It is no part of the state, so any two compare equal.
#[derive(Clone, Debug, Default)]
pub struct Dirty {
    now: bool,
    evidence: bool,
    saved: Cadence,
    first_tick: Option<Tick>,
    /// Memory holds this section as a newer build wrote it, and must keep it so.
    frozen: bool,
}

impl Dirty {
    /// An authoritative change: it is saved in this tick.
    pub fn mark(&mut self) {
        self.now = true;
    }

    /// A change of evidence: it is saved on a stagger.
    pub fn mark_evidence(&mut self) {
        self.evidence = true;
    }

    fn take(&mut self, now: Tick, offset: u32) -> bool {
        let age = now.saturating_sub(*self.first_tick.get_or_insert(now));
        let mut is_turn = || match age / EVIDENCE_AT_RISK {
            // An instance's first tick is dear enough.
            _ if age == 0 => false,
            period @ ..EVIDENCE_PERIOD => self.saved.take(now, period.max(1)),
            _ => self.saved.take_staggered(now, EVIDENCE_PERIOD, offset),
        };
        let due = self.now || (self.evidence && is_turn());
        if due {
            (self.now, self.evidence) = (false, false);
        }
        due && !self.frozen
    }
}

impl PartialEq for Dirty {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A section of any type, so that the tick can load and save them all from one list.
pub trait Stored {
    fn name(&self) -> &'static str;
    /// Tells whether Memory held the section, readable or not.
    fn load(&mut self, backend: &dyn MemoryBackend) -> bool;
    /// Gives up on the saved text, as when decoding it trapped the last instance.
    fn discard(&mut self, backend: &dyn MemoryBackend, cause: &str);
    fn save_if_due(&mut self, backend: &dyn MemoryBackend, now: Tick, offset: u32);

    #[cfg(test)]
    fn data(&self) -> Json;
}

impl<T: Section> Stored for T {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn load(&mut self, backend: &dyn MemoryBackend) -> bool {
        let Some(text) = backend.read_section(T::NAME, T::EXPENDABLE) else {
            if let Some(inherited) = inherit::<T>(backend) {
                *self = inherited;
                self.dirty().mark();
            }
            return false;
        };
        match read::<T>(&text) {
            Ok(saved) => {
                *self = saved;
                self.after_load();
            }
            Err(unusable) => lose(self, backend, unusable),
        }
        true
    }

    fn discard(&mut self, backend: &dyn MemoryBackend, cause: &str) {
        lose(self, backend, Unusable::Unreadable(cause.into()));
    }

    fn save_if_due(&mut self, backend: &dyn MemoryBackend, now: Tick, offset: u32) {
        if self.dirty().take(now, offset) {
            write(backend, T::NAME, T::VERSION, serde_json::to_string(self));
        }
    }

    #[cfg(test)]
    fn data(&self) -> Json {
        serde_json::from_str(&serde_json::to_string(self).unwrap()).unwrap()
    }
}

enum Unusable {
    Unreadable(String),
    Newer(u32),
}

fn lose<T: Section>(section: &mut T, backend: &dyn MemoryBackend, unusable: Unusable) {
    *section = T::after_loss();
    unusable.settle(backend, T::NAME, section.dirty());
}

impl Unusable {
    fn settle(self, backend: &dyn MemoryBackend, name: &str, dirty: &mut Dirty) {
        match self {
            Unusable::Unreadable(cause) => {
                backend.set_aside(name, &cause);
                dirty.mark();
            }
            Unusable::Newer(version) => {
                log::warn!(
                    "Memory.qm_{name} is from a newer build (version {version}): it stays untouched, and changes to it are not saved"
                );
                dirty.frozen = true;
            }
        }
    }
}

#[derive(Deserialize)]
struct Envelope<'a> {
    v: u32,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
}

fn unreadable(cause: impl ToString) -> Unusable {
    Unusable::Unreadable(cause.to_string())
}

/// The saved state, in the present version.
fn read<T: Section>(text: &str) -> Result<T, Unusable> {
    let Envelope { v: version, data } = serde_json::from_str(text).map_err(unreadable)?;
    if version > T::VERSION {
        return Err(Unusable::Newer(version));
    }
    let data = data.ok_or_else(|| unreadable("it has no data"))?.get();
    if version == T::VERSION {
        return decode(data);
    }
    let old = serde_json::from_str(data).map_err(unreadable)?;
    let migrated = (version..T::VERSION).try_fold(old, |data, from| T::migrate(from, data)).map_err(unreadable)?;
    decode(&migrated.to_string())
}

fn inherit<T: Section>(backend: &dyn MemoryBackend) -> Option<T> {
    let parent: Json = serde_json::from_str(&backend.read_section(T::SPLIT_FROM?, false)?).ok()?;
    decode(&parent["data"].get(T::NAME)?.to_string()).ok()
}

fn decode<T: DeserializeOwned>(text: &str) -> Result<T, Unusable> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(unreadable)
}

fn write(backend: &dyn MemoryBackend, name: &str, version: u32, data: serde_json::Result<String>) {
    match data {
        Ok(data) => backend.write_section(name, &format!(r#"{{"v":{version},"data":{data}}}"#)),
        Err(error) => log::error!("cannot save Memory.qm_{name}: {error}"),
    }
}
