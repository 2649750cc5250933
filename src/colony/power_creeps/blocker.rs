//! Why a power creep or one of its powers rests, and what waits for the player's word.

use crate::kernel::game::RoomName;
use crate::kernel::reasons::reasons;
use crate::kernel::world::Power;
use crate::services::value::Sum;

reasons! {
    pub enum PowerCreepBlocker {
        Manual => "the bot leaves it alone, since authority.powerCreeps is manual", "set that to autonomous";
        ByHand => "the bot leaves it to you", "debug.powerCreep(name, \"auto\") hands it over";
        OnAnotherShard => "it is on another shard", "";
        Deleted => "you have marked it for deletion", "";
        Recovering => "it has died, and the game does not let it be spawned again yet", "";
        NoPowers => "it has no power that the bot uses", "upgrade it, or set powerCreeps.upgrade";
        NoPowerSpawn => "no colony has a working power spawn for it", "one is built at RCL8";
        NotEnabled { room: RoomName } => "power is not enabled in {room}", "set powerCreeps.enableRooms";
        Unsafe { room: RoomName } => "it is not spawned while foes or a nuke could kill it in {room}", "";
        Attacked => "it keeps to the base while its colony is attacked", "";
        NoLease => "it waits for spare CPU", "debug.why(\"lease\") tells why";
        Austerity => "it rests while CPU is short", "";
        Cooling { ticks: u32 } => "it cools down for {ticks} more ticks", "";
        InEffect { ticks: u32 } => "it is in effect for {ticks} more ticks", "";
        Needless => "the colony has no use for it now", "";
        OtherLevel { factory: u32 } => "the factory has level {factory}, which only a power of that level operates", "";
        FewOps { spare: u32, needed: u32 } => "it takes {needed} ops, and the colony can spare {spare}", "debug.buy brings more";
        Unprofitable { sum: Box<Sum> } => "it would bring {sum}", "";
    }
}

reasons! {
    /// A step that cannot be undone, and that its setting does not allow.
    pub enum Advice {
        Create => "A free power level could become a new operator, which cannot be undone",
            "debug.set(\"powerCreeps.create\", true) allows it";
        Upgrade { name: String, power: Power } => "A free power level could raise \"{power}\" of the power creep {name}, which cannot be undone",
            "debug.set(\"powerCreeps.upgrade\", true) allows it";
        Enable { room: RoomName } => "An operator could work in {room} if power were enabled there, which cannot be undone and lets enemies use powers there too",
            "debug.set(\"powerCreeps.enableRooms\", true) allows it";
        Level { room: RoomName, level: u32 } => "The factory in {room} could make commodities of level {level}, which fixes its level for good",
            "debug.set(\"powerCreeps.levelFactories\", true) allows it";
    }
}
