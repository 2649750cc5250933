//! What tells one route from another. Every route joins a colony's hub to one other place.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::colony::hauling::{Job, Leg, Node, NodeKind};
use crate::kernel::game::{Pos, Resource, RoomName};
use crate::kernel::reasons::{Named, named};

named! {
    /// Saved by position, so a new one goes last.
    pub enum Method {
        Creep = "creep",
        Link = "link",
        Terminal = "terminal",
    }
}

/// The end of a route that is not the hub.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Source(Pos),
    /// All of the colony's places of one kind, such as its towers.
    Local(NodeKind),
    Colony(RoomName),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub place: Place,
    /// Towards the hub.
    pub inbound: bool,
    pub method: Method,
    pub resource: Resource,
}

impl Key {
    pub(super) fn hauled(place: Place, inbound: bool) -> Key {
        Key { place, inbound, method: Method::Creep, resource: Resource::Energy }
    }

    /// The route on which creeps bring the yield of a source or a deposit to the hub.
    pub fn home_from(place: Pos, resource: Resource) -> Key {
        Key { resource, ..Key::hauled(Place::Source(place), true) }
    }

    pub(super) fn by_link(self) -> Key {
        Key { method: Method::Link, ..self }
    }

    /// `None` for the Storage, which is the hub itself.
    pub(super) fn of_node(node: Node, inbound: bool, resource: Resource) -> Option<Key> {
        let place = match node.kind {
            NodeKind::Storage => return None,
            NodeKind::Source => Place::Source(node.pos),
            kind => Place::Local(kind),
        };
        Some(Key { resource, ..Key::hauled(place, inbound) })
    }

    /// The route whose stock or space a job has claimed.
    pub(super) fn of_job(job: &Job) -> Option<Key> {
        match job.leg {
            Leg::Collect(None) => Key::of_node(job.node, true, job.resource),
            _ => Key::of_node(job.destination()?, false, job.resource),
        }
    }

    /// It comes and goes with its work, unlike the colony's own energy routes.
    pub fn is_passing(self) -> bool {
        self.resource != Resource::Energy || matches!(self.place, Place::Colony(_))
    }

    /// Such as `W7N3-source-W7N3-12-30-to-hub` or `W7N3-hub-to-controller-by-link`.
    pub fn id(self, home: RoomName) -> String {
        let place = self.place.to_string().replace([':', ','], "-");
        let mut id = if self.inbound { format!("{home}-{place}-to-hub") } else { format!("{home}-hub-to-{place}") };
        // Writing to a string cannot fail.
        if self.method != Method::Creep {
            let _ = write!(id, "-by-{}", self.method);
        }
        if self.resource != Resource::Energy {
            let _ = write!(id, "-{}", self.resource);
        }
        id
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Source(pos) => write!(f, "source:{pos}"),
            Place::Local(kind) => write!(f, "{kind}"),
            Place::Colony(room) => write!(f, "{room}"),
        }
    }
}

impl FromStr for Place {
    type Err = ();

    fn from_str(text: &str) -> Result<Place, ()> {
        match text.strip_prefix("source:") {
            Some(pos) => pos.parse().ok().map(Place::Source),
            None => NodeKind::from_name(text).map(Place::Local).or_else(|| text.parse().ok().map(Place::Colony)),
        }
        .ok_or(())
    }
}
