//! Why a route carries less than it might.

use crate::kernel::game::{Pos, StructureType};
use crate::kernel::reasons::{Reason, reasons};

reasons! {
    pub enum RouteBlocker {
        Unbuilt { part: StructureType, pos: Pos } => "its {part} at {pos} is not built yet", "debug.why(\"build\") tells what holds it";
        Lost { part: StructureType, pos: Pos } => "its {part} at {pos} is gone", "debug.why(\"build\") tells when it is rebuilt";
        Worn { part: StructureType, pos: Pos } => "its {part} at {pos} is worn", "debug.repairs tells when it is repaired";
        Obstructed { pos: Pos } => "its way is obstructed at {pos}", "remove the obstacle, or wait for a new path";
        NoWay { pos: Pos } => "no way leads to {pos}", "remove what walls it in";
        Lapsed { pos: Pos } => "a job at {pos} lapsed, so it is left alone for a while", "";
        NoHauler { short: u32 } => "{short} wait, and no hauler lives", "debug.why(\"spawn\") tells what holds the next";
        HaulersBusy { short: u32, haulers: u32 } => "{short} wait, and all {haulers} haulers are busy", "one is added if that lasts";
        Outranked { short: u32 } => "{short} wait until they are worth a trip", "";
        NoStock { short: u32 } => "{short} are wanted, and there is nothing to bring", "more income, or less spending";
        NoSpace { short: u32 } => "{short} wait, and nothing has room for them", "more workers, or more storage";
        NoHarvester => "nobody harvests there", "debug.why(\"spawn\") tells what holds the next";
        NoSpending => "emergency mode stops optional spending", "it ends when the Storage is above its minimum";
        Linked => "links carry the flow", "";
        NoTerminal { short: u32 } => "{short} wait for the terminal to be loaded and to cool down", "";
        NoCarrier { short: u32 } => "{short} wait for the convoy's carrier", "";
        Closed => "its remote operation is suspended", "debug.why(\"remote\") tells why";
        Shared { short: u32, haulers: u32 } =>
            "{short} wait, since its {haulers} haulers serve all goods in both directions, and the rest have other work", "";
    }
}

/// A reason is saved as its place in this list, so a new one goes last.
pub(super) const CODES: [&str; 19] = [
    "",
    "Unbuilt",
    "Lost",
    "Worn",
    "Obstructed",
    "NoWay",
    "Lapsed",
    "NoHauler",
    "HaulersBusy",
    "Outranked",
    "NoStock",
    "NoSpace",
    "NoHarvester",
    "NoSpending",
    "Linked",
    "NoTerminal",
    "NoCarrier",
    "Closed",
    "Shared",
];

/// The name of a [`RouteBlocker`] without its figures; empty for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Code(pub(super) usize);

impl Code {
    pub(super) fn of(blocker: Option<&RouteBlocker>) -> Code {
        Code(blocker.and_then(|blocker| CODES.iter().position(|&code| code == blocker.code())).unwrap_or(0))
    }

    pub fn name(self) -> &'static str {
        CODES[self.0]
    }
}
