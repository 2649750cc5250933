//! Numbers for the game's constants. The loader gets these lists at boot, so the two sides cannot disagree.

use std::fmt::Display;

use super::bridge;
use crate::kernel::game::StructureType::*;
use crate::kernel::game::constants::RESOURCES_ALL;
use crate::kernel::game::{Part, Resource, StructureType};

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

    fn names() -> String {
        Self::LIST.iter().map(Self::to_string).collect::<Vec<_>>().join(",")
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

pub fn define() {
    bridge::define_codes(&StructureType::names(), &Resource::names(), &Part::names());
}
