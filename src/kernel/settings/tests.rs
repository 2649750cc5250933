use serde_json::json;

use super::Authority::Autonomous;
use super::*;
use crate::kernel::memory::Stored;
use crate::kernel::memory::tests::Shelf;

group! {
    Building {
        /// Who builds.
        authority: Authority = "authority.construction", pilot Autonomous, growth Autonomous;
        /// How much.
        sites: u32 = "construction.sites", pilot 3, growth 5, range 1, 9;
    }
}

fn loaded(shelf: &Shelf) -> Config {
    let mut config = Config::new(vec![declare::<Building>]);
    config.load(shelf);
    config
}

fn holding(data: &str) -> Shelf {
    Shelf { text: Some(format!(r#"{{"v":1,"data":{data}}}"#)).into(), ..Shelf::default() }
}

#[test]
fn a_change_survives_saving_and_a_new_preset_until_it_is_unset() {
    let shelf = Shelf::default();
    let mut config = loaded(&shelf);
    config.set("Authority.Construction", &json!("MANUAL"), None).unwrap();
    config.save_if_due(&shelf, 1, 0);
    let mut config = loaded(&shelf);
    config.set_preset(Preset::Pilot).unwrap();
    assert_eq!(config.settings().of::<Building>().authority, Authority::Manual);
    config.set("authority.construction", &Json::Null, None).unwrap();
    assert_eq!(config.settings().of::<Building>(), &Building::PILOT);
    assert!(config.changes().is_empty());
}

#[test]
fn a_refusal_changes_nothing_and_names_what_is_valid() {
    let mut config = loaded(&Shelf::default());
    let mut refusal = |key, value| config.set(key, &value, None).unwrap_err().to_string();
    assert!(refusal("authority.construction", json!(3)).contains("one of autonomous, manual"));
    assert!(refusal("authority.constructoin", json!(3)).contains("authority.construction"));
    assert!(refusal("nonsense", json!(3)).contains("authority.*"));
    assert!(config.changes().is_empty() && config.settings().of::<Building>() == &Building::GROWTH);
}

#[test]
fn a_key_of_a_newer_build_is_kept() {
    let shelf = holding(r#"{"preset":"pilot","changes":{"later.key":1}}"#);
    let mut config = loaded(&shelf);
    config.set("construction.sites", &json!(2), None).unwrap();
    config.save_if_due(&shelf, 1, 0);
    assert!(shelf.text.take().unwrap().contains("later.key") && shelf.aside.take().is_none());
}

#[test]
fn a_bad_value_or_unreadable_settings_leave_every_authority_manual() {
    for data in [r#"{"preset":"pilot","changes":{"construction.sites":0}}"#, "7"] {
        let shelf = holding(data);
        assert_eq!(loaded(&shelf).settings().of::<Building>(), &Building { authority: Authority::Manual, sites: 5 });
        assert!(shelf.aside.take().is_some());
    }
}
