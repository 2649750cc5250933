use super::stats;
use crate::app::empire::Empire;
use crate::kernel::game::StructureType;
use crate::kernel::world::Room;

stats! {
    /// Colonies
    COLONY(empire: &Empire, room: &Room) {
        let energy_in = |kind| room.mine(kind).next().map_or(0, |store| empire.world.energy(store.handle));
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
        "cpu" = empire.profile.rooms().find(|&(name, _)| name == room.name).map_or(0.0, |(_, cpu)| cpu);
    }
}
