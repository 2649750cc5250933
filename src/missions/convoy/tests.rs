//! Convoys in legs, with the whole bot on the fake game.

use crate::app::rig::{HOME, Rig, assert_match};
use crate::kernel::game::{Resource, StructureType};
use crate::kernel::world::fake::{pos, room};

const GOODS: Resource = Resource::KeaniumHydride;
const ROW: [&str; 6] = [HOME, "W6N3", "W5N3", "W4N3", "W3N3", "W2N3"];
/// The first has the goods and the last wants some. They lie five rooms apart, which is beyond a carrier's reach.
const COLONIES: [&str; 3] = [ROW[0], ROW[3], ROW[5]];

fn row_of_colonies(has_legs: bool) -> Rig {
    let mut rig = Rig::default();
    rig.keeps_spawns_full = true;
    for name in ROW {
        let mut scene = rig.scene();
        if !COLONIES.contains(&name) {
            scene.add_empty_room(room(name));
            continue;
        }
        scene.add_colony(room(name), 4);
        scene.add_extensions(pos(&format!("{name}:21,31")), 10);
        let storage = scene.add_structure(StructureType::Storage, pos(&format!("{name}:25,28")), 30_000);
        scene.object(storage).store.add(Some(GOODS), if name == HOME { 3000 } else { 0 });
    }
    for key in ["construction", "remotes", "deposits"] {
        rig.set(&format!("authority.{key}"), r#""manual""#);
    }
    rig.set("industry.shareEnergy", "false");
    rig.set("industry.convoyLegs", &has_legs.to_string());
    rig.ask(&format!(r#"target("{}", "KH", 300)"#, COLONIES[2]));
    rig
}

fn stocks(rig: &Rig) -> [u32; 3] {
    let scene = rig.scene();
    let storage = |name| scene.in_room(room(name)).find(|(_, it)| it.is_our(StructureType::Storage));
    COLONIES.map(|name| storage(name).map_or(0, |(_, it)| it.store.get(GOODS)))
}

#[test]
fn a_colony_beyond_a_carriers_reach_is_supplied_only_in_legs() {
    let mut rig = row_of_colonies(false);
    rig.run(120);
    assert_match(&rig.ask(r#"balance("KH")"#), "0 transfers");
    assert!(!rig.ask("missions()").contains("convoy"));

    let mut rig = row_of_colonies(true);
    rig.ask_until(r#"industry("W7N3")"#, "convoy 300 KH to W4N3, then W2N3", 120);
    rig.until(1500, |rig| stocks(rig)[0] < 3000);
    rig.reset();
    rig.until(300, |rig| stocks(rig)[1] > 0);
    rig.reset();
    assert_match(&rig.ask(r#"industry("W4N3")"#), "convoy 300 KH to W2N3");
    rig.until(600, |rig| stocks(rig)[2] > 0);
    rig.run(110);
    assert_eq!(stocks(&rig), [2700, 0, 300]);
    assert!(!rig.ask("missions()").contains("convoy"));
}
