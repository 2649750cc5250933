//! The commands behind the console's `debug` global. `commands` lists them, and `why` the things that it explains.

mod args;
mod commands;
#[cfg(test)]
mod manual;
#[cfg(test)]
mod tests;
mod text;
mod why;

use serde_json::Value as Json;

use crate::app::empire::Empire;
use args::{Args, Outcome, Refusal, quote};
use text::{Text, say};

/// One declaration gives a command, its help and its line in `docs/debug.md`.
struct Command {
    name: &'static str,
    /// Those that may be left out end in `?`.
    params: &'static [&'static str],
    help: &'static str,
    /// It reads all its arguments before it changes anything, so that a refusal changes nothing.
    run: fn(&mut Empire, &Args, &mut Text) -> Outcome,
}

impl Command {
    fn find(name: &str) -> Result<&'static Command, Refusal> {
        let found = commands::all().find(|command| command.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            Refusal(format!("there is no command {}; valid: {}", quote(&name.into()), names().join(", ")))
        })
    }

    fn usage(&self) -> String {
        format!("{}({})", self.name, self.params.join(", "))
    }

    fn call(&self, empire: &mut Empire, args: &str) -> Result<String, Refusal> {
        let values: Vec<Json> = serde_json::from_str(args)
            .map_err(|_| Refusal("arguments must be plain values: text, numbers, true, false or null".into()))?;
        let mut out = Text::default();
        (self.run)(empire, &Args::new(self.params, &values)?, &mut out)?;
        Ok(out.aligned())
    }
}

pub fn names() -> Vec<&'static str> {
    commands::all().map(|command| command.name).collect()
}

/// Runs `debug.<name>(...)`, whose arguments are a JSON list.
pub fn run(empire: &mut Empire, name: &str, args: &str) -> String {
    match Command::find(name) {
        Ok(command) => command
            .call(empire, args)
            .unwrap_or_else(|Refusal(cause)| format!("Refused: {cause}.\nUsage: debug.{}", command.usage())),
        Err(Refusal(cause)) => format!("Refused: {cause}."),
    }
}
