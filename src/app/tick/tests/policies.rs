//! Rules that span several features, each at the point where it changes what the bot does.

use crate::app::rig::{HOME, Rig, assert_match};
use crate::kernel::game::{Body, Part, StructureType};
use crate::kernel::world::fake::{pos, room};
use crate::kernel::world::{Action, Intent};

#[test]
fn an_ordered_plan_needs_no_lease() {
    let mut rig = Rig::colony(1);
    rig.end_leases();
    assert!(!rig.log().contains("planned around"));
    rig.ask("replan()");
    rig.reset();
    rig.until(200, |rig| rig.log().contains("planned around"));
}

#[test]
fn beside_a_healthy_storage_a_harvester_waits_for_its_best_body() {
    let mut rig = Rig::stocked_colony(50_000);
    rig.run(300);
    rig.keeps_spawns_full = false;
    rig.dismiss("harvester");
    for _ in 0..200 {
        let extensions: Vec<_> = rig
            .scene()
            .in_room(room(HOME))
            .filter(|(_, it)| it.is_our(StructureType::Extension))
            .map(|(handle, _)| handle)
            .collect();
        extensions.into_iter().for_each(|it| rig.scene().set_energy(it, 0));
        assert_eq!(rig.bodies_ordered("harvester", 1), []);
    }
    rig.keeps_spawns_full = true;
    assert!(rig.bodies_ordered("harvester", 5)[0].count(Part::Work) >= 5);
}

#[test]
fn austerity_adds_no_body_to_outgrow_a_weak_one() {
    let mut rig = Rig::stocked_colony(50_000);
    rig.scene().add_creep("upgrader-W7N3-9000", Body::worker(1, 1, 1), pos("W7N3:25,38"));
    rig.begin_austerity();
    assert_eq!(rig.bodies_ordered("upgrader", 400), []);
}

#[test]
fn a_harvester_delivers_while_no_hauler_lives_if_its_hold_delays_none() {
    assert_eq!(Rig::colony(1).bodies_ordered("harvester", 5)[0].count(Part::Carry), 0);
    let mut rig = Rig::rich_colony(3);
    assert_eq!(rig.bodies_ordered("harvester", 5)[0].count(Part::Carry), 1);
    rig.keeps_spawns_full = false;
    let harvester = rig.creeps("harvester")[0];
    rig.until(200, |rig| {
        rig.dismiss("hauler");
        rig.intents().iter().any(|it| matches!(*it, Intent::Transfer { creep, .. } if creep == harvester))
    });
}

#[test]
fn a_miner_rests_in_austerity() {
    let mut rig = Rig::stocked_colony(100_000);
    rig.scene().set_level(room(HOME), 6);
    rig.scene().add_structure(StructureType::Extractor, pos("W7N3:40,40"), 0);
    rig.scene().add_structure(StructureType::Container, pos("W7N3:39,39"), 0);
    let miner = rig.scene().add_creep("miner-W7N3-9000", Body::worker(2, 0, 1), pos("W7N3:39,39"));
    rig.until(100, |rig| rig.target_of(miner, Action::Harvest).is_some());
    rig.begin_austerity();
    let harvests = (0..40).filter(|_| {
        rig.tick();
        rig.target_of(miner, Action::Harvest).is_some()
    });
    assert_eq!(harvests.count(), 10);
}

#[test]
fn no_pixel_is_made_while_a_stranger_could_besiege() {
    let makes_pixel = |part| {
        let mut rig = Rig::colony(1);
        rig.scene().account.has_pixels = true;
        rig.scene().add_foreign_creep("Rival", Body::default().with(part, 1), pos("W7N3:3,3"));
        rig.set("governor.pixels", "true");
        rig.run(60);
        rig.scene().cpu.bucket == 0
    };
    assert_eq!([Part::Move, Part::Work, Part::Heal, Part::Claim].map(makes_pixel), [true, false, false, false]);
}

#[test]
fn in_emergency_mode_a_source_is_hauled_and_not_sent_to_the_controller() {
    let outcome = |stock| {
        let mut rig = Rig::stocked_colony(stock);
        rig.scene().set_level(room(HOME), 5);
        rig.scene().add_structure(StructureType::Link, pos("W7N3:25,37"), 0);
        rig.scene().add_structure(StructureType::Container, pos("W7N3:13,13"), 0);
        rig.scene().add_structure(StructureType::Link, pos("W7N3:14,14"), 800);
        rig.run(5);
        (rig.intents().iter().any(|it| matches!(it, Intent::SendEnergy { .. })), rig.ask("hauling()").contains(" link"))
    };
    assert_eq!([50_000, 1000].map(outcome), [(true, true), (false, false)]);
}

#[test]
fn an_overflowing_storage_feeds_the_controller_twice_as_fast_and_then_upkeep() {
    let budgets = |stock| {
        let mut rig = Rig::stocked_colony(stock);
        rig.run(20);
        ["upgrade", "repair"].map(|key| {
            rig.stat(&format!("rooms.{HOME}.economy.budget.{key}"))
                + if key == "upgrade" { rig.stat(&format!("rooms.{HOME}.economy.budget.build")) } else { 0.0 }
        })
    };
    let ([spent, repair], [spent_at_overflow, repair_at_overflow]) = (budgets(800_000), budgets(950_000));
    assert_eq!((spent_at_overflow - spent).round(), 60.0);
    assert!(repair < 10.0 && repair_at_overflow > 100.0, "{repair} and {repair_at_overflow}");
}

#[test]
fn a_room_in_sight_is_assessed_again_when_a_threat_is_old_or_a_colony_is_founded() {
    let mut rig = Rig::colony(1);
    ["W6N3", "W5N3", "W4N3"].iter().for_each(|name| rig.scene().add_room(room(name)));
    rig.set("scouting.depth", "0");
    rig.set("remotes.rooms", "0");
    let scout = rig.add_scout("W5N3");
    rig.scene().creep(scout).ticks_to_live = 10_000;
    let rival = rig.scene().add_foreign_creep("Rival", Body::default().with(Part::Attack, 1), pos("W5N3:5,5"));
    rig.scene().add_structure(StructureType::Rampart, pos("W5N3:45,45"), 0);
    rig.run(5);
    rig.scene().remove(rival);
    rig.ask_until(r#"intel("W5N3")"#, "(?i)threat +25", 100);
    // Time passes in steps that are too short to make a new visit.
    for _ in 0..25 {
        rig.scene().time += 200;
        rig.run(2);
    }
    let calm = rig.ask_until(r#"intel("W5N3")"#, r"(?is)threat +0.*logistics +(\d+)", 100);
    assert_match(&calm[0], "^82$");
    rig.scene().set_level(room("W4N3"), 1);
    rig.ask_until(r#"intel("W5N3")"#, "(?i)logistics +100", 100);
}
