//! `Memory.stats` and the dashboard.

use serde_json::Value as Json;

use crate::app::rig::{HOME, Rig, capture};
use crate::kernel::world::fake::room;

const REFERENCE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/stats.md"));

fn leaves(value: &Json, path: Vec<String>) -> Vec<(Vec<String>, &Json)> {
    let Json::Object(entries) = value else { return vec![(path, value)] };
    entries.iter().flat_map(|(key, inner)| leaves(inner, [&path[..], std::slice::from_ref(key)].concat())).collect()
}

/// In the reference `<name>` stands for any one key.
fn is_listed_as(path: &[String], listed: &str) -> bool {
    listed.split('.').count() == path.len()
        && listed.split('.').zip(path).all(|(it, key)| it == key || it.starts_with('<'))
}

#[test]
fn stats_are_fresh_finite_and_documented() {
    let mut rig = Rig::colony(3);
    rig.scene().add_colony(room("W8N3"), 1);
    for _ in 0..120 {
        rig.tick();
        assert!(f64::from(rig.scene().time) - rig.stats_at("time").as_f64().unwrap_or(0.0) <= 10.0);
    }
    let listed: Vec<String> =
        REFERENCE.lines().filter_map(|line| capture(line, r"^\| `([^`]+)` \|")).flatten().collect();
    let stats: Json = serde_json::from_str(&rig.record().stats).unwrap();
    for (path, value) in leaves(&stats, Vec::new()) {
        assert!(value.is_number(), "{path:?} is {value}");
        assert!(listed.iter().any(|key| is_listed_as(&path, key)), "{} is not in docs/stats.md", path.join("."));
    }
}

#[test]
fn a_lost_colony_leaves_the_stats() {
    let mut rig = Rig::colony(1);
    rig.next_stats();
    rig.scene().set_level(room(HOME), 0);
    rig.scene().add_colony(room("W9N3"), 1);
    rig.next_stats();
    assert_eq!(rig.stats_at("rooms").as_object().unwrap().keys().collect::<Vec<_>>(), ["W9N3"]);
}

#[test]
fn the_dashboard_is_off_by_default_and_shows_the_budget_and_the_colony() {
    let mut rig = Rig::colony(2);
    rig.scene().cpu.bucket = 4000;
    rig.run(5);
    assert_eq!(rig.record().visuals, []);
    rig.set("visuals.dashboard", "true");
    rig.tick();
    let drawn: String = rig.record().visuals.iter().map(|(_, lines)| lines.as_str()).collect();
    for line in ["CPU is short", "bucket 4000/10000", "optional work 0/0", "RCL2 0/45000"] {
        assert!(drawn.contains(&format!(r#""text":"{line}""#)), "{line} is not in {drawn}");
    }
}
