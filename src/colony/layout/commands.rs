use super::Layouts;
use crate::colony::layout::{BUILDABLE, Perimeter, Plan, TOP_LEVEL};
use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Args, Command, Context, Outcome, Text, each_colony, say};
use crate::kernel::game::StructureType;
use crate::kernel::world::Room;

pub(super) const ALL: &[Command] = &[
    Command {
        name: "plan",
        params: &["room?"],
        help: "A colony's plan: its score, its flaws, and how much of it stands. `visuals.plan` draws it.",
        run: View(|cx, args, out| each_colony(cx, args, out, plan)),
    },
    Command {
        name: "replan",
        params: &["room?"],
        help: "Plans a colony again around what stands. The old plan serves until the new one is ready.",
        run: Order(replan),
    },
    Command {
        name: "labSite",
        params: &["x", "y", "room?"],
        help: "Fixes the top left corner of the labs' 4 by 4 tiles. `labSite(\"auto\", null, room?)` undoes it.",
        run: Order(lab_site),
    },
];

/// Tells of a search under way and of the plan's flaws.
pub fn tell_planning(cx: &Context, room: &Room, out: &mut Text) {
    let flaws = cx.get::<Layouts>().flaws(room.name);
    match cx.get::<Layouts>().progress(room.name) {
        Some((tried, all)) => say!(out, "Planning: {tried} of {all} candidates are drawn."),
        None if cx.get::<Layouts>().plan(room.name).is_none() && flaws.is_empty() => {
            say!(out, "There is no plan yet. Planning waits for spare CPU; debug.why(\"lease\") tells more.");
        }
        None => {}
    }
    flaws.iter().for_each(|flaw| say!(out, "Flaw: {flaw}."));
}

fn plan(cx: &Context, room: &Room, out: &mut Text) {
    let Some(plan) = cx.get::<Layouts>().plan(room.name) else {
        say!(out, "{}:", room.name);
        return tell_planning(cx, room, out);
    };
    let (score, origin) = (plan.score(), if plan.is_adopted() { ", adopted as it stood" } else { "" });
    say!(out, "{}: Storage at {}, anchor {}{origin}", room.name, plan.hub(), plan.anchor());
    tell_planning(cx, room, out);
    say!(
        out,
        "Score {:.0}: logistics {:.0}, completeness {:.0}, compactness {:.0}",
        score.total(),
        score.logistics,
        score.completeness,
        score.compactness
    );
    if let Some(Perimeter { line, .. }) = plan.perimeter() {
        say!(
            out,
            "Perimeter: {} of its {} tiles have their rampart or wall.",
            line.len() - plan.gaps(room).count(),
            line.len()
        );
        say!(out, "The towers of RCL{TOP_LEVEL} deal {} a tick on its weakest tile.", plan.weakest_fire(line));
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

fn replan(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let room = args.colony(0, cx.world)?.name;
    cx.get_mut::<Layouts>().replan(room);
    say!(out, "{room} is planned again, around what stands. debug.plan shows how far that is.");
    Ok(())
}

fn lab_site(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let site = if args.is(0, "auto") { None } else { Some(args.tile(0)?) };
    let room = args.colony(2, cx.world)?;
    cx.get_mut::<Layouts>().set_lab_site(room, site)?;
    match site {
        Some(corner) => say!(out, "The labs of {} get their corner at {corner}. Nothing is demolished.", room.name),
        None => say!(out, "The planner chooses the lab site of {}.", room.name),
    }
    Ok(())
}
