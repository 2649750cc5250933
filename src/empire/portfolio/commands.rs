use super::Portfolio;
use super::rank::Rank;
use crate::colony::routes::Key;
use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{
    Addendum, Args, Command, Context, MOST_ROWS, Outcome, Subject, Text, each_colony, say, tell_rest,
};
use crate::kernel::reasons::Named;
use crate::kernel::world::Room;
use crate::missions::{Bid, Budget, Lifecycle, Mission, Missions};
use crate::services::roster::Roster;

pub(super) const ALL: &[Command] = &[
    Command {
        name: "missions",
        params: &["room?"],
        help: "Every job away from home that is under way, with its id, state, deadline and creeps, and what holds it back.",
        run: View(missions),
    },
    Command {
        name: "cancel",
        params: &["id"],
        help: "Ends one mission, or all of an operation, by its exact id. The reply says what becomes of its creeps and when the bot may begin it again.",
        run: Order(cancel),
    },
    Command {
        name: "operations",
        params: &["room?"],
        help: "Every mission that competes for what a colony can spare, candidates included, with its id, state and rank.",
        run: View(operations),
    },
    Command {
        name: "allocation",
        params: &["room?"],
        help: "What a colony can spare for work abroad, how much of that is in use, and the parts of each mission's rank.",
        run: View(|cx, args, out| each_colony(cx, args, out, allocation)),
    },
];

pub(super) const WHY: Subject = Subject {
    name: "value",
    help: "What each mission and each use of surplus is worth in energy, item by item, with the best first.",
    explain: |cx, args, out| {
        args.colonies(1, cx.world)?.into_iter().for_each(|room| tell_values(cx, room, out));
        say!(out, "debug.why(\"prices\") shows the prices behind these sums.");
        Ok(())
    },
};

fn tell_values(cx: &Context, room: &Room, out: &mut Text) {
    let all: Vec<(Mission, Bid)> = bidders(cx, room).collect();
    let worth = |index: usize| all[index].1.worth(cx.get(), room.name);
    let mut order: Vec<usize> = (0..all.len()).collect();
    order.sort_by_key(|&index| (worth(index).total() * -100.0) as i32);
    say!(out, "{} has {} missions to weigh. In a tick they are worth:", room.name, all.len());
    for &index in order.iter().take(MOST_ROWS) {
        let Mission { kind, place, lifecycle, .. } = all[index].0;
        say!(out, "  {kind} {place}\t{lifecycle}\t{}", worth(index));
    }
    tell_rest(all.len(), out);
    Addendum::tell_all("why value", cx, room, out);
}

fn allocation(cx: &Context, room: &Room, out: &mut Text) {
    let home = room.name;
    match cx.get::<Portfolio>().shares(home) {
        None => say!(out, "{home} has had no allocation yet."),
        Some((Err(cause), _)) => say!(out, "{home} can spare nothing for work abroad, since {cause}."),
        Some((Ok(envelope), granted)) => {
            say!(out, "{home}, for work abroad\tin use\tcan spare");
            Budget::ALL
                .iter()
                .for_each(|&budget| say!(out, "{budget}\t{:.1}\t{:.1}", granted[budget], envelope[budget]));
        }
    }
    let (admissions, displacements) = cx.get::<Portfolio>().changes(home);
    say!(out, "So far {admissions} missions were started, and {displacements} gave way to better ones.");
    bidders(cx, room)
        .for_each(|(it, bid)| say!(out, "{}\t{}\t{}", it.place, it.lifecycle, Rank::of(bid.priced(cx.get(), home))));
}

/// Candidates are left to `debug.operations`.
fn missions(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let (world, roster) = (cx.world, cx.get::<Roster>());
    let all = args.colonies(0, world)?.into_iter().flat_map(|home| cx.get::<Missions>().of(home.name));
    let missions: Vec<Mission> = all.filter(|mission| mission.lifecycle != Lifecycle::Candidate).collect();
    if missions.is_empty() {
        say!(out, "No mission is under way. debug.operations() lists the candidates.");
        return Ok(());
    }
    say!(out, "id\tstate\tplace\tticks left\tcreeps");
    for mission @ Mission { id, lifecycle, place, .. } in &missions {
        let left = mission.deadline.map_or("-".into(), |deadline| deadline.saturating_sub(world.time).to_string());
        let crew = roster.crew(world, mission.home).filter(|(creep, member)| mission.owns(creep, member));
        let names: Vec<&str> = crew.map(|(creep, _)| creep.name.as_str()).collect();
        say!(out, "{id}\t{lifecycle}\t{place}\t{left}\t{}", names.join(", "));
    }
    for mission in &missions {
        mission.explanation().iter().for_each(|explanation| say!(out, "{}: {explanation}.", mission.title()));
    }
    Ok(())
}

fn cancel(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let all = cx.world.colony_names().iter().flat_map(|&home| cx.get::<Missions>().of(home));
    let is_meant = |it: &Mission| args.is(0, &it.id) || it.operation().is_some_and(|id| args.is(0, &id));
    let found: Vec<_> = all.filter(is_meant).map(|it| (it.kind, it.home, it.id)).collect();
    if found.is_empty() {
        return Err(args.refuse(0, &"an id that debug.missions or debug.operations lists"));
    }
    for (kind, home, id) in found {
        say!(out, "{id} is cancelled.");
        cx.lend(|missions: &mut Missions, cx| {
            missions.named(kind).map_or(Ok(()), |kind| kind.cancel(cx, home, &id, out))
        })?;
        cx.get_mut::<Portfolio>().hasten(home);
    }
    Ok(())
}

/// The missions of a colony that bid for its envelope.
fn bidders<'a>(cx: &'a Context, home: &Room) -> impl Iterator<Item = (Mission<'a>, Bid)> + use<'a> {
    cx.get::<Missions>().of(home.name).into_iter().filter_map(|mission| mission.bid.map(|bid| (mission, bid)))
}

fn operations(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let homes = args.colonies(0, cx.world)?;
    say!(out, "id\tstate\tlasts\tresource\troute\trank\tscore");
    for home in homes {
        let all: Vec<(Mission, Bid)> = bidders(cx, home).collect();
        for siblings in all.chunk_by(|(one, _), (other, _)| one.operation() == other.operation()) {
            tell_operation(siblings, out);
            siblings.iter().for_each(|(mission, bid)| tell_objective(cx, mission, bid, out));
        }
    }
    Ok(())
}

/// An operation is as far on as the furthest of its objectives.
fn tell_operation(objectives: &[(Mission, Bid)], out: &mut Text) {
    use Lifecycle::*;
    let progress = |it: Lifecycle| {
        [Candidate, WindingDown, Suspended, Paused, Preparing, Active].iter().position(|&other| other == it)
    };
    if let Some((mission, bid)) = objectives.iter().max_by_key(|(mission, _)| progress(mission.lifecycle))
        && let Some(id) = mission.operation()
    {
        say!(out, "{id}\t{}\t{}\t{}", mission.lifecycle, bid.is_persistent, bid.resource);
    }
}

fn tell_objective(cx: &Context, Mission { id, lifecycle, home, place, .. }: &Mission, bid: &Bid, out: &mut Text) {
    let (&Bid { is_persistent, resource, score, .. }, rank) = (bid, Rank::of(bid.priced(cx.get(), *home)).total());
    let route = Key::home_from(*place, resource).id(*home);
    say!(out, "{id}\t{lifecycle}\t{is_persistent}\t{resource}\t{route}\t{rank:.0}\t{score:.0}");
}
