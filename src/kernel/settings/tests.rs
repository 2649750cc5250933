use serde_json::json;

use super::*;

#[test]
fn every_preset_value_lies_in_its_own_range() {
    for preset in [Preset::Pilot, Preset::Growth] {
        for key in Settings::of(preset).keys() {
            let value = key.value.get();
            assert!(key.value.set(&value, key.range).is_some(), "{} = {value} under {preset}", key.name);
        }
    }
}

#[test]
fn a_change_survives_saving_and_a_new_preset_until_it_is_unset() {
    let mut config = Config::default();
    config.set("Authority.Construction", &json!("MANUAL")).unwrap();
    let mut config: Config = serde_json::from_str(&serde_json::to_string(&config).unwrap()).unwrap();
    config.set_preset(Preset::Pilot).unwrap();
    assert_eq!(config.settings().authority.construction, Authority::Manual);
    config.set("authority.construction", &Json::Null).unwrap();
    assert_eq!(config.settings(), &Settings::of(Preset::Pilot));
    assert!(config.changes().is_empty());
}

#[test]
fn a_refusal_changes_nothing_and_names_what_is_valid() {
    let mut config = Config::default();
    let mut refusal = |key, value| config.set(key, &value).unwrap_err().to_string();
    assert!(refusal("authority.construction", json!(3)).contains("one of autonomous, manual"));
    assert!(refusal("authority.constructoin", json!(3)).contains("authority.construction"));
    assert!(refusal("nonsense", json!(3)).contains("authority.*"));
    assert_eq!(config, Config::default());
}

#[test]
fn a_key_of_a_newer_build_is_kept_but_a_bad_value_is_unreadable() {
    let config: Config = serde_json::from_str(r#"{"preset":"pilot","changes":{"later.key":1}}"#).unwrap();
    assert!(serde_json::to_string(&config).unwrap().contains("later.key"));
    assert!(serde_json::from_str::<Config>(r#"{"preset":"pilot","changes":{"authority.construction":1}}"#).is_err());
}

#[test]
fn lost_settings_leave_every_authority_manual() {
    assert_eq!(Config::after_loss().settings().authority.construction, Authority::Manual);
}
