//! The bot's side of the settings file. `qm` leaves the file's contents in Memory, where they wait for the next tick,
//! and reads back what is in force with `debug.settings()`.

mod document;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::kernel::feature::Run::View;
use crate::kernel::feature::{Command, Context, Feature, Hooks, Refusal, say};
use crate::kernel::memory::{Dirty, Section, Stored};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SettingsFile {
    pending: Option<Json>,
    /// What the last file itself held. By this `qm` tells what a file no longer says from what was said in the console.
    pushed: Option<Json>,
    /// Why the last file changed nothing.
    refusal: Option<String>,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for SettingsFile {
    const NAME: &'static str = "file";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for SettingsFile {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "The settings file",
            commands: &[Command {
                name: "settings",
                params: &[],
                help: "All that you have chosen, as JSON in the form of the settings file. `qm settings` reads this.",
                run: View(|cx, _, out| {
                    say!(out, "{}", document::write(cx));
                    Ok(())
                }),
            }],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }
}

impl SettingsFile {
    pub fn is_pending(&self) -> bool {
        self.pending.is_some()
    }

    pub fn take_in(&mut self, cx: &mut Context) {
        let Some(file) = self.pending.take() else { return };
        self.refusal = document::apply(cx, &file).err().map(|Refusal(cause)| cause);
        match &self.refusal {
            Some(cause) => log::warn!("The settings file changed nothing: {cause}."),
            None => log::info!("The settings file is in force."),
        }
        self.dirty.mark();
    }
}
