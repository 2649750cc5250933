//! The JSON Schema of the settings file, which editors and `qm settings` check a file against.

use serde_json::{Value as Json, json};

use crate::colony::industry::MOST_AMOUNT;
use crate::kernel::game::constants::RESOURCES_ALL;
use crate::kernel::reasons::Named;
use crate::kernel::settings::{Key, MOST_ROOMS, Preset};

const ROOM: &str = "^[WEwe][0-9]{1,3}[NSns][0-9]{1,3}$";

fn of_key(key: &Key) -> Json {
    let (valid, (least, most)) = (key.value.valid(key.range), key.range);
    let mut schema = match (key.value.get(), valid.strip_prefix("one of ")) {
        (Json::Bool(_), _) => json!({ "type": "boolean" }),
        (Json::String(_), Some(names)) => json!({ "enum": names.split(", ").collect::<Vec<_>>() }),
        (Json::String(_), None) => json!({ "type": "string", "maxLength": most as u32 }),
        (number, _) if number.is_u64() => json!({ "type": "integer", "minimum": least as u64, "maximum": most as u64 }),
        _ => json!({ "type": "number", "minimum": least, "maximum": most }),
    };
    (schema["description"], schema["default"]) = (key.doc.trim().into(), key.value.get());
    schema
}

/// A part that is left empty reads as null.
fn closed(description: &str, properties: Json) -> Json {
    json!({ "description": description, "type": ["object", "null"], "properties": properties, "additionalProperties": false })
}

/// A key may be written whole, or under its group.
fn of_settings<'a>(description: &str, keys: impl Iterator<Item = &'a Key<'a>>) -> Json {
    let mut properties = json!({});
    for key in keys {
        let (reference, group) = (json!({ "$ref": format!("#/definitions/{}", key.name) }), key.group());
        if properties[group].is_null() {
            properties[group] = closed(&format!("The settings whose names begin with {group}."), json!({}));
        }
        properties[group]["properties"][&key.name[group.len() + 1..]] = reference.clone();
        properties[key.name] = reference;
    }
    closed(description, properties)
}

fn of_amounts(description: &str) -> Json {
    json!({
        "description": description,
        "type": ["object", "null"],
        "propertyNames": { "$ref": "#/definitions/resource" },
        "additionalProperties": { "type": "integer", "minimum": 0, "maximum": MOST_AMOUNT },
    })
}

fn of_players(description: &str) -> Json {
    json!({ "description": description, "type": ["array", "null"], "items": { "type": "string", "minLength": 1, "maxLength": 60 } })
}

pub fn generate() -> Json {
    let mut settings = super::settings(Preset::Growth);
    let keys = settings.keys();
    let room = json!({
        "settings": of_settings("What differs in this colony.", keys.iter().filter(|key| !key.is_empire_wide)),
        "targets": of_amounts("What this colony should hold of each resource."),
        "reserves": of_amounts("What this colony keeps in its terminal for you to trade by hand."),
    });
    let mut schema = closed(
        "The settings file of Quartermaster, a Screeps bot.",
        json!({
            "preset": { "description": "The values of all that is not set here.", "enum": Preset::NAMES, "default": "growth" },
            "settings": of_settings("What differs from the preset, for the whole empire.", keys.iter()),
            "allies": of_players("Friends, whose creeps, rooms and remotes are left alone."),
            "enemies": of_players("Players whose creeps are fought on sight."),
            "neutral": of_players("Members of your alliance who are not to count as friends."),
            "avoid": {
                "description": "Rooms that no creep enters.",
                "type": ["array", "null"],
                "items": { "type": "string", "pattern": ROOM },
                "maxItems": MOST_ROOMS,
            },
            "targets": of_amounts("What each colony should hold of each resource, unless it has a target of its own."),
            "reserves": of_amounts("What each colony keeps for you to trade by hand, unless it has a reserve of its own."),
            "rooms": {
                "description": "What holds for one colony, by its name.",
                "type": ["object", "null"],
                "propertyNames": { "pattern": ROOM },
                "additionalProperties": closed("One colony.", room),
                "maxProperties": MOST_ROOMS,
            },
        }),
    );
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["definitions"]["resource"]["enum"] = RESOURCES_ALL.iter().map(|resource| resource.to_string()).collect();
    keys.iter().for_each(|key| schema["definitions"][key.name] = of_key(key));
    schema
}
