use super::LOT;
use super::funnel::{BOOSTS, boosting};
use super::uses::Outlet;
use super::{Outlets, TERM, is_grown};
use crate::kernel::feature::{Addendum, Args, Context, Outcome, Subject, Text, say};
use crate::kernel::world::Room;

pub(super) const WHY: Subject = Subject {
    name: "surplus",
    help: "What an RCL8 colony does with its spare energy: each use in its order, with its worth or what closes it.",
    explain,
};

pub(super) const VALUES: Addendum = Addendum { to: "why value", tell };

fn explain(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    for room in args.colonies(1, cx.world)? {
        if !is_grown(room) {
            say!(out, "{} spends its surplus on its own controller.", room.name);
        }
        tell(cx, room, out);
    }
    Ok(())
}

fn tell(cx: &Context, room: &Room, out: &mut Text) {
    let (world, outlets, name) = (cx.world, cx.get::<Outlets>(), room.name);
    if outlets.funnel() == Some(name) {
        say!(out, "{name} gets the surplus of the RCL8 colonies. Boosting one of its WORK parts would bring:");
        for boost in BOOSTS {
            let state = if outlets.upgrade_boost(name) == Some(boost.0) { "in use" } else { "not in use" };
            say!(out, "  {}\t{state}\t{}", boost.0, boosting(world, cx.get(), boost));
        }
    }
    let Some(storage) = room.storage().filter(|_| is_grown(room)) else { return };
    let Some(plan) = outlets.plans.get(name).filter(|_| !outlets.planned.is_due(world.time, TERM)) else {
        return say!(out, "{name} waits for CPU to plan its surplus. debug.why(\"lease\") tells why.");
    };
    let stock = world.energy(storage.handle);
    say!(out, "{name} holds {stock} energy. Each use takes what is above its mark, and {LOT} energy bring:");
    for Outlet { kind, mark, worth } in &plan.outlets {
        match worth {
            Ok(sum) if stock > *mark => say!(out, "  {kind}\t{mark}\tis served: {sum}"),
            Ok(sum) => say!(out, "  {kind}\t{mark}\twaits for energy: {sum}"),
            Err(reason) => say!(out, "  {kind}\t{mark}\tnothing, since {reason}"),
        }
    }
}
