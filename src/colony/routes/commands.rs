use super::Routes;
use crate::colony::hauling::Hauling;
use crate::colony::layout::Layouts;
use crate::colony::routes::{Event, Route, Status};
use crate::kernel::feature::Run::View;
use crate::kernel::feature::{Args, Command, Context, Outcome, Text, say};
use crate::kernel::game::{RoomName, StructureType, Tick};
use crate::kernel::reasons::Named;

/// Ids offered for one that is unknown, and traffic tiles named.
const MOST_NEAR: usize = 4;

pub(super) const ALL: &[Command] = &[
    Command {
        name: "routes",
        params: &["room?"],
        help: "Each route of a colony with its state, flow and support. `visuals.routes` draws them.",
        run: View(routes),
    },
    Command {
        name: "route",
        params: &["id"],
        help: "One route in full: its structures, last flows, jobs, events and busiest tiles.",
        run: View(route),
    },
];

fn routes(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    for room in args.colonies(0, cx.world)?.into_iter().map(|room| room.name) {
        say!(out, "route\tlifecycle\tstate\tsupport\thealth\trate\tshort\tin all");
        for route in cx.get::<Routes>().routes(room) {
            let Route { state, support, shortfall, delivered, performance, .. } = route;
            let (id, lifecycle, health, rate) =
                (route.key.id(room), route.reading.lifecycle, performance.health(), performance.rate);
            say!(out, "{id}\t{lifecycle}\t{state}\t{support}\t{health}\t{rate:.1}\t{shortfall}\t{delivered}");
        }
        for route in cx.get::<Routes>().routes(room) {
            route.reason.iter().for_each(|reason| say!(out, "{}: {reason}.", route.key.id(room)));
        }
    }
    Ok(())
}

/// The route of that id, or a refusal that names those with the most words in common.
fn find<'a>(cx: &'a Context, args: &Args) -> Outcome<(RoomName, &'a Route)> {
    let given = args.text(0, "an id that debug.routes lists")?;
    let mut ids = Vec::new();
    for &room in cx.world.colony_names() {
        for route in cx.get::<Routes>().routes(room) {
            match route.key.id(room) {
                id if id.eq_ignore_ascii_case(given) => return Ok((room, route)),
                id => ids.push(id),
            }
        }
    }
    let shared = |a: &str, b: &str| a.bytes().zip(b.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let likeness = |id: &str| -> usize {
        let words = given.split(|letter: char| !letter.is_ascii_alphanumeric()).take(16);
        words.map(|word| id.split('-').map(|own| shared(word, own)).max().unwrap_or(0)).sum()
    };
    ids.sort_by_key(|id| std::cmp::Reverse(likeness(id) as u32));
    ids.truncate(MOST_NEAR);
    Err(args.refuse(0, &format_args!("an id that debug.routes lists (the nearest: {})", ids.join(", "))))
}

fn route(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let (room, route) = find(cx, args)?;
    let Route { key, reading, state, support, delivered, performance: record, .. } = route;
    say!(
        out,
        "{}: {} by {}; {}, {state}, support {support}",
        key.id(room),
        key.resource,
        key.method,
        reading.lifecycle
    );
    route.reason.iter().for_each(|reason| say!(out, "Reason: {reason}."));
    reading.fallback.iter().for_each(|fallback| say!(out, "Fallback: {}", fallback.id(room)));
    if let Some((far, hub)) = reading.ends {
        say!(out, "Between {far} and {hub}: demand {:.1} a tick, capacity {:.1}", reading.demand, reading.capacity);
    }
    say!(out, "Delivered {delivered} in all, lately {:.1} a tick", record.rate);
    if reading.round_trip > 0 {
        say!(out, "A round trip takes {} ticks, and a load is aboard for {:.0}", reading.round_trip, record.trip);
    }
    let (confidence, troubled) = (record.confidence() * 100.0, record.troubled * 100.0);
    say!(out, "Health {}: short or blocked {troubled:.0}% of the time, confidence {confidence:.0}%", record.health());
    tell_support(cx, room, route, out);
    for (index, flow) in route.samples().iter().enumerate() {
        if index == 0 {
            say!(out, "\nflow\tstate\trequested\tmoved\tshort\treason");
        }
        let (requested, reason) = (flow.requested(), flow.reason.name());
        say!(out, "{}\t{}\t{requested}\t{}\t{}\t{reason}", flow.tick, flow.state, flow.moved, flow.shortfall);
    }
    tell_jobs(cx, room, route, out);
    tell_events("event", &route.events(), out);
    tell_events("anomaly", &route.anomalies(), out);
    Ok(())
}

fn tell_support(cx: &Context, room: RoomName, route: &Route, out: &mut Text) {
    let (components, colony) = (&route.reading.components, cx.get::<Routes>().colony(room));
    for part in components.iter().filter(|part| part.kind != StructureType::Road) {
        say!(out, "  {}\t{}\t{}", part.kind, part.pos, part.status);
    }
    for &status in Status::ALL {
        match components.iter().filter(|part| (part.kind, part.status) == (StructureType::Road, status)).count() {
            0 => {}
            count => say!(out, "  road\t{count} tiles\t{status}"),
        }
    }
    if let Some((home, plan)) = cx.world.room(room).zip(cx.get::<Layouts>().plan(room)) {
        route.extra_tiles(home, plan).for_each(|tile| say!(out, "  road\t{}\tadded by traffic", home.pos(tile)));
    }
    let mut tiles = route.traffic.tiles().to_vec();
    tiles.sort_by_key(|&(_, weight)| u32::from(!weight));
    for &(pos, weight) in tiles.iter().take(MOST_NEAR) {
        let routes = colony.map_or(0, |colony| colony.routes_over(pos).count());
        let is_lane = cx.get::<Layouts>().plan(pos.room).is_some_and(|plan| plan.is_lane(pos.tile));
        say!(
            out,
            "  traffic\t{pos}\tweight {weight}, on {routes} arterials{}",
            if is_lane { " and a lane" } else { "" }
        );
    }
}

fn tell_jobs(cx: &Context, room: RoomName, route: &Route, out: &mut Text) {
    let Some((colony, hauling)) = cx.get::<Routes>().colony(room).zip(cx.get::<Hauling>().colony(room)) else { return };
    for (index, job) in colony.jobs(route.key, hauling).iter().enumerate() {
        if index == 0 {
            say!(out, "\njob\tamount\tassigned\tcollected\tdelivered\tcompleted\tabandoned\tprogress");
        }
        let name = cx.world.creep(job.creep).map_or("(dead)", |creep| &creep.name);
        let time = |tick: Option<Tick>| tick.map_or("-".into(), |tick| tick.to_string());
        let times = [job.collected, job.delivered, job.completed, job.abandoned].map(time).join("\t");
        say!(out, "{name}\t{}\t{}\t{times}\t{}", job.amount, job.assigned, job.progress);
    }
}

fn tell_events(title: &str, events: &[Event], out: &mut Text) {
    if !events.is_empty() {
        say!(out, "\n{title}\ttick\tfigure\treason");
    }
    for Event { tick, kind, reason, figure } in events {
        say!(out, "{kind}\t{tick}\t{figure}\t{}", reason.name());
    }
}
