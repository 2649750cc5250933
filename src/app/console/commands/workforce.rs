use super::Group;
use crate::app::console::why::Subject;
use crate::app::console::{Args, Command, Outcome, Text, say};
use crate::app::empire::Empire;
use crate::colony::crew::check_lock;
use crate::kernel::game::RoomName;
use crate::kernel::world::{Creep, Handle, Room};
use crate::services::roster::{Member, Role};
use crate::services::spawning::Line;

pub const GROUP: Group = Group {
    title: "Population and creeps",
    commands: &[
        Command {
            name: "population",
            params: &["room?"],
            help: "The population plan in spawning order, with the body that each request is due.",
            run: population,
        },
        Command { name: "creeps", params: &["room?"], help: "Each creep with its role and activity.", run: creeps },
        Command { name: "creep", params: &["name"], help: "One creep: its body, work, cargo and job.", run: creep },
        Command {
            name: "pin",
            params: &["creep", "room"],
            help: "Makes a creep work for one colony, and wait there when it has no work. The room \"off\" undoes it.",
            run: pin,
        },
        Command {
            name: "lock",
            params: &["creep", "target"],
            help: "Makes a creep serve only one source, structure or site. The target is a game object, its id, or a \
                place such as \"W7N3:20,31\"; \"off\" undoes it.",
            run: lock,
        },
    ],
};

pub const WHY_SPAWN: Subject =
    Subject { name: "spawn", help: "Why a colony spawns nothing now, or less than it wants.", explain: why_spawn };

fn title(line: &Line) -> String {
    match line.request.post {
        Some(post) => format!("{} for {post}", line.request.role),
        None => line.request.role.to_string(),
    }
}

fn population(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    for room in args.colonies(0, &empire.world)? {
        tell_heading(empire, room, out);
        say!(out, "request\trank\talive\tparts\tdue");
        for line in empire.population.lines(room.name) {
            let due = line.order.map_or(if line.held.is_some() { "held back" } else { "" }.into(), |it| it.to_string());
            say!(out, "{}\t{}\t{}\t{}/{}\t{due}", title(line), line.rank, line.alive, line.parts, line.request.parts);
        }
        say!(out);
    }
    Ok(())
}

fn tell_heading(empire: &Empire, room: &Room, out: &mut Text) {
    let (count, name) = (empire.roster.crew(&empire.world, room.name).count(), room.name);
    let recovery = if empire.population.is_recovering(name) { "; a protected floor is unmet" } else { "" };
    say!(out, "{name}: {count} creeps, {}/{} energy{recovery}", room.energy_available(), room.energy_capacity());
}

fn why_spawn(empire: &Empire, args: &Args, out: &mut Text) -> Outcome {
    let population = &empire.population;
    for room in args.colonies(1, &empire.world)? {
        let lines = population.lines(room.name);
        tell_heading(empire, room, out);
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
            say!(out, "There is no population plan; debug.faults() shows what is set aside.");
        } else if lines.iter().all(|line| line.order.is_none() && line.held.is_none()) {
            say!(out, "Nothing is due: every request is met. debug.population(room) shows them.");
        }
        say!(out);
    }
    Ok(())
}

fn creeps(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let world = &empire.world;
    let rooms = args.colonies(0, world)?;
    say!(out, "name\trole\tat\tlife\tcargo\tactivity");
    for (creep, member) in rooms.iter().flat_map(|room| empire.roster.crew(world, room.name)) {
        let (life, cargo, doing) = (creep.life_left(world.time), creep.cargo().total(), doing(empire, creep));
        say!(out, "{}\t{}\t{}\t{life}\t{cargo}\t{doing}", creep.name, member.role, creep.pos);
    }
    Ok(())
}

fn doing(empire: &Empire, creep: &Creep) -> String {
    if creep.spawning { "spawning".into() } else { empire.creeps.activity(creep).to_string() }
}

/// The creep that argument 0 names.
fn employee<'a>(empire: &'a Empire, args: &Args) -> Outcome<(&'a Creep, &'a Member)> {
    let named = empire.world.creeps().iter().filter(|creep| args.is(0, &creep.name));
    // Names that differ only in letter case can be told apart by typing them exactly.
    let creep = named.max_by_key(|creep| args.text(0, "") == Ok(&creep.name));
    let found = creep.and_then(|creep| Some((creep, empire.roster.member(creep)?)));
    found.ok_or_else(|| args.refuse(0, &"a creep that debug.creeps() lists"))
}

fn creep(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let (creep, member) = employee(empire, args)?;
    let pinned = if member.pinned { ", pinned there" } else { "" };
    say!(out, "{}: {} of {}{pinned}", creep.name, member.role, member.home);
    say!(out, "body\t{}; {}/{} hits", creep.abilities.parts, creep.hits, creep.hits_max);
    say!(out, "life\t{} ticks left", creep.life_left(empire.world.time));
    say!(out, "now\t{} at {}", doing(empire, creep), creep.pos);
    let host = empire.creeps.guest_of(creep);
    host.inspect(|host| say!(out, "helps\t{host}, while its own colony has no work"));
    member.post.inspect(|post| say!(out, "post\t{post}"));
    member.lock.inspect(|lock| say!(out, "locked to\t{lock}"));
    creep.cargo().iter().for_each(|(resource, amount)| say!(out, "cargo\t{amount} {resource}"));
    let jobs = empire.logistics.colony(host.unwrap_or(member.home)).map_or(&[][..], |colony| colony.jobs());
    jobs.iter().filter(|job| job.creep == creep.handle).for_each(|job| say!(out, "job\t{job}"));
    Ok(())
}

fn pin(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let (creep, &member) = employee(empire, args)?;
    let colony = if args.is(1, "off") { None } else { Some(args.colony(1, &empire.world)?.name) };
    let (name, handle, guest_of) = (creep.name.clone(), creep.handle, empire.creeps.guest_of(creep));
    empire.roster.set_pin(&name, colony);
    empire.roster.sync(&empire.world);
    let home =
        empire.world.creep(handle).and_then(|creep| empire.roster.member(creep)).map_or(member.home, |it| it.home);
    if home != member.home {
        // Its post, its lock and its job all lay in the colony that it leaves.
        empire.roster.set_post(&name, None);
        empire.roster.set_lock(&name, None);
        empire.roster.sync(&empire.world);
        release(empire, guest_of.unwrap_or(member.home), handle);
    }
    match colony {
        Some(colony) => say!(out, "{name} works for {colony} only."),
        None => say!(out, "{name} works for {home}, and helps a neighbour when it has no work."),
    }
    Ok(())
}

fn lock(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let (creep, &member) = employee(empire, args)?;
    let target = if args.is(1, "off") { None } else { Some(args.place(1, &empire.world)?) };
    target.map_or(Ok(()), |target| check_lock(&empire.world, &member, target))?;
    let (name, handle) = (creep.name.clone(), creep.handle);
    empire.roster.set_lock(&name, target);
    empire.roster.sync(&empire.world);
    release(empire, member.home, handle);
    let Some(target) = target else {
        say!(out, "{name} chooses its own work.");
        return Ok(());
    };
    say!(out, "{name} serves only {target}.");
    let mut crew = empire.roster.crew(&empire.world, member.home);
    if member.role == Role::Hauler && !crew.any(|(_, other)| other.role == Role::Hauler && other.lock.is_none()) {
        say!(out, "Beware: {} now has no hauler that is free to serve the rest.", member.home);
    }
    Ok(())
}

fn release(empire: &mut Empire, colony: RoomName, creep: Handle) {
    if let Some(colony) = empire.logistics.colony_mut(colony) {
        colony.release(creep);
    }
}
