//! The terms of hauling: places, what is asked of them, and a hauler's job.

use std::fmt;

use crate::kernel::game::{Pos, Resource, Tick};
use crate::kernel::reasons::named;
use crate::kernel::world::{Creep, Handle, World};
use crate::services::movement::Goal;

named! {
    pub enum NodeKind {
        Source = "source",
        Storage = "storage",
        /// Spawns and extensions.
        Supply = "supply",
        Tower = "tower",
        Controller = "controller",
        /// Where builders are fed.
        Works = "works",
        Link = "link",
        /// Piles, tombstones, ruins and stray goods.
        Salvage = "salvage",
        /// A structure that another owner, or the operator, wants served.
        Request = "request",
    }
}

/// An end of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub kind: NodeKind,
    pub pos: Pos,
}

impl NodeKind {
    pub fn at(self, pos: Pos) -> Node {
        Node { kind: self, pos }
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.pos)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Store(Handle),
    Pile(Handle),
    /// A bare tile: goods are dropped on it, or are yet to appear there.
    Ground,
}

/// Where a creep goes to load or unload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    pub pos: Pos,
    pub holder: Holder,
}

impl Stop {
    pub fn store(pos: Pos, handle: Handle) -> Stop {
        Stop { pos, holder: Holder::Store(handle) }
    }

    pub fn ground(pos: Pos) -> Stop {
        Stop { pos, holder: Holder::Ground }
    }

    pub fn handle(self) -> Option<Handle> {
        match self.holder {
            Holder::Store(handle) | Holder::Pile(handle) => Some(handle),
            Holder::Ground => None,
        }
    }
}

named! {
    /// The order of deliveries.
    pub enum Priority {
        First = "first",
        /// Into a lab at which a new creep will wait.
        Boosts = "boosts",
        Supply = "supply",
        TowerBuffer = "towerBuffer",
        Reserve = "reserve",
        Works = "works",
        Controller = "controller",
        TopOff = "topOff",
        Request = "request",
        Overflow = "overflow",
    }
}

impl Priority {
    /// It pre-empts other deliveries, and may draw a Storage below its minimum.
    pub fn is_urgent(self) -> bool {
        self <= Priority::TowerBuffer
    }
}

/// Goods that another owner wants brought to a structure, or taken out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HaulRequest {
    pub handle: Handle,
    pub pos: Pos,
    pub resource: Resource,
    pub amount: u32,
    pub inbound: bool,
    /// A creep waits for it.
    pub is_urgent: bool,
}

impl HaulRequest {
    /// A request for each resource that a structure holds.
    pub fn to_empty(world: &World, pos: Pos, handle: Handle) -> Vec<HaulRequest> {
        world
            .stock(handle)
            .iter()
            .map(|(resource, amount)| HaulRequest { handle, pos, resource, amount, inbound: false, is_urgent: false })
            .collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leg {
    /// With the need that the load is meant for, when it is fetched from the Storage.
    Collect(Option<Node>),
    Deliver(Priority),
    /// Loaded and abroad. Where the load goes is decided in the colony, by what is needed then.
    Homeward,
}

/// One leg of a hauler's round. Its amount is a claim on the node's stock or space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Job {
    pub creep: Handle,
    pub leg: Leg,
    pub node: Node,
    pub stop: Stop,
    pub resource: Resource,
    pub amount: u32,
    pub assigned: Tick,
    /// When the creep last came closer than ever or moved goods, and the range that it had then.
    pub progress: (Tick, u32),
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Job { amount, resource, node, stop, .. } = self;
        match self.leg {
            Leg::Collect(None) => write!(f, "fetch {amount} {resource} from {node}"),
            Leg::Collect(Some(need)) => write!(f, "fetch {amount} {resource} from {node} for {need}"),
            Leg::Deliver(priority) => write!(f, "bring {amount} {resource} to {} {} ({priority})", node.kind, stop.pos),
            Leg::Homeward => write!(f, "bring {amount} {resource} home"),
        }
    }
}

impl Job {
    pub(super) fn new(world: &World, creep: &Creep, leg: Leg, node: Node, stop: Stop, goods: (Resource, u32)) -> Job {
        let ((resource, amount), now) = (goods, world.time);
        Job { creep: creep.handle, leg, node, stop, resource, amount, assigned: now, progress: (now, u32::MAX) }
    }

    pub fn goal(&self) -> Goal {
        let range = match (self.leg, self.stop.holder) {
            (Leg::Deliver(_), Holder::Ground) => 0,
            _ => 1,
        };
        Goal::new(self.stop.pos, range)
    }

    /// What is shunned if the job fails: a source as a whole, else the stop.
    pub(super) fn place(&self) -> Pos {
        if self.node.kind == NodeKind::Source { self.node.pos } else { self.stop.pos }
    }

    /// The node that this job's load will relieve, if that is settled.
    pub fn destination(&self) -> Option<Node> {
        match self.leg {
            Leg::Collect(purpose) => purpose,
            Leg::Deliver(_) => Some(self.node),
            Leg::Homeward => None,
        }
    }
}
