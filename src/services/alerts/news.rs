use crate::kernel::faults::Unit;
use crate::kernel::game::{Pos, RoomName};
use crate::kernel::reasons::{named, reasons};

named! {
    /// A condition that lasts.
    pub enum Topic {
        Emergency = "CPU emergency",
        Faults = "repeated faults",
        NoSpawn = "no spawn",
        Attack = "under attack",
        SafeMode = "safe mode",
        Nuke = "nuke on its way",
        Downgrade = "downgrade near",
    }
}

reasons! {
    pub(super) enum News {
        Emergency { bucket: u32, until: u32 } =>
            "CPU emergency: the bucket is down to {bucket}, so the bot does only what keeps your colonies alive until it is back at {until}",
            "debug.cpu() shows what spends it";
        EmergencyOver { bucket: u32 } => "The CPU emergency is over: the bucket is at {bucket}", "";
        Faults { count: u32, ticks: u32, unit: Unit } => "Repeated faults: {count} in {ticks} ticks, the last in {unit}",
            "debug.faults() shows them and what is set aside";
        RecordedFaults { count: u32, ticks: u32, unit: Unit, recorded: u32 } =>
            "Repeated faults: {count} in {ticks} ticks, the last in {unit}. The one at tick {recorded} was recorded",
            "'qm record --last-fault' fetches it, and debug.faults() shows what is set aside";
        FaultsOver { ticks: u32 } => "There has been no fault for {ticks} ticks", "";
        ColonyLost { room: RoomName } => "{room} is no longer ours", "";
        SpawnLost { room: RoomName, left: u32 } => "{room} has lost a spawn, and has {left} left", "it is rebuilt by itself, and debug.why(\"build\") tells how that stands";
        Attack { room: RoomName, owner: String, creeps: u32 } =>
            "{room} is under attack by {owner}; attacking creeps: {creeps}", "towers and defenders act by themselves, and debug.defense() tells how the fight stands";
        AttackOver { room: RoomName, ticks: u32 } => "{room} has been calm for {ticks} ticks", "";
        SafeMode { room: RoomName, ticks: u32 } => "Safe mode is on in {room} for {ticks} ticks", "";
        SafeModeOver { room: RoomName } => "Safe mode has ended in {room}", "";
        Nuke { at: Pos, ticks: u32 } => "A nuke lands at {at} in {ticks} ticks", "ramparts are raised by themselves, and debug.repairs() tells what can be saved";
        Downgrade { room: RoomName, level: u32, ticks: u32 } => "{room} is near a downgrade from RCL{level}: {ticks} ticks left",
            "debug.why(\"spawn\", room) tells what keeps its upgrader";
        DowngradeOver { room: RoomName, level: u32, ticks: u32 } =>
            "{room} is no longer near a downgrade: it is at RCL{level} with {ticks} ticks left", "";
    }
}
