use super::objective::Objective;
use super::{Operation, Remotes};
use crate::kernel::feature::{Context, stats};
use crate::kernel::world::Room;
use crate::missions::Lifecycle;

fn worked(operations: &[Operation]) -> impl Iterator<Item = &Objective> {
    operations.iter().flat_map(|operation| &operation.sources).filter(|it| it.lifecycle() != Lifecycle::Candidate)
}

stats! {
    /// Remotes
    REMOTES(cx: &Context, room: &Room) {
        let operations = cx.get::<Remotes>().operations(room.name);
        "remotes" {
            let admitted = || operations.iter().filter(|operation| operation.is_admitted());
            /// Rooms with an admitted source.
            "rooms" = admitted().count();
            /// Sources that are known and not worked.
            "candidates" = operations.iter().map(|it| it.sources.len()).sum::<usize>() - worked(operations).count();
            /// Admitted sources that a blocker holds back.
            "suspended" = worked(operations).filter(|it| it.lifecycle() == Lifecycle::Suspended).count();
            /// The estimated net of the funded sources, in energy a tick.
            "net" = worked(operations).filter(|it| it.is_funded()).map(|it| it.estimate.net()).sum::<f32>();
            "reservation" {
                /// Ticks left of our reservation, for each room that repays one.
                "<room>" in admitted().filter(|it| it.reserves).map(|it| (it.room, it.reserved_until.saturating_sub(cx.world.time)));
            }
            "sources" {
                "<id>" for (id, source) in worked(operations).map(|it| (it.source.as_str(), it)) => {
                    /// 1 preparing, 2 active, 3 paused, 4 suspended, 5 winding down.
                    "lifecycle" = source.lifecycle() as u32;
                    /// Its portfolio rank, from 0 to 100.
                    "rank" = source.rank;
                    /// Its estimated net, in energy a tick.
                    "estimate" = source.estimate.net();
                    /// What was fetched from it less the cost of its creeps, a tick.
                    "measured" = source.measured.net_rate();
                    /// Energy harvested since its admission.
                    "harvested" = source.measured.harvested;
                    /// Harvest intents since its admission.
                    "attempts" = source.measured.attempts;
                    /// Those that the game refused.
                    "refused" = source.measured.refused;
                    /// What it could have given since its admission, reserved or not as it was.
                    "expected" = source.measured.expected;
                    /// What was not harvested of that.
                    "missed" = source.measured.expected.saturating_sub(source.measured.harvested);
                    /// Energy fetched since its admission.
                    "collected" = source.measured.collected;
                }
            }
        }
    }
}
