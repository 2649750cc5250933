use super::Faults;
use crate::kernel::faults::{Stage, Unit};
use crate::kernel::feature::Run::View;
use crate::kernel::feature::{Args, Command, Context, Outcome, Text, say};
use crate::kernel::world::World;

pub(super) const ALL: &[Command] = &[Command {
    name: "faults",
    params: &[],
    help: "The last crashes and timeouts that the bot has survived, and which of its parts are paused after one.",
    run: View(faults),
}];

fn faults(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    let (faults, world) = (cx.get::<Faults>(), cx.world);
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
