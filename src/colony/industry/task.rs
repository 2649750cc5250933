//! One piece of a colony's industry. All kinds share a queue, an id and a deadline.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Credits, IndustryBlocker};
use crate::kernel::game::{Pos, Resource, RoomName, Tick};
use crate::kernel::reasons::named;

/// With its fee it is no more than a terminal is loaded with at once.
const MOST_LOT: u32 = 5000;

named! {
    pub enum Work {
        /// In the labs or the factory, with all that it takes first.
        Make = "make",
        Buy = "buy",
        Sell = "sell",
        /// By terminal.
        Send = "send",
        Convoy = "convoy",
        /// A boosted worker.
        Boost = "boost",
        /// A compound is split into the two that it is made of.
        Reverse = "reverse",
        /// A creep that is about to die gives half of its boosts back.
        Unboost = "unboost",
    }
}

named! {
    /// Who asked. The earlier has the first claim on goods, labs, factory and terminal.
    pub enum Origin {
        Operator = "operator",
        /// It supplies one of the operator's orders.
        Supply = "supply",
        /// A boost that a creep was ordered with.
        Creep = "creep",
        Balance = "balance",
        Surplus = "surplus",
        Stock = "stock",
/// An ally asked for it.
Ally = "ally",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub id: u32,
    pub work: Work,
    pub origin: Origin,
    pub resource: Resource,
    /// Units still to be made, dealt, loaded or used.
    pub left: u32,
    /// Units that a convoy has with it.
    pub aboard: u32,
    /// The most to pay for a unit, or the least to take. A purchase of the bot's own follows the going price instead.
    pub price: Credits,
    /// The receiving Storage, or the source or the controller that a boosted worker is for.
    pub to: Option<Pos>,
    /// The Storages to which a shipment goes on from there, leg by leg.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub onward: Vec<Pos>,
    /// Its goods came by an earlier leg. They are on their way, so no new plan disposes of them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_relay: bool,
    /// The boosted worker, once it is born.
    pub creep: String,
    /// The compounds for that worker's other kinds of part.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<Resource>,
    /// The tick of a send of which it is not known yet what arrived.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sent: Option<Tick>,
    /// Where a boost is given.
    #[serde(skip)]
    pub lab: Option<Pos>,
    /// When it last got any further.
    pub progressed: Tick,
    #[serde(skip)]
    pub blocker: Option<IndustryBlocker>,
    /// The market is not read for it again before this tick, nor is a send that failed tried again.
    #[serde(skip)]
    pub retry: Tick,
}

impl Task {
    pub fn new(work: Work, origin: Origin, resource: Resource, left: u32) -> Task {
        let (price, creep) = (Credits(0), String::new());
        Task {
            id: 0,
            work,
            origin,
            resource,
            left,
            aboard: 0,
            price,
            to: None,
            onward: Vec::new(),
            is_relay: false,
            creep,
            also: Vec::new(),
            sent: None,
            lab: None,
            progressed: 0,
            blocker: None,
            retry: 0,
        }
    }

    /// Ticks without progress after which it is given up.
    pub fn patience(&self) -> u32 {
        match (self.origin, self.work) {
            (Origin::Operator, Work::Send) => 3000,
            (Origin::Operator, _) => 20_000,
            // Its fee is paid.
            _ if self.is_standing() => 20_000,
            // A creep is worth more unboosted than waiting.
            (Origin::Creep, _) => 250,
            (_, Work::Send) => 1000,
            _ => 3000,
        }
    }

    pub(super) fn takes_labs(&self) -> bool {
        self.work == Work::Boost
            || (matches!(self.work, Work::Make | Work::Reverse) && self.resource.reaction_time().is_some())
    }

    pub(super) fn is_standing(&self) -> bool {
        matches!(self.blocker, Some(IndustryBlocker::Standing { .. }))
    }

    /// The most that it deals or offers at a time.
    pub(super) fn lot(&self) -> u32 {
        self.left.min(MOST_LOT)
    }

    pub(super) fn advance(&mut self, now: Tick, units: u32) {
        self.left = self.left.saturating_sub(units);
        self.progressed = now;
    }

    pub fn ships(&self, resource: Resource) -> bool {
        self.origin == Origin::Balance && self.resource == resource
    }

    /// The colony at the end of a shipment's last leg.
    pub fn destination(&self) -> Option<RoomName> {
        self.onward.last().copied().or(self.to).map(|storage| storage.room)
    }

    /// Units that have left the colony whose stock they were.
    pub fn under_way(&self) -> u32 {
        self.aboard + if self.is_relay { self.left } else { 0 }
    }

    /// The lower comes first in the queue. A carrier finishes its trip, and then serves goods that are passing through.
    pub(super) fn precedence(&self) -> (bool, Origin, bool, bool) {
        (self.work != Work::Boost, self.origin, self.aboard == 0, !self.is_relay)
    }

    pub(super) fn is_done(&self) -> bool {
        self.left + self.aboard == 0 && self.creep.is_empty() && self.sent.is_none()
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{} {} {} {}", self.id, self.work, self.left + self.aboard, self.resource)?;
        match (self.work, self.to) {
            (Work::Buy, _) if self.origin != Origin::Operator => write!(f, " near the going price"),
            (Work::Buy, _) => write!(f, " at {} or less", self.price),
            (Work::Sell, _) => write!(f, " at {} or more", self.price),
            (Work::Boost, Some(to)) => write!(f, " for {to}"),
            (_, Some(to)) => {
                write!(f, " to {}", to.room)?;
                self.onward.iter().try_for_each(|stop| write!(f, ", then {}", stop.room))
            }
            _ => Ok(()),
        }
    }
}
