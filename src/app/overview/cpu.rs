//! `why("cpu")`: where the CPU goes, and what has been paused for want of it.

use crate::kernel::faults::Stage;
use crate::kernel::feature::{Args, Context, Outcome, Subject, Text, say};
use crate::kernel::game::constants::INTENT_CPU_COST;
use crate::kernel::governor::{Class, Governor, Launch, LeaseBlocker};
use crate::kernel::profile::Profile;
use crate::kernel::reasons::Named;
use crate::kernel::world::Room;
use crate::missions::{Budget, Cut, Denial, Missions};
use crate::services::roster::Roster;
use crate::services::spawning::{Population, SpawnBlocker};

const MOST_STAGES: usize = 6;

pub(super) const WHY: Subject =
    Subject { name: "cpu", help: "Where the CPU goes, and what has been paused for want of it.", explain: why };

fn why(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let (colonies, governor, profile) = (args.colonies(1, cx.world)?, cx.get::<Governor>(), cx.get::<Profile>());
    let (charged, limit, bucket) = (governor.charged(), cx.world.cpu.limit, governor.bucket());
    say!(out, "The game charges {charged:.1} of your {limit} CPU a tick, and the bucket is {bucket}.");
    let intents = cx.world.intents();
    say!(
        out,
        "This tick's {intents} intents cost {:.1} in fees, which count below.",
        f64::from(intents) * INTENT_CPU_COST
    );
    let mut stages: Vec<(Stage, f32)> = profile.stages().collect();
    stages.sort_by_key(|&(_, cpu)| u32::MAX - (cpu * 1000.0) as u32);
    say!(out, "\nspent on\tCPU");
    stages.iter().take(MOST_STAGES).for_each(|(stage, cpu)| say!(out, "{}\t{cpu:.2}", purpose(*stage)));
    say!(out, "the rest, which debug.cpu() lists\t{:.2}", stages.iter().skip(MOST_STAGES).map(|it| it.1).sum::<f32>());
    say!(out, "\ncolony\tcreeps\tCPU");
    for (name, cpu) in profile.rooms().filter(|&(name, _)| colonies.iter().any(|room| room.name == name)) {
        say!(out, "{name}\t{}\t{cpu:.2}", cx.get::<Roster>().crew(cx.world, name).count());
    }
    say!(out);
    tell_austerity(cx, out);
    colonies.iter().for_each(|room| tell_held(cx, room, out));
    Ok(())
}

fn purpose(stage: Stage) -> &'static str {
    match stage {
        Stage::Sense => "finding our creeps",
        Stage::Survey => "reading rooms",
        Stage::Orders => "flags and signs",
        Stage::Intel => "noting what is seen",
        Stage::Creeps => "creeps' work and paths",
        Stage::PowerCreeps => "power creeps",
        Stage::Movement => "creeps' steps",
        Stage::Logistics => "hauling and links",
        Stage::Network => "routes",
        Stage::Upkeep => "the list of repairs",
        Stage::Operations => "missions",
        Stage::Development => "weighing remotes and new colonies",
        Stage::Population => "the spawn queue",
        Stage::Layout => "base planning",
        Stage::Save => "saving Memory",
        Stage::Requests => "sharing out spare CPU",
        other => other.name(),
    }
}

fn tell_austerity(cx: &Context, out: &mut Text) {
    let (governor, launch) = (cx.get::<Governor>(), cx.get::<Launch>());
    let tier = governor.tier();
    let Some(caps) = tier.home_caps() else {
        say!(
            out,
            "There is enough CPU, so nothing is paused. Up to {} kinds of optional work run at once.",
            governor.capacity()
        );
        return;
    };
    say!(out, "CPU is short ({tier}), so the bot does little but keep its colonies alive.");
    LeaseBlocker::of_governor(governor, cx.world.time).iter().for_each(|cause| say!(out, "The cause: {cause}."));
    say!(out, "Builders, upgraders and most creeps abroad act in 1 tick of {}.", tier.turn_period());
    say!(
        out,
        "A colony spawns at most {} builder, {} upgrader and {} haulers.",
        caps.builders,
        caps.upgraders,
        caps.haulers
    );
    for &class in Class::ALL.iter().filter(|&&class| launch.lease(class).is_none()) {
        let waiting = launch.standing(class).request.map_or(String::new(), |it| format!("\twaiting: {}", it.reason));
        say!(out, "  paused\t{}{waiting}", work_of(class));
    }
}

fn work_of(class: Class) -> &'static str {
    match class {
        Class::Logistics => "adding haulers",
        Class::Infrastructure => "base planning and new sites",
        Class::Scouting => "scouting",
        Class::Intelligence => "scoring rooms",
        Class::MineralDevelopment => "mining minerals and unasked industry",
        Class::RemoteDevelopment => "new remotes and expansion",
    }
}

/// The creeps and missions that a colony would have with more CPU.
fn tell_held(cx: &Context, room: &Room, out: &mut Text) {
    let is_austere = cx.get::<Governor>().tier().is_austere();
    for line in cx.get::<Population>().lines(room.name).iter().filter(|_| is_austere) {
        if let Some(SpawnBlocker::Austerity { .. } | SpawnBlocker::NoLease { .. }) = line.held {
            say!(out, "{} spawns no further {}.", room.name, line.request.role);
        }
    }
    let lacks_cpu = |denial: &Denial| match denial {
        Denial::Cut { cause: Cut::Cpu } | Denial::NoRoom { budget: Budget::Cpu, .. } => true,
        Denial::Limit { .. } | Denial::NeedsLease => is_austere,
        _ => false,
    };
    let missions = cx.get::<Missions>().of(room.name);
    for mission in missions.iter().filter(|mission| mission.denial.is_some_and(lacks_cpu)) {
        say!(out, "{} waits for CPU.", mission.title());
    }
}
