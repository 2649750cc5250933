//! What services need to know of a role. Each feature declares its own, and no service names one.

use std::fmt;
use std::ops::Deref;

use crate::kernel::game::{Abilities, Body, Part, Pos, RoomName};
use crate::kernel::governor::{Class, HomeCaps};
use crate::kernel::world::{Creep, Room};
use crate::services::movement::Threats;

pub struct RoleSpec {
    /// It begins the name of each of its creeps, so it has no hyphen and never changes.
    pub name: &'static str,
    /// The part in which demand for it is counted.
    pub key_part: Part,
    /// How many key parts a creep is worth, where boosts count.
    pub worth: Option<fn(&Abilities) -> u32>,
    /// The lease that creeps without a post need beyond their protected floor.
    pub lease: Option<Class>,
    /// The most creeps without a post in austerity.
    pub cap: Option<fn(HomeCaps) -> u32>,
    pub top_up: TopUp,
    /// A replacement is ordered at least this much early.
    pub spare_ticks: fn(&Room) -> u32,
    /// When there are many, a smaller body costs nothing but CPU.
    pub may_shrink: bool,
    /// It must be able to leave its colony even when it has no post.
    pub works_abroad: bool,
    /// It makes the sources of its post's room yield more, which is worth nothing while their energy is not fetched.
    pub adds_income: bool,
    /// Pausing abroad in austerity would cost more than time.
    pub never_rests: bool,
    /// The colony's role that it plays when its mission has nothing for it.
    pub at_home: Option<Role>,
    /// It works for the colony in which its post lies. Without a post it has its `at_home` role for good.
    pub is_lent: bool,
    /// What its trips keep out of, and what it flees.
    pub avoids: Threats,
    /// It fights, whatever its key part.
    pub is_soldier: bool,
}

/// When a request that is partly met gets another body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TopUp {
    /// Once more than half a body is lacking.
    Roughly,
    /// For any lack: a force that is nearly enough loses.
    Fully,
    /// With just what is lacking: a source gives nothing for spare WORK, and loses for good what is short.
    Exactly,
}

impl RoleSpec {
    pub const fn new(name: &'static str, key_part: Part) -> RoleSpec {
        RoleSpec {
            name,
            key_part,
            worth: None,
            lease: None,
            cap: None,
            top_up: TopUp::Roughly,
            spare_ticks: |_| 0,
            may_shrink: false,
            works_abroad: false,
            adds_income: false,
            never_rests: false,
            at_home: None,
            is_lent: false,
            avoids: Threats::ALL,
            is_soldier: false,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Role(pub &'static RoleSpec);

impl Role {
    pub fn fights(self) -> bool {
        self.is_soldier || matches!(self.key_part, Part::Attack | Part::RangedAttack | Part::Heal)
    }

    /// How many key parts a creep is worth.
    pub fn strength(self, abilities: &Abilities) -> u32 {
        self.worth.map_or_else(|| abilities.parts.count(self.key_part), |worth| worth(abilities))
    }

    pub fn at(self, post: impl Into<Option<Pos>>) -> Slot {
        Slot { role: self, post: post.into() }
    }
}

impl Deref for Role {
    type Target = RoleSpec;

    fn deref(&self) -> &RoleSpec {
        self.0
    }
}

impl PartialEq for Role {
    fn eq(&self, other: &Role) -> bool {
        self.name == other.name
    }
}

impl Eq for Role {}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// A place in an owner's workforce. Creeps of the same slot replace each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub role: Role,
    /// The place that they, and no others, serve.
    pub post: Option<Pos>,
}

/// An owner of creeps.
pub struct Employer {
    pub name: &'static str,
    pub roles: &'static [Role],
    /// The slots of others' roles that are its own, given the creep's home.
    pub takes: fn(Slot, RoomName) -> bool,
    /// Its use for a creep whose name says nothing.
    pub adopts: fn(Body) -> Option<Role>,
}

impl Employer {
    pub const fn new(name: &'static str, roles: &'static [Role]) -> Employer {
        Employer { name, roles, takes: |_, _| false, adopts: |_| None }
    }

    /// The role that a creep's name gives among those of `employers`, or else its body.
    pub fn role_among(employers: &[&Employer], creep: &Creep) -> Option<Role> {
        if creep.is_power_creep() {
            return None;
        }
        let named = parse_name(&creep.name).and_then(|(name, _)| {
            employers.iter().flat_map(|employer| employer.roles).find(|role| role.name.eq_ignore_ascii_case(name))
        });
        named.copied().or_else(|| employers.iter().find_map(|employer| (employer.adopts)(creep.abilities.parts)))
    }
}

/// The role and the home with which a creep of ours was born.
pub(super) fn parse_name(name: &str) -> Option<(&str, RoomName)> {
    let mut words = name.split('-');
    Some((words.next()?, words.next()?.parse().ok()?))
}
