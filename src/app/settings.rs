//! The settings as a feature: the kernel keeps them, and these commands show and change them.

use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Args, Command, Context, Feature, Hooks, Outcome, Text, say};
use crate::kernel::memory::Stored;
use crate::kernel::settings::{Config, Key, Preset};

const A_KEY: &str = "the name of a setting, as debug.get() lists them";

const COMMANDS: &[Command] = &[
    Command {
        name: "get",
        params: &["key?"],
        help: "Shows all settings, one group of them, or one with its meaning and range.",
        run: View(get),
    },
    Command {
        name: "set",
        params: &["key", "value"],
        help: "Changes a setting. The value null returns it to the preset's.",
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

fn get(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let config = cx.get::<Config>();
    let name = if args.has(0) { args.text(0, A_KEY)? } else { "" };
    let group = name.trim_end_matches(['.', '*']);
    let mut settings = config.copy()?;
    let mut keys = settings.keys();
    keys.retain(|key| group.is_empty() || key.group().eq_ignore_ascii_case(group));
    if !keys.is_empty() {
        keys.iter().for_each(|key| list(config, key, out));
        return Ok(());
    }
    let key = settings.key(name)?;
    say!(out, "{} = {}\n{}", key.name, key.value.get(), key.doc.trim());
    let preset = config.defaults().key(name)?.value.get();
    say!(out, "It takes {}. Preset {} has {preset}.", key.value.valid(key.range), config.preset());
    Ok(())
}

fn list(config: &Config, key: &Key, out: &mut Text) {
    let origin = if config.changes().contains_key(key.name) { "set by you" } else { "" };
    say!(out, "{}\t{}\t{origin}", key.name, key.value.get());
}

fn set(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let name = args.text(0, A_KEY)?;
    let config = cx.get_mut::<Config>();
    let mut before = config.copy()?;
    let key = before.key(name)?;
    let value = args.raw(1).ok_or_else(|| args.refuse(1, &key.value.valid(key.range)))?;
    config.set(name, value)?;
    let now = config.copy()?.key(name)?.value.get();
    say!(out, "{} = {now} (was {})", key.name, key.value.get());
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
