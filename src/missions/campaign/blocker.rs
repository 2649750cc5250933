//! Why a campaign waits, is refused, or has ended.

use crate::kernel::game::RoomName;
use crate::kernel::reasons::{named, reasons};
use crate::services::value::Sum;

reasons! {
    pub enum CampaignBlocker {
        TooStrong { level: u32, most: u32 } =>
            "it is a stronghold of level {level}, and the bot clears up to level {most}. At level 5, six towers and nine boosted defenders kill any one squad, so creeps keep out of the room until it collapses", "";
        NotRisen { ticks: u32 } => "its core cannot be harmed for {ticks} more ticks", "";
        Unmanned => "its core is still spawning the defenders, to whom the squad must be sized", "";
        Takeover => "the bot has newly taken over this empire, and breaks nothing unasked", "debug.takeOver() ends that wait";
        Unseen => "its room has not been seen lately", "an observer, a scout or a spy is sent to look";
        Unsurveyed => "the way there is yet to be measured", "";
        NoRoute => "no safe way leads there that leaves a squad time to work", "";
        SafeMode { ticks: u32 } => "the room is in safe mode for {ticks} more ticks, which is waited out", "";
        Outgunned { damage: u32, hits: u32 } =>
            "no squad that the colony can make outheals {damage} damage a tick and breaks {hits} hits in time", "";
        Sheltered => "the terrain leaves no place from which a squad could strike it and live", "";
        Mended { repairs: u32, damage: u32 } =>
            "its repairer mends {repairs} hits a tick, and a quad that outheals its {damage} damage a tick has too few weapons left to outpace that", "";
        Boosts { lacks: String } => "the colony lacks {lacks}, which the labs are asked to make", "you can also send or buy them";
        Unprofitable { sum: Sum } => "it would not pay: {sum}", "debug.approve(id) starts it anyway";
        Busy => "the colony is raising another squad, or is under attack", "";
        Manual => "authority.campaigns is manual", "debug.approve(id)";
        Unconfirmed { room: RoomName } => "you have not confirmed the attack on {room}", "add \"confirm\" to debug.attack";
    }
}

reasons! {
    pub enum OrderError {
        Ours { room: RoomName } => "{room} is one of your own colonies, which defends itself", "";
        Friend { name: String } => "that room is held by {name:?}, who is your ally", "";
        Foreign { name: String } => "that room is owned by {name:?}", "debug.attack(room) tells what an attack would take";
        Nobody { room: RoomName } => "{room} has no owner, reservation or stronghold to attack", "debug.guard(room) holds a room against enemies";
        Avoided { room: RoomName } => "you have told the bot to avoid {room}", "debug.avoided() tells how to open it again";
        NoRoom { room: RoomName } => "there is no room {room}", "";
        NoColony { most: u32 } => "no colony with a spawn lies within {most} rooms of it", "";
        TooMany { most: usize } => "{most} campaigns are listed already", "debug.cancel ends one";
        NotOrdered { room: RoomName } => "there is no such order for {room}", "debug.campaigns() lists them";
    }
}

named! {
    pub enum End {
        Won = "is won",
        Cancelled = "is cancelled",
        Gone = "has ended, since its target is gone or has changed hands",
        Friend = "has ended, since the room is an ally's or is avoided",
        Failed = "is given up, since its squads were killed or driven off",
        Fruitless = "is given up, since wave after wave did not get through",
        Overdue = "is given up, since it has got no further for too long",
    }
}
