//! The settings as a feature: the kernel keeps them, and these commands show and change them.

use serde_json::Value as Json;

use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Args, Command, Context, Feature, Hooks, Outcome, Text, say};
use crate::kernel::game::RoomName;
use crate::kernel::memory::Stored;
use crate::kernel::settings::{Config, Key, Preset};

const A_KEY: &str = "the name of a setting, as debug.get() lists them";

const COMMANDS: &[Command] = &[
    Command {
        name: "get",
        params: &["key?", "room?"],
        help: "Shows all settings, one group of them, or one with its meaning and range. With a room, it shows what holds there.",
        run: View(get),
    },
    Command {
        name: "set",
        params: &["key", "value", "room?"],
        help: "Changes a setting, for the empire or for one colony. The value null returns it to the preset's, or the colony's to the empire's.",
        run: Order(set),
    },
    Command {
        name: "preset",
        params: &["name?"],
        help: "Shows the preset, or switches to pilot or growth. What was changed with set stays in force.",
        run: Order(preset),
    },
];

impl Feature for Config {
    fn hooks(&self) -> &'static Hooks {
        &Hooks { title: "Settings", commands: COMMANDS, ..Hooks::NONE }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }
}

fn room_at(args: &Args, index: usize) -> Outcome<Option<RoomName>> {
    args.has(index).then(|| args.room(index)).transpose()
}

fn get(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let (config, room) = (cx.get::<Config>(), room_at(args, 1)?);
    let name = if args.has(0) { args.text(0, A_KEY)? } else { "" };
    let group = name.trim_end_matches(['.', '*']);
    let mut settings = config.copy(room)?;
    let mut keys = settings.keys();
    keys.retain(|key| group.is_empty() || key.group().eq_ignore_ascii_case(group));
    if !keys.is_empty() {
        keys.iter().for_each(|key| say!(out, "{}\t{}\t{}", key.name, key.value.get(), origin(config, key, room)));
        return Ok(());
    }
    let key = settings.key(name)?;
    say!(out, "{} = {}{}\n{}", key.name, key.value.get(), place(room), key.doc.trim());
    let preset = config.defaults().key(name)?.value.get();
    say!(out, "It takes {}. Preset {} has {preset}.", key.value.valid(key.range), config.preset());
    tell_exceptions(config, &key, room, out);
    Ok(())
}

fn place(room: Option<RoomName>) -> String {
    room.map_or(String::new(), |room| format!(" in {room}"))
}

/// The rooms that have a value of their own for a key.
fn exceptions<'a>(config: &'a Config, key: &Key) -> impl Iterator<Item = (RoomName, &'a Json)> {
    config.changes_by_room().iter().filter_map(|(room, changes)| Some((room, changes.get(key.name)?)))
}

fn tell_exceptions(config: &Config, key: &Key, asked: Option<RoomName>, out: &mut Text) {
    for (room, value) in exceptions(config, key).filter(|_| asked.is_none()) {
        say!(out, "{room} keeps its own value, {value}.");
    }
}

fn origin(config: &Config, key: &Key, room: Option<RoomName>) -> String {
    let own = exceptions(config, key).filter(|&(other, _)| room.is_none_or(|room| room == other));
    let own = own.map(|(other, value)| match room {
        Some(_) => format!("set for {other}"),
        None => format!("{value} in {other}"),
    });
    let mut notes: Vec<String> = own.collect();
    if config.changes().contains_key(key.name) && (room.is_none() || notes.is_empty()) {
        notes.insert(0, "set by you".into());
    }
    notes.join(", ")
}

fn set(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let (name, room, world) = (args.text(0, A_KEY)?, room_at(args, 2)?, cx.world);
    let config = cx.get_mut::<Config>();
    let mut before = config.copy(room)?;
    let key = before.key(name)?;
    let value = args.raw(1).ok_or_else(|| args.refuse(1, &key.value.valid(key.range)))?;
    config.set(name, value, room)?;
    let now = config.copy(room)?.key(name)?.value.get();
    say!(out, "{} = {now}{} (was {})", key.name, place(room), key.value.get());
    tell_exceptions(config, &key, room, out);
    if let Some(room) = room.filter(|&room| !world.is_colony(room) && !value.is_null()) {
        say!(out, "{room} is not one of your colonies, so this takes effect only once it is.");
    }
    Ok(())
}

fn preset(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let config = cx.get_mut::<Config>();
    if args.has(0) {
        config.set_preset(args.named::<Preset>(0)?)?;
    }
    say!(out, "The preset is {}.", config.preset());
    if !config.changes().is_empty() {
        say!(out, "Your own settings stay on top of it; debug.set(key, null) drops one:");
        config.changes().iter().for_each(|(key, value)| say!(out, "  {key}\t{value}"));
    }
    Ok(())
}
