//! What is saved of one class. It holds tick stamps and no counters, so it changes only when a decision does.

use serde::{Deserialize, Serialize};

use super::Urgency;
use crate::kernel::game::Tick;
use crate::kernel::governor::age;
use crate::kernel::reasons::named;

/// The term of a lease and of an enhancement.
pub(super) const TERM: u32 = 25;

named! {
    #[derive(Default)]
    pub enum Lane {
        #[default]
        Priority = "priority",
        Rotation = "rotation",
    }
}

/// A class's claim on one kind of slot: a lease, or an enhancement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Claim {
    pub held: bool,
    /// The start of the latest term.
    pub granted: Option<Tick>,
    /// Ticks waited before `waiting`.
    waited: u32,
    waiting: Option<Tick>,
}

impl Claim {
    pub fn grant(&mut self, now: Tick) {
        *self = Claim { held: true, granted: Some(now), waited: 0, waiting: None };
    }

    /// Ends the term and the wait.
    pub fn withdraw(&mut self) {
        *self = Claim { granted: self.granted, ..Claim::default() };
    }

    pub fn ticks_since_grant(&self, now: Tick) -> u32 {
        self.granted.map_or(u32::MAX, |granted| age(now, granted))
    }

    pub fn ticks_left(&self, now: Tick) -> u32 {
        if self.held { TERM.saturating_sub(self.ticks_since_grant(now)) } else { 0 }
    }

    /// Eligible ticks without a grant.
    pub fn wait(&self, now: Tick) -> u32 {
        self.waited.saturating_add(self.waiting.map_or(0, |since| now.saturating_sub(since)))
    }

    /// Starts or pauses the wait. A paused one keeps what it has earned.
    pub fn set_waiting(&mut self, waiting: bool, now: Tick) {
        if waiting {
            self.waiting = Some(self.waiting.map_or(now, |since| since.min(now)));
        } else {
            (self.waited, self.waiting) = (self.wait(now), None);
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Record {
    /// The request's urgency; `None` without a request. It is saved, or a reset would end every lease.
    pub urgency: Option<Urgency>,
    pub extra: bool,
    /// When the request was last published, once that is more than a tick ago.
    pub stale: Option<Tick>,
    pub lane: Lane,
    pub lease: Claim,
    pub enhancement: Claim,
}

impl Record {
    pub fn may_be_enhanced(&self) -> bool {
        self.lease.held && self.extra && self.stale.is_none()
    }
}
