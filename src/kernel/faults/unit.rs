use std::fmt;

use serde::{Deserialize, Serialize};

use crate::kernel::game::RoomName;
use crate::kernel::reasons::{Named, named};
use crate::kernel::signals::Fingerprint;

named! {
    /// The parts of a tick, in the order in which they run.
    pub enum Stage {
        Load = "load",
        Sense = "sense",
        Survey = "survey",
        Roster = "roster",
        Orders = "orders",
        Governor = "governor",
        Intel = "intel",
        Defense = "defense",
        Towers = "towers",
        Economy = "economy",
        Upkeep = "upkeep",
        Industry = "industry",
        Logistics = "logistics",
        Operations = "operations",
        Population = "population",
        Spawn = "spawn",
        Creeps = "creeps",
        PowerCreeps = "powerCreeps",
        Movement = "movement",
        Network = "network",
        Save = "save",
        Layout = "layout",
        Construction = "construction",
        Assessment = "assessment",
        Scouting = "scouting",
        Development = "development",
        Commerce = "commerce",
        Allies = "allies",
        Requests = "requests",
        Alerts = "alerts",
        Stats = "stats",
        Visuals = "visuals",
        Console = "console",
    }
}

impl Stage {
    /// Whether a new instance runs it again when it takes up a tick that got past it. Most stages rebuild what
    /// was lost with the heap, and an intent that they repeat only replaces itself.
    pub fn is_repeatable(self) -> bool {
        use Stage::*;
        !matches!(
            self,
            Towers | Industry | Spawn | PowerCreeps | Layout | Construction | Development | Alerts | Stats | Visuals
        )
    }

    pub fn is_per_room(self) -> bool {
        use Stage::*;
        matches!(
            self,
            Survey
                | Defense
                | Towers
                | Economy
                | Logistics
                | Network
                | Industry
                | Upkeep
                | Population
                | Spawn
                | Layout
                | Construction
                | Operations
                | Scouting
                | Development
        )
    }
}

/// The smallest piece of work that can fail, and be set aside, on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    pub stage: Stage,
    /// A packed room name, or the digest of a creep's or a section's name; 0 for the whole stage.
    pub subject: u32,
    /// The stateless stand-in for a vital unit, which can fail separately.
    pub fallback: bool,
}

const FALLBACK_BIT: u32 = 1 << 8;

impl Unit {
    pub fn whole(stage: Stage) -> Unit {
        Unit { stage, subject: 0, fallback: false }
    }

    pub fn room(stage: Stage, room: RoomName) -> Unit {
        Unit { subject: u32::from(room.packed_repr()), ..Unit::whole(stage) }
    }

    pub fn named(stage: Stage, name: &str) -> Unit {
        Unit { subject: Fingerprint::default().bytes(name.as_bytes()).value(), ..Unit::whole(stage) }
    }

    pub fn stand_in(self) -> Unit {
        Unit { fallback: true, ..self }
    }

    pub fn room_name(self) -> Option<RoomName> {
        self.stage.is_per_room().then(|| RoomName::from_packed(self.subject as u16))
    }

    pub fn marker(self) -> [u32; 2] {
        [self.stage as u32 | if self.fallback { FALLBACK_BIT } else { 0 }, self.subject]
    }

    pub fn from_marker([stage, subject]: [u32; 2]) -> Unit {
        let fallback = stage & FALLBACK_BIT != 0;
        Unit {
            stage: Stage::ALL.get((stage & !FALLBACK_BIT) as usize).copied().unwrap_or(Stage::Load),
            subject,
            fallback,
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.stage, if self.fallback { " fallback" } else { "" })?;
        match (self.subject, self.room_name()) {
            (0, _) => Ok(()),
            (_, Some(room)) => write!(f, " {room}"),
            (subject, None) => write!(f, " #{subject:08x}"),
        }
    }
}
