//! Everything that the operator has chosen, as one document. `deploy/settings` brings a file into this form.

use serde_json::Value as Json;

use crate::colony::defense::{Defense, Stance};
use crate::colony::industry::{Industry, MOST_AMOUNT, Targets};
use crate::kernel::feature::{Context, Outcome, Refusal, quote};
use crate::kernel::game::{Resource, RoomName, find_resource};
use crate::kernel::reasons::Named;
use crate::kernel::settings::{Changes, Config, MOST_ROOMS, Preset, SettingError};

const LISTS: [(&str, Stance); 3] =
    [("allies", Stance::Friendly), ("enemies", Stance::Enemy), ("neutral", Stance::Neutral)];

/// A target or a reserve, of a room or by default.
type Amount = (Option<RoomName>, Resource, u32);

fn scope(document: &mut Json, room: Option<RoomName>) -> &mut Json {
    match room {
        Some(room) => &mut document["rooms"][room.to_string()],
        None => document,
    }
}

fn listed<'a>(all: impl Iterator<Item = (Option<RoomName>, &'a Targets)>) -> Vec<Amount> {
    all.flat_map(|(room, list)| list.iter().map(move |&(resource, amount)| (room, resource, amount))).collect()
}

fn amounts_in_force(industry: &Industry) -> [Vec<Amount>; 2] {
    [listed(industry.ordered_targets()), listed(industry.reserves().all())]
}

pub fn write(cx: &Context) -> Json {
    let (config, mut document) = (cx.get::<Config>(), Json::Null);
    document["preset"] = config.preset().name().into();
    let rooms = config.changes_by_room().iter().map(|(room, changes)| (Some(room), changes));
    for (room, changes) in [(None, config.changes())].into_iter().chain(rooms) {
        scope(&mut document, room)["settings"] = Json::Object(changes.clone());
    }
    for (part, amounts) in ["targets", "reserves"].into_iter().zip(amounts_in_force(cx.get())) {
        for (room, resource, amount) in amounts {
            scope(&mut document, room)[part][resource.to_string()] = amount.into();
        }
    }
    let relations = || cx.get::<Defense>().diplomacy().relations(cx.world.time).filter(|it| it.is_operators());
    for (list, stance) in LISTS {
        document[list] = relations().filter(|it| it.stance == stance).map(|it| Json::from(it.name.as_str())).collect();
    }
    document["avoid"] = config.avoided().iter().map(|room| Json::from(room.to_string())).collect();
    document
}

/// Puts it in place of all earlier choices. All is read before anything changes.
pub fn apply(cx: &mut Context, document: &Json) -> Outcome {
    let preset =
        document["preset"].as_str().and_then(Preset::from_name).ok_or_else(|| unreadable(&document["preset"]))?;
    let mut scopes = vec![(None, document)];
    for (name, scope) in entries(&document["rooms"]) {
        scopes.push((Some(name.parse().map_err(|_| unreadable(&name.as_str().into()))?), scope));
    }
    if scopes.len() > MOST_ROOMS + 1 {
        return Err(SettingError::TooManyRooms { most: MOST_ROOMS }.into());
    }
    let (mut stances, mut avoid) = (Vec::new(), Vec::new());
    for (list, stance) in LISTS {
        for name in items(&document[list]) {
            stances.push((name.as_str().ok_or_else(|| unreadable(name))?, stance));
        }
    }
    for name in items(&document["avoid"]) {
        avoid.push(name.as_str().and_then(|name| name.parse().ok()).ok_or_else(|| unreadable(name))?);
    }
    let diplomacy = cx.get::<Defense>().diplomacy().with_stances(&stances)?;
    let amounts = [read_amounts(&scopes, "targets")?, read_amounts(&scopes, "reserves")?];
    let changes: Vec<(_, &Changes)> =
        scopes.iter().filter_map(|(room, it)| Some((*room, it["settings"].as_object()?))).collect();

    cx.get_mut::<Config>().replace(preset, &changes, &avoid)?;
    cx.get_mut::<Defense>().set_diplomacy(diplomacy);
    replace_amounts(cx.get_mut(), amounts);
    Ok(())
}

fn replace_amounts(industry: &mut Industry, amounts: [Vec<Amount>; 2]) {
    let setters = [Industry::set_target, Industry::set_reserve];
    for ((set, old), new) in setters.into_iter().zip(amounts_in_force(industry)).zip(amounts) {
        old.into_iter().for_each(|(room, resource, _)| set(industry, room, resource, None));
        new.into_iter().for_each(|(room, resource, amount)| set(industry, room, resource, Some(amount)));
    }
}

fn read_amounts(scopes: &[(Option<RoomName>, &Json)], part: &str) -> Outcome<Vec<Amount>> {
    let mut all = Vec::new();
    for &(room, scope) in scopes {
        for (name, amount) in entries(&scope[part]) {
            let resource = find_resource(name).ok_or_else(|| unreadable(&name.as_str().into()))?;
            let units =
                amount.as_u64().filter(|&units| units <= MOST_AMOUNT.into()).ok_or_else(|| unreadable(amount))?;
            all.push((room, resource, units as u32));
        }
    }
    Ok(all)
}

fn entries(object: &Json) -> impl Iterator<Item = (&String, &Json)> {
    object.as_object().into_iter().flatten()
}

fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// `qm` has checked the file, so this is met only where it and the bot are of different builds.
fn unreadable(value: &Json) -> Refusal {
    Refusal(format!("the running build cannot read {}", quote(value)))
}
