//! The one reading that managers see, and the rules of austerity.

use super::{FULL_CAPACITY, Grade, Horizon, Posture, Pressure};
use crate::kernel::game::Tick;
use crate::kernel::reasons::named;

named! {
    /// The order gives the numbers in `Memory.stats`.
    pub enum Tier {
        Abundant = "abundant",
        Healthy = "healthy",
        Constrained = "constrained",
        Critical = "critical",
    }
}

/// The most creeps of a role that one home may spawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HomeCaps {
    pub builders: u32,
    pub upgraders: u32,
    pub haulers: u32,
}

pub const AUSTERE_CAPS: HomeCaps = HomeCaps { builders: 1, upgraders: 1, haulers: 3 };

impl Tier {
    pub(super) fn of(posture: Posture, capacity: u32, grade: Grade) -> Tier {
        match (posture, capacity, grade) {
            (Posture::Emergency, ..) | (Posture::Recovery, _, Grade::Overdrawn) => Tier::Critical,
            (Posture::Recovery, ..) | (Posture::Open, 0, _) => Tier::Constrained,
            (Posture::Open, 1..FULL_CAPACITY, _) => Tier::Healthy,
            (Posture::Open, ..) => Tier::Abundant,
        }
    }

    /// In austerity optional managers pause, and the `pilot` counts bind new spawns and admissions.
    pub fn is_austere(self) -> bool {
        self >= Tier::Constrained
    }

    /// What it means, in a player's words.
    pub fn meaning(self) -> &'static str {
        match self {
            Tier::Abundant => "CPU is plentiful",
            Tier::Healthy => "CPU is sufficient",
            Tier::Constrained => "CPU is short",
            Tier::Critical => "CPU is very short",
        }
    }

    /// A nonessential creep acts in one tick of this many.
    pub fn turn_period(self) -> u32 {
        match self {
            Tier::Abundant | Tier::Healthy => 1,
            Tier::Constrained => 4,
            Tier::Critical => 8,
        }
    }

    /// Whether a nonessential creep acts now. `stagger` is any number that stays with the creep.
    pub fn is_turn(self, now: Tick, stagger: u32) -> bool {
        now.wrapping_add(stagger).is_multiple_of(self.turn_period())
    }

    pub fn home_caps(self) -> Option<HomeCaps> {
        self.is_austere().then_some(AUSTERE_CAPS)
    }
}

pub(super) fn enhancement_slots(posture: Posture, horizon: Horizon, tier: Tier, memory: Pressure) -> u32 {
    if posture != Posture::Open || horizon == Horizon::Brief || tier.is_austere() || memory == Pressure::Critical {
        0
    } else if tier == Tier::Abundant && horizon == Horizon::Extended {
        2
    } else {
        1
    }
}
