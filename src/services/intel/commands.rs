use super::Intel;
use super::settings::IntelSettings;
use crate::kernel::feature::Run::View;
use crate::kernel::feature::{Args, Command, Context, MOST_ROWS, Outcome, Text, say};
use crate::kernel::game::RoomName;
use crate::services::intel::{Assessment, Dossier, Force, SourceFact};

pub(super) const ALL: &[Command] = &[Command {
    name: "intel",
    params: &["room?"],
    help: "What is known of a room, and how it scores. Without a room, the best of all that are known.",
    run: View(intel),
}];

fn intel(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let now = cx.world.time;
    if args.has(0) {
        let room = args.room(0)?;
        match cx.get::<Intel>().dossier(room) {
            Some(dossier) => tell_dossier(room, dossier, now, out),
            None => say!(out, "Nothing is known of {room}: it was never seen, or has been forgotten."),
        }
        return Ok(());
    }
    let mut all: Vec<(RoomName, &Dossier)> = cx.get::<Intel>().dossiers().collect();
    all.sort_by_key(|(_, dossier)| 100 - dossier.assessment().map_or(0, |it| it.overall));
    say!(
        out,
        "{} rooms are known, of at most {}. Scores run from 0 to 100.",
        all.len(),
        cx.settings().of::<IntelSettings>().most_dossiers
    );
    say!(out, "room\tage\tsources\toverall\tthreat\tadvice");
    for (room, dossier) in all.into_iter().take(MOST_ROWS) {
        let (age, sources) = (now.wrapping_sub(dossier.seen), dossier.sources.len());
        match dossier.assessment() {
            Some(it) => say!(out, "{room}\t{age}\t{sources}\t{}\t{}\t{}", it.overall, it.threat, it.advice),
            None => say!(out, "{room}\t{age}\t{sources}\t-\t-\tnot scored yet"),
        }
    }
    Ok(())
}

fn tell_dossier(room: RoomName, dossier: &Dossier, now: u32, out: &mut Text) {
    say!(out, "{room}: seen {} ticks ago, confidence {:.2}.", now.wrapping_sub(dossier.seen), dossier.confidence(now));
    dossier.sources.iter().for_each(|SourceFact(_, tile)| say!(out, "source\t{tile}"));
    dossier.controller.iter().for_each(|tile| say!(out, "controller\t{tile}"));
    dossier.mineral.iter().for_each(|resource| say!(out, "mineral\t{resource}"));
    for it in &dossier.deposits {
        say!(out, "deposit\t{}\t{}, cooldown {}, decays at {}", it.tile, it.resource, it.cooldown, it.decays);
    }
    if let Some(it) = dossier.stronghold {
        say!(out, "stronghold\t{}\tlevel {}, collapses at {}", it.tile, it.level, it.collapses);
    }
    if let Some(it) = dossier.bank {
        say!(out, "power bank\t{}\t{} power, {} hits, decays at {}", it.tile, it.power, it.hits, it.decays);
    }
    dossier.holder.iter().for_each(|holder| say!(out, "It is {holder}."));
    dossier.former_holders.iter().for_each(|(tick, name)| say!(out, "{name:?} was seen gone at tick {tick}."));
    if dossier.towers > 0 || dossier.keepers || dossier.core {
        say!(out, "Towers: {}. Keepers: {}. Invader core: {}.", dossier.towers, dossier.keepers, dossier.core);
    }
    for (when, force) in [("Present", dossier.present_hostiles(now)), ("Past", dossier.past_hostiles)] {
        if let Some(Force { creeps, attack, ranged, heal, until, .. }) = force {
            say!(
                out,
                "{when} hostiles, until tick {until}: {creeps}, with {attack} attack, {ranged} ranged and {heal} heal."
            );
        }
    }
    match dossier.assessment() {
        Some(&Assessment { economy, threat, logistics, expansion, remote, military, overall, advice, .. }) => {
            say!(
                out,
                "Advice: {advice}. Overall {overall}: economy {economy}, threat {threat}, logistics {logistics},"
            );
            say!(out, "expansion {expansion}, remote {remote}, military {military}.");
        }
        None => say!(out, "The room is not scored yet. That waits for spare CPU; debug.why(\"lease\") tells more."),
    }
    dossier.events.iter().for_each(|(tick, event)| say!(out, "{tick}\t{event}"));
}
