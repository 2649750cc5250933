//! Each change is mailed once, whatever global resets fall between.

use crate::app::rig::{HOME, Rig, assert_match};
use crate::kernel::game::{Body, Part, StructureType};
use crate::kernel::world::fake::{pos, room};

/// Checks the mail of the next ticks. A global reset falls among them, and must repeat nothing.
#[track_caller]
fn expect_mail(rig: &mut Rig, patterns: &[&str]) {
    rig.run(12);
    rig.reset();
    rig.run(12);
    let mails = rig.take_mails();
    assert_eq!(mails.len(), patterns.len(), "{mails:?}");
    mails.iter().zip(patterns).for_each(|(mail, pattern)| assert_match(mail, pattern));
}

fn settled_colony(level: u32) -> Rig {
    let mut rig = Rig::colony(level);
    expect_mail(&mut rig, &[]);
    rig
}

#[test]
fn a_lost_spawn_is_mailed() {
    let mut rig = settled_colony(7);
    let second = rig.scene().add_structure(StructureType::Spawn, pos("W7N3:28,25"), 0);
    expect_mail(&mut rig, &[]);
    rig.scene().remove(second);
    expect_mail(&mut rig, &["W7N3 has lost a spawn, and has 1 left"]);
}

#[test]
fn safe_mode_is_mailed_when_it_begins_and_ends() {
    let mut rig = settled_colony(3);
    rig.scene().controller(room(HOME)).control.safe_mode = 30;
    expect_mail(&mut rig, &[r"Safe mode is on in W7N3 for \d\d ticks"]);
    expect_mail(&mut rig, &["Safe mode has ended in W7N3"]);
}

#[test]
fn each_nuke_and_a_near_downgrade_are_mailed_and_listed() {
    let mut rig = settled_colony(7);
    for x in [20, 21] {
        rig.scene().add_nuke(pos(&format!("W7N3:{x},30")), 50_000);
        expect_mail(&mut rig, &[&format!(r"A nuke lands at .*{x},30.* in (50000|499\d\d) ticks")]);
    }
    rig.scene().controller(room(HOME)).control.ticks_to_downgrade = 5000;
    expect_mail(&mut rig, &["W7N3 is near a downgrade from RCL7: 5000 ticks left"]);
    assert_match(&rig.ask("alerts()"), "W7N3 +nuke on its way\n +W7N3 +downgrade near");
    rig.scene().set_level(room(HOME), 7);
    expect_mail(&mut rig, &["no longer near a downgrade"]);
}

#[test]
fn a_lost_colony_is_mailed() {
    let mut rig = settled_colony(3);
    rig.scene().set_level(room(HOME), 0);
    rig.scene().add_colony(room("W9N3"), 1);
    expect_mail(&mut rig, &["W7N3 is no longer ours"]);
}

#[test]
fn a_scout_is_no_attack_and_a_raider_who_comes_and_goes_is_one() {
    let mut rig = settled_colony(1);
    let legs = Body::worker(0, 0, 1);
    let stage = |rig: &Rig, body, at| rig.scene().add_foreign_creep("<b>Rival</b>", body, pos(at));
    rig.set("alerts.calmTicks", "40");
    stage(&rig, legs, "W7N3:45,45");
    expect_mail(&mut rig, &[]);
    let raider = stage(&rig, legs.with(Part::Attack, 1), "W7N3:45,46");
    expect_mail(&mut rig, &[r"W7N3 is under attack by \?b\?Rival\?\?b\?; attacking creeps: 1"]);
    rig.scene().remove(raider);
    expect_mail(&mut rig, &[]);
    let again = stage(&rig, legs.with(Part::Attack, 1), "W7N3:45,46");
    expect_mail(&mut rig, &[]);
    rig.scene().remove(again);
    rig.run(20);
    expect_mail(&mut rig, &["W7N3 has been calm for 40 ticks"]);
}

#[test]
fn an_emergency_is_mailed_when_it_begins_and_ends_unless_mail_is_off() {
    let mut rig = settled_colony(1);
    rig.scene().cpu.bucket = 1200;
    expect_mail(&mut rig, &["CPU emergency: the bucket is down to 1200"]);
    rig.scene().cpu.bucket = 3500;
    expect_mail(&mut rig, &["emergency is over"]);
    rig.set("alerts.notify", "false");
    rig.scene().cpu.bucket = 1100;
    expect_mail(&mut rig, &[]);
    assert_match(&rig.log(), "the bucket is down to 1100");
}

#[test]
fn a_flood_of_news_is_spread_over_ticks_and_none_is_lost() {
    let mut rig = Rig::default();
    let rooms: Vec<_> = (1..=12).map(|x| room(&format!("W{x}N1"))).collect();
    rooms.iter().for_each(|&name| _ = rig.scene().add_colony(name, 1));
    rig.tick();
    rooms.iter().for_each(|&name| rig.scene().set_level(name, 0));
    let sent = [(); 3].map(|()| {
        rig.tick();
        rig.take_mails().len()
    });
    assert_eq!(sent, [10, 2, 0]);
}
