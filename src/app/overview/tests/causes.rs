//! `why("upgrade")` and `why("cpu")`.

use crate::app::rig::{HOME, Rig, assert_match};
use crate::kernel::world::fake::{Kind, room};

const UPGRADE: &str = r#"why("upgrade")"#;
const CPU: &str = r#"why("cpu")"#;

#[test]
fn why_upgrade_follows_the_limit_as_it_moves() {
    let mut rig = Rig::stocked_colony(10_000);
    rig.ask_until(UPGRADE, r"its upgraders have 0 WORK parts.*why\(.spawn.\)", 5);
    rig.ask_until(UPGRADE, "The limit: construction comes first", 900);
    rig.set("authority.construction", r#""manual""#);
    rig.scene().objects.retain(|_, it| !matches!(it.kind, Kind::Site { .. }));
    rig.ask_until(
        UPGRADE,
        r"the colony saves part of its income, as the Storage holds \d+ of its target of 15000",
        600,
    );
    rig.set("economy.reserveScale", "0.1");
    rig.ask_until(UPGRADE, r"put [1-9][\d.]+ energy a tick.*\n.*all that is left of its income of 20.0", 900);
    rig.set("economy.reserveScale", "4");
    rig.ask_until(UPGRADE, "in emergency mode upgraders only prevent a downgrade", 10);
    rig.scene().controller(room(HOME)).control.upgrade_blocked = 900;
    assert_match(&rig.ask(UPGRADE), "cannot be upgraded for 900 more ticks");
}

#[test]
fn why_cpu_tells_where_it_goes_and_what_austerity_has_paused() {
    let mut rig = Rig::rich_colony(3);
    rig.set("authority.construction", r#""manual""#);
    rig.run(300);
    let calm = rig.ask(CPU);
    assert_match(&calm, r"spent on +CPU\ncreeps' (work and paths|steps) +[\d.]+\n");
    assert_match(&calm, r"W7N3 +\d+ +[1-9]\.\d+\n\nThere is enough CPU, so nothing is paused");

    rig.scene().cpu.bucket = 4000;
    rig.dismiss("upgrader");
    let austere = rig.ask_until(CPU, "(?s)(.*W7N3 spawns no further upgrader)", 200).remove(0);
    assert_match(&austere, "(?s)CPU is short.*it is 4000.*1 tick of [48].*paused +scouting");
    assert_match(&rig.ask(UPGRADE), r"CPU is short \((constrained|critical)\)");
}
