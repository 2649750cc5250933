use super::Group;
use crate::console::why::Subject;
use crate::console::{Args, Command, Outcome, Refusal, Text, say};
use crate::empire::Empire;
use crate::operations::Evacuation;

pub const GROUP: Group = Group {
    title: "Colonising",
    commands: &[
        Command {
            name: "colonies",
            params: &[],
            help: "The colonies, the attempts and evacuations under way, and the attempts that were given up.",
            run: colonies,
        },
        Command {
            name: "colonize",
            params: &["target", "parent?"],
            help: "Has `parent` claim and settle `target`. It waits on what can pass, and refuses what cannot.",
            run: colonize,
        },
        Command {
            name: "abandon",
            params: &["room", "confirm?"],
            help: "Tells what giving up a colony or an attempt would do. With `\"confirm\"` it evacuates and unclaims, or cancels.",
            run: abandon,
        },
    ],
};

pub const WHY_EXPAND: Subject =
    Subject { name: "expand", help: "Why no new colony is being founded.", explain: why_expand };

fn tell_ventures(empire: &Empire, out: &mut Text) {
    let colonising = &empire.operations.colonising;
    for it in colonising.ventures() {
        say!(
            out,
            "{}: {} from {} since tick {}; claimers so far: {}.",
            it.target,
            it.step,
            it.parent,
            it.since,
            it.claimers.0
        );
        it.hindrance.iter().for_each(|hindrance| say!(out, "It waits, since {hindrance}."));
    }
    colonising
        .failures()
        .iter()
        .for_each(|(room, tick, cause)| say!(out, "{room} was given up at tick {tick}: {cause}."));
}

fn colonies(empire: &mut Empire, _: &Args, out: &mut Text) -> Outcome {
    let (world, colonising) = (&empire.world, &empire.operations.colonising);
    say!(out, "{} colonies, at GCL {}.", world.colony_names().len(), world.account().gcl_level);
    world.colonies().for_each(|room| say!(out, "{}\tRCL{}", room.name, room.level()));
    tell_ventures(empire, out);
    colonising.evacuations().iter().for_each(|evacuation| tell_evacuation(evacuation, out));
    Ok(())
}

fn tell_evacuation(Evacuation { room, heir, until, .. }: &Evacuation, out: &mut Text) {
    match heir {
        Some(heir) => say!(
            out,
            "{room}: its Storage and Terminal go to {heir}, and it is unclaimed once empty, or at tick {until}."
        ),
        None => say!(
            out,
            "{room}: no colony with a Storage is in reach, so it is unclaimed at once and its goods are lost."
        ),
    }
}

fn colonize(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let Empire { world, intel, movement, operations, .. } = empire;
    let (target, parent) = (args.room(0)?, args.colony(1, world)?);
    match operations.colonising.order(world, intel, &mut movement.paths, parent, target) {
        Ok(None) => say!(out, "{} sends a claimer to {target}.", parent.name),
        Ok(Some(hindrance)) => {
            say!(out, "{} will colonise {target}. For now it waits, since {hindrance}.", parent.name)
        }
        Err(hindrance) => return Err(Refusal(format!("{target} cannot be colonised: {hindrance}"))),
    }
    Ok(())
}

fn abandon(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let (room, colonising) = (args.room(0)?, &mut empire.operations.colonising);
    let is_confirmed = args.has(1) && args.choice(1, &["confirm"])? == 0;
    match colonising.foresee(&empire.world, room)? {
        Some(evacuation) => tell_evacuation(&evacuation, out),
        None => say!(out, "{room}: the attempt to colonise it is cancelled."),
    }
    if is_confirmed {
        colonising.abandon(&empire.world, room)?;
    } else {
        say!(out, "Nothing is done yet. To go ahead: debug.abandon(\"{room}\", \"confirm\")");
    }
    Ok(())
}

fn why_expand(empire: &Empire, args: &Args, out: &mut Text) -> Outcome {
    let expansion = &empire.operations.colonising.expansion;
    for parent in args.colonies(1, &empire.world)?.into_iter().map(|room| room.name) {
        match expansion.restraint(parent) {
            Some(Some(restraint)) => say!(out, "{parent}: {restraint}."),
            Some(None) => say!(out, "{parent} is trying rooms for a layout, under the remoteDevelopment lease."),
            None => say!(out, "{parent} has not been weighed as a parent yet."),
        }
    }
    expansion.tried().for_each(|(room, score)| say!(out, "{room}\tlayout score\t{score}"));
    tell_ventures(empire, out);
    Ok(())
}
