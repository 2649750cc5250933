//! The account's power creeps, and the powers that the bot knows.

use super::facts::Handle;
use crate::kernel::reasons::{Named, named};

named! {
    pub enum Power {
        GenerateOps = "generate ops",
        OperateSpawn = "operate spawn",
        OperateTower = "operate tower",
        OperateLab = "operate lab",
        OperateExtension = "operate extension",
        RegenSource = "regenerate source",
        RegenMineral = "regenerate mineral",
        OperateFactory = "operate factory",
    }
}

impl Power {
    /// The game's `PWR_*` number.
    pub fn id(self) -> u32 {
        [1, 2, 3, 5, 6, 13, 14, 19][self as usize]
    }

    pub fn from_id(id: u32) -> Option<Power> {
        Power::ALL.iter().copied().find(|power| power.id() == id)
    }

    /// What one use takes.
    pub fn ops(self) -> u32 {
        match self {
            Power::GenerateOps | Power::RegenSource | Power::RegenMineral => 0,
            Power::OperateExtension => 2,
            Power::OperateTower | Power::OperateLab => 10,
            Power::OperateSpawn | Power::OperateFactory => 100,
        }
    }

    /// The level that a power creep must have to raise this power from `level`. `None` at the highest.
    pub fn takes_level(self, level: u32) -> Option<u32> {
        let regenerates = matches!(self, Power::RegenSource | Power::RegenMineral);
        (if regenerates { [10, 11, 12, 14, 22] } else { [0, 2, 7, 14, 22] }).get(level as usize).copied()
    }

    /// The game's figure for a level: ops made, the percentage of spawn time saved, of a tower's effect added or of
    /// extensions filled, units added to a reaction, and what a source or a mineral gains while the effect lasts.
    pub fn effect(self, level: u32) -> u32 {
        match self {
            Power::GenerateOps => [0, 1, 2, 4, 6, 8][level.min(5) as usize],
            Power::OperateSpawn => [0, 10, 30, 50, 65, 80][level.min(5) as usize],
            Power::OperateTower => 10 * level,
            Power::OperateLab => 2 * level,
            Power::OperateExtension | Power::RegenMineral => 20 * level,
            Power::RegenSource => 1000 * level,
            Power::OperateFactory => level,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    Alive(Handle),
    /// It can be spawned.
    Ready,
    /// It has died, and cannot be spawned for some hours.
    Recovering,
    OnAnotherShard,
    /// The player has marked it for deletion, which spawning it would undo.
    Deleted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PowerCreep {
    /// The player's text.
    pub name: String,
    pub level: u32,
    pub whereabouts: Whereabouts,
    /// Each with its level and the ticks of its cooldown.
    pub powers: Vec<(Power, u32, u32)>,
}

impl PowerCreep {
    /// 0 if it lacks the power.
    pub fn level_of(&self, power: Power) -> u32 {
        self.powers.iter().find(|it| it.0 == power).map_or(0, |it| it.1)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PowerAccount {
    /// Global power levels that no power creep has taken.
    pub free_levels: u32,
    pub creeps: Vec<PowerCreep>,
}

/// What only a power creep does, or has done to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Create,
    Upgrade(Power),
    /// At a power spawn.
    Spawn(Handle),
    Renew(Handle),
    /// At a controller.
    Enable(Handle),
    Use(Power, Handle),
}
