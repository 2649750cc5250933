use super::Group;
use crate::app::console::{Args, Command, Outcome, Text, say};
use crate::app::empire::Empire;
use crate::kernel::faults::{Stage, Unit};
use crate::kernel::world::World;

pub const GROUP: Group = Group {
    title: "Faults and alerts",
    commands: &[
        Command {
            name: "faults",
            params: &[],
            help: "The last traps and timeouts, and what is set aside.",
            run: faults,
        },
        Command { name: "alerts", params: &[], help: "The conditions that stand, and the last alerts.", run: alerts },
    ],
};

fn faults(empire: &mut Empire, _: &Args, out: &mut Text) -> Outcome {
    let Empire { faults, world, .. } = &*empire;
    say!(out, "Faults survived: {}", faults.total());
    if faults.paused(world.time).next().is_some() {
        say!(out, "\nset aside\tstrikes\tticks left");
    }
    for pause in faults.paused(world.time) {
        say!(out, "{}\t{}\t{}", name_of(pause.unit, world), pause.strikes, pause.until - world.time);
    }
    if !faults.recent().is_empty() {
        say!(out, "\ntick\tkind\tin\tmessage");
    }
    for fault in faults.recent() {
        let kind = if fault.timeout { "timeout" } else { "trap" };
        let message = fault.message.replace(char::is_control, " ");
        say!(out, "{}\t{kind}\t{}\t{message}", fault.tick, name_of(fault.unit, world));
    }
    Ok(())
}

/// A unit holds only a digest of a creep's name.
fn name_of(unit: Unit, world: &World) -> String {
    let creep = world.creeps().iter().find(|creep| Unit::named(Stage::Creeps, &creep.name) == unit);
    creep.map_or_else(|| unit.to_string(), |creep| format!("creep {}", creep.name))
}

fn alerts(empire: &mut Empire, _: &Args, out: &mut Text) -> Outcome {
    let alerts = &empire.alerts;
    let mail = if empire.config.settings().alerts.notify { "on" } else { "off (alerts.notify)" };
    say!(out, "Alerts so far: {}. Mail is {mail}.", alerts.total());
    for (topic, room) in alerts.standing() {
        say!(out, "  {}\t{topic}", room.map_or("empire".into(), |room| room.to_string()));
    }
    say!(out);
    alerts.recent().iter().for_each(|line| say!(out, "{line}"));
    Ok(())
}
