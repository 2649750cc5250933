use super::{GROUPS, Group};
use crate::app::console::why::{SUBJECTS, WHY};
use crate::app::console::{Args, Command, Outcome, Text, say};
use crate::app::empire::Empire;
use crate::kernel::world::Room;

pub const GROUP: Group = Group {
    title: "General",
    commands: &[
        Command { name: "help", params: &["command?"], help: "Lists the commands, or explains one.", run: help },
        Command { name: "status", params: &[], help: "The empire and its colonies at a glance.", run: status },
        WHY,
        Command {
            name: "takeOver",
            params: &[],
            help: "Ends the wait after a first start on an established empire. Until then it claims, sells and clears nothing unasked.",
            run: take_over,
        },
    ],
};

fn help(_: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    if args.has(0) {
        let command = Command::find(args.text(0, "the name of a command")?)?;
        say!(out, "debug.{}\n{}", command.usage(), command.help);
        if command.name == WHY.name {
            list_subjects(out);
        }
        return Ok(());
    }
    say!(out, "Call each as debug.name(...). An argument with ? may be left out.");
    for group in GROUPS {
        say!(out, "\n{}", group.title);
        for command in group.commands {
            // The first sentence; `help(command)` gives the rest.
            let summary = command.help.split_inclusive(". ").next().unwrap_or_default();
            say!(out, "  {}\t{}", command.usage(), summary.trim_end());
        }
    }
    list_subjects(out);
    Ok(())
}

fn take_over(empire: &mut Empire, _: &Args, out: &mut Text) -> Outcome {
    match empire.takeover.end_hold() {
        true => say!(out, "The wait is over. From now on the bot claims, sells and clears as your settings allow."),
        false => say!(out, "Nothing waits: the bot already claims, sells and clears as your settings allow."),
    }
    Ok(())
}

fn list_subjects(out: &mut Text) {
    say!(out, "\nSubjects of why");
    SUBJECTS.iter().for_each(|subject| say!(out, "  {}\t{}", subject.name, subject.help));
}

fn status(empire: &mut Empire, _: &Args, out: &mut Text) -> Outcome {
    let Empire { world, governor, launch, faults, .. } = &*empire;
    let (now, account) = (world.time, world.account());
    say!(
        out,
        "Tick {now}, preset {}, GCL {}, {} creeps",
        empire.config.preset(),
        account.gcl_level,
        world.creeps().len()
    );
    say!(out, "CPU\t{:.1} of {} a tick, bucket {}", governor.charged(), world.cpu.limit, governor.bucket());
    say!(out, "governor\tposture {}, tier {}", governor.posture(), governor.tier());
    say!(out, "leases\t{} of {}, {} enhanced", launch.leases(), governor.capacity(), launch.enhancements());
    say!(out, "Memory\t{} bytes, {}", world.host().memory_size(), governor.memory().pressure());
    say!(out, "faults\t{} in all, {} set aside now", faults.total(), faults.paused(now).count());
    empire.takeover.hold().iter().for_each(|hold| say!(out, "\n{hold}."));
    if world.colony_names().is_empty() {
        say!(out, "\nThere is no colony. Place a spawn to begin.");
    } else {
        say!(out, "\ncolony\tRCL\tprogress\tenergy\tstorage\talerts");
        world.colonies().for_each(|room| colony(empire, room, out));
    }
    Ok(())
}

fn colony(empire: &Empire, room: &Room, out: &mut Text) {
    let progress = match room.control().progress_total {
        0 => "-".into(),
        total => format!("{}/{total}", room.control().progress),
    };
    let storage = room.storage().map_or("-".into(), |storage| empire.world.energy(storage.handle).to_string());
    let standing = empire.alerts.standing();
    let alerts: Vec<_> =
        standing.iter().filter(|(_, at)| *at == Some(room.name)).map(|(topic, _)| topic.to_string()).collect();
    let (energy, capacity) = (room.energy_available(), room.energy_capacity());
    say!(out, "{}\t{}\t{progress}\t{energy}/{capacity}\t{storage}\t{}", room.name, room.level(), alerts.join(", "));
}
