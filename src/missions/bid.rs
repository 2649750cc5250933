//! What a mission asks of its colony's envelope, and the answer that it gets.

use std::ops::{Add, Index, IndexMut};

use crate::kernel::game::constants::{CREEP_LIFE_TIME, CREEP_SPAWN_TIME};
use crate::services::value::{Sum, Value};
use enum_map::EnumMap;

use crate::kernel::game::{Resource, RoomName};
use crate::kernel::reasons::{named, reasons};

/// A newcomer must fit in this share of the envelope, so that a small shrinking drops nobody.
pub const NEWCOMER_SHARE: f32 = 0.94;

named! {
    pub enum Budget {
        SpawnEnergy = "energy a tick for creeps",
        SpawnTime = "body parts of spawn time",
        Workforce = "creeps",
        Hauling = "CARRY parts",
        Cpu = "CPU",
        Construction = "energy for sites",
        Reservation = "reserved rooms",
    }
}

impl Budget {
    /// Its name in `Memory.stats`.
    pub fn key(self) -> &'static str {
        ["spawnEnergy", "spawnTime", "workforce", "hauling", "cpu", "construction", "reservation"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Budgets(pub EnumMap<Budget, f32>);

impl Index<Budget> for Budgets {
    type Output = f32;

    fn index(&self, budget: Budget) -> &f32 {
        &self.0[budget]
    }
}

impl IndexMut<Budget> for Budgets {
    fn index_mut(&mut self, budget: Budget) -> &mut f32 {
        &mut self.0[budget]
    }
}

impl Add for Budgets {
    type Output = Budgets;

    fn add(self, other: Budgets) -> Budgets {
        Budgets(EnumMap::from_fn(|budget| self[budget] + other[budget]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Incumbent,
    /// It may be admitted, given a lease.
    Candidate,
    /// The operator approved it, which needs no lease.
    Ordered,
    /// It is told whether it would fit, and takes nothing: its intelligence or its approval is lacking.
    Unready,
    /// Its owner's hard blocker.
    Blocked,
    /// An incumbent whose blocker will soon pass. It gets nothing, and its place is given to no other.
    Interrupted,
}

/// What a mission knows of itself, from which it is ranked against those of any kind. Shares run from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Merits {
    /// Energy a tick, or its worth, and the living body parts that bring it.
    pub net: f32,
    pub parts: f32,
    /// It brings what cannot be had at home.
    pub strategic: f32,
    /// It is lost by waiting.
    pub urgency: f32,
    /// How far its intelligence can be trusted.
    pub reliability: f32,
    pub round_trip: u32,
    /// How much of its containers and roads stands.
    pub support: f32,
    pub risk: f32,
    pub is_incumbent: bool,
    /// Its market price against the default value; `None` while no price is known.
    pub market: Option<f32>,
    /// Its measured result against the estimate, and the ticks of that evidence.
    pub measured: Option<(f32, u32)>,
}

/// The most missions of a kind that a colony may have admitted.
#[derive(Clone, Copy, Debug)]
pub struct Quota {
    pub most: u32,
    /// Those in one room count as one.
    pub is_per_room: bool,
    /// The key that sets it.
    pub setting: &'static str,
}

/// A mission's least request.
#[derive(Clone, Copy, Debug)]
pub struct Bid {
    /// A digest of its identity, which breaks ties.
    pub key: u32,
    pub standing: Standing,
    pub merits: Merits,
    pub needs: Budgets,
    /// Charged to the first of its room's missions alone.
    pub shared: Budgets,
    /// The energy of the sites that it would open next. It can do without them, so they come after every least request.
    pub works: f32,
    pub quota: Quota,
    pub resource: Resource,
    /// It lasts, as against one that ends when its resource does.
    pub is_persistent: bool,
    /// Its kind's own score, from 0 to 100. It is only shown.
    pub score: f32,
}

impl Bid {
    /// With an even share of what two missions in a room have in common.
    pub fn cpu(&self) -> f32 {
        self.needs[Budget::Cpu] + self.shared[Budget::Cpu] / 2.0
    }

    /// What it brings in a tick, before CPU and spawn time.
    pub fn gain(&self, value: &Value, home: RoomName) -> f32 {
        self.merits.net * if self.resource == Resource::Energy { value.energy(home) } else { 1.0 }
    }

    /// Its merits with the gain that is left once its CPU is paid. The rank sets that against its spawn time.
    pub fn priced(&self, value: &Value, home: RoomName) -> Merits {
        Merits { net: self.gain(value, home) - self.cpu() * value.cpu(), ..self.merits }
    }

    /// Ticks of a spawn that it takes in a tick.
    pub fn spawn_time(&self) -> f32 {
        self.merits.parts * CREEP_SPAWN_TIME as f32 / CREEP_LIFE_TIME as f32
    }

    /// For one tick.
    pub fn worth(&self, value: &Value, home: RoomName) -> Sum {
        let (sum, unused) = (Sum::of("net yield", self.merits.net), self.merits.net - self.gain(value, home));
        let sum = if unused == 0.0 { sum } else { sum.minus("lost in its use", unused) };
        sum.minus("CPU", self.cpu() * value.cpu()).minus("spawn time", self.spawn_time() * value.spawn_time(home))
    }
}

#[derive(Clone, Debug)]
pub struct Verdict {
    /// From 0 to 100.
    pub rank: f32,
    pub grant: Result<Budgets, Denial>,
    /// Why its grant leaves out the sites that it would open.
    pub works_denial: Option<Denial>,
    /// An incumbent has lost its place. A zero envelope, a blocker, austerity or a dip in income only pauses it.
    pub displaces: bool,
}

reasons! {
    pub enum Denial {
        Blocked => "it is held back for its own reasons", "";
        Cut { cause: Cut } => "the colony can spare nothing for work abroad, since {cause}", "debug.allocation(room) shows it";
        NoRoom { budget: Budget, need: f32, left: f32 } =>
            "it needs {need:.1} {budget}, and better missions leave {left:.1}", "debug.allocation(room) shows what the colony can spare, which grows with income, spawns, CPU and the allocator's settings";
        WorksWait { need: f32, left: f32 } =>
            "its next sites need {need:.0} energy, and the sites at home and better missions leave {left:.0}",
            "they are placed as those are built, or as income grows";
        Limit { kind: &'static str, most: u32, setting: &'static str }
            => "the limit of {most} for {kind} is reached, which {setting} sets", "raise that";
        Outbid { gain: f32, cost: f32 } => "it would bring {gain:.1} energy a tick, and its CPU costs {cost:.1}", "it is taken up when CPU is less scarce; debug.why(\"value\") ranks all work";
        Cooldown => "the colony has just changed its missions, and waits up to 100 ticks before the next change", "";
        NeedsLease => "the colony can afford it, and starting it waits for spare CPU", "debug.why(\"lease\") tells what holds that back";
        WouldFit => "the colony could afford it", "";
    }
}

named! {
    /// Why an envelope is zero.
    pub enum Cut {
        Recovery = "it is short of essential workers",
        HaulerFloor = "it has no hauler at home",
        Reserves = "its energy is low",
        Defense = "it is under attack",
        Cpu = "CPU is short",
    }
}
