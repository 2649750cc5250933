//! What colonies decide in a siege, on the fake host. Nothing fights there.

use crate::app::rig::{HOME, Rig, assert_match};
use crate::kernel::game::{Body, Part, Resource, Stock, StructureType, boosted_part};
use crate::kernel::world::fake::{pos, room};
use crate::kernel::world::{Action, Handle, Intent};

const DEFENSE: &str = r#"defense("W7N3")"#;
const NEIGHBOUR: &str = "W6N3";
const T3_ATTACK: Resource = Resource::CatalyzedUtriumAcid;

/// Adds 3,300 of spawning energy, a Storage, three labs, and a terminal with these goods.
fn equip(rig: &Rig, name: &str, goods: &[(Resource, u32)]) -> Handle {
    let mut scene = rig.scene();
    scene.set_level(room(name), 7);
    scene.add_extensions(pos(&format!("{name}:4,20")), 50);
    scene.add_structure(StructureType::Storage, pos(&format!("{name}:25,21")), 150_000);
    (20..23).for_each(|y| _ = scene.add_structure(StructureType::Lab, pos(&format!("{name}:30,{y}")), 2000));
    let terminal = scene.add_structure(StructureType::Terminal, pos(&format!("{name}:27,21")), 10_000);
    goods.iter().for_each(|&(resource, amount)| scene.object(terminal).store.add(Some(resource), amount));
    terminal
}

/// A colony whose only exit, to the east, is closed by ramparts of these hits.
fn fortress(hits: u32, goods: &[(Resource, u32)], add_neighbour: fn(&Rig)) -> Rig {
    let mut rig = Rig::rich_colony(7);
    equip(&rig, HOME, goods);
    add_neighbour(&rig);
    for (x, y) in (18..=31).map(|y| (45, y)).chain((46..=48).flat_map(|x| [(x, 18), (x, 31)])) {
        let rampart = rig.scene().add_structure(StructureType::Rampart, pos(&format!("{HOME}:{x},{y}")), 0);
        rig.scene().object(rampart).hits = hits;
    }
    rig.set("authority.construction", r#""manual""#);
    rig.set("remotes.rooms", "0");
    rig.run(20);
    rig
}

fn wilderness(rig: &Rig) {
    rig.scene().add_empty_room(room(NEIGHBOUR));
}

fn add_foe(rig: &Rig, at: &str, body: Body, boosts: &[Resource]) {
    let foe = rig.scene().add_foreign_creep("Rival", body, pos(at));
    for part in &mut rig.scene().creep(foe).body {
        part.boost = boosts.iter().copied().find(|&it| boosted_part(it) == Some(part.part));
    }
}

fn add_duo(rig: &Rig, name: &str, is_boosted: bool) {
    let boosts: &[Resource] =
        if is_boosted { &[Resource::CatalyzedZynthiumAcid, Resource::CatalyzedLemergiumAlkalide] } else { &[] };
    add_foe(rig, &format!("{name}:46,25"), Body::worker(25, 0, 25), boosts);
    add_foe(rig, &format!("{name}:47,25"), Body::worker(0, 0, 25).with(Part::Heal, 25), boosts);
}

#[test]
fn boosts_are_spent_only_when_plain_defenders_would_lose_or_be_late() {
    let force = |hits, is_boosted| {
        let mut rig = fortress(hits, &[(T3_ATTACK, 3000)], wilderness);
        add_duo(&rig, HOME, is_boosted);
        rig.ask_until(DEFENSE, r"force +(.*)", 1).remove(0)
    };
    assert_match(&force(1_000_000, false), r"^mustering: asks for \d+ weapon parts in role defender$");
    assert_match(&force(100_000, false), "^mustering: .* defender, with XUH2O$");
    assert_match(&force(1_000_000, true), "^mustering: .* defender, with XUH2O$");
}

#[test]
fn a_worker_in_the_spawn_makes_way_only_for_a_defender_that_cannot_wait() {
    let is_cancelled = |hits| {
        let mut rig = fortress(hits, &[(T3_ATTACK, 3000)], wilderness);
        rig.dismiss("");
        for role in ["harvester", "hauler"] {
            rig.scene().add_creep(&format!("{role}-{HOME}-9000"), Body::worker(5, 5, 5), pos("W7N3:20,15"));
        }
        let unborn = rig.scene().add_creep("miner-W7N3-9001", Body::worker(30, 0, 15), pos("W7N3:25,25"));
        rig.scene().creep(unborn).spawning = 130;
        add_duo(&rig, HOME, false);
        rig.reset();
        (0..5).any(|_| {
            rig.tick();
            rig.intents().iter().any(|it| matches!(it, Intent::Do { action: Action::CancelSpawning, .. }))
        })
    };
    assert_eq!([100_000, 1_000_000].map(is_cancelled), [true, false]);
}

#[test]
fn repairers_go_to_the_rampart_that_loses_hits_although_it_is_above_its_target() {
    let mut rig = fortress(900_000, &[], wilderness);
    let repairer = rig.scene().add_creep("repairer-W7N3-9000", Body::worker(5, 5, 5), pos("W7N3:38,25"));
    rig.scene().set_energy(repairer, 250);
    let struck = rig.scene().in_room(room(HOME)).find(|(_, it)| it.pos == pos("W7N3:45,26")).unwrap().0;
    add_duo(&rig, HOME, true);
    rig.until(10, |rig| {
        rig.scene().object(struck).hits -= 5000;
        rig.target_of(repairer, Action::Repair) == Some(struck)
    });
    assert_match(&rig.ask(DEFENSE), "(?s)struck +the rampart at 45,26.*nobody leaves the ramparts");
}

#[test]
fn foes_at_a_rampart_that_stands_apart_are_not_awaited_at_the_line() {
    let mut rig = fortress(1_000_000, &[], wilderness);
    rig.scene()
        .objects
        .values_mut()
        .filter(|it| it.pos.tile.x() == 45)
        .for_each(|it| it.pos.tile = it.pos.tile.offset(-10, 0).unwrap());
    for (x, y) in (36..=45).flat_map(|x| [(x, 18), (x, 31)]).chain([(46, 24)]) {
        let rampart = rig.scene().add_structure(StructureType::Rampart, pos(&format!("{HOME}:{x},{y}")), 0);
        rig.scene().object(rampart).hits = 1_000_000;
    }
    add_foe(&rig, "W7N3:47,24", Body::worker(10, 0, 10), &[]);
    assert_match(&rig.ask(DEFENSE), "nobody leaves the ramparts");
    rig.run(40);
    assert!(!rig.ask(DEFENSE).contains("nobody leaves the ramparts"));
}

#[test]
fn a_neighbour_sends_boosts_and_fighters_to_a_colony_that_cannot_win_alone() {
    let mut rig = fortress(1_000_000, &[], |rig| {
        rig.scene().add_colony(room(NEIGHBOUR), 7);
        equip(rig, NEIGHBOUR, &[(T3_ATTACK, 9000)]);
    });
    rig.run(100);
    rig.set("defense.mostDefenders", "1");
    // Aid needs no lease.
    rig.ask("override(0, 1000)");
    add_duo(&rig, HOME, true);

    rig.until(60, |rig| {
        rig.intents().iter().any(|it| matches!(it, Intent::Send { resource: T3_ATTACK, to, .. } if *to == room(HOME)))
    });
    rig.ask_until(r#"defense("W6N3")"#, "defender, with XUH2O, for the siege of W7N3", 15);
}

#[test]
fn a_boosted_enemy_next_door_calls_up_defenders_and_a_neutral_does_not() {
    let mut rig = fortress(1_000_000, &[(T3_ATTACK, 3000)], wilderness);
    rig.until(600, |rig| rig.log().contains("the perimeter takes"));
    let scout = rig.scene().add_creep("scout-W7N3-9000", Body::worker(0, 0, 1), pos("W6N3:5,25"));
    rig.scene().creep(scout).fatigue = 1;
    add_duo(&rig, NEIGHBOUR, true);
    rig.run(12);
    assert!(!rig.ask(DEFENSE).contains("next door"));
    rig.ask(r#"player("Rival", "enemy")"#);
    rig.ask_until(DEFENSE, "defender, with XUH2O, for a boosted enemy next door", 12);
}

#[test]
fn idle_labs_stock_each_boost_and_then_raise_it_to_tier_3() {
    use Resource::*;
    let first_batch = |goods: &[(Resource, u32)]| {
        let mut rig = Rig::rich_colony(7);
        rig.scene().set_level(room(HOME), 7);
        let terminal = equip(&rig, HOME, goods);
        rig.scene().object(terminal).store.merge(&Stock::of(Catalyst, 1000));
        rig.scene().controller(room(HOME)).control.safe_modes = 2;
        rig.set("industry.boostStock", "0");
        rig.ask_until("industry()", r"make \d+ (\w+)", 120).remove(0)
    };
    assert_eq!(first_batch(&[(Zynthium, 1000), (Oxygen, 2000), (Hydrogen, 1000), (UtriumHydride, 1500)]), "ZO");
    assert_eq!(first_batch(&[(Oxygen, 2000), (Hydrogen, 1000), (UtriumHydride, 1500)]), "XUH2O");
}

#[test]
fn a_traveller_is_pardoned_the_road_sites_of_one_crossing_of_a_remote() {
    let mut rig = Rig::rich_colony(3);
    rig.scene().add_room(room(NEIGHBOUR));
    rig.scene().add_empty_room(room("W1N1"));
    rig.ask_until("missions()", "remote-energy:.* active", 1500);
    rig.ask_until("missions()", "harvester", 500);
    rig.run(100);
    let scout = rig.scene().add_foreign_creep("Bob", Body::worker(0, 0, 1), pos("W1N1:10,10"));
    let mut cross = |sites: [u8; 2]| {
        rig.scene().object(scout).pos = pos(&format!("{NEIGHBOUR}:5,40"));
        for tile in sites.map(|x| pos(&format!("{NEIGHBOUR}:{x},40"))) {
            let site = rig.scene().add_site(StructureType::Road, tile);
            rig.run(2);
            rig.scene().remove(site);
            rig.scene().object(scout).pos = tile;
            rig.run(2);
        }
        rig.scene().object(scout).pos = pos("W1N1:10,10");
        rig.run(120);
        rig.ask("players()").contains("enemy")
    };
    assert_eq!([cross([6, 7]), cross([8, 9])], [false, true]);
}
