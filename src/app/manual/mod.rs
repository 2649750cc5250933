//! Keeps the generated files equal to the code. `UPDATE_DOCS=1 cargo test manual` rewrites them.

mod schema;
mod stats;

use std::{env, fs};

use stats::Reference;

use crate::kernel::feature::{Command, Hooks, Run};
use crate::kernel::settings::{Preset, Settings};
use crate::kernel::world::fake::FakeHost;

const MARK: &str = "The rest is generated from the code: UPDATE_DOCS=1 cargo test manual";

fn all_hooks() -> Vec<&'static Hooks> {
    super::empire::Empire::new(std::rc::Rc::new(FakeHost::default())).hooks
}

fn commands() -> impl Iterator<Item = &'static Command> {
    all_hooks().into_iter().flat_map(|hooks| hooks.commands)
}

fn settings(preset: Preset) -> Settings {
    Settings::new(&all_hooks().into_iter().flat_map(|hooks| hooks.settings).copied().collect::<Vec<_>>(), preset)
}

fn check(file: &str, generated: &str) {
    let path = format!("{}/{file}", env!("CARGO_MANIFEST_DIR"));
    let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let mark = text.find(MARK).expect("the file has lost its mark");
    let (written, rest) = text.split_at(mark + text[mark..].find('\n').unwrap() + 1);
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, [written, generated].concat()).unwrap();
    } else {
        assert!(rest == generated, "{file} differs from the code. Run: UPDATE_DOCS=1 cargo test manual");
    }
}

#[test]
fn the_stats_page_is_current() {
    check("docs/stats.md", &Reference::of_all_blocks().markdown);
}

#[test]
fn the_console_page_is_current() {
    let mut page = String::new();
    for group in all_hooks().into_iter().filter(|hooks| !hooks.commands.is_empty()) {
        page += &format!("\n## {}\n\n| Command | Does |\n|---|---|\n", group.title);
        page.extend(group.commands.iter().map(|command| format!("| `{}` | {} |\n", command.usage(), command.help)));
    }
    page += "\n## Subjects of why\n\n| Subject | Tells |\n|---|---|\n";
    page.extend(
        all_hooks()
            .into_iter()
            .flat_map(|hooks| hooks.why)
            .map(|subject| format!("| `{}` | {} |\n", subject.name, subject.help)),
    );
    check("docs/debug.md", &page);
}

#[test]
fn the_settings_page_is_current() {
    let (mut growth, mut pilot) = (settings(Preset::Growth), settings(Preset::Pilot));
    let (mut page, mut group) = (String::new(), "");
    for (key, cautious) in growth.keys().iter().zip(pilot.keys()) {
        if std::mem::replace(&mut group, key.group()) != group {
            page += &format!("\n## {group}\n\n| Key | `growth` | `pilot` | Takes | Meaning |\n|---|---|---|---|---|\n");
        }
        let (growth, pilot, valid) = (key.value.get(), cautious.value.get(), key.value.valid(key.range));
        let scope = if key.is_empire_wide { " Empire-wide." } else { "" };
        page += &format!("| `{}` | `{growth}` | `{pilot}` | {valid} | {}{scope} |\n", key.name, key.doc.trim());
    }
    check("docs/settings.md", &page);
}

#[test]
fn the_schema_of_the_settings_file_is_current() {
    let path = format!("{}/deploy/settings/quartermaster.schema.json", env!("CARGO_MANIFEST_DIR"));
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, format!("{:#}\n", schema::generate())).unwrap();
    }
    let saved: serde_json::Value = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
    assert!(saved == schema::generate(), "{path} differs from the code. Run: UPDATE_DOCS=1 cargo test manual");
}

#[test]
fn no_two_commands_share_a_name() {
    let names = commands().map(|command| command.name).collect::<Vec<_>>();
    for (index, name) in names.iter().enumerate() {
        assert!(!names[..index].iter().any(|earlier| earlier.eq_ignore_ascii_case(name)), "{name}");
    }
}

#[test]
fn the_list_of_views_is_current() {
    let views = commands().filter(|command| matches!(command.run, Run::View(_)));
    let lines: String = views.map(|command| format!("  {:?},\n", command.name)).collect();
    check("deploy/live/views.ts", &format!("export const VIEWS: readonly string[] = [\n{lines}];\n"));
}

#[test]
fn no_two_settings_share_a_name() {
    let names: Vec<_> = settings(Preset::Growth).keys().iter().map(|key| key.name.to_lowercase()).collect();
    assert!(names.iter().enumerate().all(|(index, name)| !names[..index].contains(name)), "{names:?}");
}

#[test]
fn every_preset_value_lies_in_its_own_range() {
    for preset in [Preset::Pilot, Preset::Growth] {
        for key in settings(preset).keys() {
            let value = key.value.get();
            assert!(key.value.set(&value, key.range).is_some(), "{} = {value} under {preset}", key.name);
        }
    }
}
