//! What owners give to Launch Control, and what they get back.

use crate::kernel::reasons::named;

named! {
    /// A kind of optional work. The order breaks the last ties.
    pub enum Class {
        Logistics = "logistics",
        Infrastructure = "infrastructure",
        Scouting = "scouting",
        Intelligence = "intelligence",
        MineralDevelopment = "mineralDevelopment",
        RemoteDevelopment = "remoteDevelopment",
    }
}

impl Class {
    /// Higher goes first.
    pub fn priority(self) -> u32 {
        match self {
            Class::Logistics | Class::Infrastructure => 3,
            Class::Scouting | Class::Intelligence | Class::MineralDevelopment => 2,
            Class::RemoteDevelopment => 1,
        }
    }
}

named! {
    /// Orders requests of equal priority.
    pub enum Urgency {
        Low = "low",
        Normal = "normal",
        High = "high",
    }
}

/// A class has a pass to run or demand to raise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeaseRequest {
    pub urgency: Urgency,
    /// For the operator, such as "sites to place".
    pub reason: &'static str,
    /// There is real work beyond the base allowance, which an enhancement would get done.
    pub extra: bool,
}

/// Permission to plan and to invest. It cannot be made, copied or decoded outside Launch Control.
#[derive(Debug)]
pub struct Lease {
    class: Class,
    enhancement: Option<Enhancement>,
}

/// Permission to do the leased work more thoroughly. It adds no authority.
#[derive(Debug)]
pub struct Enhancement(());

impl Lease {
    pub(super) fn new(class: Class, enhanced: bool) -> Lease {
        Lease { class, enhancement: enhanced.then_some(Enhancement(())) }
    }

    pub fn class(&self) -> Class {
        self.class
    }

    pub fn enhancement(&self) -> Option<&Enhancement> {
        self.enhancement.as_ref()
    }
}
