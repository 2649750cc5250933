//! Why a use of surplus is closed.

use crate::colony::industry::IndustryBlocker;
use crate::kernel::game::RoomName;
use crate::kernel::reasons::reasons;
use crate::services::value::Sum;

reasons! {
    pub enum Unused {
        Off { key: &'static str } => "{key} is off", "debug.set turns it on";
        Manual { key: &'static str } => "authority.{key} is manual", "set it to autonomous";
        Threatened => "the colony keeps its energy for a siege or a nuke", "";
        Saving { upgrade: f32 } => "the colony needs its energy for other things, and upgrades {upgrade:.1} a tick", "debug.economy() shows its budget";
        Raised => "no rampart is due", "raise maintenance.surplusHits";
        NoYoungColony => "no colony below RCL8 has a Storage that is worth sending to", "";
        OutOfReach { room: RoomName } => "neither a terminal nor a carrier reaches {room} from here", "";
        NoPower => "there is no power", "power banks bring it, and so does debug.buy";
        Packed { held: u32 } => "the colony holds {held} batteries, and selling more would bring no more than energy does", "raise surplus.batteries";
        NoMarket => "energy has no market price here", "";
        Loaded => "it is full", "debug.nuke fires it";
        Loses { sum: Sum } => "it does not pay: {sum}", "";
        Industry { blocker: IndustryBlocker } => "{blocker}", "";
    }
}

impl From<IndustryBlocker> for Unused {
    fn from(blocker: IndustryBlocker) -> Unused {
        Unused::Industry { blocker }
    }
}
