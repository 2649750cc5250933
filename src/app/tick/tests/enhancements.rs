//! Each enhancement against a twin that has its base leases alone.

use crate::app::rig::{HOME, Rig};
use crate::kernel::game::{Body, Part, Resource, Stock, StructureType};
use crate::kernel::governor::CRITICAL_BYTES;
use crate::kernel::world::fake::{Kind, pos, room};

/// The outcome without enhancements, and with them. Critical Memory takes their slots and leaves the leases.
fn twins<T>(stage: fn() -> Rig, play: fn(&mut Rig) -> T) -> [T; 2] {
    [CRITICAL_BYTES, 0].map(|foreign| {
        let mut rig = stage();
        rig.host.record_mut().foreign_memory = foreign;
        let outcome = play(&mut rig);
        rig.next_stats();
        assert_eq!(rig.stat("launch.grants") > 0.0, foreign == 0);
        outcome
    })
}

fn with_neighbours(rig: Rig, names: &[&str]) -> Rig {
    names.iter().for_each(|name| rig.scene().add_room(room(name)));
    rig
}

fn add_scout(rig: &Rig, name: &str, serial: u32) {
    rig.scene().add_creep(&format!("scout-{HOME}-{serial}"), Body::worker(0, 0, 1), pos(&format!("{name}:25,25")));
}

#[test]
fn infrastructure_gets_to_a_new_levels_roads_in_an_earlier_pass() {
    let [plain, enhanced] = twins(
        || Rig::stocked_colony(50_000),
        |rig| {
            rig.set("construction.perimeterFrom", "9");
            rig.set("construction.roadsFrom", "6");
            rig.run(330);
            rig.scene().set_level(room(HOME), 6);
            rig.ticks_until(20, |rig| !rig.sites(HOME, StructureType::Road).is_empty())
        },
    );
    assert!(enhanced < plain, "{enhanced} against {plain}");
}

#[test]
fn logistics_adds_a_hauler_sooner_on_the_same_backlog() {
    let [plain, enhanced] = twins(
        || Rig::stocked_colony(50_000),
        |rig| {
            rig.run(400);
            rig.scene().add(pos("W7N3:12,13"), Kind::Pile, Stock::of(Resource::Energy, 100_000), 0);
            rig.ticks_until(400, |rig| rig.command("hauling()").contains("1 haulers were added"))
        },
    );
    assert!(enhanced + 10 <= plain, "{enhanced} against {plain}");
}

#[test]
fn intelligence_reassesses_a_changed_neighbour_after_25_ticks_and_not_50() {
    let [plain, enhanced] = twins(
        || with_neighbours(Rig::colony(1), &["W6N3"]),
        |rig| {
            let is_assessed = |rig: &mut Rig| rig.command(r#"intel("W6N3")"#).contains("Advice:");
            add_scout(rig, "W6N3", 1);
            rig.tick();
            rig.until(10, is_assessed);
            rig.scene().add_foreign_creep("Rival", Body::default().with(Part::Attack, 1), pos("W6N3:5,5"));
            rig.tick();
            rig.ticks_until(60, is_assessed)
        },
    );
    assert!((20..=27).contains(&enhanced) && (45..=52).contains(&plain), "{enhanced} against {plain}");
}

#[test]
fn scouting_passes_over_a_room_that_is_near_on_the_map_and_far_on_foot() {
    let stage = || {
        let rig = with_neighbours(Rig::colony(4), &["W7N4", "W8N4", "W9N4", "W9N3", "W9N2", "W8N2", "W7N2"]);
        ["W7N4:0,0", "W8N4:49,0"].iter().for_each(|border| rig.scene().paint(pos(border), &["#"; 50]));
        rig
    };
    let targets = twins(stage, |rig| {
        add_scout(rig, "W8N4", 1);

        rig.ask_until("scouting()", r"scout-W7N3-1 .*to (\w+) by tick", 30).remove(0)
    });
    assert_eq!(targets, ["W7N4", "W7N2"]);
}

#[test]
fn remote_development_weighs_its_candidates_again_four_times_as_fast() {
    const ROOMS: [&str; 4] = ["W6N3", "W8N3", "W7N2", "W7N4"];
    let [plain, enhanced] = twins(
        || with_neighbours(Rig::colony(1), &ROOMS),
        |rig| {
            ROOMS.iter().zip(1..).for_each(|(name, serial)| add_scout(rig, name, serial));
            rig.set("authority.remotes", r#""manual""#);
            rig.run(100);
            let stamps = |rig: &Rig| {
                let saved = rig.record().sections["remotes"].clone();
                saved
                    .split(r#""surveyed":"#)
                    .skip(1)
                    .map(|it| it.split(',').next().unwrap().parse().unwrap())
                    .collect::<Vec<u32>>()
            };
            assert_eq!(stamps(rig).len(), 8);
            rig.scene().time += 500;
            rig.ticks_until(300, |rig| stamps(rig).iter().all(|&stamp| stamp > 500))
        },
    );
    assert!(enhanced < 60 && plain >= 150, "{enhanced} against {plain}");
}

#[test]
fn remote_development_places_a_granted_container_sooner() {
    let [plain, enhanced] = twins(
        || with_neighbours(Rig::stocked_colony(50_000), &["W6N3"]),
        |rig| {
            rig.set("remotes.investByReturn", "false");
            rig.ask_until("allocation()", r"energy for sites +[1-9]", 2000);
            rig.ticks_until(60, |rig| !rig.sites("W6N3", StructureType::Container).is_empty())
        },
    );
    assert!(enhanced + 20 <= plain, "{enhanced} against {plain}");
}

#[test]
fn the_totals_count_leases_that_last_one_tick() {
    let mut rig = Rig::colony(1);
    rig.run(250);
    rig.reset();
    rig.run(250);
    rig.next_stats();
    let [given, ticks] = ["given", "ticks"].map(|key| rig.stat(&format!("launch.classes.logistics.{key}")));
    assert!(given >= 500.0 / 25.0 && ticks < 2.0 * given, "{given} leases for {ticks} ticks");
    assert!(rig.stat("launch.leasesGiven") > given && rig.stat("launch.leaseTicks") > ticks);
}
