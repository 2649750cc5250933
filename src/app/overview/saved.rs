//! The commands that show or export all of Memory.

use super::Overview;
use crate::kernel::feature::{Args, Context, Outcome, Text, say};
use crate::kernel::governor::*;

/// Memory at its limit, with every character escaped, takes 13.
const MOST_ROUNDS: u32 = 20;

pub(super) fn memory(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    let (gauge, size) = (*cx.get::<Governor>().memory(), cx.world.host().memory_size() as usize);
    say!(out, "pressure\t{}: elevated from {ELEVATED_BYTES} bytes, critical from {CRITICAL_BYTES}", gauge.pressure());
    say!(out, "sample\t{} bytes at tick {}", gauge.bytes, gauge.sampled().unwrap_or(0));
    say!(out, "growth\t{:+.1} bytes a tick, {:+.1} smoothed", gauge.bytes_per_tick, gauge.growth.or_zero());
    let Reclaimed { inspected, dropped } = gauge.reclaimed;
    say!(out, "reclaimed\t{dropped} events from {inspected} records, in {} passes", gauge.reclaims);
    say!(out, "\nkey\tbytes");
    let mut rest = size;
    for name in &cx.get::<Overview>().sections {
        let length = cx.world.host().read_section(name, false).map_or(0, |text| text.len());
        rest = rest.saturating_sub(length);
        say!(out, "qm_{name}\t{length}");
    }
    say!(out, "stats and all else\t{rest}\ntotal\t{size}");
    Ok(())
}

pub(super) fn snapshot(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let room = args.colony(0, cx.world)?.name;
    let round = if args.has(1) { args.whole(1, 1, MOST_ROUNDS)? } else { 1 };
    let sent = cx.world.host().send_snapshot(room, round);
    let (tick, rounds) =
        sent.ok_or_else(|| args.refuse(1, &"1, or a later round of a snapshot that no global reset has cut short"))?;
    say!(out, "Snapshot of {room} at tick {tick}: round {round} of {rounds} is in segments 70-79.");
    Ok(())
}
