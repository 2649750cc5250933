//! `debug.inspect`, and what `debug.watch` gives the live page.

use screeps::StructureType;

use crate::app::rig::{Rig, assert_match, capture};
use crate::kernel::game::Body;
use crate::kernel::world::fake::{pos, room};

fn rows(rig: &mut Rig, call: &str, kind: &str) -> Vec<Vec<String>> {
    let all = rig.ask(call).lines().map(|line| serde_json::from_str::<Vec<String>>(line).unwrap()).collect::<Vec<_>>();
    all.into_iter().filter(|row| row[0] == kind).map(|row| row[1..].to_vec()).collect()
}

#[test]
fn the_page_gets_colonies_missions_and_the_answers_that_fit_the_room() {
    let mut rig = Rig::rich_colony(4);
    rig.scene().add_room(room("W6N3"));
    rig.ask_until("missions()", "scouting:W7N3:W6N3 +active", 100);
    assert_eq!(rows(&mut rig, "watch()", "colony"), [["W7N3", "4"]]);
    assert!(rows(&mut rig, "watch()", "mission").iter().any(|row| row[..3] == ["scouting", "W7N3", "W6N3"]));
    assert!(rows(&mut rig, "watch()", "why").is_empty());

    let mut has_answer = |call, subject| rows(&mut rig, call, "why").iter().any(|row| row[0] == subject);
    assert!(has_answer(r#"watch("W7N3")"#, "spawn") && !has_answer(r#"watch("W7N3")"#, "room"));
    assert!(has_answer(r#"watch("W6N3")"#, "remote") && !has_answer(r#"watch("W6N3")"#, "spawn"));
    assert_match(&rig.command(r#"watch("kitchen")"#), "^Refused: room must be");
}

#[test]
fn a_tile_tells_of_its_site_its_creep_or_nothing() {
    let mut rig = Rig::colony(2);
    rig.scene().add_site(StructureType::Extension, pos("W7N3:30,30"));
    rig.ask_until(r#"inspect("W7N3:30,30")"#, r"The site is number \d+ of \d+", 100);
    assert_eq!(rig.ask(r#"inspect("W1N1:5,5")"#), "The bot has no work under way or waiting at W1N1:5,5.");

    rig.scene().add_creep("upgrader-W7N3-900", Body::worker(1, 1, 1), pos("W7N3:10,40"));
    rig.tick();
    let place = capture(&rig.command(r#"creep("upgrader-W7N3-900")"#), r"at (W7N3:\d+,\d+)").unwrap().remove(0);
    assert_match(&rig.command(&format!(r#"inspect("{place}")"#)), "^upgrader-W7N3-900");
    assert_match(&rig.command(r#"inspect("nothing")"#), "^Refused: target must be a visible game object");
}
