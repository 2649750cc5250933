use super::Group;
use crate::app::console::why::Subject;
use crate::app::console::{Args, Command, Outcome, Refusal, Text, say};
use crate::app::empire::Empire;
use crate::kernel::world::Room;
use crate::missions::{Outlet, Remains};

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
            help: "Tells what giving up a colony or an attempt would do. `\"confirm\"` evacuates and then unclaims, `\"cancel\"` ends an evacuation, and `\"discard\"` unclaims at once, losing the goods.",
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
        it.blocker.iter().for_each(|blocker| say!(out, "It waits, since {blocker}."));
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
    for (room, until) in colonising.evacuations().iter().filter_map(|it| Some((world.room(it.room)?, it.until))) {
        tell_evacuation(empire, room, out);
        say!(
            out,
            "Unless more leaves by tick {until}, it is kept. debug.why(\"industry\") tells what its terminal waits for."
        );
    }
    colonising.called_off.iter().for_each(|(tick, news)| say!(out, "At {tick}: {news}."));
    Ok(())
}

fn tell_evacuation(empire: &Empire, room: &Room, out: &mut Text) {
    let (world, name) = (&empire.world, room.name);
    let remains = Remains::of(world, room, &empire.roster);
    let way = match empire.operations.colonising.outlet(world, room) {
        _ if !remains.is_valuable() => return say!(out, "{name} holds nothing of value, so it is unclaimed at once."),
        Some(Outlet::Terminal(heir)) => format!("go to {heir} by terminal"),
        Some(Outlet::Haulers(heir)) => format!("go to {heir} by haulers"),
        None => "have no way to another colony".into(),
    };
    say!(out, "{name} holds {remains}. Its goods {way}, and it is unclaimed once they have left.");
    for (resource, amount) in world.promised(name).iter() {
        say!(
            out,
            "Your own orders on the market offer {amount} {resource}, which stay until they are sold or you cancel."
        );
    }
}

fn colonize(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let Empire { world, intel, movement, operations, .. } = empire;
    let (target, parent) = (args.room(0)?, args.colony(1, world)?);
    match operations.colonising.order(world, intel, &mut movement.paths, parent, target) {
        Ok(None) => say!(out, "{} sends a claimer to {target}.", parent.name),
        Ok(Some(blocker)) => {
            say!(out, "{} will colonise {target}. For now it waits, since {blocker}.", parent.name)
        }
        Err(blocker) => return Err(Refusal(format!("{target} cannot be colonised: {blocker}"))),
    }
    Ok(())
}

fn abandon(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let name = args.room(0)?;
    let is_told = args.has(1) && args.choice(1, &["confirm", "cancel", "discard"]).map(|_| true)?;
    if args.is(1, "cancel") {
        empire.operations.colonising.keep(name)?;
        say!(out, "{name} is kept. The goods that have left stay where they are.");
        return Ok(());
    }
    let (world, discards) = (&empire.world, args.is(1, "discard"));
    empire.operations.colonising.foresee(world, &empire.roster, name, discards)?;
    match world.room(name).filter(|_| world.is_colony(name)) {
        Some(room) if discards => {
            say!(out, "{name} is unclaimed at once, and loses {}.", Remains::of(world, room, &empire.roster))
        }
        Some(room) => tell_evacuation(empire, room, out),
        None => say!(out, "{name}: the attempt to colonise it is cancelled."),
    }
    if is_told {
        empire.operations.colonising.abandon(world, &empire.roster, name, discards)?;
    } else {
        say!(out, "Nothing is done yet. To go ahead: debug.abandon(\"{name}\", \"confirm\")");
    }
    Ok(())
}

fn why_expand(empire: &Empire, args: &Args, out: &mut Text) -> Outcome {
    let expansion = &empire.operations.colonising.expansion;
    for parent in args.colonies(1, &empire.world)?.into_iter().map(|room| room.name) {
        match expansion.blocker(parent) {
            Some(Some(blocker)) => say!(out, "{parent}: {blocker}."),
            Some(None) => say!(out, "{parent} is trying rooms for a layout, under the remoteDevelopment lease."),
            None => say!(out, "{parent} has not been weighed as a parent yet."),
        }
    }
    expansion.tried().for_each(|(room, score)| say!(out, "{room}\tlayout score\t{score}"));
    tell_ventures(empire, out);
    Ok(())
}
