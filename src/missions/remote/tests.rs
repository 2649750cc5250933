//! A remote source as a mission.

use crate::app::rig::{Rig, assert_match};
use crate::kernel::world::fake::room;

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
    assert_match(&rig.ask("missions()"), &format!("(?s){id} +windingDown.*{id}: you cancelled it"));

    rig.ask(&format!("approve({id:?})"));
    rig.ask_until("missions()", &format!("{id} +(preparing|active)"), 120);
}

#[test]
fn an_unknown_id_cancels_nothing() {
    let mut rig = Rig::colony(1);
    assert_match(&rig.ask("missions()"), "^No mission is under way");
    assert_match(&rig.ask(r#"cancel("remote-energy:W7N3")"#), "^Refused: id must be an id that debug.missions");
}
