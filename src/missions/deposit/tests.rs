//! A deposit's operation, on the fake host.

use crate::app::rig::{Rig, assert_match};
use crate::kernel::game::{Body, Part, Resource, Stock, StructureType};
use crate::kernel::world::Handle;
use crate::kernel::world::fake::{Kind, pos, room};

/// A colony that gets no lease, and whose operator has approved the deposit next door.
fn approved() -> (Rig, Handle) {
    let mut rig = Rig::stocked_colony(14_000);
    rig.scene().add_empty_room(room("W6N3"));
    let deposit = rig.scene().add(pos("W6N3:10,25"), Kind::Deposit { decays: 50_000 }, Stock::default(), 0);
    rig.set("deposits.fromLevel", "4");
    rig.set("scouting.depth", "0");
    rig.end_leases();
    rig.run(120);
    rig.add_scout("W6N3");
    let id = rig.ask_until("deposits()", r"(deposit:\S+) +candidate", 30).remove(0);
    rig.ask(&format!("approve({id:?})"));
    (rig, deposit)
}

fn loaded_prospector(rig: &mut Rig) -> Handle {
    let is_loaded = |rig: &mut Rig| {
        rig.creeps("prospector").iter().any(|&it| rig.scene().object(it).store.get(Resource::Silicon) > 0)
    };
    rig.until(400, is_loaded);
    rig.creeps("prospector")[0]
}

#[test]
fn an_approved_deposit_is_worked_without_a_lease_and_its_cargo_is_on_a_route() {
    let (mut rig, deposit) = approved();
    loaded_prospector(&mut rig);
    let route = rig.ask_until("operations()", r"active +false +silicon +(\S+)", 30).remove(0);
    rig.scene().remove(deposit);
    rig.ask_until("deposits()", r"was completed, with [1-9]\d* delivered", 200);
    rig.run(30);
    assert_match(&rig.ask("routes()"), &route);
}

#[test]
fn an_operation_whose_cargo_is_lost_is_given_up() {
    let (mut rig, deposit) = approved();
    let prospector = loaded_prospector(&mut rig);
    rig.scene().remove(deposit);
    rig.ask_until("deposits()", "windingDown", 30);
    rig.scene().remove(prospector);
    rig.ask_until("deposits()", "was given up, with 0 delivered", 30);
}

#[test]
fn a_prospector_is_never_shrunk_and_lets_other_orders_pass() {
    let (mut rig, _) = approved();
    rig.keeps_spawns_full = false;
    rig.set("economy.buildShare", "0.1");
    rig.dismiss("upgrader");
    rig.scene().add_creep("upgrader-W7N3-9000", Body::worker(1, 1, 1), pos("W7N3:25,38"));
    let starve = |rig: &mut Rig| {
        let mut scene = rig.scene();
        scene
            .objects
            .values_mut()
            .filter(|it| it.is_our(StructureType::Extension))
            .for_each(|it| it.store = Stock::default());
    };
    for _ in 0..100 {
        starve(&mut rig);
        rig.tick();
    }
    assert_match(&rig.ask(r#"why("spawn")"#), "(?s)prospector.* is next, but only .* repays.*upgrader +waits");
    rig.until(200, |rig| {
        starve(rig);
        rig.creeps("upgrader").len() > 1
    });
    assert!(rig.creeps("prospector").is_empty());
    rig.keeps_spawns_full = true;
    assert_eq!(rig.bodies_ordered("prospector", 100)[0].count(Part::Work), 4);
}
