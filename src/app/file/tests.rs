use serde_json::{Value as Json, json};

use crate::app::rig::{Rig, assert_match};

fn leave(rig: &mut Rig, document: &Json) {
    rig.host
        .record_mut()
        .sections
        .insert("file".into(), json!({ "v": 1, "data": { "pending": document } }).to_string());
    rig.reset();
    rig.tick();
}

fn in_force(rig: &mut Rig) -> Json {
    serde_json::from_str(&rig.ask("settings()")).unwrap()
}

fn document() -> Json {
    json!({
        "preset": "pilot",
        "settings": { "sign.text": "<b>ours</b>\t", "remotes.rooms": 3 },
        "allies": ["Alice"], "enemies": ["A bot"], "neutral": ["Carol"],
        "avoid": ["W6N3"],
        "targets": { "H": 100 }, "reserves": { "energy": 5000 },
        "rooms": {
            "W7N3": { "settings": { "remotes.rooms": 0 }, "targets": { "O": 7 } },
            "W1N1": { "targets": { "U": 9 }, "reserves": { "XGH2O": 1 } },
        },
    })
}

#[test]
fn a_file_replaces_every_choice_and_is_read_back_whole_after_a_reset() {
    let mut rig = Rig::stocked_colony(0);
    for call in [
        r#"player("Bob", "friendly")"#,
        r#"target("W7N3", "K", 5)"#,
        r#"avoid("W2N2")"#,
        r#"set("alerts.notify", false)"#,
    ] {
        assert!(!rig.ask(call).starts_with("Refused"), "{call}");
    }
    leave(&mut rig, &document());
    rig.reset();
    assert_eq!(in_force(&mut rig), document());
    assert_match(&rig.ask(r#"get("remotes.rooms", "W7N3")"#), "^remotes.rooms = 0 in W7N3");
}

#[test]
fn a_file_with_one_fault_changes_nothing() {
    let mut rig = Rig::colony(1);
    let before = in_force(&mut rig);
    for (pointer, value, cause) in [
        ("/rooms/W7N3/settings/remotes.rooms", json!(99), "from 0 to 24"),
        ("/rooms/W7N3/settings", json!({ "governor.pixels": true }), "whole empire"),
        ("/allies/0", json!("Invader"), "always enemies"),
        ("/rooms/W1N1/reserves", json!({ "gold": 1 }), "cannot read"),
    ] {
        let mut faulty = document();
        *faulty.pointer_mut(pointer).unwrap() = value;
        leave(&mut rig, &faulty);
        assert_match(&rig.record().sections["file"], cause);
        assert_eq!(in_force(&mut rig), before);
    }
}

#[test]
fn a_file_that_waits_for_the_first_start_leaves_the_takeovers_wait_in_place() {
    let mut rig = Rig::first_start(4);
    leave(&mut rig, &document());
    assert_match(&rig.ask("status()"), "(?s)preset pilot.*taken over this empire");
}

#[test]
fn a_colony_has_its_own_value_until_that_is_unset() {
    let mut rig = Rig::colony(1);
    assert_eq!(rig.ask(r#"set("remotes.range", 2, "w7n3")"#), "remotes.range = 2 in W7N3 (was 3)");
    assert_match(&rig.ask(r#"set("remotes.range", 1)"#), "W7N3 keeps its own value, 2");
    assert_match(&rig.ask(r#"get("remotes")"#), "remotes.range +1 +set by you, 2 in W7N3");
    assert_match(&rig.ask(r#"set("remotes.range", 2, "W1N1")"#), "W1N1 is not one of your colonies");
    assert_match(
        &rig.ask(r#"set("market.creditCap", 2, "W7N3")"#),
        "^Refused: market.creditCap holds for the whole empire",
    );
    assert_eq!(rig.ask(r#"set("remotes.range", null, "W7N3")"#), "remotes.range = 1 in W7N3 (was 2)");
}
