use super::Creeps;
use super::locks::check_lock;
use crate::colony::hauling::Hauling;
use crate::colony::roles::HAULER;
use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Args, Command, Context, Outcome, Text, say};
use crate::kernel::game::RoomName;
use crate::kernel::world::{Creep, Handle};
use crate::services::roster::{Member, Roster};

pub(super) const ALL: &[Command] = &[
    Command { name: "creeps", params: &["room?"], help: "Each creep with its role and activity.", run: View(creeps) },
    Command { name: "creep", params: &["name"], help: "One creep: its body, work, cargo and job.", run: View(creep) },
    Command {
        name: "pin",
        params: &["creep", "room"],
        help: "Makes a creep work for one colony, and wait there when it has no work. The room \"off\" undoes it.",
        run: Order(pin),
    },
    Command {
        name: "lock",
        params: &["creep", "target"],
        help: "Makes a creep serve only one source, structure or site. The target is a game object, its id, or a \
                place such as \"W7N3:20,31\"; \"off\" undoes it.",
        run: Order(lock),
    },
];

fn creeps(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let world = cx.world;
    let rooms = args.colonies(0, world)?;
    say!(out, "name\trole\tat\tlife\tcargo\tactivity");
    for (creep, member) in rooms.iter().flat_map(|room| cx.get::<Roster>().crew(world, room.name)) {
        let (life, cargo, doing) = (creep.life_left(world.time), creep.cargo().total(), doing(cx, creep));
        say!(out, "{}\t{}\t{}\t{life}\t{cargo}\t{doing}", creep.name, member.role, creep.pos);
    }
    Ok(())
}

fn doing(cx: &Context, creep: &Creep) -> String {
    if creep.spawning { "spawning".into() } else { cx.get::<Creeps>().activity(creep).to_string() }
}

/// The creep that argument 0 names.
fn employee<'a>(cx: &'a Context, args: &Args) -> Outcome<(&'a Creep, &'a Member)> {
    let named = cx.world.creeps().iter().filter(|creep| args.is(0, &creep.name));
    // Names that differ only in letter case can be told apart by typing them exactly.
    let creep = named.max_by_key(|creep| args.text(0, "") == Ok(&creep.name));
    let found = creep.and_then(|creep| Some((creep, cx.get::<Roster>().member(creep)?)));
    found.ok_or_else(|| args.refuse(0, &"a creep that debug.creeps() lists"))
}

fn creep(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let (creep, member) = employee(cx, args)?;
    let pinned = if member.pinned { ", pinned there" } else { "" };
    say!(out, "{}: {} of {}{pinned}", creep.name, member.role, member.home);
    say!(out, "body\t{}; {}/{} hits", creep.abilities.parts, creep.hits, creep.hits_max);
    say!(out, "life\t{} ticks left", creep.life_left(cx.world.time));
    say!(out, "now\t{} at {}", doing(cx, creep), creep.pos);
    let host = cx.get::<Creeps>().guest_of(creep);
    host.inspect(|host| say!(out, "helps\t{host}, while its own colony has no work"));
    say!(out, "owner\t{}", member.owner);
    member.post.inspect(|post| say!(out, "post\t{post}"));
    member.lock.inspect(|lock| say!(out, "locked to\t{lock}"));
    creep.cargo().iter().for_each(|(resource, amount)| say!(out, "cargo\t{amount} {resource}"));
    let jobs = cx.get::<Hauling>().colony(host.unwrap_or(member.home)).map_or(&[][..], |colony| colony.jobs());
    jobs.iter().filter(|job| job.creep == creep.handle).for_each(|job| say!(out, "job\t{job}"));
    Ok(())
}

fn pin(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let world = cx.world;
    let (creep, &member) = employee(cx, args)?;
    let colony = if args.is(1, "off") { None } else { Some(args.colony(1, world)?.name) };
    let (name, handle, guest_of) = (creep.name.clone(), creep.handle, cx.get::<Creeps>().guest_of(creep));
    let roster = cx.get_mut::<Roster>();
    roster.set_pin(&name, colony);
    roster.sync(world);
    let home = world.creep(handle).and_then(|creep| roster.member(creep)).map_or(member.home, |it| it.home);
    if home != member.home {
        // Its post, its lock and its job all lay in the colony that it leaves.
        roster.set_post(&name, None);
        roster.set_lock(&name, None);
        roster.sync(world);
        release(cx, guest_of.unwrap_or(member.home), handle);
    }
    match colony {
        Some(colony) => say!(out, "{name} works for {colony} only."),
        None => say!(out, "{name} works for {home}, and helps a neighbour when it has no work."),
    }
    Ok(())
}

fn lock(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let world = cx.world;
    let (creep, &member) = employee(cx, args)?;
    let target = if args.is(1, "off") { None } else { Some(args.place(1, world)?) };
    target.map_or(Ok(()), |target| check_lock(world, &member, target))?;
    let (name, handle) = (creep.name.clone(), creep.handle);
    let roster = cx.get_mut::<Roster>();
    roster.set_lock(&name, target);
    roster.sync(world);
    release(cx, member.home, handle);
    let Some(target) = target else {
        say!(out, "{name} chooses its own work.");
        return Ok(());
    };
    say!(out, "{name} serves only {target}.");
    let mut crew = cx.get::<Roster>().crew(world, member.home);
    if member.role == HAULER && !crew.any(|(_, other)| other.role == HAULER && other.lock.is_none()) {
        say!(out, "Beware: {} now has no hauler that is free to serve the rest.", member.home);
    }
    Ok(())
}

fn release(cx: &mut Context, colony: RoomName, creep: Handle) {
    if let Some(colony) = cx.get_mut::<Hauling>().colony_mut(colony) {
        colony.release(creep);
    }
}
