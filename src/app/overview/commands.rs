//! The commands that concern every feature.

use super::inspect::inspect;
use super::saved::{memory, snapshot};
use super::watch::watch;
use crate::colony::construction::Construction;
use crate::empire::portfolio::Portfolio;
use crate::kernel::faults::Faults;
use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Args, Command, Context, Outcome, Subject, Text, say};
use crate::kernel::governor::Governor;
use crate::kernel::reasons::reasons;
use crate::kernel::settings::Config;
use crate::kernel::world::Room;
use crate::missions::Missions;
use crate::services::alerts::Alerts;
use crate::services::takeover::Takeover;

pub(super) const ALL: &[Command] = &[
    Command { name: "help", params: &["command?"], help: "Lists the commands, or explains one.", run: View(help) },
    Command { name: "status", params: &[], help: "The empire and its colonies at a glance.", run: View(status) },
    Command {
        name: "why",
        params: &["subject", "room?"],
        help: "What blocks something, with the figures and the remedy.",
        run: View(why),
    },
    Command {
        name: "inspect",
        params: &["target"],
        help: "What a creep or structure is doing, and who serves it. The target is a game object, its id, or a place such as \"W7N3:20,31\".",
        run: View(inspect),
    },
    Command {
        name: "approve",
        params: &["id"],
        help: "Approves one site, remote source, remote road or deposit by its exact id. A stale id places nothing, and the reply says what changed.",
        run: Order(approve),
    },
    Command {
        name: "takeOver",
        params: &[],
        help: "Ends the wait after a first start on an established empire. Until then it claims, sells and clears nothing unasked.",
        run: Order(take_over),
    },
    Command {
        name: "memory",
        params: &[],
        help: "The size of Memory, its growth, and each section's share.",
        run: View(memory),
    },
    Command {
        name: "snapshot",
        params: &["room?", "round?"],
        help: "Writes a colony and Memory to segments 70-79. A large snapshot takes further rounds, which `qm snapshot` asks for.",
        run: Order(snapshot),
    },
    Command {
        name: "watch",
        params: &["room?"],
        help: "The data behind the page of `qm watch`. It has a line of JSON for each known room, mission, alert and answer of `why`.",
        run: View(watch),
    },
];

reasons! {
    enum ApprovalError {
        Unknown { id: String } => "nothing that waits for approval has the id {id:?}", "debug.operations() lists the ids";
    }
}

fn help(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    if args.has(0) {
        let command = Command::find(cx, args.text(0, "the name of a command")?)?;
        say!(out, "debug.{}\n{}", command.usage(), command.help);
        if command.name == "why" {
            list_subjects(cx, out);
        }
        return Ok(());
    }
    say!(out, "Call each as debug.name(...). An argument with ? may be left out.");
    for group in cx.hooks().filter(|hooks| !hooks.commands.is_empty()) {
        say!(out, "\n{}", group.title);
        for command in group.commands {
            // The first sentence; `help(command)` gives the rest.
            let summary = command.help.split_inclusive(". ").next().unwrap_or_default();
            say!(out, "  {}\t{}", command.usage(), summary.trim_end());
        }
    }
    list_subjects(cx, out);
    Ok(())
}

fn list_subjects(cx: &Context, out: &mut Text) {
    say!(out, "\nSubjects of why");
    cx.hooks().flat_map(|hooks| hooks.why).for_each(|subject| say!(out, "  {}\t{}", subject.name, subject.help));
}

fn why(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let subjects: Vec<&Subject> = cx.hooks().flat_map(|hooks| hooks.why).collect();
    let names: Vec<_> = subjects.iter().map(|subject| subject.name).collect();
    (subjects[args.choice(0, &names)?].explain)(cx, args, out)
}

/// Only a mission's id has a colon.
fn approve(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let id = args.text(0, "an id that debug.sites, debug.remotes or debug.operations lists")?;
    if id.contains(':') {
        let home = cx.lend(|missions: &mut Missions, cx| missions.kinds_mut().find_map(|kind| kind.approve(cx, id)));
        let home = home.ok_or_else(|| ApprovalError::Unknown { id: id.chars().take(100).collect() })??;
        cx.get_mut::<Portfolio>().hasten(home);
        say!(out, "Approved {id}. It starts once it is safe, pays, and the colony has the spawn time and CPU for it.");
        return Ok(());
    }
    let ticket =
        cx.lend(|construction: &mut Construction, cx| construction.approve(cx.world, cx.get(), cx.settings(), id))?;
    say!(out, "Approved {ticket}. It is checked once more when it is carried out.");
    Ok(())
}

fn take_over(cx: &mut Context, _: &Args, out: &mut Text) -> Outcome {
    match cx.get_mut::<Takeover>().end_hold() {
        true => say!(out, "The wait is over. From now on the bot claims, sells and clears as your settings allow."),
        false => say!(out, "Nothing waits: the bot already claims, sells and clears as your settings allow."),
    }
    Ok(())
}

fn status(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    let (world, governor, faults) = (cx.world, cx.get::<Governor>(), cx.get::<Faults>());
    let (now, account) = (world.time, world.account());
    say!(
        out,
        "Tick {now}, preset {}, GCL {}, {} creeps",
        cx.get::<Config>().preset(),
        account.gcl_level,
        world.creeps().len()
    );
    say!(out, "CPU\t{:.1} of {} a tick, bucket {}", governor.charged(), world.cpu.limit, governor.bucket());
    say!(out, "\t{}", governor.summary());
    say!(out, "Memory\t{} bytes of 2097152, which is {}", world.host().memory_size(), governor.memory().pressure());
    say!(
        out,
        "errors\t{} survived; {} parts of the bot are paused after one",
        faults.total(),
        faults.paused(now).count()
    );
    cx.get::<Takeover>().hold().iter().for_each(|hold| say!(out, "\n{hold}."));
    if world.colony_names().is_empty() {
        say!(out, "\nThere is no colony. Place a spawn to begin.");
    } else {
        say!(out, "\ncolony\tRCL\tprogress\tenergy\tstorage\talerts");
        world.colonies().for_each(|room| colony(cx, room, out));
    }
    Ok(())
}

fn colony(cx: &Context, room: &Room, out: &mut Text) {
    let progress = match room.control().progress_total {
        0 => "-".into(),
        total => format!("{}/{total}", room.control().progress),
    };
    let storage = room.storage().map_or("-".into(), |storage| cx.world.energy(storage.handle).to_string());
    let standing = cx.get::<Alerts>().standing();
    let alerts: Vec<_> =
        standing.iter().filter(|(_, at)| *at == Some(room.name)).map(|(topic, _)| topic.to_string()).collect();
    let (energy, capacity) = (room.energy_available(), room.energy_capacity());
    say!(out, "{}\t{}\t{progress}\t{energy}/{capacity}\t{storage}\t{}", room.name, room.level(), alerts.join(", "));
}
