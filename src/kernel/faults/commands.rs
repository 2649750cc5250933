use super::Faults;
use crate::kernel::faults::{Stage, Unit};
use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Args, Command, Context, Outcome, Text, say};
use crate::kernel::reasons::reasons;
use crate::kernel::world::World;

/// A longer recording would fill its segments even for one young colony.
const MOST_TICKS: u32 = 5000;
/// A recording begins with a restart, which the loader puts off while the bucket cannot pay for it.
const LEAST_BUCKET: u32 = 1000;

pub(super) const ALL: &[Command] = &[
    Command {
        name: "faults",
        params: &[],
        help: "The last crashes and timeouts that the bot has survived, and which of its parts are paused after one.",
        run: View(faults),
    },
    Command {
        name: "record",
        params: &["ticks"],
        help: "Restarts the bot and records the next ticks for `qm replay`. They go to the free ones of segments 60-69.",
        run: Order(record),
    },
    Command {
        name: "recording",
        params: &[],
        help: "How the last recording that was ordered is getting on.",
        run: View(recording),
    },
];

reasons! {
    enum RecordError {
        Busy => "a recording is already under way", "debug.recording() tells how far it is";
        LowBucket { bucket: u32, least: u32 } => "the CPU bucket is at {bucket}, and a recording needs {least}", "try again when it has refilled";
    }
}

fn record(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let (ticks, bucket) = (args.whole(0, 1, MOST_TICKS)?, cx.world.cpu.bucket);
    if bucket < LEAST_BUCKET {
        return Err(RecordError::LowBucket { bucket, least: LEAST_BUCKET }.into());
    }
    if !cx.world.host().record_ticks(ticks) {
        return Err(RecordError::Busy.into());
    }
    say!(
        out,
        "Recording ticks {} to {}. Then fetch them with 'qm record --last'.",
        cx.world.time + 1,
        cx.world.time + ticks
    );
    Ok(())
}

fn recording(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    say!(out, "{}", cx.world.host().recording());
    Ok(())
}

fn faults(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    let (faults, world) = (cx.get::<Faults>(), cx.world);
    say!(out, "Faults survived: {}", faults.total());
    if let Some(tick) = faults.recorded() {
        say!(out, "The failure at tick {tick} was recorded. Fetch it with 'qm record --last-fault'.");
    }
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
