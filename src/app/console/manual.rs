//! Keeps the reference pages equal to the code. `UPDATE_DOCS=1 cargo test manual` rewrites them.

use std::{env, fs};

use super::commands::GROUPS;
use super::names;
use super::why::SUBJECTS;
use crate::app::report::stats::reference::Reference;
use crate::kernel::settings::{Preset, Settings};

const MARK: &str = "<!-- The rest is generated from the code: UPDATE_DOCS=1 cargo test manual -->\n";

fn check(page: &str, generated: &str) {
    let path = format!("{}/docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (written, rest) = text.split_once(MARK).expect("the page has lost its mark");
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, [written, MARK, generated].concat()).unwrap();
    } else {
        assert!(rest == generated, "docs/{page} differs from the code. Run: UPDATE_DOCS=1 cargo test manual");
    }
}

#[test]
fn the_stats_page_is_current() {
    check("stats.md", &Reference::of_all_blocks().markdown);
}

#[test]
fn the_console_page_is_current() {
    let mut page = String::new();
    for group in GROUPS {
        page += &format!("\n## {}\n\n| Command | Does |\n|---|---|\n", group.title);
        page.extend(group.commands.iter().map(|command| format!("| `{}` | {} |\n", command.usage(), command.help)));
    }
    page += "\n## Subjects of why\n\n| Subject | Tells |\n|---|---|\n";
    page.extend(SUBJECTS.iter().map(|subject| format!("| `{}` | {} |\n", subject.name, subject.help)));
    check("debug.md", &page);
}

#[test]
fn the_settings_page_is_current() {
    let (mut growth, mut pilot) = (Settings::of(Preset::Growth), Settings::of(Preset::Pilot));
    let (mut page, mut group) = (String::new(), "");
    for (key, cautious) in growth.keys().iter().zip(pilot.keys()) {
        if std::mem::replace(&mut group, key.group()) != group {
            page += &format!("\n## {group}\n\n| Key | `growth` | `pilot` | Takes | Meaning |\n|---|---|---|---|---|\n");
        }
        let (growth, pilot, valid) = (key.value.get(), cautious.value.get(), key.value.valid(key.range));
        page += &format!("| `{}` | `{growth}` | `{pilot}` | {valid} | {} |\n", key.name, key.doc.trim());
    }
    check("settings.md", &page);
}

#[test]
fn no_two_commands_share_a_name() {
    let names = names();
    for (index, name) in names.iter().enumerate() {
        assert!(!names[..index].iter().any(|earlier| earlier.eq_ignore_ascii_case(name)), "{name}");
    }
}
