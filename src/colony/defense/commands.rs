use super::diplomacy::split_names;
use super::firepower::damage_at;
use super::{Defense, Struck};
use crate::colony::defense::{Battle, Stance, check_safe_mode, fire_safe_mode};
use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Addendum, Args, Command, Context, Outcome, Subject, Text, quote, say};
use crate::kernel::game::{Abilities, StructureType};
use crate::kernel::world::{Property, Room};
use crate::services::fight::Winner;
use crate::services::roster::SpawnRequest;

/// Strangers in a list, past which the rest is only counted.
const MOST_ROWS: usize = 20;

pub(super) const ALL: &[Command] = &[
    Command {
        name: "defense",
        params: &["room?"],
        help: "Whether a colony is under attack, with its ramparts, guarded zone, safe mode, nukes and strangers, and how a fight stands.",
        run: View(defense),
    },
    Command {
        name: "player",
        params: &["name", "stance"],
        help: "Makes players friendly, neutral or enemies. Give one name, several with commas, or an array. Neutral also ends a grudge.",
        run: Order(player),
    },
    Command { name: "players", params: &[], help: "Each player who is not neutral.", run: View(players) },
    Command {
        name: "safeMode",
        params: &["room"],
        help: "Fires safe mode now, or tells why the game would refuse it.",
        run: Order(safe_mode),
    },
];

pub(super) const WHY: Subject = Subject {
    name: "defense",
    help: "Why towers hold their fire, why defenders or guards are not sent, and why safe mode is not fired.",
    explain: |cx, args, out| {
        for room in args.colonies(1, cx.world)? {
            tell_decisions(cx, room, out);
            say!(out);
        }
        Ok(())
    },
};

fn defense(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    for room in args.colonies(0, cx.world)? {
        tell_decisions(cx, room, out);
        Addendum::tell_all("defense ramparts", cx, room, out);
        for (tile, ticks) in cx.world.host().nukes(room.name) {
            say!(out, "nuke\tlands at {tile} in {ticks} ticks; debug.repairs(room) tells what can be saved");
        }
        tell_foreign_creeps(cx, room, out);
        say!(out);
    }
    Ok(())
}

fn tell_decisions(cx: &Context, room: &Room, out: &mut Text) {
    let (world, defense) = (cx.world, cx.get::<Defense>());
    let battle = defense.battle(room.name, world.time);
    say!(out, "{}: {}", room.name, defense.posture(room.name, world.time));
    match battle {
        Some(battle) => {
            tell_battle(battle, out);
            tell_line(battle, out);
            tell_disruptions(cx, room, out);
        }
        None if !defense.is_current(room.name, world.time) => say!(out, "Defense is set aside; see debug.faults()."),
        None if !room.foreign_creeps().is_empty() => {
            say!(out, "The strangers are friends, or neutrals who have done no harm.")
        }
        None => {}
    }
    if let Some(it) = defense.colonies.get(room.name).and_then(|colony| colony.readying) {
        let cause = it.post.map_or("a boosted enemy next door".into(), |post| format!("the siege of {}", post.room));
        say!(out, "force\tasks for {} weapon parts in role {}{}, for {cause}", it.parts, it.role, with_boosts(&it));
    }
    Addendum::tell_all("defense", cx, room, out);
    let advice = battle.and_then(|battle| Some((battle.peril.as_ref()?, &battle.withheld)));
    match (advice, check_safe_mode(world, room)) {
        (Some((peril, Some(block))), _) => say!(out, "safe mode\tadvised, since {peril}\n\tnot fired: {block}"),
        (Some((peril, None)), _) => say!(out, "safe mode\tfired, since {peril}"),
        (None, Ok(())) => {
            say!(
                out,
                "safe mode\t{} ready; no spawn, tower, Storage, terminal or lab is about to fall",
                room.control().safe_modes
            )
        }
        (None, Err(block)) => say!(out, "safe mode\tcannot be fired: {block}"),
    }
}

fn tell_battle(battle: &Battle, out: &mut Text) {
    match &battle.target {
        Ok(_) => say!(out, "fire\tat {}", battle.focus),
        Err(hold) => say!(out, "fire\theld: {hold}"),
    }
    let (ticks, towers) = (battle.estimate.ticks, battle.ground.towers);
    let verdict = match battle.estimate.winner {
        Winner::Us => format_args!("we win in {ticks} ticks"),
        Winner::Nobody => format_args!("nobody wins within {ticks} ticks"),
        Winner::Them => format_args!("they win"),
    };
    let place = match battle.ground.cover {
        _ if battle.sally => "where they stand",
        0 => "at the base",
        _ => "at the ramparts",
    };
    say!(out, "estimate\t{verdict} {place}, where towers do {towers} a tick");
    match battle.demand {
        Some(it) => say!(
            out,
            "force\t{}: asks for {} weapon parts in role {}{}",
            battle.adequacy,
            it.parts,
            it.role,
            with_boosts(&it)
        ),
        None => say!(out, "force\t{}: asks for no defender", battle.adequacy),
    }
}

fn tell_line(battle: &Battle, out: &mut Text) {
    if let Some(struck @ Struck { barrier, hits, damage }) = battle.struck {
        say!(
            out,
            "struck\tthe {} at {} has {hits} hits, and would last {} ticks at {damage} a tick",
            barrier.kind,
            barrier.tile,
            struck.ticks_left()
        );
    }
    battle.repairers.iter().for_each(|it| say!(out, "repair\tasks for {} WORK parts{}", it.parts, with_boosts(it)));
    if battle.is_siege && battle.shelter.is_sealed {
        say!(out, "siege\tnobody leaves the ramparts");
    }
}

fn with_boosts(request: &SpawnRequest) -> String {
    request
        .boosts
        .iter()
        .enumerate()
        .map(|(at, it)| format!("{} {it}", if at == 0 { ", with" } else { " and" }))
        .collect()
}

/// What other players' powers do to the colony.
fn tell_disruptions(cx: &Context, room: &Room, out: &mut Text) {
    for it in [StructureType::Tower, StructureType::Spawn, StructureType::Terminal]
        .into_iter()
        .flat_map(|kind| room.mine(kind))
    {
        match cx.world.property(it.handle, Property::Disruption) {
            0 => {}
            percent => say!(out, "power\tthe {} at {} is disrupted, by {percent}%", it.kind, it.tile),
        }
    }
}

fn tell_foreign_creeps(cx: &Context, room: &Room, out: &mut Text) {
    let (world, foreign_creeps) = (cx.world, room.foreign_creeps());
    if !foreign_creeps.is_empty() {
        say!(out, "\nowner\tstance\tat\thits\tattack\tranged\tdismantle\theal\ttowers");
    }
    for it in foreign_creeps.iter().take(MOST_ROWS) {
        let Abilities { attack, ranged, dismantle, heal, .. } = it.abilities();
        let (owner, stance) =
            (quote(&it.owner.as_str().into()), cx.get::<Defense>().diplomacy().stance(&it.owner, world.time));
        let (tile, hits, towers) = (it.pos.tile, it.hits, damage_at(world, room, it.pos.tile));
        let kind = if it.is_power_creep() { "\tpower creep" } else { "" };
        say!(out, "{owner}\t{stance}\t{tile}\t{hits}\t{attack}\t{ranged}\t{dismantle}\t{heal}\t{towers}{kind}");
    }
    if foreign_creeps.len() > MOST_ROWS {
        say!(out, "and {} more", foreign_creeps.len() - MOST_ROWS);
    }
}

fn player(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let valid = "a player's name, several with commas between them, or an array of names";
    let names: Vec<&str> = args.texts(0, valid)?.into_iter().flat_map(split_names).collect();
    if names.is_empty() {
        return Err(args.refuse(0, &valid));
    }
    let stance = args.named::<Stance>(1)?;
    let world = cx.world;
    cx.get_mut::<Defense>().set_stance(world, &names, stance)?;
    names.iter().for_each(|&name| say!(out, "The stance towards {} is {stance}.", quote(&name.into())));
    Ok(())
}

fn players(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    let now = cx.world.time;
    say!(out, "Every player who is not listed is neutral.");
    for it in cx.get::<Defense>().diplomacy().relations(now) {
        let name = quote(&it.name.as_str().into());
        match it.until {
            Some(until) => say!(out, "{name}\t{}\tfor {} more ticks, having attacked us", it.stance, until - now),
            None if it.is_member => say!(out, "{name}\t{}\ta member of your alliance", it.stance),
            None => say!(out, "{name}\t{}\tset by you", it.stance),
        }
    }
    Ok(())
}

fn safe_mode(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    // It cannot be undone, so the room is never taken for granted.
    args.text(0, "the name of a colony")?;
    let room = args.colony(0, cx.world)?;
    fire_safe_mode(cx.world, room)?;
    say!(out, "Safe mode is fired in {}.", room.name);
    Ok(())
}
