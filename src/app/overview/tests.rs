//! The console as its operator meets it: wording, refusals, and what a command leaves behind.

mod causes;
mod governor;
mod reports;
mod spawning;
mod watching;

use crate::app::rig::{Rig, assert_match, capture};
use crate::kernel::game::StructureType;
use crate::kernel::world::fake::{pos, room};

fn started(mut rig: Rig) -> Rig {
    rig.run(2);
    rig
}

#[test]
fn a_setting_is_changed_saved_kept_across_presets_and_resets_and_unset() {
    let mut rig = started(Rig::colony(1));
    assert_eq!(rig.ask(r#"set("Alerts.CalmTicks", 77)"#), "alerts.calmTicks = 77 (was 200)");
    assert_match(&rig.ask(r#"preset("PILOT")"#), r"(?s)preset is pilot.*alerts\.calmTicks +77");
    rig.reset();
    assert_match(&rig.ask(r#"get("alerts")"#), r"alerts\.calmTicks +77 +set by you");
    assert_match(&rig.ask(r#"get("alerts.calmTicks")"#), r"from 1 to 20000\. Preset pilot has 200");
    assert_eq!(rig.ask(r#"set("alerts.calmTicks", null)"#), "alerts.calmTicks = 200 (was 77)");
}

#[test]
fn bad_input_changes_nothing_and_the_reply_names_what_is_valid() {
    let mut rig = started(Rig::colony(1));
    let refusals = [
        (r#"set("governor.pixels", "yes")"#, r#"takes true or false, not "yes""#),
        (r#"set("governor.pixels")"#, "value is missing; it must be true or false"),
        (r#"set("governor.pixel", true)"#, r"valid: .*governor\.pixels"),
        (r#"set("nonsense", 1)"#, r"valid: .*governor\.\*"),
        (r#"set("alerts.calmTicks", 0)"#, "a whole number from 1 to 20000, not 0"),
        (r#"preset("bold")"#, "one of pilot, growth"),
        ("override(2)", "ticks is missing; it must be a whole number from 1 to 20000"),
        ("override(7, 100)", r#"from 0 to 6, or "off", not 7"#),
        ("override(2, 100, 3)", "3 is one argument too many"),
        (r#"why("rain")"#, "subject must be one of .*lease"),
        (r#"why("lease", "W1N1")"#, "one of our colonies, or a class"),
        ("stauts()", r#"no command "stauts"; valid: help, status"#),
        (r#"alarm("W7N3", "energy", "rain", "below", 1)"#, "figure must be one of stock"),
        (r#"alarm("W7N3", "gold", "stock", "below", 1)"#, "resource must be"),
        (r#"alarm("W7N3", "H", "stock", "below", -1)"#, "limit must be a number from 0"),
    ];
    let before = rig.record().sections.clone();
    for (call, valid) in refusals {
        assert_match(&rig.command(call), &format!("^Refused: .*{valid}"));
        assert_eq!(rig.record().sections, before, "{call}");
    }
}

#[test]
fn help_lists_every_command_and_explains_each() {
    let mut rig = started(Rig::colony(1));
    let (help, names) = (rig.command("help()"), capture(&rig.command("nonsense()"), r"valid: (.*)\.").unwrap());
    for name in names[0].split(", ") {
        assert!(help.contains(&format!("  {name}(")), "{name}");
        assert_match(&rig.command(&format!("help({name:?})")), &format!(r"^debug\.{name}\("));
    }
}

#[test]
fn without_a_room_a_view_shows_each_of_two_colonies() {
    let mut rig = Rig::colony(1);
    rig.scene().add_colony(room("W8N3"), 1);
    rig.run(70);
    for view in ["plan()", "sites()", "repairs()", "allocation()"] {
        let reply = rig.ask(view);
        assert!(!reply.starts_with("Refused") && reply.contains("W7N3") && reply.contains("W8N3"), "{view}: {reply}");
    }
}

#[test]
fn an_alarm_notifies_once_per_change_across_resets_until_it_is_cleared() {
    let mut rig = Rig::colony(4);
    let storage = rig.scene().add_structure(StructureType::Storage, pos("W7N3:27,27"), 40_000);
    let mail_at = |rig: &mut Rig, energy| {
        rig.scene().set_energy(storage, energy);
        rig.run(105);
        rig.reset();
        rig.run(3);
        rig.take_mails().join("\n")
    };
    assert_match(&rig.ask(r#"alarm("w7n3", "Energy", "stock", "below", 30000)"#), "alarm is set");
    assert_eq!(mail_at(&mut rig, 40_000), "");
    assert_match(&mail_at(&mut rig, 15_000), r"^Alarm in W7N3: energy stock is \d+\.0, below 30000\.0$");
    assert_match(&rig.ask("alarms()"), r"W7N3 +energy +stock +below +30000\.0 +\d+\.0 +ringing");
    assert_match(&mail_at(&mut rig, 50_000), r"^Alarm over in W7N3: .* no longer below 30000\.0$");
    assert_match(&rig.ask(r#"clearAlarm("W7N3", "energy", "stock")"#), "is removed");
    assert_eq!(mail_at(&mut rig, 15_000), "");
}
