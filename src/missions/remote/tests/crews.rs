//! Which creeps a remote gets, and what becomes of them.

use crate::app::rig::{HOME, Rig, assert_match};
use crate::kernel::game::{Body, Part, Resource, Stock, StructureType};
use crate::kernel::world::fake::{Kind, pos, room};
use crate::kernel::world::{Handle, Owner};

fn colony() -> Rig {
    let rig = Rig::stocked_colony(50_000);
    rig.scene().add_room(room("W6N3"));
    rig
}

fn harvester_at_work(rig: &mut Rig) -> Handle {
    let find = |rig: &Rig| {
        rig.creeps("harvester").into_iter().find(|&it| rig.scene().object(it).pos.reaches(pos("W6N3:12,12"), 1))
    };
    rig.until(1500, |rig| find(rig).is_some());
    find(rig).unwrap()
}

/// Breaks that many of its first parts, and makes the others whole.
fn wound(rig: &Rig, creep: Handle, parts: usize) {
    let mut scene = rig.scene();
    scene
        .creep(creep)
        .body
        .iter_mut()
        .enumerate()
        .for_each(|(index, part)| part.hits = if index < parts { 0 } else { 100 });
    scene.object(creep).hits = scene.creep(creep).body.iter().map(|part| part.hits).sum();
}

#[test]
fn a_crippled_harvester_goes_to_a_tower_and_back_and_is_not_replaced() {
    let mut rig = colony();
    rig.scene().add_structure(StructureType::Tower, pos("W7N3:27,23"), 1000);
    let harvester = harvester_at_work(&mut rig);
    wound(&rig, harvester, 4);
    rig.until(120, |rig| rig.scene().object(harvester).pos.room == room(HOME));
    rig.run(3);
    assert_match(&rig.ask("population()"), r"harvester for W6N3:12,12 +\w+ +1 +[01]/\d *\n");
    wound(&rig, harvester, 0);
    rig.until(120, |rig| rig.scene().object(harvester).pos.reaches(pos("W6N3:12,12"), 1));
}

#[test]
fn a_remote_source_reports_its_attempts_and_its_missed_yield() {
    let mut rig = colony();
    let harvester = harvester_at_work(&mut rig);
    rig.run(60);
    let source = rig.target_of(harvester, crate::kernel::world::Action::Harvest).unwrap();
    let id = crate::kernel::world::fake::id_of(source);
    let stat = |key| rig.stat(&format!("rooms.{HOME}.remotes.sources.{id}.{key}"));
    assert!(stat("attempts") >= 40.0 && stat("refused") == 0.0);
    assert!(stat("missed") > 0.0 && stat("missed") == stat("expected") - stat("harvested"));
}

#[test]
fn a_raided_remote_is_not_staffed_from_a_zero_envelope() {
    let mut rig = colony();
    harvester_at_work(&mut rig);
    rig.scene().add_foreign_creep("Invader", Body::default().with(Part::Attack, 1), pos("W6N3:45,45"));
    rig.run(30);
    assert_match(&rig.ask("population()"), "harvester for W6N3");
    rig.scene().cpu.bucket = 1000;
    rig.run(40);
    assert!(!rig.ask("population()").contains("for W6N3"));
}

/// The CLAIM parts that are asked for, where any body can be paid for.
fn claim_parts(prepare: fn(&mut Rig)) -> u32 {
    let mut rig = colony();
    rig.set("remotes.claimParts", "12");
    harvester_at_work(&mut rig);
    prepare(&mut rig);
    let extension = rig.scene().add_structure(StructureType::Extension, pos("W7N3:19,29"), 0);
    for _ in 0..40 {
        rig.scene().set_energy(extension, 10_000);
        rig.tick();
    }
    rig.ask_until("population()", r"reserver for \S+ +\w+ +\d+ +\d+/(\d+)", 1)[0].parse().unwrap()
}

#[test]
fn a_reserver_is_sized_to_the_reservations_target() {
    assert_eq!(claim_parts(|_| ()), 9);
}

#[test]
fn austerity_buys_the_pilots_one_claim_part() {
    assert_eq!(claim_parts(Rig::begin_austerity), 1);
}

#[test]
fn a_grown_colony_that_is_short_of_cpu_sends_harvesters_that_work_in_bursts() {
    let mut rig = Rig::stocked_colony(200_000);
    rig.scene().add_room(room("W6N3"));
    rig.scene().set_level(room(HOME), 6);
    rig.scene().add_extensions(pos("W7N3:31,29"), 20);
    rig.set("allocator.cpuShare", "1");
    rig.scene().cpu.limit = 12;
    rig.ask_until("population()", r"harvester for W6N3\S+ +\w+ +1 +5/5", 1500);
    for serial in 0..45 {
        rig.scene().add_creep(
            &format!("harvester-{HOME}-{}", 8000 + serial),
            Body::worker(1, 0, 1),
            pos(["W7N3:12,13", "W7N3:38,13"][serial % 2]),
        );
    }
    // The one that lives is left to finish.
    rig.ask_until("population()", r"harvester for W6N3\S+ +\w+ +1 +5/12 *\n", 600);
}

#[test]
fn a_core_is_cleared_from_a_room_that_would_be_worked() {
    let breakers = |authority: &str| {
        let mut rig = colony();
        rig.set("authority.remotes", authority);
        rig.scene().add(
            pos("W6N3:25,38"),
            Kind::Structure(StructureType::InvaderCore, Owner::Other),
            Stock::of(Resource::Energy, 0),
            100_000,
        );
        rig.add_scout("W6N3");
        rig.bodies_ordered("defender", 400).len()
    };
    assert_eq!([r#""manual""#, r#""autonomous""#].map(breakers), [0, 1]);
}
