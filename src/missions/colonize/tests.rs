//! Colonising, as the operator orders it and sees it.

use crate::app::rig::{Rig, assert_match};
use crate::kernel::game::{Body, StructureType};
use crate::kernel::world::Intent;
use crate::kernel::world::fake::{Kind, pos, room};

const TARGET: &str = "W6N3";
const ORDER: &str = r#"colonize("W6N3", "W7N3")"#;

/// A parent that can pay for a claimer, and has the free room east of it in sight.
fn parent(gcl: u32) -> Rig {
    let mut rig = Rig::rich_colony(4);
    rig.scene().account.gcl_level = gcl;
    rig.scene().add_room(room(TARGET));
    rig.scene().add_creep("scout-W7N3-1", Body::worker(0, 0, 1), pos("W6N3:5,5"));
    rig.set("remotes.rooms", "0");
    rig.set("authority.expansion", r#""manual""#);
    rig
}

fn is_claimed(rig: &mut Rig) -> bool {
    rig.scene().controller(room(TARGET)).control.level > 0
}

/// Leaves a little of the target's spawn site to build. Tells whether there is one.
fn hasten_spawn_site(rig: &mut Rig) -> bool {
    let mut scene = rig.scene();
    let mut in_target = scene.objects.values_mut().filter(|object| object.pos.room == room(TARGET));
    let site = in_target.find(|object| matches!(object.kind, Kind::Site { kind: StructureType::Spawn, .. }));
    site.map(|site| site.kind = Kind::Site { kind: StructureType::Spawn, progress: 14_900 }).is_some()
}

#[test]
fn a_room_is_claimed_founded_and_settled_across_resets() {
    let mut rig = parent(2);
    assert_eq!(rig.ask(ORDER), "W7N3 sends a claimer to W6N3.");
    rig.reset();
    rig.until(600, is_claimed);
    rig.ask_until("colonies()", "W6N3: founding from W7N3 .* claimers so far: 1", 30);
    rig.reset();
    rig.until(300, hasten_spawn_site);
    rig.until(900, |rig| rig.stat("colonising.founded") == 1.0);
    assert!(rig.scene().in_room(room(TARGET)).any(|(_, object)| object.is_our(StructureType::Spawn)));
    let pioneer = rig.creeps("pioneer")[0];
    let name = rig.scene().creep(pioneer).name.clone();
    assert_match(&rig.ask(&format!("creep({name:?})")), "(?s)builder.*W6N3");
}

#[test]
fn an_order_waits_for_the_gcl_and_goes_ahead_with_it() {
    let mut rig = parent(1);
    assert_match(&rig.ask(ORDER), "it waits, since GCL 1 allows no more");
    rig.run(200);
    assert!(rig.creeps("claimer").is_empty());
    rig.scene().account.gcl_level = 2;
    rig.until(400, is_claimed);
}

#[test]
fn what_cannot_pass_is_refused() {
    let mut rig = parent(2);
    rig.scene().add_room(room("W2N2"));
    rig.scene().add_empty_room(room("W7N0"));
    rig.scene().controller(room(TARGET)).owner = Some("Rival".into());
    rig.scene().controller(room(TARGET)).control.level = 2;
    rig.run(30);
    let causes = [
        ("W6N3", r#"owned by "Rival" at RCL2"#),
        ("W7N0", "has no controller"),
        ("W2N2", "no safe way"),
        ("W70N70", "no safe way"),
        ("W7N3", "ours already"),
        ("W7", "must be a room name"),
    ];
    for (target, cause) in causes {
        assert_match(&rig.ask(&format!(r#"colonize("{target}", "W7N3")"#)), &format!("^Refused: .*{cause}"));
    }
    assert_match(&rig.ask(r#"colonize("W7N4", "W6N3")"#), r"one of our colonies \(W7N3\)");
    assert!(!rig.ask("colonies()").contains("claiming"));
}

#[test]
fn an_attempt_is_cancelled_only_when_that_is_confirmed() {
    let mut rig = parent(1);
    rig.ask(ORDER);
    assert_match(&rig.ask(r#"abandon("W6N3")"#), "Nothing is done yet");
    assert_match(&rig.ask(r#"why("expand")"#), "W6N3: claiming from W7N3");
    rig.ask(r#"abandon("W6N3", "confirm")"#);
    assert_match(&rig.ask("colonies()"), r"W6N3 was given up at tick \d+: you abandoned it");
    assert_match(&rig.ask(r#"abandon("W7N3", "confirm")"#), "last colony");
}

#[test]
fn an_attempt_is_given_up_after_four_lost_claimers() {
    let mut rig = parent(2);
    rig.ask(ORDER);
    for lost in 1..=4 {
        rig.ask_until("colonies()", &format!("claimers so far: {lost}"), 400);
        // A loss is counted by a review that finds no claimer, so none may live for a while.
        for _ in 0..30 {
            rig.dismiss("claimer");
            rig.tick();
        }
    }
    rig.ask_until("colonies()", r"W6N3 was given up at tick \d+: 4 claimers were lost", 30);
}

#[test]
fn a_colony_without_a_spawn_is_sent_pioneers_unasked() {
    let mut rig = parent(2);
    rig.scene().set_level(room(TARGET), 3);
    rig.ask_until("colonies()", "W6N3: founding from W7N3", 30);
    rig.until(400, |rig| !rig.creeps("pioneer").is_empty());
    assert!(rig.creeps("claimer").is_empty());
}

#[test]
fn an_attempt_is_a_mission_that_can_be_cancelled() {
    let mut rig = parent(2);
    rig.ask(ORDER);
    rig.ask_until("missions()", r"colonize:W7N3:W6N3 +preparing +W6N3:25,40 +\d+ +claimer-W7N3", 400);
    assert_match(&rig.ask(r#"cancel("colonize:W7N3:W6N3")"#), "does not try W6N3 again");
    rig.reset();
    rig.run(200);
    assert!(!is_claimed(&mut rig));
    assert_match(&rig.ask("colonies()"), "W6N3 was given up");
}

#[test]
fn an_order_for_an_unseen_room_sends_a_scout_without_a_lease() {
    let mut rig = Rig::rich_colony(4);
    rig.scene().account.gcl_level = 2;
    rig.scene().add_room(room(TARGET));
    rig.tick();
    rig.begin_austerity();
    rig.dismiss("scout");
    assert_match(&rig.ask(ORDER), "it has not been seen yet");
    rig.until(900, is_claimed);
}

#[test]
fn expansion_buys_no_claimer_on_an_old_dossier() {
    let mut rig = Rig::stocked_colony(50_000);
    rig.scene().add_room(room(TARGET));
    rig.set("remotes.rooms", "0");
    rig.run(300);
    rig.dismiss("scout");
    rig.tick();
    rig.scene().controller(room(TARGET)).owner = Some("Rival".into());
    rig.scene().controller(room(TARGET)).control.level = 1;
    rig.set("intel.recentTicks", "500");
    rig.run(500);
    rig.scene().account.gcl_level = 2;
    rig.ask_until("colonies()", r"It waits, since it was last seen \d+ ticks ago", 200);
    assert!(rig.bodies_ordered("claimer", 200).is_empty());
    assert_match(&rig.ask("colonies()"), "W6N3 was given up.*owned by");
}

#[test]
fn a_rescue_comes_from_a_colony_that_has_a_way_there_or_from_the_one_that_is_named() {
    let mut rig = Rig::rich_colony(4);
    rig.scene().add_room(room("W5N3"));
    rig.scene().add_empty_room(room("W6N3"));
    rig.scene().add_colony(room("W4N3"), 3);
    rig.scene().paint(pos("W4N3:0,0"), &["#"; 50]);
    rig.scene().paint(pos("W5N3:49,0"), &["#"; 50]);
    rig.scene().add_empty_room(room("W5N2"));
    rig.scene().add_colony(room("W5N1"), 3);
    rig.scene().set_level(room("W5N3"), 3);
    rig.ask_until("colonies()", "W5N3: founding from W7N3", 30);
    assert_match(&rig.ask(r#"colonize("W5N3", "W4N3")"#), "^Refused:.*no safe way");
    assert_eq!(rig.ask(r#"colonize("W5N3", "W5N1")"#), "W5N1 sends pioneers to W5N3.");
    rig.ask_until(r#"population("W5N1")"#, "pioneer for W5N3", 60);
}

#[test]
fn pioneers_rest_in_austerity() {
    let mut rig = parent(2);
    rig.scene().set_level(room(TARGET), 3);
    let arrived =
        |rig: &Rig| rig.creeps("pioneer").into_iter().find(|&it| rig.scene().object(it).pos.room == room(TARGET));
    rig.until(600, |rig| arrived(rig).is_some());
    let pioneer = arrived(&rig).unwrap();
    rig.run(30);
    rig.begin_austerity();
    let mut turns = 0;
    for _ in 0..40 {
        rig.tick();
        turns += u32::from(rig.intents().iter().any(
            |it| matches!(*it, Intent::Do { actor: who, .. } | Intent::Move { creep: who, .. } if who == pioneer),
        ));
    }
    assert!((5..=14).contains(&turns), "{turns}");
}

#[test]
fn an_abandoned_colony_leaves_no_sites() {
    let mut rig = parent(2);
    rig.scene().set_level(room(TARGET), 3);
    rig.until(60, |rig| !rig.sites(TARGET, StructureType::Spawn).is_empty());
    rig.ask(r#"abandon("W6N3", "discard")"#);
    rig.until(60, |rig| !is_claimed(rig));
    assert!(rig.sites(TARGET, StructureType::Spawn).is_empty());
}
