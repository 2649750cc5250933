//! `why("spawn")` names what holds a creep back, and the remedy ends that.

use super::started;
use crate::app::rig::Rig;
use crate::kernel::game::StructureType;
use crate::kernel::world::fake::pos;

const WHY: &str = r#"why("spawn", "W7N3")"#;

#[test]
fn a_builder_that_lacks_its_lease_comes_when_the_lease_does() {
    let mut rig = started(Rig::rich_colony(4));
    rig.scene().add_structure(StructureType::Storage, pos("W7N3:27,27"), 50_000);
    rig.ask(r#"preset("pilot")"#);
    for at in ["W7N3:32,20", "W7N3:34,20", "W7N3:36,20"] {
        rig.scene().add_site(StructureType::Extension, pos(at));
    }
    rig.ask("override(0, 1000)");
    rig.dismiss("builder");
    rig.ask_until(
        WHY,
        r"builder +is held back: it has 0 of the \d+ working parts .* spare CPU for infrastructure",
        200,
    );
    assert!(rig.creeps("builder").is_empty());
    rig.ask(r#"override("off")"#);
    rig.until(300, |rig| !rig.creeps("builder").is_empty());
}

#[test]
fn austerity_caps_the_upgraders_and_a_colony_without_a_spawn_says_so() {
    let mut rig = Rig::rich_colony(2);
    rig.scene().cpu.bucket = 1000;
    rig.ask_until(WHY, r"upgrader +is held back: CPU is short \(critical\), so a colony may have only 1 of them", 300);
    assert_eq!(rig.creeps("upgrader").len(), 1);
    rig.scene().objects.retain(|_, object| !object.is_our(StructureType::Spawn));
    rig.dismiss("upgrader");
    rig.ask_until(WHY, "no spawn of ours works in this room", 30);
}
