use super::Group;
use crate::app::console::{Args, Command, Outcome, Text, say};
use crate::app::empire::Empire;
use crate::kernel::settings::{Config, Key, Preset, Settings};

const A_KEY: &str = "the name of a setting, as debug.get() lists them";

pub const GROUP: Group = Group {
    title: "Settings",
    commands: &[
        Command {
            name: "get",
            params: &["key?"],
            help: "Shows all settings, one group of them, or one with its meaning and range.",
            run: get,
        },
        Command {
            name: "set",
            params: &["key", "value"],
            help: "Changes a setting. The value null returns it to the preset's.",
            run: set,
        },
        Command {
            name: "preset",
            params: &["name?"],
            help: "Shows the preset, or switches to pilot or growth. What was changed with set stays in force.",
            run: preset,
        },
    ],
};

fn get(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let config = &empire.config;
    let name = if args.has(0) { args.text(0, A_KEY)? } else { "" };
    let group = name.trim_end_matches(['.', '*']);
    let mut settings = config.settings().clone();
    let mut keys = settings.keys();
    keys.retain(|key| group.is_empty() || key.group().eq_ignore_ascii_case(group));
    if !keys.is_empty() {
        keys.iter().for_each(|key| list(config, key, out));
        return Ok(());
    }
    let key = settings.key(name)?;
    say!(out, "{} = {}\n{}", key.name, key.value.get(), key.doc.trim());
    let preset = Settings::of(config.preset()).key(name)?.value.get();
    say!(out, "It takes {}. Preset {} has {preset}.", key.value.valid(key.range), config.preset());
    Ok(())
}

fn list(config: &Config, key: &Key, out: &mut Text) {
    let origin = if config.changes().contains_key(key.name) { "set by you" } else { "" };
    say!(out, "{}\t{}\t{origin}", key.name, key.value.get());
}

fn set(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let name = args.text(0, A_KEY)?;
    let mut before = empire.config.settings().clone();
    let key = before.key(name)?;
    let value = args.raw(1).ok_or_else(|| args.refuse(1, &key.value.valid(key.range)))?;
    empire.config.set(name, value)?;
    let now = empire.config.settings().clone().key(name)?.value.get();
    say!(out, "{} = {now} (was {})", key.name, key.value.get());
    Ok(())
}

fn preset(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let config = &mut empire.config;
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
