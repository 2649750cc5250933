//! Why industry refuses something, or waits.

use super::Credits;
use crate::game::{Kind, Resource, RoomName};
use crate::reasons::reasons;

reasons! {
    pub enum Holdup {
        Missing { room: RoomName, kind: Kind } => "{room} has no working {kind}", "debug.plan tells from which level it is built";
        FewLabs { room: RoomName } => "{room} has no three labs within reach of each other", "they are built from RCL6";
        NoRecipe { resource: Resource } => "no lab or factory makes {resource}", "";
        FactoryLevel { resource: Resource, level: u32 } => "{resource} takes a factory of level {level}, which only a power creep can run", "buy it instead";
        NoBoost { resource: Resource } => "{resource} boosts neither harvesting nor building", "use UO, UHO2, XUHO2, LH, LH2O or XLH2O";
        TooMany { most: usize } => "the colony has {most} orders already", "debug.cancelOrder ends one";
        Lacks { resource: Resource, amount: u32 } => "it lacks {amount} {resource}", "debug.target or debug.buy brings more";
        Queued => "an earlier order has the labs, the factory or the terminal", "";
        Loading { kind: Kind } => "haulers have yet to load or clear the {kind}", "debug.hauling shows their jobs";
        Cooling { ticks: u32 } => "the terminal cools down for {ticks} more ticks", "";
        Full { room: RoomName, kind: Kind } => "the {kind} in {room} is full", "sell or send some of what it holds";
        NoOffer { limit: Credits } => "no order on the market meets the limit of {limit}", "order again with another limit";
        Capped { spent: Credits, cap: u32 } => "{spent} of today's cap of {cap} credits are spent", "raise market.creditCap";
        Penniless { credits: Credits } => "the account has only {credits} credits", "sell something";
        Refused { code: i32 } => "the game refused it with code {code}", "";
        Spawning => "its creep is yet to be born", "debug.why(\"spawn\") tells when";
        Walking => "its creep is on the way", "";
        Manual { key: &'static str } => "authority.{key} is manual", "set it to autonomous";
        NoLease => "it waits for the mineral development lease", "debug.why(\"lease\") tells why";
        NoSpending => "emergency mode stops optional spending", "it ends when the Storage is above its minimum";
        Exhausted { left: u32, ticks: u32 } => "the mineral has {left} units left, and regrows in {ticks} ticks", "";
        Allocated { stock: u32, allocation: u32 } => "the colony holds {stock} of its mineral, and has room for {allocation}", "";
        NoSurplus { stock: u32, needed: u32 } => "the colony holds {stock} of its mineral, and sells from {needed}", "";
        Busy => "other orders come first", "";
        NoBuyer => "no buy order has a room, enough volume and a price of market.leastPrice", "";
    }
}
