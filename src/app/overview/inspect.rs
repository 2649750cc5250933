//! What the things on one tile are doing. It gathers what their owners have published, and what their views say.

use std::fmt::Display;

use screeps::{RoomName, StructureType};
use serde_json::Value as Json;

use crate::colony::construction::Construction;
use crate::colony::defense::Defense;
use crate::colony::hauling::{Hauling, Leg, Priority};
use crate::colony::maintenance::Maintenance;
use crate::kernel::feature::{Args, Command, Context, Outcome, Run, Text, quote, say};
use crate::kernel::game::Pos;
use crate::kernel::world::Room;
use crate::missions::Missions;
use crate::services::roster::Roster;

pub(super) fn inspect(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let pos = args.place(0, cx.world)?;
    let mut told = Text::default();
    for creep in cx.world.creeps().iter().filter(|creep| creep.pos == pos && !creep.spawning) {
        // One that has just been adopted is on no roster yet, and has nothing to tell.
        tell_view(cx, "creep", &[&creep.name], &mut told).ok();
    }
    for home in cx.world.colonies() {
        if home.name == pos.room {
            tell_purpose(cx, home, pos, &mut told)?;
            tell_upkeep(cx, home, pos, &mut told);
        }
        tell_work(cx, home, pos, &mut told);
    }
    tell_foreigners(cx, pos, &mut told);
    match told.aligned().as_str() {
        "" => say!(out, "The bot has no work under way or waiting at {pos}."),
        text => say!(out, "{text}"),
    }
    Ok(())
}

/// Adds the reply of a console command that only reads.
pub(super) fn tell_view(cx: &Context, name: &str, args: &[&dyn Display], out: &mut Text) -> Outcome {
    let (command, values) = (Command::find(cx, name)?, args.iter().map(|arg| Json::String(arg.to_string())));
    match command.run {
        Run::View(view) => view(cx, &Args::new(command.params, &values.collect::<Vec<_>>())?, out),
        Run::Order(_) => Ok(()),
    }
}

pub(super) fn tell_why(cx: &Context, subject: &str, room: RoomName, out: &mut Text) -> Outcome {
    tell_view(cx, "why", &[&subject, &room], out)
}

/// The missions and creeps of one colony that have the place as their goal.
fn tell_work(cx: &Context, home: &Room, pos: Pos, out: &mut Text) {
    let world = cx.world;
    for mission in cx.get::<Missions>().of(home.name).iter().filter(|mission| mission.place == pos) {
        say!(out, "{} has a {} mission here: {}.", home.name, mission.kind, mission.lifecycle);
        mission.explanation().iter().for_each(|hindrance| say!(out, "It is held back: {hindrance}."));
    }
    for (creep, member) in cx.get::<Roster>().crew(world, home.name) {
        if member.post == Some(pos) || member.lock == Some(pos) {
            say!(out, "{} is assigned here.", creep.name);
        }
    }
    let Some(hauling) = cx.get::<Hauling>().colony(home.name) else { return };
    for producer in hauling.depots().producers.iter().filter(|it| it.source == pos || it.spot == pos) {
        let (rate, waiting) = (producer.rate as u32, hauling.waiting_at(world, producer));
        say!(out, "The source at {} gives {rate} energy a tick, and {waiting} waits to be fetched.", producer.source);
    }
    // Where a homeward load goes is not decided yet.
    let settled = hauling.jobs().iter().filter(|job| job.leg != Leg::Homeward);
    for job in settled.filter(|job| job.stop.pos == pos || job.node.pos == pos) {
        world.creep(job.creep).into_iter().for_each(|creep| say!(out, "{} is on its way to {job}.", creep.name));
    }
}

/// What the place lacks: goods, repair or building.
fn tell_upkeep(cx: &Context, room: &Room, pos: Pos, out: &mut Text) {
    let needs = cx.get::<Hauling>().colony(room.name).map(|it| it.needs(cx.world, room, Priority::Overflow));
    for need in needs.iter().flatten().filter(|need| need.stop.pos == pos) {
        say!(out, "Haulers are asked to bring {} {} here.", need.amount, need.resource);
    }
    for job in cx.get::<Maintenance>().jobs(room.name).iter().filter(|job| job.tile == pos.tile) {
        say!(out, "The {} is due for repair, from {} to {} hits.", job.kind, job.hits, job.target);
    }
    let queue = cx.get::<Construction>().queue(room.name);
    if let Some(turn) = queue.iter().position(|site| site.tile == pos.tile) {
        say!(out, "The site is number {} of {} in the order of building.", turn + 1, queue.len());
    }
}

/// The answer of the feature that runs the structure there.
fn tell_purpose(cx: &Context, room: &Room, pos: Pos, out: &mut Text) -> Outcome {
    use StructureType::*;
    if room.controller().is_some_and(|controller| controller.tile == pos.tile) {
        return tell_why(cx, "upgrade", room.name, out);
    }
    for structure in room.structures().iter().filter(|structure| structure.tile == pos.tile) {
        match structure.kind {
            Spawn => tell_why(cx, "spawn", room.name, out)?,
            Tower => tell_why(cx, "defense", room.name, out)?,
            Lab | Factory | Terminal | Extractor => tell_why(cx, "industry", room.name, out)?,
            Link => tell_view(cx, "links", &[&room.name], out)?,
            Storage => tell_stock(cx, room, out)?,
            _ => {}
        }
    }
    Ok(())
}

/// The first paragraph of `debug.economy`. The rest is about the sources.
fn tell_stock(cx: &Context, room: &Room, out: &mut Text) -> Outcome {
    let mut economy = Text::default();
    tell_view(cx, "economy", &[&room.name], &mut economy)?;
    economy.aligned().lines().take_while(|line| !line.is_empty()).for_each(|line| say!(out, "{line}"));
    Ok(())
}

fn tell_foreigners(cx: &Context, pos: Pos, out: &mut Text) {
    let rooms = cx.world.rooms_in_sight().filter(|room| room.name == pos.room);
    for creep in rooms.flat_map(Room::foreign_creeps).filter(|creep| creep.pos == pos) {
        let stance = cx.get::<Defense>().diplomacy().stance(&creep.owner, cx.world.time);
        say!(out, "This creep belongs to {}, who counts as {stance}.", quote(&creep.owner.as_str().into()));
    }
}
