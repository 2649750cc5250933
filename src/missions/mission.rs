//! One job away from home, as all but its own kind see it.

use std::fmt::Display;

use super::Denial;
use super::bid::Bid;
use crate::kernel::game::{Pos, RoomName, Tick};
use crate::kernel::reasons::{Reason, named};
use crate::kernel::world::{Creep, Handle};
use crate::services::roster::{Employer, Member, Slot};

named! {
    /// The order gives the numbers in `Memory.stats`.
    #[derive(Default)]
    pub enum Lifecycle {
        #[default]
        Candidate = "candidate",
        /// Admitted, with nothing brought home yet.
        Preparing = "preparing",
        Active = "active",
        /// Admitted, and without a budget for now.
        Paused = "paused",
        /// Admitted, and held back by a blocker.
        Suspended = "suspended",
        /// No longer admitted. Its creeps finish what they can.
        WindingDown = "windingDown",
    }
}

/// Its kind keeps the state, in the form that suits it, and makes these on request.
pub struct Mission<'a> {
    /// What the console knows it by. It begins with its kind.
    pub id: String,
    pub kind: &'static str,
    pub home: RoomName,
    /// The far end of its route, whose near end is the colony's hub.
    pub place: Pos,
    pub lifecycle: Lifecycle,
    /// When it ends or is given up, unless it gets further.
    pub deadline: Option<Tick>,
    pub crew: Crew,
    pub blocker: Option<&'a dyn Reason>,
    /// `None` for one that needs no share of the envelope.
    pub bid: Option<Bid>,
    /// Why the allocator last gave it none.
    pub denial: Option<&'a Denial>,
}

/// The creeps that a mission owns.
pub enum Crew {
    /// All of its home who fill one of these slots.
    Slots(Vec<Slot>),
    One(Handle),
}

impl<'a> Mission<'a> {
    /// An active one with no deadline, blocker or bid. `name` tells it from its home's others of the kind.
    pub fn new(kind: &Employer, home: RoomName, name: &dyn Display, place: Pos, crew: Crew) -> Mission<'a> {
        let (id, lifecycle) = (Mission::id(kind, home, name), Lifecycle::Active);
        Mission {
            id,
            kind: kind.name,
            home,
            place,
            lifecycle,
            deadline: None,
            crew,
            blocker: None,
            bid: None,
            denial: None,
        }
    }

    pub fn id(kind: &Employer, home: RoomName, name: &dyn Display) -> String {
        format!("{}:{home}:{name}", kind.name)
    }

    /// The id of the operation that it shares with the others of its room, for a kind that has such.
    pub fn operation(&self) -> Option<String> {
        self.bid.filter(|bid| bid.quota.is_per_room).map(|_| format!("{}:{}:{}", self.kind, self.home, self.place.room))
    }

    pub fn owns(&self, creep: &Creep, member: &Member) -> bool {
        match &self.crew {
            Crew::Slots(slots) => member.home == self.home && slots.contains(&member.slot()),
            Crew::One(handle) => creep.handle == *handle,
        }
    }

    /// Its kind and place, by which a player knows it.
    pub fn title(&self) -> String {
        format!("{} at {} for {}", self.kind, self.place, self.home)
    }

    /// What holds it back, in a sentence without its full stop.
    pub fn explanation(&self) -> Option<String> {
        let told = match (self.blocker, self.denial.filter(|denial| !matches!(denial, Denial::Blocked))) {
            (Some(blocker), Some(denial)) => Some(format!("{blocker}. Besides, {denial}")),
            (Some(blocker), None) => Some(blocker.to_string()),
            (None, denial) => denial.map(Denial::to_string),
        };
        told.map(|text| text.replace("debug.approve(id)", &format!("debug.approve(\"{}\")", self.id)))
    }
}

pub fn as_reason(blocker: &Option<impl Reason>) -> Option<&dyn Reason> {
    blocker.as_ref().map(|blocker| blocker as &dyn Reason)
}
