use super::stats;
use crate::app::empire::Empire;

stats! {
    /// Account
    ACCOUNT(empire: &Empire) {
        let world = &empire.world;
        /// `Game.time` when these figures were written.
        "time" = world.time;
        "cpu" {
            /// `Game.cpu.getUsed()` in that tick, near its end.
            "used" = world.host().cpu_used();
            /// `Game.cpu.limit`.
            "limit" = world.cpu.limit;
            /// `Game.cpu.bucket`.
            "bucket" = world.cpu.bucket;
            /// CPU a tick as the game charges it, smoothed. It covers every tick, which `used` does not.
            "charged" = empire.governor.charged();
            "stages" {
                /// CPU a tick of each stage, intents included, smoothed. `debug.cpu()` lists the stages.
                "<stage>" in empire.profile.stages();
            }
        }
        "gcl" {
            let account = world.account();
            /// `Game.gcl.level`.
            "level" = account.gcl_level;
            /// `Game.gcl.progress`.
            "progress" = account.gcl_progress;
            /// `Game.gcl.progressTotal`.
            "progressTotal" = account.gcl_progress_total;
        }
        /// Living creeps, with those that are being spawned.
        "creeps" = world.creeps().len();
        /// Construction sites in all rooms, of the 100 allowed.
        "sites" = world.account().sites;
    }
}
