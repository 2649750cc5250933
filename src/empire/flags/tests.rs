use crate::app::rig::{Rig, assert_match};
use crate::kernel::world::Flag;
use crate::kernel::world::fake::room;

const WORKED: &str = r"W6N3:source:\w+ +(preparing|active)";

fn place(rig: &Rig, name: &str) {
    rig.scene().flags.push(Flag { name: name.into(), room: room("W6N3") });
}

fn with_neighbour(mut rig: Rig) -> Rig {
    rig.scene().add_room(room("W6N3"));
    rig.scene().account.gcl_level = 2;
    rig.set("authority.expansion", r#""manual""#);
    rig
}

#[test]
fn a_remote_flag_has_its_room_worked_and_an_avoid_flag_closes_it_while_it_stands() {
    let mut rig = with_neighbour(Rig::rich_colony(3));
    rig.set("authority.remotes", r#""manual""#);
    place(&rig, "Remote north");
    place(&rig, "Flag1");
    rig.ask_until("missions()", WORKED, 1200);
    assert!(!rig.ask("flags()").contains("Flag1"));

    place(&rig, "avoid2");
    rig.ask_until(r#"why("remote")"#, "told the bot to avoid", 10);
    rig.reset();
    assert_match(&rig.ask(r#"avoid("W6N3", false)"#), r#"stays avoided until you remove the flag "avoid2""#);
    rig.until(100, |rig| rig.scene().in_room(room("W6N3")).all(|(_, it)| it.creep().is_none()));

    rig.scene().flags.pop();
    rig.ask_until("missions()", WORKED, 200);
    rig.scene().flags.clear();
    rig.ask_until(r#"why("remote")"#, "authority.remotes is manual", 40);
}

#[test]
fn a_claim_flag_from_before_the_takeover_waits_and_a_new_one_is_followed_until_it_goes() {
    let rig = Rig::stocked_colony(50_000);
    rig.host.record_mut().sections.clear();
    place(&rig, "claimOld");
    let mut rig = with_neighbour(rig);
    assert_match(&rig.ask("flags()"), "claimOld.* waits: it stood there before Quartermaster came");
    assert!(!rig.ask("colonies()").contains("W6N3"));

    place(&rig, "claim");
    rig.ask_until("colonies()", "W6N3: claiming from W7N3", 10);
    rig.scene().flags.clear();
    rig.run(6);
    assert!(!rig.ask("colonies()").contains("W6N3"));
}

#[test]
fn an_avoided_room_is_not_claimed_and_a_colony_is_not_avoided() {
    let mut rig = with_neighbour(Rig::stocked_colony(50_000));
    assert_match(&rig.ask(r#"avoid("W7N3")"#), "^Refused: room must be a room other than your own colonies");
    assert_match(&rig.ask(r#"avoid("W6N3", "no")"#), "^Refused: avoided must be true or false");
    rig.ask(r#"avoid("w6n3")"#);
    assert_match(&rig.ask(r#"colonize("W6N3")"#), "^Refused: .*told the bot to avoid");
    rig.ask(r#"avoid("W6N3", false)"#);
    assert_match(&rig.ask(r#"colonize("W6N3")"#), "^W7N3 will colonise W6N3");
}
