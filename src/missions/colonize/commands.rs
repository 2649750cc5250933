use super::abandoning::Outlet;
use super::remains::Remains;
use super::roles::CLAIMER_BODY;
use super::{Colonizing, has_spawn};
use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Args, Command, Context, Outcome, Refusal, Text, say};
use crate::kernel::game::RoomName;
use crate::kernel::world::Room;
use crate::services::movement::{Movement, Paths};
use crate::services::roster::Roster;

pub(super) const ALL: &[Command] = &[
    Command {
        name: "colonies",
        params: &[],
        help: "The colonies, the attempts and evacuations under way, and the attempts that were given up.",
        run: View(colonies),
    },
    Command {
        name: "colonize",
        params: &["target", "parent?"],
        help: "Has `parent` claim and settle `target`, or rescue it if it is a colony without a spawn. The parent is by default the nearest colony that can. It waits on what can pass, and refuses what cannot.",
        run: Order(colonize),
    },
    Command {
        name: "abandon",
        params: &["room", "confirm?"],
        help: "Tells what giving up a colony or an attempt would do. `\"confirm\"` evacuates and then unclaims, `\"cancel\"` ends an evacuation, and `\"discard\"` unclaims at once, losing the goods.",
        run: Order(abandon),
    },
];

pub fn tell_ventures(cx: &Context, out: &mut Text) {
    let colonising = cx.get::<Colonizing>();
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

fn colonies(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    let (world, colonising) = (cx.world, cx.get::<Colonizing>());
    say!(out, "{} colonies, at GCL {}.", world.colony_names().len(), world.account().gcl_level);
    world.colonies().for_each(|room| say!(out, "{}\tRCL{}", room.name, room.level()));
    tell_ventures(cx, out);
    for (room, until) in colonising.evacuations().iter().filter_map(|it| Some((world.room(it.room)?, it.until))) {
        tell_evacuation(cx, room, out);
        say!(
            out,
            "Unless more leaves by tick {until}, it is kept. debug.why(\"industry\") tells what its terminal waits for."
        );
    }
    colonising.called_off.iter().for_each(|(tick, news)| say!(out, "At {tick}: {news}."));
    Ok(())
}

fn tell_evacuation(cx: &Context, room: &Room, out: &mut Text) {
    let (world, name) = (cx.world, room.name);
    let remains = Remains::of(world, room, cx.get::<Roster>());
    let way = match cx.get::<Colonizing>().outlet(world, room) {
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

/// The nearest of those that can raise a claimer. `parents` is never empty.
fn best_parent<'a>(cx: &Context, paths: &mut Paths, parents: &[&'a Room], target: RoomName) -> &'a Room {
    let mut hindrance = |parent: &Room| {
        let is_able = has_spawn(parent) && CLAIMER_BODY.best(1, parent.energy_capacity()).is_some();
        let way = paths.rooms_between(cx.world, parent.name, target).filter(|_| parent.name != target);
        (way.is_none(), cx.get::<Colonizing>().is_abandoned(parent.name), !is_able, way)
    };
    parents.iter().min_by_key(|parent| hindrance(parent)).unwrap_or(&parents[0])
}

fn colonize(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let world = cx.world;
    let (target, parents) = (args.room(0)?, args.colonies(1, world)?);
    let parent = cx.lend(|movement: &mut Movement, cx| best_parent(cx, &mut movement.paths, &parents, target));
    let outcome = cx.lend(|colonizing: &mut Colonizing, cx| {
        cx.lend(|movement: &mut Movement, cx| colonizing.order(world, cx.get(), &mut movement.paths, parent, target))
    });
    match outcome {
        Ok(None) if world.is_colony(target) => say!(out, "{} sends pioneers to {target}.", parent.name),
        Ok(None) => say!(out, "{} sends a claimer to {target}.", parent.name),
        Ok(Some(blocker)) => {
            say!(out, "{} will colonise {target}. For now it waits, since {blocker}.", parent.name)
        }
        Err(blocker) => return Err(Refusal(format!("{target} cannot be colonised: {blocker}"))),
    }
    Ok(())
}

fn abandon(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let name = args.room(0)?;
    let is_told = args.has(1) && args.choice(1, &["confirm", "cancel", "discard"]).map(|_| true)?;
    if args.is(1, "cancel") {
        cx.get_mut::<Colonizing>().keep(name)?;
        say!(out, "{name} is kept. The goods that have left stay where they are.");
        return Ok(());
    }
    let (world, discards) = (cx.world, args.is(1, "discard"));
    cx.get::<Colonizing>().foresee(world, cx.get::<Roster>(), name, discards)?;
    match world.room(name).filter(|_| world.is_colony(name)) {
        Some(room) if discards => {
            say!(out, "{name} is unclaimed at once, and loses {}.", Remains::of(world, room, cx.get::<Roster>()))
        }
        Some(room) => tell_evacuation(cx, room, out),
        None => say!(out, "{name}: the attempt to colonise it is cancelled."),
    }
    if is_told {
        cx.lend(|colonizing: &mut Colonizing, cx| colonizing.abandon(world, cx.get(), name, discards))?;
    } else {
        say!(out, "Nothing is done yet. To go ahead: debug.abandon(\"{name}\", \"confirm\")");
    }
    Ok(())
}
