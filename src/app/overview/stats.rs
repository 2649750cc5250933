use crate::kernel::feature::{Context, stats};
use crate::kernel::game::StructureType;
use crate::kernel::governor::Governor;
use crate::kernel::profile::Profile;
use crate::kernel::world::Room;

stats! {
    /// Account
    ACCOUNT(cx: &Context) {
        let world = cx.world;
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
            "charged" = cx.get::<Governor>().charged();
            "stages" {
                /// CPU a tick of each stage, intents included, smoothed. `debug.cpu()` lists the stages.
                "<stage>" in cx.get::<Profile>().stages();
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
        if let Some((level, progress, total)) = world.account().gpl => {
            "gpl" {
                /// `Game.gpl.level`.
                "level" = level;
                /// `Game.gpl.progress`.
                "progress" = progress;
                /// `Game.gpl.progressTotal`.
                "progressTotal" = total;
            }
        }
        /// Living creeps, with those that are being spawned.
        "creeps" = world.creeps().len();
        /// Construction sites in all rooms, of the 100 allowed.
        "sites" = world.account().sites;
    }
}

stats! {
    /// Colonies
    COLONY(cx: &Context, room: &Room) {
        let energy_in = |kind| room.mine(kind).next().map_or(0, |store| cx.world.energy(store.handle));
        /// The RCL.
        "controllerLevel" = room.level();
        /// Points towards the next level; 0 at RCL8.
        "controllerProgress" = room.control().progress;
        /// Points that the next level takes; 0 at RCL8.
        "controllerProgressTotal" = room.control().progress_total;
        /// Ticks until the controller loses a level.
        "ticksToDowngrade" = room.control().ticks_to_downgrade;
        /// Ticks of safe mode left.
        "safeMode" = room.control().safe_mode;
        /// Energy in spawns and extensions.
        "energyAvailable" = room.energy_available();
        /// What spawns and extensions can hold.
        "energyCapacityAvailable" = room.energy_capacity();
        /// Energy in the Storage; 0 without one.
        "storageEnergy" = energy_in(StructureType::Storage);
        /// Energy in the Terminal; 0 without one.
        "terminalEnergy" = energy_in(StructureType::Terminal);
        /// Creeps of other players in the room.
        "strangers" = room.foreign_creeps().len();
        /// CPU a tick spent for this colony, intents included, smoothed.
        "cpu" = cx.get::<Profile>().rooms().find(|&(name, _)| name == room.name).map_or(0.0, |(_, cpu)| cpu);
    }
}
