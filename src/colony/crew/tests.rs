//! What single creeps do, in a colony whose spawn adds none.

use crate::app::rig::{HOME, Rig, assert_match};
use crate::kernel::game::{Body, Part, StructureType};
use crate::kernel::world::fake::{Kind, id_of, pos, room};
use crate::kernel::world::{Action, Handle, Intent};

/// It has a full spawn that is busy for good, and places no sites.
fn quiet_colony(level: u32) -> Rig {
    let mut rig = Rig::colony(level);
    let unborn = rig.scene().add_creep("unborn", Body::worker(0, 0, 1), pos("W7N3:25,25"));
    rig.scene().creep(unborn).spawning = 100_000;
    rig.set("authority.construction", r#""manual""#);
    rig
}

fn hire(rig: &Rig, role: &str, body: Body, at: &str, energy: u32) -> Handle {
    let name = format!("{role}-{HOME}-{}", rig.creeps(role).len() + 1);
    let creep = rig.scene().add_creep(&name, body, pos(at));
    rig.scene().set_energy(creep, energy);
    creep
}

fn energy(rig: &Rig, holder: Handle) -> u32 {
    rig.scene().object(holder).store.energy()
}

#[test]
fn two_harvesters_take_a_source_each_and_stay_there() {
    let mut rig = quiet_colony(2);
    let harvesters = ["W7N3:20,20", "W7N3:21,20"].map(|at| hire(&rig, "harvester", Body::worker(5, 0, 3), at, 0));
    let sources = |rig: &Rig| harvesters.map(|creep| rig.target_of(creep, Action::Harvest));
    rig.until(60, |rig| sources(rig).iter().all(Option::is_some));
    let worked = sources(&rig);
    assert_ne!(worked[0], worked[1]);
    rig.reset();
    rig.run(3);
    assert_eq!((sources(&rig), rig.intents().len()), (worked, 2));
}

#[test]
fn a_hauler_takes_a_harvest_to_an_empty_extension() {
    let mut rig = quiet_colony(2);
    let extension = rig.scene().add_structure(StructureType::Extension, pos("W7N3:23,23"), 0);
    hire(&rig, "harvester", Body::worker(5, 0, 3), "W7N3:13,13", 0);
    hire(&rig, "hauler", Body::worker(0, 2, 2), "W7N3:20,20", 0);
    rig.until(80, |rig| energy(rig, extension) == 50);
}

#[test]
fn an_upgrader_works_from_three_tiles_away() {
    let mut rig = quiet_colony(2);
    let upgrader = hire(&rig, "upgrader", Body::worker(2, 1, 2), "W7N3:25,28", 50);
    rig.until(20, |rig| rig.target_of(upgrader, Action::Upgrade).is_some());
    assert!(rig.scene().object(upgrader).pos.reaches(pos("W7N3:25,40"), 3));
    assert_eq!((energy(&rig, upgrader), rig.scene().controller(room(HOME)).control.progress), (48, 2));
}

#[test]
fn a_builder_finishes_a_site() {
    let mut rig = quiet_colony(2);
    let site = rig.scene().add_site(StructureType::Extension, pos("W7N3:30,20"));
    rig.scene().object(site).kind = Kind::Site { kind: StructureType::Extension, progress: 2950 };
    hire(&rig, "builder", Body::worker(2, 2, 2), "W7N3:22,22", 100);
    rig.until(60, |rig| rig.scene().objects.values().any(|object| object.is_our(StructureType::Extension)));
}

#[test]
fn a_repairer_mends_a_failing_spawn() {
    let mut rig = quiet_colony(2);
    let spawn = *rig.scene().objects.iter().find(|(_, object)| object.is_our(StructureType::Spawn)).unwrap().0;
    rig.scene().object(spawn).hits = 500;
    let repairer = hire(&rig, "repairer", Body::worker(1, 1, 1), "W7N3:18,18", 50);
    rig.until(150, |rig| rig.target_of(repairer, Action::Repair) == Some(spawn));
}

#[test]
fn a_locked_harvester_passes_the_nearer_source() {
    let mut rig = quiet_colony(2);
    let harvester = hire(&rig, "harvester", Body::worker(5, 0, 3), "W7N3:15,15", 0);
    let far = *rig.scene().objects.iter().find(|(_, object)| object.pos == pos("W7N3:38,12")).unwrap().0;
    assert_match(&rig.ask(&format!(r#"lock("harvester-W7N3-1", "{}")"#, id_of(far))), "serves only W7N3:38,12");
    rig.reset();
    rig.until(40, |rig| rig.target_of(harvester, Action::Harvest).is_some());
    assert_eq!(rig.target_of(harvester, Action::Harvest), Some(far));
}

#[test]
fn a_creep_of_another_bot_is_put_to_the_work_that_its_body_suits() {
    let mut rig = quiet_colony(2);
    let bob = rig.scene().add_creep("Bob", Body::worker(5, 0, 3), pos("W7N3:15,15"));
    rig.until(20, |rig| rig.target_of(bob, Action::Harvest).is_some());
    assert_match(&rig.ask(r#"creep("Bob")"#), "harvester of W7N3");
}

#[test]
fn a_guard_shoots_and_heals_in_one_tick() {
    let mut rig = quiet_colony(3);
    let body = Body::worker(0, 0, 4).with(Part::RangedAttack, 3).with(Part::Heal, 1);
    let guard = hire(&rig, "guard", body, "W7N3:27,25", 0);
    let invader =
        rig.scene().add_foreign_creep("Invader", Body::worker(0, 0, 1).with(Part::Attack, 1), pos("W7N3:29,25"));
    rig.until(5, |rig| rig.target_of(guard, Action::Shoot) == Some(invader));
    assert_eq!(rig.target_of(guard, Action::Heal), Some(guard));
}

#[test]
fn a_tired_creep_is_given_no_step() {
    let mut rig = quiet_colony(2);
    let harvester = hire(&rig, "harvester", Body::worker(5, 0, 1), "W7N3:20,20", 0);
    rig.scene().creep(harvester).fatigue = 8;
    for _ in 0..5 {
        rig.tick();
        assert_eq!(rig.record().calls.get("act"), None);
    }
    rig.scene().creep(harvester).fatigue = 0;
    rig.tick();
    assert!(matches!(rig.intents()[..], [Intent::Move { creep, .. }] if creep == harvester));
}
