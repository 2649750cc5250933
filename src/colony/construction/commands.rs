use super::Construction;
use super::settings::ConstructionSettings;
use crate::colony::layout::{BUILDABLE, Layouts, tell_planning};
use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Args, Command, Context, MOST_ROWS, Outcome, Subject, Text, each_colony, say, tell_rest};
use crate::kernel::governor::{Class, Launch};
use crate::kernel::world::{Property, Room};

pub(super) const ALL: &[Command] = &[
    Command {
        name: "sites",
        params: &["room?"],
        help: "The open sites in building order, and the id of each item that could be placed or cleared now.",
        run: View(|cx, args, out| each_colony(cx, args, out, sites)),
    },
    Command {
        name: "demolish",
        params: &["type", "x", "y", "room?"],
        help: "Destroys one structure at once, with what it holds. The last spawn is refused.",
        run: Order(demolish),
    },
];

pub(super) const WHY: Subject =
    Subject { name: "build", help: "Why a colony places or builds less than its plan holds.", explain: why_build };

fn sites(cx: &Context, room: &Room, out: &mut Text) {
    let (world, construction, layouts, settings) =
        (cx.world, cx.get::<Construction>(), cx.get::<Layouts>(), cx.settings().at(room.name));
    let (queue, backlog) = (construction.queue(room.name), construction.backlog(world, room.name));
    say!(out, "{}: {} open sites need {backlog} energy.", room.name, queue.len());
    for site in queue.iter().take(MOST_ROWS) {
        say!(out, "  {}\t{}\t{}/{}", site.kind, site.tile, world.property(site.handle, Property::Progress), site.total);
    }
    tell_rest(queue.len(), out);
    let tickets = construction.proposals(room, layouts, settings);
    say!(
        out,
        "{} items could be next; authority.construction is {}.",
        tickets.len(),
        settings.of::<ConstructionSettings>().authority
    );
    for ticket in tickets.iter().take(MOST_ROWS) {
        say!(out, "  {ticket}\t{}", if construction.approved(room).contains(ticket) { "approved" } else { "" });
    }
    tell_rest(tickets.len(), out);
}

fn demolish(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let names = BUILDABLE.map(|kind| kind.to_string());
    let kind = BUILDABLE[args.choice(0, &names.each_ref().map(String::as_str))?];
    let (tile, room) = (args.tile(1)?, args.colony(3, cx.world)?);
    let world = cx.world;
    cx.get_mut::<Construction>().demolish(world, room, kind, tile)?;
    say!(out, "The {kind} at {tile} in {} is demolished.", room.name);
    if cx.get::<Layouts>().plan(room.name).is_some_and(|plan| plan.has(kind, tile)) {
        say!(out, "The plan holds one there, so it is built again unless debug.replan moves it.");
    }
    Ok(())
}

fn why_build(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let (world, construction, layouts) = (cx.world, cx.get::<Construction>(), cx.get::<Layouts>());
    for room in args.colonies(1, world)? {
        let settings = cx.settings().at(room.name);
        let (open, backlog) = (construction.queue(room.name).len(), construction.backlog(world, room.name));
        say!(out, "{} at RCL{}: {open} open sites need {backlog} energy.", room.name, room.level());
        tell_planning(cx, room, out);
        construction.holds(room.name).for_each(|(domain, hold)| say!(out, "  {domain}\t{hold}"));
        construction.too_early(room, settings).for_each(|hold| say!(out, "  later\t{hold}"));
        let is_planned = layouts.plan(room.name).is_some();
        if (!is_planned || construction.dirty_domains(room.name) > 0)
            && cx.get::<Launch>().lease(Class::Infrastructure).is_none()
        {
            say!(out, "New sites wait for spare CPU; debug.why(\"lease\") tells why.");
        } else if layouts.lacks_perimeter(room, settings) {
            say!(out, "The perimeter of ramparts is still to be planned, which runs on spare CPU.");
        } else if is_planned && open == 0 && construction.proposals(room, layouts, settings).is_empty() {
            say!(out, "All that the plan and the settings ask for at this level stands.");
        }
    }
    Ok(())
}
