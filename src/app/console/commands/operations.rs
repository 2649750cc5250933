use super::Group;
use super::each_colony;
use crate::app::console::why::Subject;
use crate::app::console::{Args, Command, Outcome, Text, say};
use crate::app::empire::Empire;
use crate::kernel::game::RoomName;
use crate::kernel::reasons::Named;
use crate::kernel::world::Room;
use crate::missions::{Budget, Denial, Entry, MissionType, Objective, Operation};

pub const GROUP: Group = Group {
    title: "Remotes and deposits",
    commands: &[
        Command {
            name: "operations",
            params: &["room?"],
            help: "Every objective of a colony, of either kind, with its id, lifecycle and rank.",
            run: operations,
        },
        Command {
            name: "remotes",
            params: &["room?"],
            help: "A colony's remote sources: the estimate of each, what it really nets, its reservation, container and road.",
            run: remotes,
        },
        Command {
            name: "deposits",
            params: &[],
            help: "The known deposits with their appraisals, and how past operations ended.",
            run: deposits,
        },
        Command {
            name: "allocation",
            params: &["room?"],
            help: "A colony's envelope, what is granted of it, and the parts of each rank.",
            run: |empire, args, out| each_colony(empire, args, out, allocation),
        },
    ],
};

pub const WHY_REMOTE: Subject = Subject {
    name: "remote",
    help: "Why the sources of a room, or those around a colony, are not worked.",
    explain: |empire, args, out| why(empire, args, MissionType::RemoteEnergy, out),
};

pub const WHY_DEPOSIT: Subject = Subject {
    name: "deposit",
    help: "Why the deposits of a room, or those around a colony, are not worked.",
    explain: |empire, args, out| why(empire, args, MissionType::Deposit, out),
};

fn why(empire: &Empire, args: &Args, kind: MissionType, out: &mut Text) -> Outcome {
    let Empire { world, operations, intel, config, .. } = empire;
    let room = if args.has(1) { Some(args.room(1)?) } else { None };
    let mut told = false;
    for &home in world.colony_names() {
        let is_meant =
            |entry: &Entry| entry.kind == kind && room.is_none_or(|room| room == home || room == entry.place.room);
        for Entry { id, lifecycle, blocker, denial, .. } in operations.entries(home).into_iter().filter(is_meant) {
            told = true;
            match (blocker, denial.filter(|denial| !matches!(denial, Denial::Blocked))) {
                (Some(blocker), Some(denial)) => say!(out, "{id} ({lifecycle}): {blocker}. Besides, {denial}."),
                (Some(blocker), None) => say!(out, "{id} ({lifecycle}): {blocker}."),
                (None, Some(denial)) => say!(out, "{id} ({lifecycle}): {denial}."),
                (None, None) => say!(out, "{id} ({lifecycle}): nothing holds it back."),
            }
        }
    }
    let settings = config.settings();
    match (room.filter(|&room| !world.is_colony(room)), kind) {
        _ if told => {}
        (Some(room), _) if intel.dossier(room).is_none() => {
            say!(out, "{room} has no dossier. debug.scouting() shows where scouts go.")
        }
        (Some(room), MissionType::RemoteEnergy) if intel.dossier(room).is_some_and(|it| it.keepers) => {
            say!(out, "Source keepers guard {room}.")
        }
        (_, MissionType::RemoteEnergy) => say!(
            out,
            "No such source is known in a room with a controller within {} of a colony; remotes.rooms is {}.",
            settings.remotes.range,
            settings.remotes.rooms
        ),
        (_, MissionType::Deposit) => say!(
            out,
            "No such deposit is known within {} rooms of a colony of RCL{} or more, that was not worked out lately.",
            settings.scouting.highway_range,
            settings.deposits.from_level
        ),
    }
    Ok(())
}

fn operations(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let homes = args.colonies(0, &empire.world)?;
    say!(out, "id\tlifecycle\tlasts\tresource\troute to\trank\tscore");
    for entry in homes.into_iter().flat_map(|home| empire.operations.entries(home.name)) {
        let Entry { id, lifecycle, is_persistent, resource, place, rank, score, .. } = entry;
        say!(out, "{id}\t{lifecycle}\t{is_persistent}\t{resource}\t{place}\t{:.0}\t{score:.0}", rank.total());
    }
    Ok(())
}

fn remotes(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    for home in args.colonies(0, &empire.world)?.into_iter().map(|room| room.name) {
        let operations = empire.operations.remotes.operations(home);
        say!(out, "{home}\tlifecycle\ttrip\tcarry\tyield\tworkers\thauling\tupkeep\treserver\tnet\tmeasured");
        for Operation { room, sources, .. } in operations {
            sources.iter().for_each(|objective| source_row(*room, objective, out));
        }
        for operation in operations.iter().filter(|operation| operation.is_admitted()) {
            tell_support(home, operation, empire.world.time, out);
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

fn tell_support(home: RoomName, operation: &Operation, now: u32, out: &mut Text) {
    let room = operation.room;
    if operation.reserves {
        say!(
            out,
            "{room} repays a reserver, and is ours for {} more ticks.",
            operation.reserved_until.saturating_sub(now)
        );
    }
    for objective in &operation.sources {
        objective
            .container
            .iter()
            .for_each(|order| say!(out, "{room}:{}: a container, by order {order:06x}.", objective.spot));
        if let Some(road) = &objective.road {
            say!(out, "{}:road:{:06x} is {}.", objective.id(home, room), road.fingerprint, road.state);
        }
    }
}

fn deposits(empire: &mut Empire, _: &Args, out: &mut Text) -> Outcome {
    let deposits = &empire.operations.deposits;
    say!(out, "id\tphase\tresource\twalk\tbody\tunits a life\treturn\tdelivered");
    for it in deposits.prospects() {
        let (id, walk, appraisal) = (it.id(), it.travel.unwrap_or(0), it.appraisal);
        let (body, units, times) = (appraisal.body, appraisal.units, appraisal.return_on_cost());
        say!(out, "{id}\t{}\t{}\t{walk}\t{body}\t{units}\t{times:.1}\t{}", it.phase, it.resource, it.delivered);
    }
    for it in deposits.endings() {
        let how = if it.completed { "completed" } else { "given up" };
        say!(out, "Tick {}: {} in {} was {how}, with {} delivered.", it.tick, it.deposit, it.room, it.delivered);
    }
    for it in deposits.outcomes() {
        let (ratio, resource) = (it.ratio.or_zero(), it.resource);
        say!(
            out,
            "{resource}: {ratio:.2} of what was appraised, over {} operations, {} given up.",
            it.samples,
            it.abandoned
        );
    }
    Ok(())
}

fn allocation(empire: &Empire, room: &Room, out: &mut Text) {
    let (home, operations) = (room.name, &empire.operations);
    match operations.portfolio.shares(home) {
        None => say!(out, "{home} has had no allocation yet."),
        Some((Err(cause), _)) => say!(out, "The envelope of {home} is zero: {cause}."),
        Some((Ok(envelope), granted)) => {
            say!(out, "{home}\tgranted\tenvelope");
            Budget::ALL
                .iter()
                .for_each(|&budget| say!(out, "{budget}\t{:.1}\t{:.1}", granted[budget], envelope[budget]));
        }
    }
    let (admissions, displacements) = operations.portfolio.changes(home);
    say!(out, "{admissions} admissions and {displacements} displacements so far.");
    operations.entries(home).iter().for_each(|entry| say!(out, "{}\t{}\t{}", entry.place, entry.lifecycle, entry.rank));
}
