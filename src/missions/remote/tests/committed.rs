//! What goes on in remotes without a lease.

use crate::app::rig::{HOME, Rig, assert_match};
use crate::kernel::game::{Pos, StructureType};
use crate::kernel::world::fake::{Kind, pos, room};

const OPERATION: &str = r#""remote-energy:W7N3:W6N3""#;

fn colony() -> Rig {
    let mut rig = Rig::stocked_colony(50_000);
    rig.scene().add_room(room("W6N3"));
    rig.set("remotes.investByReturn", "false");
    rig
}

/// The same, with a road abroad that waits for approval. Returns that road's id too.
fn with_proposed_road() -> (Rig, String) {
    let mut rig = colony();
    rig.scene().set_level(room(HOME), 5);
    rig.set("authority.construction", r#""manual""#);
    rig.set("authority.remoteRoads", r#""manual""#);
    let id = rig.ask_until("remotes()", r"(\S+:road:\w+) is awaitingApproval", 2000).remove(0);
    (rig, id)
}

fn roads(rig: &Rig) -> Vec<Pos> {
    rig.sites("W6N3", StructureType::Road).into_iter().map(|(_, pos)| pos).collect()
}

#[test]
fn austerity_replaces_the_haulers_of_a_remote_up_to_three() {
    let mut rig = colony();
    rig.ask_until("remotes()", r"(?s)active.*The fleet keeps [1-9][\d.]+ CARRY for W6N3:", 2000);
    rig.begin_austerity();
    rig.creeps("hauler").into_iter().skip(1).for_each(|hauler| rig.scene().remove(hauler));
    rig.run(400);
    assert_eq!(rig.creeps("hauler").len(), 3);
}

#[test]
fn an_approved_operation_is_surveyed_and_admitted_without_a_lease() {
    let mut rig = colony();
    rig.end_leases();
    rig.add_scout("W6N3");
    rig.run(200);
    assert_match(&rig.ask("operations()"), "remote-energy:W7N3:W6N3 +candidate +true +energy");
    assert_match(&rig.ask(&format!("approve({OPERATION})")), "^Approved");
    let rows = r"remote-energy:W7N3:W6N3 +preparing .*\n\S+:source:\w+ +preparing +true +energy +W7N3-source-W6N3-12-12-to-hub";
    rig.ask_until("operations()", rows, 60);
    assert_eq!(rig.ask(&format!("cancel({OPERATION})")).matches("is cancelled").count(), 2);
}

#[test]
fn an_approved_road_is_placed_without_a_lease_and_its_sites_go_with_the_last_remote() {
    let (mut rig, id) = with_proposed_road();
    rig.end_leases();
    rig.ask(&format!("approve({id:?})"));
    rig.until(250, |rig| !roads(rig).is_empty());
    let operators = pos("W6N3:45,45");
    rig.scene().add_site(StructureType::Road, operators);

    rig.reset();
    rig.run(100);
    assert!(roads(&rig).len() > 1);
    rig.ask(&format!("cancel({OPERATION})"));
    rig.dismiss("harvester");
    rig.scene().objects.retain(|_, it| it.pos.room != room("W6N3") || it.creep().is_none());
    rig.until(150, |rig| roads(rig) == [operators] && rig.sites("W6N3", StructureType::Container).is_empty());
}

#[test]
fn a_lost_colony_takes_its_sites_abroad_with_it() {
    let mut rig = colony();
    rig.until(2000, |rig| !rig.sites("W6N3", StructureType::Container).is_empty());
    rig.scene().set_level(room(HOME), 0);
    rig.until(30, |rig| rig.sites("W6N3", StructureType::Container).is_empty());
}

#[test]
fn a_worn_road_gets_a_paver_and_degrades_its_route_without_a_lease() {
    let (mut rig, _) = with_proposed_road();
    rig.set("authority.remoteRoads", r#""autonomous""#);
    for _ in 0..600 {
        rig.tick();
        for (site, pos) in rig.sites("W6N3", StructureType::Road) {
            rig.scene().remove(site);
            rig.scene().add_structure(StructureType::Road, pos, 0);
        }
    }
    rig.end_leases();
    rig.run(100);
    rig.dismiss("paver");
    assert!(!rig.ask("routes()").contains("degraded"));
    for it in rig.scene().objects.values_mut().filter(|it| matches!(it.kind, Kind::Structure(StructureType::Road, _))) {
        it.hits = 500;
    }
    rig.ask_until("routes()", r"source-W6N3.*degraded", 150);
    rig.until(300, |rig| !rig.creeps("paver").is_empty());
}
