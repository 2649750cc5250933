use super::Hauling;
use crate::colony::economy::Economy;
use crate::colony::hauling::{ColonyHauling, LinkClass, Priority};
use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Args, Command, Context, Outcome, Text, say};
use crate::kernel::reasons::Named;
use crate::kernel::world::{Property, Room, World};

pub(super) const ALL: &[Command] = &[
    Command {
        name: "hauling",
        params: &["room?"],
        help: "The fleet, whether each source is full or starved, the needs in delivery order, and the jobs.",
        run: View(hauling),
    },
    Command { name: "links", params: &["room?"], help: "Each link with its class and its energy.", run: View(links) },
    Command {
        name: "haulNow",
        params: &["target", "room?"],
        help: "Serves one structure before all else. That lasts until it is full, or empty if it is a source's \
                container, and at most 1,500 ticks. The target is given as for `lock`; \"off\" ends it.",
        run: Order(haul_now),
    },
];

fn hauling(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let world = cx.world;
    for room in args.colonies(0, world)? {
        let Some(colony) = cx.get::<Hauling>().colony(room.name) else { continue };
        let fleet = colony.fleet();
        let (computed, granted, idle) = (fleet.computed, fleet.granted, (fleet.idle_share * 100.0) as u32);
        say!(
            out,
            "{}: {computed} CARRY parts are needed by distance and income, {granted} haulers were added since goods waited, {idle}% idle",
            room.name
        );
        if let Some(most) = fleet.jam.most {
            let held = (fleet.jam.share * 100.0) as u32;
            say!(out, "Haulers are stuck in traffic for {held}% of their time, so it keeps at most {most}.");
        }
        colony.first().inspect(|first| say!(out, "{first} is served first."));
        tell_producers(world, colony, out);
        say!(out, "\nneed\tpriority\tlacks");
        for need in colony.needs(world, room, Priority::Overflow) {
            say!(out, "{}\t{}\t{} {}", need.node, need.priority, need.amount, need.resource);
        }
        say!(out, "\nhauler\tticks\tjob");
        for (job, creep) in colony.jobs().iter().filter_map(|job| Some((job, world.creep(job.creep)?))) {
            say!(out, "{}\t{}\t{job}", creep.name, world.time.saturating_sub(job.assigned));
        }
        say!(out);
    }
    Ok(())
}

fn tell_producers(world: &World, colony: &ColonyHauling, out: &mut Text) {
    say!(out, "source\trate\tholds\tby\ttrip\tstate");
    for producer in &colony.depots().producers {
        let by = if producer.link.is_some() { "link" } else { "hauler" };
        let (held, most) = (colony.waiting_at(world, producer), ColonyHauling::room_at(producer));
        let (rate, trip, state) = (producer.rate as u32, producer.to_hub, colony.condition(world, producer));
        say!(out, "{}\t{rate}\t{held}/{most}\t{by}\t{trip}\t{state}", producer.source);
    }
}

fn links(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    for room in args.colonies(0, cx.world)? {
        match cx.get::<Hauling>().colony(room.name).filter(|colony| !colony.depots().links.all().is_empty()) {
            Some(colony) => tell_links(cx, room, colony, out),
            None => say!(out, "{} has no link.", room.name),
        }
        say!(out);
    }
    Ok(())
}

fn tell_links(cx: &Context, room: &Room, colony: &ColonyHauling, out: &mut Text) {
    let (world, may_spend) = (cx.world, cx.get::<Economy>().assessment(room.name).is_none_or(|it| it.may_spend()));
    let links = &colony.depots().links;
    say!(out, "link\tclass\tenergy\tcooldown\tsends to");
    for &(link, class) in links.all() {
        let route = match class.map(|class| (class, links.receiver(class))) {
            None => "nothing: it is in reach of two kinds of place, or of none".into(),
            Some((LinkClass::Storage, Some(_))) if !may_spend => "nothing in emergency mode".into(),
            Some((_, Some(to))) => to.tile.to_string(),
            Some((LinkClass::Source | LinkClass::Border, None)) => {
                "nothing: there is no other class of link, so haulers serve".into()
            }
            Some((_, None)) => String::new(),
        };
        let (energy, cooldown) = (world.energy(link.handle), world.property(link.handle, Property::Cooldown));
        say!(out, "{}\t{}\t{energy}\t{cooldown}\t{route}", room.pos(link.tile), class.map_or("none", Named::name));
    }
}

fn haul_now(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let (world, logistics) = (cx.world, cx.get_mut::<Hauling>());
    if args.is(0, "off") {
        args.colonies(1, world)?.iter().for_each(|room| logistics.haul_now(room.name, None, world.time));
        say!(out, "Deliveries follow their usual order.");
        return Ok(());
    }
    let pos = args.place(0, world)?;
    let room = args.colonies(1, world)?.into_iter().find(|room| room.name == pos.room);
    let served = room.and_then(|room| Some((room, logistics.colony(room.name)?)));
    let (room, colony) = served.ok_or_else(|| args.refuse(0, &"a structure in the colony"))?;
    let kind = colony.check_first(world, room, pos)?;
    logistics.haul_now(room.name, Some(pos), world.time);
    say!(out, "The {kind} at {pos} is served first.");
    Ok(())
}
