use super::{Domain, Item, Ticket};
use crate::kernel::game::{RoomName, StructureType, Tile};
use crate::kernel::reasons::reasons;
use crate::services::takeover::TakeoverHold;

reasons! {
    /// Why a domain placed less than the plan asks for.
    pub enum BuildBlocker {
        NoSpawn => "the colony has no spawn, and builds nothing else until it has one", "";
        TooEarly { kind: StructureType, level: u32 } => "no {kind} is built before RCL{level}",
            "debug.get(\"construction\") shows the settings for these levels";
        Respite { ticks: u32 } =>
            "safe mode protects the colony, so towers, the Storage and ramparts wait for RCL5, or for {ticks} more ticks",
            "debug.set(\"construction.safeModeLead\", 20000) builds them now";
        Paced { open: usize, waiting: usize } => "{open} sites are open, the most for now; {waiting} more wait their turn",
            "finishing one opens the next; construction.openSites and construction.openRoads set the pace";
        Unstaffed { waiting: usize } => "income comes first: {waiting} sites wait until the colony has its essential workers",
            "debug.why(\"spawn\", room) tells what holds them up";
        Trampled { waiting: usize } => "a stranger has just trampled a site, so {waiting} more wait until it is dealt with", "";
        NoSpending { domain: Domain, waiting: usize } => "{waiting} sites for {domain} wait, since the colony is short of energy",
            "they are placed once the Storage is above its minimum; debug.economy(room) shows that";
        QuotaFull { sites: u32, retry: u32 } => "all {sites} of the account's sites are in use; the next try is at tick {retry}",
            "finish or remove sites, also in other rooms";
        NeedsApproval { waiting: usize } => "authority.construction is manual, and {waiting} items wait for approval",
            "debug.sites(room) lists them for debug.approve(id)";
        InTheWay { count: usize } => "{count} of a former owner's structures must go first", "";
        Emptying { count: usize } => "{count} of a former owner's structures wait to be emptied",
            "each goes when it is empty";
        Stranded { kind: StructureType, tile: Tile, amount: u32 } =>
            "a former owner's {kind} at {tile} is in the way, and stays while its {amount} units have nowhere to go",
            "a Storage or terminal of ours, here or in a colony nearby, takes them; debug.demolish gives them up";
        Takeover { count: usize, hold: TakeoverHold } => "{count} of a former owner's structures are in the way. {hold}", "";
        Intruders => "the game lets nothing be demolished while another player's creep is in the room", "";
        GameRefused { item: Item, code: i32 } => "the game refused {item} with code {code}", "";
    }
}

reasons! {
    /// Why an approval does nothing.
    pub enum Stale {
        NotATicket => "that is not an id such as W7N3-extension-30-12-9c41f0", "debug.sites(room) lists the ids";
        NoPlan { room: RoomName } => "{room} is not a colony with a plan", "";
        Superseded { fresh: Ticket } =>
            "stale: the plan, or the structure that the order guards, has changed since; the item is now {fresh}",
            "look at debug.plan(room), then approve the new id";
        Built { item: Item } => "stale: {item} is already built", "";
        Placed { item: Item, site: StructureType } => "stale: the tile of {item} now holds a {site} site", "";
        Gone { item: Item } => "stale: {item} is gone, or no longer in the way", "";
        Unplanned { item: Item } => "stale: the plan has changed, and no longer holds {item}",
            "debug.sites(room) lists what it holds now";
        Postponed { item: Item } => "stale: the plan has changed, and {item} is no longer next",
            "debug.sites(room) lists what is";
        Blocked { item: Item, by: StructureType } => "stale: the tile of {item} is now blocked by a {by}", "";
        NotAllowed { item: Item, level: u32 } =>
            "stale: at RCL{level} the colony has no turn for {item}; its limit is used up, or its level not reached", "";
        TooMany { most: usize } => "{most} approvals already wait to be carried out", "let builders free some of the site quota";
    }
}
