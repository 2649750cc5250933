//! Each of the seven budgets as the one that binds.

use crate::app::rig::{HOME, Rig, assert_match};
use crate::kernel::game::{Body, StructureType};
use crate::kernel::world::fake::{Kind, pos, room};

const NEIGHBOURS: [&str; 2] = ["W6N3", "W8N3"];

/// A colony that sees four remote sources.
fn colony(storage: u32) -> Rig {
    let rig = Rig::stocked_colony(storage);
    for (name, serial) in NEIGHBOURS.iter().zip(1..) {
        rig.scene().add_room(room(name));
        rig.scene().add_creep(&format!("scout-{HOME}-{serial}"), Body::worker(0, 0, 1), pos(&format!("{name}:25,25")));
    }
    rig
}

fn admitted(rig: &mut Rig) -> usize {
    rig.ask("missions()").lines().filter(|line| line.starts_with("remote-energy") && !line.contains(": ")).count()
}

/// `tighten` must cost a source that is admitted without it, and `why` must name that budget alone.
#[track_caller]
fn assert_binds(budget: &str, tighten: impl Fn(&mut Rig)) {
    let mut rig = colony(15_000);
    rig.set("allocator.spawnShare", "1.5");
    tighten(&mut rig);
    let pattern = format!(r"needs [\d.]+ {budget}, and better missions leave");
    rig.until(400, |rig| admitted(rig) > 0);
    rig.run(50);
    let why = rig.ask(r#"why("remote")"#);
    assert_match(&why, &pattern);
    assert_eq!(why.matches("better missions").count(), why.matches(&format!(" {budget},")).count(), "{why}");
    assert!(admitted(&mut rig) < 4);
}

#[test]
fn with_room_in_every_budget_all_four_sources_are_admitted() {
    let mut rig = colony(15_000);
    rig.set("allocator.spawnShare", "1.5");
    rig.until(400, |rig| admitted(rig) == 4);
}

#[test]
fn spawn_energy_binds_where_the_home_earns_little() {
    assert_binds("energy a tick for creeps", |rig| {
        rig.scene().objects.retain(|_, it| !(matches!(it.kind, Kind::Source) && it.pos == pos("W7N3:38,12")));
    });
}

#[test]
fn spawn_time_binds() {
    assert_binds("body parts of spawn time", |rig| rig.set("allocator.spawnShare", "0.5"));
}

#[test]
fn the_workforce_binds() {
    assert_binds("creeps", |rig| rig.set("allocator.workforce", "12"));
}

#[test]
fn hauling_binds() {
    assert_binds("CARRY parts", |rig| rig.set("allocator.haulers", "5"));
}

#[test]
fn cpu_binds() {
    assert_binds("CPU", |rig| rig.scene().cpu.limit = 7);
}

#[test]
fn reservation_binds() {
    assert_binds("reserved rooms", |rig| rig.set("allocator.reservations", "1"));
}

#[test]
fn construction_binds_while_the_backlog_at_home_takes_the_income() {
    let mut rig = colony(15_000);
    rig.set("remotes.investByReturn", "false");
    rig.set("remotes.rooms", "1");
    rig.scene().add_site(StructureType::Terminal, pos("W7N3:35,35"));
    rig.ask_until(r#"why("remote")"#, "its next sites need 5000 energy.* leave 0", 1500);
    let containers =
        |rig: &mut Rig| NEIGHBOURS.iter().map(|name| rig.sites(name, StructureType::Container).len()).sum::<usize>();
    rig.run(120);
    assert_eq!((containers(&mut rig), admitted(&mut rig)), (0, 2));

    rig.scene().objects.retain(|_, it| !matches!(it.kind, Kind::Site { .. }) || it.pos.room != room(HOME));
    rig.set("authority.construction", r#""manual""#);
    rig.until(120, |rig| containers(rig) > 0);
}
