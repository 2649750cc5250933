use super::Population;
use crate::kernel::feature::Run::View;
use crate::kernel::feature::{Args, Command, Context, Outcome, Subject, Text, say};
use crate::kernel::world::Room;
use crate::services::roster::Roster;
use crate::services::spawning::Line;

pub(super) const ALL: &[Command] = &[Command {
    name: "population",
    params: &["room?"],
    help: "The population plan in spawning order, with the body that each request is due.",
    run: View(population),
}];

pub(super) const WHY: Subject =
    Subject { name: "spawn", help: "Why a colony spawns nothing now, or less than it wants.", explain: why_spawn };

fn title(line: &Line) -> String {
    match line.request.post {
        Some(post) => format!("{} for {post}", line.request.role),
        None => line.request.role.to_string(),
    }
}

fn population(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    for room in args.colonies(0, cx.world)? {
        tell_heading(cx, room, out);
        say!(out, "request\trank\talive\tparts\tdue");
        for line in cx.get::<Population>().lines(room.name) {
            let due = line.order.map_or(if line.held.is_some() { "held back" } else { "" }.into(), |it| it.to_string());
            say!(out, "{}\t{}\t{}\t{}/{}\t{due}", title(line), line.rank, line.alive, line.parts, line.request.parts);
        }
        say!(out);
    }
    Ok(())
}

fn tell_heading(cx: &Context, room: &Room, out: &mut Text) {
    let (count, name) = (cx.get::<Roster>().crew(cx.world, room.name).count(), room.name);
    let recovery = if cx.get::<Population>().is_recovering(name) {
        "; it is short of the workers that it cannot do without, and spawns those first"
    } else {
        ""
    };
    say!(out, "{name}: {count} creeps, {}/{} energy{recovery}", room.energy_available(), room.energy_capacity());
}

fn why_spawn(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let population = cx.get::<Population>();
    for room in args.colonies(1, cx.world)? {
        let lines = population.lines(room.name);
        tell_heading(cx, room, out);
        let mut ordered = lines.iter().filter(|line| line.order.is_some());
        if let Some(block) = population.blocker(room.name)
            && let Some(first) = ordered.next()
        {
            say!(out, "{}\tis next, but {block}", title(first));
        }
        ordered.for_each(|line| say!(out, "{}\twaits its turn, at rank {}", title(line), line.rank));
        for (line, block) in lines.iter().filter_map(|line| Some((line, line.held.as_ref()?))) {
            say!(out, "{}\tis held back: {block}", title(line));
        }
        if lines.is_empty() {
            say!(out, "The spawn queue is not worked out yet. If that lasts, debug.faults() shows why.");
        } else if lines.iter().all(|line| line.order.is_none() && line.held.is_none()) {
            say!(out, "Nothing is due: every request is met. debug.population(room) shows them.");
        }
        say!(out);
    }
    Ok(())
}
