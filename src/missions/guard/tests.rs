//! A call as a mission, and guards as a group.

use crate::app::rig::{Rig, assert_match};
use crate::kernel::game::{Body, Part};
use crate::kernel::world::fake::{pos, room};

/// The invader takes more than one guard of this colony's size.
fn raided_remote() -> Rig {
    let mut rig = Rig::rich_colony(3);
    rig.scene().add_room(room("W6N3"));
    rig.ask_until("missions()", "remote-energy:.* active", 1500);
    let invader = Body::worker(0, 0, 5).with(Part::RangedAttack, 5);
    rig.scene().add_foreign_creep("Invader", invader, pos("W6N3:25,30"));
    rig
}

#[test]
fn guards_that_are_ordered_together_leave_together() {
    let mut rig = raided_remote();
    rig.ask_until("missions()", "guard:W7N3:W6N3 +preparing", 30);
    rig.until(300, |rig| rig.creeps("guard").len() == 1);
    let first = rig.creeps("guard")[0];
    rig.scene().creep(first).spawning = 0;
    rig.reset();
    rig.until(300, |rig| rig.creeps("guard").len() == 2);
    assert_match(&rig.record().sections["roster"], r#"guard-W7N3-\d+","group":\d+.*guard-W7N3-\d+","group""#);
    rig.reset();
    let is_abroad = |rig: &Rig, guard| rig.scene().object(guard).pos.room != room("W7N3");
    rig.until(200, |rig| rig.creeps("guard").into_iter().any(|guard| is_abroad(rig, guard)));
    assert!(rig.creeps("guard").into_iter().all(|guard| rig.scene().creep(guard).spawning == 0));
    assert!(!rig.record().sections["roster"].contains("group"));
    assert_match(&rig.ask("missions()"), r"guard:W7N3:W6N3 +active +W6N3:25,25 +\d+ +guard-\S+, guard-");
}

#[test]
fn a_cancelled_call_is_waited_out() {
    let mut rig = raided_remote();
    rig.ask_until("missions()", "guard:W7N3:W6N3", 30);
    assert_match(&rig.ask(r#"cancel("guard:W7N3:W6N3")"#), "No fighter is sent to W6N3 until");
    rig.dismiss("guard");
    rig.reset();
    rig.run(200);
    assert!(rig.creeps("guard").is_empty());
    assert_match(&rig.ask(r#"why("defense")"#), "W6N3 +no guard goes: you cancelled that");
}

/// An enemy has parked a creep beside the colony's one remote source.
fn blockaded_remote(body: Body) -> Rig {
    let mut rig = Rig::rich_colony(3);
    rig.scene().add_room(room("W6N3"));
    rig.ask_until("missions()", "remote-energy:.* active", 1500);
    rig.ask(r#"player("Raider", "enemy")"#);
    rig.scene().add_foreign_creep("Raider", body, pos("W6N3:25,30"));
    rig
}

#[test]
fn a_remote_that_cannot_be_held_is_given_up_and_no_creep_is_sent_in() {
    let mut rig = blockaded_remote(Body::worker(0, 0, 25).with(Part::RangedAttack, 15).with(Part::Heal, 10));
    rig.ask_until(r#"why("remote")"#, "guards cannot hold it for what it yields", 600);
    rig.reset();
    rig.run(100);
    for _ in 0..300 {
        rig.run(1);
        let crew = ["harvester", "hauler", "guard"].into_iter().flat_map(|role| rig.creeps(role));
        assert!(crew.collect::<Vec<_>>().into_iter().all(|it| rig.scene().object(it).pos.room == room("W7N3")));
    }
    assert!(rig.creeps("guard").is_empty());
    assert_match(&rig.ask(r#"why("remote")"#), "is looked at again in");
}

#[test]
fn an_armed_neutral_that_crosses_a_remote_and_returns_is_let_be() {
    let mut rig = Rig::rich_colony(3);
    rig.scene().add_room(room("W6N3"));
    rig.scene().add_empty_room(room("W1N1"));
    rig.ask_until("missions()", "remote-energy:.* active", 1500);
    rig.add_scout("W6N3");
    let passer = rig.scene().add_foreign_creep("Bob", Body::worker(0, 0, 1).with(Part::Attack, 1), pos("W6N3:48,30"));
    for (name, ticks) in [("W6N3", 40), ("W1N1", 150), ("W6N3", 40)] {
        for tick in 0..ticks {
            rig.scene().object(passer).pos = pos(&format!("{name}:48,{}", 20 + tick % 10));
            rig.run(1);
        }
    }
    assert!(rig.creeps("guard").is_empty());
    assert_match(&rig.ask("missions()"), "not known as an enemy");
}
