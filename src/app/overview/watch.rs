//! What the live page of `qm watch` shows of the bot's mind. The official servers ration console lines, so one reply
//! holds it all: a JSON list of texts a line, of which the first names the kind. `deploy/watch/briefing.ts` reads it.

use std::fmt::Display;

use screeps::RoomName;
use serde_json::Value as Json;

use super::inspect::{tell_view, tell_why};
use crate::kernel::feature::{Args, Context, Outcome, Text, say};
use crate::missions::{Lifecycle, Mission, Missions};
use crate::services::alerts::{Alerts, Topic};
use crate::services::intel::{Dossier, Intel, SourceFact};
use crate::services::roster::Roster;

pub(super) fn watch(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let in_view = args.has(0).then(|| args.room(0)).transpose()?;
    row(out, &[&"tick", &cx.world.time]);
    for room in cx.world.colonies() {
        row(out, &[&"colony", &room.name, &room.level()]);
        let missions = cx.get::<Missions>().of(room.name);
        missions.iter().filter(|it| it.lifecycle != Lifecycle::Candidate).for_each(|it| mission(cx, it, out));
    }
    let intel = cx.get::<Intel>();
    for (room, dossier) in intel.dossiers() {
        known_room(room, dossier, cx.world.time, out);
        if intel.is_avoided(room) {
            row(out, &[&"avoided", &room]);
        }
    }
    alerts(cx.get(), out);
    in_view.into_iter().for_each(|room| answers(cx, room, out));
    Ok(())
}

fn row(out: &mut Text, cells: &[&dyn Display]) {
    say!(out, "{}", Json::Array(cells.iter().map(|cell| Json::String(cell.to_string())).collect()));
}

fn mission(cx: &Context, it: &Mission, out: &mut Text) {
    let crew = cx.get::<Roster>().crew(cx.world, it.home).filter(|(creep, member)| it.owns(creep, member)).count();
    // Its id finds a remote source's figures in the stats.
    let sources = cx.get::<Intel>().dossier(it.place.room).map_or(&[][..], |dossier| &dossier.sources);
    let source = sources.iter().find(|SourceFact(_, tile)| *tile == it.place.tile).map_or("", |source| &source.0);
    let (room, tile, hindrance) = (it.place.room, it.place.tile, it.explanation().unwrap_or_default());
    row(out, &[&"mission", &it.kind, &it.home, &room, &tile, &it.lifecycle, &crew, &hindrance, &source]);
}

fn known_room(room: RoomName, dossier: &Dossier, now: u32, out: &mut Text) {
    row(out, &[&"room", &room, &now.wrapping_sub(dossier.seen), &dossier.sources.len()]);
    if let Some(holder) = dossier.present_holder(now) {
        row(out, &[&"holder", &room, &holder.name, &holder.level]);
    }
    let force = dossier.present_hostiles(now).unwrap_or_default();
    let threats = [
        (if force.invaders { "invader" } else { "armed creep" }, force.creeps),
        ("tower", dossier.towers),
        ("keepers", dossier.keepers.into()),
        ("core", dossier.core.into()),
    ];
    threats.iter().filter(|(_, count)| *count > 0).for_each(|(what, count)| row(out, &[&"threat", &room, what, count]));
}

fn alerts(alerts: &Alerts, out: &mut Text) {
    for (topic, room) in alerts.standing() {
        row(
            out,
            &[&"alert", room.as_ref().map_or(&"" as &dyn Display, |room| room), &topic, &(topic != Topic::SafeMode)],
        );
    }
    alerts.recent().iter().for_each(|line| row(out, &[&"news", line]));
}

/// Each subject of `why` that has something to say of the room. Most speak only of colonies.
fn answers(cx: &Context, room: RoomName, out: &mut Text) {
    for subject in cx.hooks().flat_map(|hooks| hooks.why) {
        let mut answer = Text::default();
        if tell_why(cx, subject.name, room, &mut answer).is_ok() {
            row(out, &[&"why", &subject.name, &subject.help, &answer.aligned()]);
        }
    }
    let mut known = Text::default();
    if !cx.world.is_colony(room) && tell_view(cx, "intel", &[&room], &mut known).is_ok() {
        row(out, &[&"why", &"room", &"What the bot knows of this room.", &known.aligned()]);
    }
}
