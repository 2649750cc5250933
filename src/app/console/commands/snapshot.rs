use super::Group;
use crate::app::console::{Args, Command, Outcome, Text, say};
use crate::app::empire::Empire;

/// Memory at its limit, with every character escaped, takes 13.
const MOST_ROUNDS: u32 = 20;

pub const GROUP: Group = Group {
    title: "Snapshots",
    commands: &[Command {
        name: "snapshot",
        params: &["room?", "round?"],
        help: "Writes a colony and Memory to segments 70-79. A large snapshot takes further rounds, which `qm snapshot` asks for.",
        run: snapshot,
    }],
};

fn snapshot(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let room = args.colony(0, &empire.world)?.name;
    let round = if args.has(1) { args.whole(1, 1, MOST_ROUNDS)? } else { 1 };
    let sent = empire.world.host().send_snapshot(room, round);
    let (tick, rounds) =
        sent.ok_or_else(|| args.refuse(1, &"1, or a later round of a snapshot that no global reset has cut short"))?;
    say!(out, "Snapshot of {room} at tick {tick}: round {round} of {rounds} is in segments 70-79.");
    Ok(())
}
