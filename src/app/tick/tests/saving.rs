//! When sections are saved, and drill R5: sections that are damaged or from a newer build.

use std::collections::BTreeMap;

use super::working_colony;
use crate::app::rig::{Rig, assert_match};
use crate::kernel::world::{Action, Intent};

fn sections(rig: &Rig) -> BTreeMap<String, String> {
    rig.record().sections.clone()
}

fn restart_from(rig: &mut Rig, sections: BTreeMap<String, String>) {
    rig.host.record_mut().sections = sections;
    rig.host.record_mut().aside.clear();
    rig.reset();
}

/// Every creep that was there gets orders again, the sources are worked, and a lost crew is replaced.
fn assert_at_work(rig: &mut Rig) {
    let (mut unused, mut harvests) = (rig.creeps(""), 0);
    rig.until(150, |rig| {
        for intent in rig.intents() {
            harvests += u32::from(matches!(intent, Intent::Do { action: Action::Harvest, .. }));
            if let Intent::Do { actor, .. } | Intent::Move { creep: actor, .. } = intent {
                unused.retain(|&creep| creep != actor);
            }
        }
        unused.is_empty() && harvests > 50
    });
    rig.dismiss("");
    rig.until(100, |rig| !rig.creeps("").is_empty());
    rig.next_stats();
    assert_eq!(rig.stat("faults.total"), 0.0);
}

#[test]
fn a_decision_is_saved_at_once_and_not_again() {
    let mut rig = Rig::colony(1);
    rig.run(2);
    rig.set("alerts.calmTicks", "77");
    assert_match(&sections(&rig)["settings"], "77");
    for _ in 0..60 {
        rig.tick();
        assert!(!rig.record().saved.contains(&"settings".into()));
    }
}

#[test]
fn a_reset_reads_back_all_that_was_saved() {
    let mut rig = working_colony();
    let before = sections(&rig);
    rig.reset();
    assert_at_work(&mut rig);
    assert_eq!((&rig.record().aside, &sections(&rig)["layout"]), (&BTreeMap::new(), &before["layout"]));
}

#[test]
fn each_unreadable_section_is_set_aside_alone() {
    const DAMAGED: &str = r#"{"v":1,"data":"damaged"}"#;
    let mut rig = working_colony();
    rig.set("governor.pixels", "true");
    let whole = sections(&rig);
    assert!(whole.len() > 6);
    for name in whole.keys() {
        let damage = (name.clone(), DAMAGED.to_owned());
        restart_from(&mut rig, whole.clone().into_iter().chain([damage.clone()]).collect());
        rig.run(3);
        assert_eq!(rig.record().aside, BTreeMap::from([damage]));
        assert_eq!(rig.ask(r#"get("governor.pixels")"#).starts_with("governor.pixels = true"), name != "settings");
        assert!(name == "layout" || sections(&rig)["layout"] == whole["layout"], "{name}");
    }
    assert_at_work(&mut rig);
}

#[test]
fn unreadable_settings_make_every_authority_manual() {
    let mut rig = working_colony();
    rig.host.record_mut().sections.insert("settings".into(), "7".into());
    rig.reset();
    assert_at_work(&mut rig);
    assert_match(&rig.log(), "manual");
    let authorities = rig.ask(r#"get("authority")"#);
    assert!(authorities.contains("manual") && !authorities.contains("auto"), "{authorities}");
}

#[test]
fn sections_from_a_newer_build_are_kept_untouched() {
    let mut rig = working_colony();
    let future = |name: String| (name.clone(), format!(r#"{{"v":999,"data":{{"future":"{name}"}}}}"#));
    let newer: BTreeMap<_, _> = sections(&rig).into_keys().map(future).collect();
    restart_from(&mut rig, newer.clone());
    assert_at_work(&mut rig);
    for (name, text) in &newer {
        assert_eq!(&sections(&rig)[name], text);
        assert_match(&rig.log(), &format!("Memory.qm_{name} is from a newer build"));
    }
    assert!(rig.record().aside.is_empty());
}
