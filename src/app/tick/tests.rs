//! The schedule, on the fake host.

mod enhancements;
mod policies;
mod released;
mod saving;

use crate::app::rig::{HOME, Rig, assert_match};
use crate::kernel::faults::{Stage, Unit};
use crate::kernel::game::{Body, Part, StructureType};
use crate::kernel::world::fake::{Kind, pos, room};
use crate::kernel::world::{Action, Intent};

/// The units that the last tick began, in order.
fn units(rig: &Rig) -> Vec<Unit> {
    rig.record().markers.iter().map(|&marker| Unit::from_marker(marker)).collect()
}

fn stages(rig: &Rig) -> Vec<Stage> {
    units(rig).iter().map(|unit| unit.stage).filter(|&stage| stage > Stage::Survey).collect()
}

fn has_stood_in(rig: &Rig, stage: Stage) -> bool {
    units(rig).iter().any(|unit| unit.stage == stage && unit.fallback)
}

/// A colony whose controller is being upgraded.
fn working_colony() -> Rig {
    let mut rig = Rig::rich_colony(3);
    rig.until(600, |rig| rig.scene().controller(room(HOME)).control.progress > 0);
    rig
}

#[test]
fn a_new_colony_spawns_harvests_and_upgrades() {
    let mut rig = Rig::first_start(1);
    rig.until(1000, |rig| rig.stats_at("rooms.W7N3.controllerProgress").as_u64() > Some(0));
    assert_match(&rig.ask("creeps()"), "harvester");
}

/// A new instance relies on it when it takes up an interrupted tick.
#[test]
fn stages_run_in_the_order_in_which_they_are_declared() {
    let mut rig = Rig::colony(2);
    rig.scene().add_colony(room("W8N3"), 2);
    rig.until(30, |rig| stages(rig).contains(&Stage::Creeps));
    let stages = stages(&rig);
    assert!(stages.is_sorted(), "{stages:?}");
    let vital = [Stage::Towers, Stage::Spawn, Stage::Creeps, Stage::Movement, Stage::Save, Stage::Layout];
    assert!(vital.is_sorted() && vital.iter().all(|stage| stages.contains(stage)), "{stages:?}");
}

#[test]
fn the_tick_after_a_reset_does_vital_work_and_leaves_planning() {
    let mut rig = Rig::colony(2);
    let has_run = |rig: &Rig| [Stage::Spawn, Stage::Layout].map(|stage| stages(rig).contains(&stage));
    rig.tick();
    assert_eq!(has_run(&rig), [true, false]);
    rig.tick();
    assert_eq!(has_run(&rig), [true, true]);
}

#[test]
fn a_stand_in_fires_the_towers_in_the_very_tick_of_their_trap() {
    let mut rig = Rig::colony(3);
    let tower = rig.scene().add_structure(StructureType::Tower, pos("W7N3:27,25"), 1000);
    rig.run(3);
    let invader = rig.scene().add_foreign_creep("Invader", Body::default().with(Part::Attack, 1), pos("W7N3:30,20"));
    rig.break_stage("towers");
    rig.tick();
    assert!(has_stood_in(&rig, Stage::Towers));
    assert_eq!(rig.target_of(tower, Action::Attack), Some(invader));
    assert_match(&rig.ask("faults()"), "towers W7N3");
}

#[test]
fn a_stage_that_trapped_is_tried_again_after_its_pause() {
    let mut rig = Rig::colony(1);
    rig.run(3);
    rig.break_stage("spawn");
    rig.tick();
    rig.host.record_mut().traps.clear();
    let stood_in = [(); 8].map(|()| {
        rig.tick();
        has_stood_in(&rig, Stage::Spawn)
    });
    assert_eq!(stood_in, [true, true, true, true, true, true, true, false]);
}

#[test]
fn a_colony_starts_on_stand_ins_whichever_vital_stage_is_broken() {
    for stage in ["survey", "population", "spawn", "creeps", "movement"] {
        let mut rig = Rig::rich_colony(1);
        rig.break_stage(stage);
        rig.until(100, |rig| rig.creeps("").iter().any(|&creep| rig.target_of(creep, Action::Harvest).is_some()));
        assert_match(&rig.log(), &format!("fault in {stage}"));
    }
}

#[test]
fn a_tick_that_is_taken_up_again_orders_no_second_creep() {
    let mut rig = Rig::rich_colony(3);
    rig.scene().add_structure(StructureType::Spawn, pos("W7N3:28,25"), 300);
    let spawned = |rig: &Rig| rig.intents().iter().filter(|intent| matches!(intent, Intent::Spawn { .. })).count();
    rig.tick();
    rig.break_stage("movement");
    rig.tick();
    assert!(spawned(&rig) > 0);
    assert!(!stages(&rig).contains(&Stage::Spawn) && stages(&rig).contains(&Stage::Stats));
}

#[test]
fn a_quiet_tick_asks_the_game_little() {
    const TICKS: u32 = 100;
    let mut rig = working_colony();
    rig.set("authority.construction", r#""manual""#);
    rig.scene().objects.retain(|_, object| !matches!(object.kind, Kind::Site { .. }));
    rig.run(100);
    let mut saves = Vec::new();
    let mut calls = std::collections::BTreeMap::<&str, u32>::new();
    for _ in 0..TICKS {
        rig.tick();
        rig.record().calls.iter().for_each(|(method, count)| *calls.entry(method).or_default() += count);
        // A young instance writes the ledger's few open entries in every tick.
        saves.extend(rig.record().saved.iter().filter(|section| *section != "journal").cloned());
    }
    let count = |method| calls.get(method).copied().unwrap_or(0);
    assert_eq!(["frame", "terrain", "survey", "read_section", "foreign_creeps"].map(count), [TICKS, 0, 0, 0, 0]);
    let per_creep = TICKS * rig.creeps("").len() as u32;
    assert!(count("property") + count("stock") <= per_creep, "{calls:?}");
    assert!(count("act") <= per_creep * 3 / 2, "{calls:?}");
    assert!(saves.len() as u32 <= TICKS / 2, "{saves:?}");
}
