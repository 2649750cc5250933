//! Haulers' jobs, on the fake host.

use crate::app::rig::{HOME, Rig, assert_match};
use crate::kernel::game::{Body, Pos, Resource, Stock, StructureType};
use crate::kernel::world::fake::{Kind, pos, room};
use crate::kernel::world::{Action, Handle, Intent};

/// Each hauler with its job, less the amount, and the ticks for which it has had it.
fn jobs(rig: &mut Rig) -> Vec<((String, String), u32)> {
    let pattern = regex_lite::Regex::new(r"(hauler-\S+) +(\d+) +(\w+) \d+ ([^(\n]*)").unwrap();
    let reply = rig.command("hauling()");
    pattern
        .captures_iter(&reply)
        .map(|it| ((it[1].into(), format!("{} {}", &it[3], &it[4])), it[2].parse().unwrap()))
        .collect()
}

#[test]
fn haulers_that_are_under_way_keep_their_jobs_through_a_reset() {
    let mut rig = Rig::rich_colony(2);
    rig.scene().add_room(room("W6N3"));
    rig.run(700);
    let mut kept = 0;
    for _ in 0..30 {
        rig.run(16);
        let before = jobs(&mut rig);
        rig.reset();
        rig.tick();
        let after = jobs(&mut rig);
        for ((name, job), _) in before.into_iter().filter(|&(_, ticks)| ticks > 9) {
            let creep = rig.creeps(&name)[0];
            let at = rig.scene().object(creep).pos;
            if job.split(' ').find_map(|word| word.parse::<Pos>().ok()).is_some_and(|goal| at.range(goal) > 5) {
                assert!(
                    after.iter().any(|(it, _)| *it == (name.clone(), job.clone())),
                    "{name} at {at}: {job}, then {after:?}"
                );
                kept += 1;
            }
        }
    }
    assert!(kept > 30, "{kept}");
}

#[test]
fn flows_to_and_from_the_terminal_share_one_hauler_while_the_sources_need_the_rest() {
    let mut rig = Rig::stocked_colony(200_000);
    rig.scene().set_level(room(HOME), 6);
    rig.set("authority.construction", r#""manual""#);
    rig.run(300);
    rig.set("industry.terminalEnergy", "50000");
    let terminal = rig.scene().add_structure(StructureType::Terminal, pos("W7N3:27,21"), 0);
    rig.scene().object(terminal).store = Stock::of(Resource::Oxygen, 285_000);
    rig.scene().add(pos("W7N3:12,13"), Kind::Pile, Stock::of(Resource::Energy, 100_000), 0);
    rig.run(100);
    let mut most = 0;
    for _ in 0..200 {
        rig.tick();
        most = most.max(
            jobs(&mut rig)
                .iter()
                .filter(|((_, job), _)| (job.starts_with("fetch") && job.contains("request")) || job.contains(" O "))
                .count(),
        );
    }
    let store = rig.scene().object(terminal).store.clone();
    assert!(store.energy() > 0 && store.get(Resource::Oxygen) < 285_000, "{store:?} {most} {}", rig.ask("hauling()"));
    assert!(most == 1, "{most}: {}", rig.ask("hauling()"));
    assert_match(&rig.ask("routes()"), "haulers serve all goods in both directions");
}

/// Its one spawn keeps a fleet of small haulers busy between a remote and home.
fn colony_with_a_fleet() -> Rig {
    let mut rig = Rig::rich_colony(3);
    rig.scene().add_room(room("W6N3"));
    rig.set("hauling.smallCarry", "3");
    rig.run(900);
    assert!(rig.creeps("hauler").len() >= 8, "{}", rig.ask("population()"));
    rig
}

#[test]
fn haulers_that_meet_trade_their_jobs_with_the_load() {
    let mut rig = colony_with_a_fleet();
    for _ in 0..5 {
        let mut pair = None;
        rig.until(200, |rig| {
            let haulers = rig.creeps("hauler");
            pair = rig.intents().into_iter().find_map(|intent| match intent {
                Intent::Transfer { creep, to, .. } if haulers.contains(&to) => Some([creep, to]),
                _ => None,
            });
            pair.is_some()
        });
        let jobs = jobs(&mut rig);
        let job_of =
            |creep| jobs.iter().find(|((name, _), _)| rig.creeps(name) == [creep]).map(|((_, job), _)| &job[..5]);
        assert_eq!(pair.unwrap().map(job_of), [Some("fetch"), Some("bring")], "{jobs:?}");
    }
}

#[test]
fn old_haulers_are_renewed_unless_they_are_no_longer_of_the_wanted_size() {
    let lives_on = |change: fn(&mut Rig)| {
        let mut rig = colony_with_a_fleet();
        change(&mut rig);
        let first = rig.creeps("hauler");
        rig.run(1500);
        rig.creeps("hauler").iter().filter(|creep| first.contains(creep)).count()
    };
    assert!(lives_on(|_| {}) >= 4);
    assert_eq!(lives_on(|rig| rig.set("hauling.smallCarry", "33")), 0);
    assert_eq!(lives_on(|rig| rig.set("hauling.smallCarry", "6")), 0);
}

#[test]
fn a_hauler_too_many_does_not_keep_the_others_from_being_renewed() {
    let mut rig = colony_with_a_fleet();
    let first = rig.creeps("hauler");
    for serial in 0..2 {
        rig.scene().add_creep(&format!("hauler-{HOME}-900{serial}"), Body::worker(0, 3, 3), pos("W7N3:20,20"));
    }
    first.iter().for_each(|&creep| rig.scene().creep(creep).ticks_to_live = 400);
    rig.run(380);
    let renewed = first.iter().filter(|&&creep| rig.scene().creep(creep).ticks_to_live > 400).count();
    assert!((4..first.len()).contains(&renewed), "{renewed} of {}", first.len());
}

fn harvester_abroad() -> (Rig, Handle) {
    let mut rig = colony_with_a_fleet();
    rig.run(300);
    let is_abroad = |&creep: &Handle| rig.scene().object(creep).pos.room != room(HOME);
    let harvester = rig.creeps("harvester").into_iter().find(is_abroad).unwrap();
    (rig, harvester)
}

#[test]
fn a_harvester_abroad_rests_while_more_lies_there_than_haulers_come_for() {
    let (mut rig, harvester) = harvester_abroad();
    let mut harvests_beside = |energy| {
        let at = rig.scene().object(harvester).pos;
        rig.scene().objects.retain(|_, it| !(it.pos == at && matches!(it.kind, Kind::Pile)));
        rig.scene().add(at, Kind::Pile, Stock::of(Resource::Energy, energy), 0);
        rig.run(25);
        rig.target_of(harvester, Action::Harvest).is_some()
    };
    assert_eq!([5000, 300].map(&mut harvests_beside), [false, true]);
}

#[test]
fn a_source_that_has_lost_its_place_is_harvested_only_for_haulers_that_come() {
    let (mut rig, harvester) = harvester_abroad();
    let mut harvests_alone = |workforce| {
        rig.set("allocator.workforce", workforce);
        rig.run(120);
        for hauler in rig.creeps("hauler").into_iter().skip(1) {
            rig.scene().remove(hauler);
        }
        rig.scene().objects.retain(|_, it| !matches!(it.kind, Kind::Pile));
        for source in rig.scene().objects.values_mut().filter(|it| matches!(it.kind, Kind::Source)) {
            source.store = Stock::of(Resource::Energy, 1500);
        }
        rig.run(10);
        rig.target_of(harvester, Action::Harvest).is_some()
    };
    assert_eq!(["70", "1"].map(&mut harvests_alone), [true, false]);
}

#[test]
fn haulers_get_past_a_second_harvester_on_the_only_way_to_the_pile() {
    let mut rig = Rig::colony(2);
    rig.keeps_spawns_full = true;
    rig.scene().paint(pos("W7N3:11,11"), &["### ", "#  #", "## #", "####"]);
    rig.run(600);
    let is_at = |rig: &Rig, at| rig.creeps("harvester").into_iter().any(|it| rig.scene().object(it).pos == pos(at));
    rig.until(20, |rig| is_at(rig, "W7N3:13,12") && is_at(rig, "W7N3:13,13"));
    let pile = rig.scene().add(pos("W7N3:13,13"), Kind::Pile, Stock::of(Resource::Energy, 900), 0);
    let takes = |it: &Intent| matches!(*it, Intent::Do { action: Action::Pickup, target, .. } if target == pile);
    rig.scene().objects.retain(|&handle, it| handle == pile || !matches!(it.kind, Kind::Pile));
    rig.until(60, |rig| rig.intents().iter().any(takes));
}
