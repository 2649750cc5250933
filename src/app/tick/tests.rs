use crate::app::rig::{Rig, assert_match};

#[test]
fn a_new_colony_spawns_harvests_and_upgrades() {
    let mut rig = Rig::colony(1);
    rig.until(1000, |rig| rig.stats_at("rooms.W7N3.controllerProgress").as_u64() > Some(0));
    assert_match(&rig.ask("creeps()"), "harvester");
}
