use serde_json::json;

use super::protocol::{LEAGUE, Request, read_requests, write_requests};
use crate::app::rig::{Rig, assert_match};
use crate::kernel::game::Resource;
use crate::kernel::world::fake::room;

fn list_league(rig: &Rig, text: &str) {
    rig.scene().public_segments.insert((LEAGUE.0.into(), LEAGUE.1), text.into());
}

#[test]
fn only_requests_that_a_terminal_could_answer_now_are_read() {
    let good = json!({ "roomName": "W1N1", "resourceType": "H", "amount": 500, "priority": 0.5 });
    let with = |key: &str, value| {
        let mut request = good.clone();
        request[key] = value;
        request
    };
    let requests = [
        good.clone(),
        with("priority", json!(1e30)),
        with("roomName", json!("W1N1<b>")),
        with("roomName", json!("é1N1")),
        with("roomName", json!("W999N1")),
        with("resourceType", json!("gold")),
        with("amount", json!(-5)),
        with("amount", json!("500")),
        with("terminal", json!(false)),
        with("timeout", json!(1999)),
        json!(null),
    ];
    let segment = json!({ "requests": { "resource": requests }, "updated": 1990 }).to_string();
    let request = Request { room: room("W1N1"), resource: Resource::Hydrogen, amount: 500, priority: 0.5 };
    assert_eq!(read_requests(&segment, 2000), Some(vec![Request { priority: 1.0, ..request }, request]));
    assert_eq!(read_requests(&segment, 4000), Some(vec![]), "its bot has stopped");
    assert_eq!(read_requests(&write_requests(&[request], &[room("W2N2")], 7), 8), Some(vec![request]));
    for text in ["", "[]", "7", "{}", &"[".repeat(100_000)] {
        assert_eq!(read_requests(text, 1), None);
    }
}

#[test]
fn the_alliances_members_are_friends_through_a_reset_and_the_operators_word_outranks_the_list() {
    let mut rig = Rig::colony(1);
    list_league(&rig, r#"{"YP": ["Alice", "Bob", "Carol", "Invader", "<b>", 7], "other": ["Dave"]}"#);
    rig.ask(r#"player("Bob", "enemy")"#);
    rig.set("allies.alliance", r#""yp""#);
    rig.ask_until("allies()", "2 of them are members", 40);
    rig.ask(r#"player("Carol", "neutral")"#);
    list_league(&rig, "down for maintenance");
    rig.reset();
    rig.run(30);
    let players = rig.ask("players()");
    assert_match(&players, r#"(?s)"Bob" +enemy.*"Alice" +friendly +a member.*"Carol" +neutral +set by you$"#);
    assert!(!players.contains("Dave") && !players.contains("Invader") && !players.contains("<b>"));

    rig.set("allies.alliance", "null");
    rig.tick();
    assert!(!rig.ask("players()").contains("Alice"));
}

#[test]
fn no_segment_is_touched_by_default_and_requests_are_withdrawn_when_publishing_ends() {
    let mut rig = Rig::colony(1);
    rig.ask(r#"player("Alice", "friendly")"#);
    rig.run(30);
    assert!(rig.record().published.is_empty() && rig.record().asked_segment.is_none());

    rig.set("allies.publish", "true");
    rig.ask_until("allies()", r#"Nothing is heard from "Alice""#, 40);
    rig.set("allies.publish", "false");
    rig.run(20);
    assert_eq!(read_requests(&rig.host.record_mut().published.remove(&90).unwrap(), 0), Some(vec![]));
    rig.run(110);
    assert!(rig.record().published.is_empty() && rig.record().asked_segment.is_none());
}
