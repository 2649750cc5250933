//! A remote source as a mission.

mod committed;
mod crews;

use crate::app::rig::{Rig, assert_match};
use crate::kernel::game::{Body, Part, StructureType};
use crate::kernel::world::fake::{pos, room};

const WORKED: &str = r"(remote-energy:W7N3:W6N3:source:\w+) +(?:preparing|active) +(\S+) +- +.*(harvester-W7N3-\d+)";

#[test]
fn a_cancelled_source_stays_given_up_across_a_reset_until_it_is_approved() {
    let mut rig = Rig::rich_colony(3);
    rig.scene().add_room(room("W6N3"));
    let found = rig.ask_until("missions()", WORKED, 1200);
    let (id, place, harvester) = (&found[0], &found[1], &found[2]);
    assert_match(&rig.ask(&format!("creep({harvester:?})")), &format!("(?s)owner +remote-energy.*post +{place}"));

    assert_match(
        &rig.ask(&format!("cancel({:?})", id.to_uppercase())),
        "is cancelled.\nIts creeps work out their lives",
    );
    rig.reset();
    rig.run(60);
    assert_match(&rig.ask("missions()"), &format!("(?s){id} +windingDown.*{place} for W7N3: you cancelled it"));

    rig.ask(&format!("approve({id:?})"));
    rig.ask_until("missions()", &format!("{id} +(preparing|active)"), 120);
}

#[test]
fn an_unknown_id_cancels_nothing() {
    let mut rig = Rig::colony(1);
    assert_match(&rig.ask("missions()"), "^No mission is under way");
    assert_match(&rig.ask(r#"cancel("remote-energy:W7N3")"#), "^Refused: id must be an id that debug.missions");
}

#[test]
fn a_container_order_is_superseded_when_its_spot_moves_or_its_site_is_lost() {
    const ORDER: &str = r"(W6N3:1[123],1[123]): a container, by order (\w+), revision ";
    let mut rig = Rig::stocked_colony(90_000);
    rig.scene().add_room(room("W6N3"));
    rig.set("remotes.investByReturn", "false");
    let first = rig.ask_until("remotes()", &format!("{ORDER}1"), 2000);
    let site_at =
        |rig: &Rig, spot: &str| rig.sites("W6N3", StructureType::Container).into_iter().find(|it| it.1 == pos(spot));
    rig.until(60, |rig| site_at(rig, &first[0]).is_some());

    // An unchanged order outlasts a reset, and a lost site does not.
    rig.reset();
    rig.run(120);
    assert_eq!(rig.ask_until("remotes()", &format!("{ORDER}1"), 1), first);
    let (site, _) = site_at(&rig, &first[0]).unwrap();
    rig.scene().remove(site);
    let second = rig.ask_until("remotes()", &format!("{ORDER}2"), 160);
    assert!(second[0] == first[0] && second[1] != first[1]);
    rig.until(60, |rig| site_at(rig, &first[0]).is_some());

    rig.scene().add_structure(StructureType::Wall, pos(&first[0]), 0);
    let third = rig.ask_until("remotes()", &format!("{ORDER}3"), 160);
    rig.run(2);
    assert!(site_at(&rig, &first[0]).is_none() && site_at(&rig, &third[0]).is_some());
}

#[test]
fn ways_that_are_not_known_after_a_reset_do_not_pass_for_roads() {
    let mut rig = Rig::stocked_colony(90_000);
    rig.scene().set_level(room("W7N3"), 5);
    rig.scene().add_room(room("W6N3"));
    rig.ask_until("missions()", "remote-energy:.* active", 2000);
    // Searches then take many ticks.
    rig.scene().cpu.tick_limit = 40;
    for _ in 0..5 {
        rig.reset();
        let bodies = rig.bodies_ordered("hauler", 60);
        assert!(bodies.iter().all(|body| body.count(Part::Move) == body.count(Part::Carry)), "{bodies:?}");
        assert!(!rig.ask("remotes()").contains(":road:"));
    }
}

#[test]
fn a_foe_that_steps_to_and_fro_over_the_border_is_one_visit() {
    let mut rig = Rig::rich_colony(3);
    rig.scene().add_room(room("W6N3"));
    rig.ask_until("missions()", "remote-energy:.* active", 1500);
    rig.add_scout("W6N3");
    let is_dangerous = |rig: &mut Rig| rig.ask(r#"intel("W6N3")"#).contains("Present hostiles");
    for _ in 0..20 {
        let archer = Body::worker(0, 0, 1).with(Part::RangedAttack, 1);
        let foe = rig.scene().add_foreign_creep("Kiter", archer, pos("W6N3:49,25"));
        assert!(is_dangerous(&mut rig));
        rig.scene().remove(foe);
        assert!(is_dangerous(&mut rig));
    }
    rig.until(250, |rig| !is_dangerous(rig));
}
