use super::Group;
use super::each_colony;
use crate::app::console::why::Subject;
use crate::app::console::{Args, Command, Outcome, Text, say};
use crate::app::empire::Empire;
use crate::colony::layout::{BUILDABLE, Perimeter, Plan, TOP_LEVEL};
use crate::colony::maintenance::{Shield, barrier_target};
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::governor::Class;
use crate::kernel::world::{Property, Room};

/// Rows in a list, past which the rest is only counted.
const MOST_ROWS: usize = 30;

pub const GROUP: Group = Group {
    title: "Layout, construction and repair",
    commands: &[
        Command {
            name: "plan",
            params: &["room?"],
            help: "A colony's plan: its score, its flaws, and how much of it stands. `visuals.plan` draws it.",
            run: |empire, args, out| each_colony(empire, args, out, plan),
        },
        Command {
            name: "replan",
            params: &["room?"],
            help: "Plans a colony again around what stands. The old plan serves until the new one is ready.",
            run: replan,
        },
        Command {
            name: "labSite",
            params: &["x", "y", "room?"],
            help: "Fixes the top left corner of the labs' 4 by 4 tiles. `labSite(\"auto\", null, room?)` undoes it.",
            run: lab_site,
        },
        Command {
            name: "sites",
            params: &["room?"],
            help: "The open sites in building order, and the id of each item that could be placed or cleared now.",
            run: |empire, args, out| each_colony(empire, args, out, sites),
        },
        Command {
            name: "approve",
            params: &["id"],
            help: "Approves one site, remote source, remote road or deposit by its exact id. A stale id places nothing, and the reply says what changed.",
            run: approve,
        },
        Command {
            name: "demolish",
            params: &["type", "x", "y", "room?"],
            help: "Destroys one structure at once, with what it holds. The last spawn is refused.",
            run: demolish,
        },
        Command {
            name: "repairs",
            params: &["room?"],
            help: "The repairs that are due, best first, and what can be saved from a nuke.",
            run: |empire, args, out| each_colony(empire, args, out, repairs),
        },
    ],
};

pub const WHY_BUILD: Subject =
    Subject { name: "build", help: "Why a colony places or builds less than its plan holds.", explain: why_build };

fn tile(args: &Args, index: usize) -> Outcome<Tile> {
    let (x, y) = (args.whole(index, 0, 49)?, args.whole(index + 1, 0, 49)?);
    Ok(Tile::new(x as i32, y as i32).unwrap_or_default())
}

fn tell_rest(count: usize, out: &mut Text) {
    if count > MOST_ROWS {
        say!(out, "and {} more", count - MOST_ROWS);
    }
}

/// Tells of a search under way and of the plan's flaws.
fn tell_planning(empire: &Empire, room: &Room, out: &mut Text) {
    let flaws = empire.layouts.flaws(room.name);
    match empire.layouts.progress(room.name) {
        Some((tried, all)) => say!(out, "Planning: {tried} of {all} candidates are drawn."),
        None if empire.layouts.plan(room.name).is_none() && flaws.is_empty() => {
            say!(out, "There is no plan yet. Planning needs the infrastructure lease.");
        }
        None => {}
    }
    flaws.iter().for_each(|flaw| say!(out, "Flaw: {flaw}."));
}

fn plan(empire: &Empire, room: &Room, out: &mut Text) {
    let Some(plan) = empire.layouts.plan(room.name) else {
        say!(out, "{}:", room.name);
        return tell_planning(empire, room, out);
    };
    let (score, origin) = (plan.score(), if plan.is_adopted() { ", adopted as it stood" } else { "" });
    say!(out, "{}: Storage at {}, anchor {}{origin}", room.name, plan.hub(), plan.anchor());
    tell_planning(empire, room, out);
    say!(
        out,
        "Score {:.0}: logistics {:.0}, completeness {:.0}, compactness {:.0}",
        score.total(),
        score.logistics,
        score.completeness,
        score.compactness
    );
    if let Some(Perimeter { line, .. }) = plan.perimeter() {
        say!(out, "Perimeter: {} of its {} tiles are barred.", line.len() - plan.gaps(room).count(), line.len());
    }
    say!(out, "type\tbuilt\tby RCL{}\tby RCL{TOP_LEVEL}\tnext", room.level());
    BUILDABLE.into_iter().for_each(|kind| plan_row(plan, room, kind, out));
}

fn plan_row(plan: &Plan, room: &Room, kind: StructureType, out: &mut Text) {
    let (all, due) = (plan.slots_of(kind).count(), plan.slots_of(kind).filter(|slot| slot.level <= room.level()));
    let next = plan.slots_of(kind).find(|slot| room.structure_at(kind, slot.tile).is_none());
    let next = next.map(|slot| format!("at {} from RCL{}", slot.tile, slot.level)).unwrap_or_default();
    if all > 0 {
        say!(out, "{kind}\t{}\t{}\t{all}\t{next}", room.mine(kind).count(), due.count());
    }
}

fn replan(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let room = args.colony(0, &empire.world)?.name;
    empire.layouts.replan(room);
    say!(out, "{room} is planned again, around what stands. debug.plan shows how far that is.");
    Ok(())
}

fn lab_site(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let site = if args.is(0, "auto") { None } else { Some(tile(args, 0)?) };
    let room = args.colony(2, &empire.world)?;
    empire.layouts.set_lab_site(room, site)?;
    match site {
        Some(corner) => say!(out, "The labs of {} get their corner at {corner}. Nothing is demolished.", room.name),
        None => say!(out, "The planner chooses the lab site of {}.", room.name),
    }
    Ok(())
}

fn sites(empire: &Empire, room: &Room, out: &mut Text) {
    let Empire { world, construction, layouts, config, .. } = empire;
    let (queue, backlog) = (construction.queue(room.name), construction.backlog(world, room.name));
    say!(out, "{}: {} open sites need {backlog} energy.", room.name, queue.len());
    for site in queue.iter().take(MOST_ROWS) {
        say!(out, "  {}\t{}\t{}/{}", site.kind, site.tile, world.property(site.handle, Property::Progress), site.total);
    }
    tell_rest(queue.len(), out);
    let tickets = construction.proposals(room, layouts, config.settings());
    say!(out, "{} items could be next. Authority is {}.", tickets.len(), config.settings().authority.construction);
    for ticket in tickets.iter().take(MOST_ROWS) {
        say!(out, "  {ticket}\t{}", if construction.approved(room).contains(ticket) { "approved" } else { "" });
    }
    tell_rest(tickets.len(), out);
}

fn approve(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let id = args.text(0, "an id that debug.sites, debug.remotes or debug.operations lists")?;
    if id.contains(':') {
        empire.operations.approve(&empire.world, &empire.intel, id)?;
        say!(out, "Approved {id}. It must still pass its gates and fit the colony's envelope.");
        return Ok(());
    }
    let ticket = empire.construction.approve(&empire.world, &empire.layouts, empire.config.settings(), id)?;
    say!(out, "Approved {ticket}. It is checked once more when it is carried out.");
    Ok(())
}

fn demolish(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let names = BUILDABLE.map(|kind| kind.to_string());
    let kind = BUILDABLE[args.choice(0, &names.each_ref().map(String::as_str))?];
    let (tile, room) = (tile(args, 1)?, args.colony(3, &empire.world)?);
    empire.construction.demolish(&empire.world, room, kind, tile)?;
    say!(out, "The {kind} at {tile} in {} is demolished.", room.name);
    if empire.layouts.plan(room.name).is_some_and(|plan| plan.has(kind, tile)) {
        say!(out, "The plan holds one there, so it is built again unless debug.replan moves it.");
    }
    Ok(())
}

fn repairs(empire: &Empire, room: &Room, out: &mut Text) {
    let maintenance = &empire.maintenance;
    let (jobs, demand) = (maintenance.jobs(room.name), maintenance.demand(room.name));
    say!(out, "{}: {} repairs need {} energy, at {:.1} a tick.", room.name, jobs.len(), demand.energy, demand.rate);
    let target = barrier_target(&empire.config.settings().maintenance, room.level());
    say!(out, "{} more wait for a budget. Ramparts and walls aim at {target} hits.", maintenance.deferred(room.name));
    if let inherited @ 1.. = maintenance.inherited(room.name)
        && empire.config.settings().maintenance.keep_inherited
    {
        say!(out, "{inherited} of them stood higher when the bot came, and are kept at that level.");
    }
    for Shield { kind, tile, target, rate } in maintenance.shields(room.name) {
        match rate {
            Ok(rate) => {
                say!(out, "Nuke: the rampart on the {kind} at {tile} goes to {target} hits, at {rate:.1} a tick.")
            }
            Err(doom) => say!(out, "Nuke: the {kind} at {tile} cannot be saved: {doom}."),
        }
    }
    if !jobs.is_empty() {
        say!(out, "type\ttile\tclass\thits\ttarget");
    }
    for job in jobs.iter().take(MOST_ROWS) {
        say!(out, "{}\t{}\t{}\t{}\t{}", job.kind, job.tile, job.class, job.hits, job.target);
    }
    tell_rest(jobs.len(), out);
}

fn why_build(empire: &Empire, args: &Args, out: &mut Text) -> Outcome {
    let Empire { world, construction, layouts, config, .. } = empire;
    for room in args.colonies(1, world)? {
        let (open, backlog) = (construction.queue(room.name).len(), construction.backlog(world, room.name));
        say!(out, "{} at RCL{}: {open} open sites need {backlog} energy.", room.name, room.level());
        tell_planning(empire, room, out);
        construction.holds(room.name).for_each(|(domain, hold)| say!(out, "  {domain}\t{hold}"));
        construction.too_early(room, config.settings()).for_each(|hold| say!(out, "  later\t{hold}"));
        let is_planned = layouts.plan(room.name).is_some();
        if (!is_planned || construction.dirty_domains(room.name) > 0)
            && empire.launch.lease(Class::Infrastructure).is_none()
        {
            say!(out, "The next pass waits for the infrastructure lease; debug.why(\"lease\") tells why.");
        } else if layouts.lacks_perimeter(room, config.settings()) {
            say!(out, "The perimeter is still to be planned, under the infrastructure lease.");
        } else if is_planned && open == 0 && construction.proposals(room, layouts, config.settings()).is_empty() {
            say!(out, "All that the plan and the settings ask for at this level stands.");
        }
    }
    Ok(())
}
