//! Build orders for walls, and the level at which containers come.

use crate::app::rig::{HOME, Rig, assert_match};
use crate::kernel::game::{Pos, StructureType};
use crate::kernel::world::Handle;
use crate::kernel::world::fake::{pos, room};

/// A colony whose only exit the operator has walled off, and one of those walls. Its perimeter is cut along them.
fn walled_colony() -> (Rig, Handle, Pos) {
    let mut rig = Rig::stocked_colony(50_000);
    rig.scene().add_empty_room(room("W6N3"));
    let ring = (18..=31).map(|y| (47, y)).chain([(48, 18), (48, 31)]).map(|(x, y)| pos(&format!("{HOME}:{x},{y}")));
    let walls: Vec<_> = ring.map(|at| (rig.scene().add_structure(StructureType::Wall, at, 0), at)).collect();
    rig.set("scouting.depth", "0");
    rig.set("authority.construction", r#""manual""#);
    rig.set("construction.perimeterFrom", "4");
    rig.until(400, |rig| rig.log().contains("the perimeter takes"));
    rig.run(2);
    (rig, walls[3].0, walls[3].1)
}

#[test]
fn a_lost_wall_is_ordered_again_and_a_road_in_the_gap_supersedes_that() {
    let (mut rig, wall, at) = walled_colony();
    rig.scene().remove(wall);
    rig.reset();
    let id = rig.ask_until("sites()", r"(W7N3-constructedWall-47-21-\w+)", 30).remove(0);

    let road = rig.scene().add_structure(StructureType::Road, at, 0);
    assert_match(&rig.ask(&format!("approve({id:?})")), "^Refused: stale");
    assert_match(&rig.ask("sites()"), "W7N3-rampart-47-21-");

    rig.scene().remove(road);
    assert_match(&rig.ask(&format!("approve({id:?})")), "^Approved");
    rig.until(20, |rig| rig.sites(HOME, StructureType::Wall).iter().any(|site| site.1 == at));
}

#[test]
fn a_wall_that_the_operator_demolishes_is_not_built_again() {
    let (mut rig, ..) = walled_colony();
    assert_match(&rig.ask(r#"demolish("constructedWall", 47, 21)"#), "is demolished");
    rig.ask_until("sites()", "W7N3-rampart-47-21-", 5);
}

#[test]
fn containers_come_a_level_earlier_beside_a_colony_of_a_higher_level() {
    let orders_containers = |other_level| {
        let mut rig = Rig::rich_colony(3);
        rig.scene().add_colony(room("W1N1"), other_level);
        rig.run(400);
        !rig.sites(HOME, StructureType::Container).is_empty()
    };
    assert_eq!([3, 5].map(orders_containers), [false, true]);
}
