//! What a feature offers the console's `debug` global.

use serde_json::Value as Json;

use super::args::{Args, Outcome, Refusal, quote};
use super::context::Context;
use super::text::{Text, say};
use crate::kernel::world::Room;

/// Rows in a list, past which the rest is only counted.
pub const MOST_ROWS: usize = 30;

/// One declaration gives a command, its help and its line in `docs/debug.md`.
pub struct Command {
    pub name: &'static str,
    /// Those that may be left out end in `?`.
    pub params: &'static [&'static str],
    pub help: &'static str,
    pub run: Run,
}

#[derive(Clone, Copy)]
pub enum Run {
    /// It changes nothing, whatever its arguments, so `qm console` sends it without being allowed to write.
    View(fn(&Context, &Args, &mut Text) -> Outcome),
    /// It reads all its arguments before it changes anything, so that a refusal changes nothing.
    Order(fn(&mut Context, &Args, &mut Text) -> Outcome),
}

/// A subject of `debug.why`. It prints its feature's typed reasons, with their figures and remedies.
pub struct Subject {
    pub name: &'static str,
    pub help: &'static str,
    /// The room, if one is given, is argument 1.
    pub explain: fn(&Context, &Args, &mut Text) -> Outcome,
}

/// Lines that a feature adds to a lower feature's view of a colony.
pub struct Addendum {
    /// The name of that view.
    pub to: &'static str,
    pub tell: fn(&Context, &Room, &mut Text),
}

impl Command {
    /// By its name, in any letter case.
    pub fn find(cx: &Context, name: &str) -> Outcome<&'static Command> {
        let all = || cx.hooks().flat_map(|hooks| hooks.commands);
        all().find(|command| command.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = all().map(|command| command.name).collect();
            Refusal(format!("there is no command {}; valid: {}", quote(&name.into()), names.join(", ")))
        })
    }

    /// `args` is a JSON list.
    pub fn call(&self, cx: &mut Context, args: &str) -> Outcome<String> {
        let values: Vec<Json> = serde_json::from_str(args)
            .map_err(|_| Refusal("arguments must be plain values: text, numbers, true, false or null".into()))?;
        let (args, mut out) = (Args::new(self.params, &values)?, Text::default());
        match self.run {
            Run::View(view) => view(cx, &args, &mut out)?,
            Run::Order(order) => order(cx, &args, &mut out)?,
        }
        Ok(out.aligned())
    }

    pub fn usage(&self) -> String {
        format!("{}({})", self.name, self.params.join(", "))
    }
}

impl Addendum {
    pub fn tell_all(view: &str, cx: &Context, room: &Room, out: &mut Text) {
        let addenda = cx.hooks().flat_map(|hooks| hooks.addenda).filter(|addendum| addendum.to == view);
        addenda.for_each(|addendum| (addendum.tell)(cx, room, out));
    }
}

/// Shows a view of the colony that the first argument names, or of each.
pub fn each_colony(cx: &Context, args: &Args, out: &mut Text, view: fn(&Context, &Room, &mut Text)) -> Outcome {
    for room in args.colonies(0, cx.world)? {
        view(cx, room, out);
        say!(out);
    }
    Ok(())
}

pub fn tell_rest(count: usize, out: &mut Text) {
    if count > MOST_ROWS {
        say!(out, "and {} more", count - MOST_ROWS);
    }
}
