//! Numbers for the game's constants and for the bridge's functions. The loader gets their names at boot, so the two
//! sides cannot disagree.

use std::fmt::Display;

use super::bridge;
use crate::kernel::game::StructureType::{self, *};
use crate::kernel::game::constants::RESOURCES_ALL;
use crate::kernel::game::{Part, Resource};
use crate::kernel::reasons::{Named, named};
use crate::kernel::world::Property;

named! {
    /// What `js/bridge/questions.ts` answers.
    pub enum Question {
        Frame = "frame",
        Survey = "survey",
        Control = "control",
        Loot = "loot",
        ForeignCreeps = "foreignCreeps",
        Name = "name",
        Body = "body",
        Stock = "stock",
        Nukes = "nukes",
        Sites = "sites",
        Recipe = "recipe",
        Market = "market",
        Aggressors = "aggressors",
        OwnOrders = "ownOrders",
        History = "history",
        Trades = "trades",
        Sketch = "sketch",
 Parcels = "parcels",
 Sign = "sign",
 ForeignSegment = "foreignSegment",
        PowerAccount = "powerAccount",
    }
}

named! {
    /// What `js/bridge/intents.ts` orders.
    pub enum Op {
        Move = "move",
        MoveTo = "moveTo",
        Harvest = "harvest",
        Build = "build",
        Repair = "repair",
        Upgrade = "upgrade",
        Pickup = "pickup",
        Attack = "attack",
        Heal = "heal",
        Reserve = "reserve",
        Transfer = "transfer",
        Withdraw = "withdraw",
        Drop = "drop",
        SendEnergy = "sendEnergy",
        RemoveSite = "removeSite",
        Destroy = "destroy",
        Boost = "boost",
        React = "react",
        Reverse = "reverse",
        Unboost = "unboost",
        Produce = "produce",
        Send = "send",
        Retire = "retire",
        Shoot = "shoot",
ShootAround = "shootAround",
Dismantle = "dismantle",
HealFar = "healFar",
Observe = "observe",
        SafeMode = "safeMode",
        Claim = "claim",
        AttackController = "attackController",
        GenerateSafeMode = "generateSafeMode",
        CancelSpawning = "cancelSpawning",
        Unclaim = "unclaim",
 ProcessPower = "processPower",
 LaunchNuke = "launchNuke",
        Recycle = "recycle",
        Mute = "mute",
        Renew = "renew",
    }
}

const KINDS: &[StructureType] = &[
    Spawn,
    Extension,
    Road,
    Wall,
    Rampart,
    KeeperLair,
    Portal,
    Link,
    Storage,
    Tower,
    Observer,
    PowerBank,
    PowerSpawn,
    Extractor,
    Lab,
    Terminal,
    Container,
    Nuker,
    Factory,
    InvaderCore,
];
const PARTS: &[Part] =
    &[Part::Move, Part::Work, Part::Carry, Part::Attack, Part::RangedAttack, Part::Tough, Part::Heal, Part::Claim];

pub trait Coded: Copy + PartialEq + Display + 'static {
    const LIST: &'static [Self];

    /// `None` for a name that this build does not know.
    fn from_code(code: u32) -> Option<Self> {
        Self::LIST.get(code as usize).copied()
    }

    fn code(self) -> u32 {
        Self::LIST.iter().position(|&listed| listed == self).unwrap_or(usize::MAX) as u32
    }
}

impl Coded for StructureType {
    const LIST: &'static [Self] = KINDS;
}

impl Coded for Resource {
    const LIST: &'static [Self] = RESOURCES_ALL;
}

impl Coded for Part {
    const LIST: &'static [Self] = PARTS;
}

fn names<T: Display>(list: &[T]) -> String {
    list.iter().map(T::to_string).collect::<Vec<_>>().join(",")
}

pub fn define() {
    bridge::declare(bridge::SIGNATURES);
    bridge::define_codes(&names(StructureType::LIST), &names(Resource::LIST), &names(Part::LIST));
    bridge::bind_tables(&names(Question::ALL), &names(Op::ALL), &names(Property::ALL));
}
