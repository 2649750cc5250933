//! Why industry refuses something, or waits.

use super::Credits;
use crate::kernel::game::{Resource, RoomName, StructureType};
use crate::kernel::reasons::reasons;
use crate::services::takeover::TakeoverHold;
use crate::services::value::Sum;

reasons! {
    pub enum IndustryBlocker {
        Missing { room: RoomName, kind: StructureType } => "{room} has no working {kind}", "debug.plan tells from which level it is built";
        FewLabs { room: RoomName } => "{room} has no three labs within reach of each other", "they are built from RCL6";
        NoRecipe { resource: Resource } => "no lab or factory makes {resource}", "";
        NoCompound { resource: Resource } => "{resource} is no compound that a lab could split", "";
        NoGain { sum: Box<Sum> } => "the best product would bring {sum}", "";
        NoProduct => "nothing that the factories can make of it has a going price and a buyer", "";
        NoFactory => "no colony that may sell unasked has a factory and a terminal", "a factory is built at RCL7; industry.commodities must be on";
        Unsold { resource: Resource } => "the last {resource} is yet to be sold", "";
        Alive { ticks: u32 } => "its creep works for {ticks} more ticks", "";
        HoldsOut { net: f64, price: Credits } => "the best deal comes to {net:.3} with the energy fee, and an order of its own at {price} will do better, even with the 5% fee",
            "turn market.standingOrders off to deal at once";
        FactoryLevel { resource: Resource, level: u32 } => "{resource} takes a factory of level {level}", "a power creep gives a factory its level; debug.powerCreeps() tells of yours";
        NotOperated { level: u32 } => "the factory waits for a power creep to operate it at level {level}", "debug.why(\"powerCreeps\") tells what keeps it";
        NoBoost { resource: Resource } => "{resource} boosts neither harvesting nor building", "use UO, UHO2, XUHO2, LH, LH2O or XLH2O";
        NoPart { resource: Resource } => "the worker has no part that {resource} boosts and no other of its compounds does",
            "give one compound for WORK, and at most one each for CARRY and MOVE";
        TooMany { most: usize } => "the colony has {most} orders already", "debug.cancelOrder ends one";
        Lacks { resource: Resource, amount: u32 } => "it lacks {amount} {resource}", "debug.target or debug.buy brings more";
        Promised { resource: Resource, amount: u32, promised: u32 } => "it lacks {amount} {resource}, since your own orders on the market offer {promised} from this terminal", "cancel such an order, or bring more";
        Queued => "an earlier order has the labs, the factory or the terminal", "";
        Loading { kind: StructureType } => "haulers have yet to load or clear the {kind}", "debug.hauling shows their jobs";
        Cooling { ticks: u32 } => "the terminal cools down for {ticks} more ticks", "";
        Full { room: RoomName, kind: StructureType } => "the {kind} in {room} is full", "sell or send some of what it holds";
        NotTaken { room: RoomName } => "nothing arrived in {room}, which has no player's terminal or a full one; the goods are still here", "debug.cancelOrder ends the order";
        OwnTerminal => "a terminal cannot send to itself", "name another room to send from";
        NoOffer { limit: Credits } => "no order on the market meets the limit of {limit}", "order again with another limit";
        Standing { amount: u32, price: Credits } => "it stands on the market with {amount} at {price}, for another player to take", "debug.cancelOrder withdraws it";
        NoGoingPrice { resource: Resource } => "{resource} has no going price, since the market has no history of it and too few orders", "debug.sell and debug.buy trade at a price of yours";
        NoBuyer { resource: Resource, amount: u32 } => "no buy order takes {amount} {resource} at the least price", "";
        NoSeller { resource: Resource } => "nobody sells {resource}", "";
        Underbid { resource: Resource, net: f64, percent: f64, going: Credits } => "the best bid for {resource} brings {net:.3} after the energy fee, which is under {percent:.0}% of the going price of {going}", "debug.sell sells at a price of yours";
        Overpriced { resource: Resource, net: f64, percent: f64, going: Credits } => "the best offer of {resource} costs {net:.3} with the energy fee, which is over {percent:.0}% of the going price of {going}", "debug.buy buys at a price of yours";
        CreditsPromised { promised: Credits } => "your own buy orders need {promised} credits, which leaves none", "cancel one, or use debug.buy";
        Capped { spent: Credits, cap: u32 } => "{spent} of today's cap of {cap} credits are spent", "raise market.creditCap";
        Penniless { credits: Credits } => "the account has only {credits} credits", "sell something";
        Refused { code: i32 } => "the game refused it with code {code}", "";
        Spawning => "its creep is yet to be born", "debug.why(\"spawn\") tells when";
        Walking => "its creep is on the way", "";
        Manual { key: &'static str } => "authority.{key} is manual", "set it to autonomous";
        Takeover { hold: TakeoverHold } => "{hold}", "";
        NoLease => "it waits for spare CPU", "debug.why(\"lease\") tells why";
        NoSpending => "emergency mode stops optional spending", "it ends when the Storage is above its minimum";
        Exhausted { left: u32, ticks: u32 } => "the mineral has {left} units left, and regrows in {ticks} ticks", "";
        Allocated { stock: u32, allocation: u32 } => "the colony holds {stock} of its mineral, and has room for {allocation}", "";
        NoSurplus { stock: u32, needed: u32 } => "the colony can spare {stock} of its mineral, and sells from {needed}", "";
        Busy => "other orders come first", "";
        Leaving => "the colony is being abandoned", "debug.abandon(room, \"cancel\") keeps it";
        NoFee { lack: u32 } => "the terminal lacks {lack} energy for the fees, which the receiving colony sends if it can spare it", "";
        NoMineral { room: RoomName } => "{room} has no mineral of a type that the bot knows", "";
        ForeignExtractor { room: RoomName } => "the extractor in {room} is a former owner's", "debug.why(\"build\") tells when it is replaced";
        IdleExtractor { level: u32 } => "the extractor does not work at RCL{level}", "upgrading raises it";
        NoContainer { room: RoomName } => "the extractor in {room} has no container beside it", "debug.why(\"build\") tells when it is built";
    }
}
