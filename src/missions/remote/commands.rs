use super::objective::Objective;
use super::quarry::Quarry;
use super::settings::RemoteSettings;
use super::{Operation, Remotes};
use crate::colony::hauling::Hauling;
use crate::kernel::feature::Run::View;
use crate::kernel::feature::{Args, Command, Context, Outcome, Subject, Text, say};
use crate::kernel::game::{Pos, RoomName};
use crate::missions::explain::{tell_blockers, tell_if_unseen, tell_worth};
use crate::services::intel::Intel;

pub(super) const ALL: &[Command] = &[Command {
    name: "remotes",
    params: &["room?"],
    help: "A colony's remote sources: the estimate of each, what it really nets, its reservation, container and road.",
    run: View(remotes),
}];

fn remotes(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    for home in args.colonies(0, cx.world)?.into_iter().map(|room| room.name) {
        let operations = cx.get::<Remotes>().operations(home);
        say!(out, "{home}\tstate\ttrip\tcarry\tyield\tworkers\thauling\tupkeep\treserver\tnet\tmeasured");
        for Operation { room, sources, .. } in operations {
            sources.iter().for_each(|objective| source_row(*room, objective, out));
        }
        for operation in operations.iter().filter(|operation| operation.is_admitted()) {
            tell_support(home, operation, cx.world.time, out);
            tell_fleet(cx, home, operation, out);
        }
    }
    Ok(())
}

fn source_row(room: RoomName, objective: &Objective, out: &mut Text) {
    let (it, workload) = (objective.estimate, objective.estimate.workload);
    let figures = [
        workload.carry,
        workload.production,
        it.workers,
        it.transport,
        it.container + it.roads,
        it.reservation,
        it.net(),
    ];
    let figures: String =
        figures.into_iter().chain(objective.measured.net_rate()).map(|figure| format!("\t{figure:.1}")).collect();
    say!(out, "{room}:{}\t{}\t{}{figures}", objective.tile, objective.lifecycle(), workload.round_trip);
}

/// The estimate is for a source at its usual pace. The fleet also follows its harvesters and its backlog.
fn tell_fleet(cx: &Context, home: RoomName, operation: &Operation, out: &mut Text) {
    for source in operation.sources.iter().map(|objective| Pos::new(operation.room, objective.tile)) {
        if let Some(carry) = cx.get::<Hauling>().colony(home).and_then(|colony| colony.fleet().carry_for(source)) {
            say!(out, "The fleet keeps {carry:.1} CARRY for {source} now.");
        }
    }
}

fn tell_support(home: RoomName, operation: &Operation, now: u32, out: &mut Text) {
    let room = operation.room;
    if operation.reserves {
        say!(
            out,
            "{room} repays a reserver, and is ours for {} more ticks.",
            operation.reserved_until.saturating_sub(now)
        );
    }
    match operation.keeping.map(|keeping| (now < keeping.tamed_until, keeping.killers)) {
        Some((true, _)) => say!(out, "{room} has source keepers, which are killed as they spawn."),
        Some((false, 0)) => say!(out, "{room} has source keepers, and waits for their killer to be spawned."),
        Some(_) => say!(out, "{room} has source keepers, and their killer is not there yet."),
        None => {}
    }
    if let Some(Quarry { pos, resource, verdict }) = &operation.quarry {
        match verdict {
            Ok(sum) => say!(out, "The {resource} at {pos} is mined. A quarrier's life brings {sum}."),
            Err(blocker) => say!(out, "The {resource} at {pos} is not mined, since {blocker}."),
        }
    }
    for objective in &operation.sources {
        if let Some(order) = objective.container {
            say!(out, "{room}:{}: a container, by order {order:06x}, revision {}.", objective.spot, objective.revision);
        }
        if let Some(road) = &objective.road {
            say!(out, "{}:road:{:06x} is {}.", objective.id(home, room), road.fingerprint, road.state);
        }
    }
}

pub(super) const WHY: Subject = Subject {
    name: "remote",
    help: "Why the sources of a room, or those around a colony, are not worked.",
    explain: why,
};

fn why(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let room = args.has(1).then(|| args.room(1)).transpose()?;
    if tell_blockers(cx.get::<Remotes>(), cx.world, room, out) || tell_if_unseen(cx, room, out) {
        tell_worth(cx.get::<Remotes>(), cx, room, out);
        return Ok(());
    }
    let RemoteSettings { range, rooms, keepers_from, .. } =
        room.map_or(cx.settings(), |room| cx.settings().at(room)).of();
    match room.filter(|&room| cx.get::<Intel>().dossier(room).is_some_and(|dossier| dossier.keepers)) {
        Some(room) => say!(
            out,
            "Source keepers guard {room}. Such rooms are worked from RCL{keepers_from}, within {range} of a colony."
        ),
        None => say!(out, "No such source is known within {range} of a colony; remotes.rooms is {rooms}."),
    }
    Ok(())
}
