//! Launch Control: the only giver of leases for optional work.
//!
//! A class has at most one request, and only while it has work. A lease is empire-wide. An owner publishes its request
//! in every tick, and finds its lease in the next. A lease gates planning and new investment, never living creeps or
//! the operator's orders.

mod lanes;
mod lease;
mod record;
mod refusal;
#[cfg(test)]
mod tests;

pub use lease::{Class, Enhancement, Lease, LeaseRequest, Urgency};
pub use record::Lane;
pub use refusal::LeaseBlocker;

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};

use lanes::Records;
use record::{Record, TERM};

use super::{Governor, age};
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::Tick;
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::reasons::Named;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Launch {
    #[serde(with = "in_class_order")]
    records: Records,
    /// Enhancements given, renewals included.
    grants: u32,
    /// Enhancements that ended before their term.
    revocations: u32,
    /// By class. They count no decision, so they are saved only along with one, which a lease's end is.
    totals: [LeaseTotals; Class::LENGTH],
    /// The tick and the reason of each class's latest word in this instance.
    #[serde(skip)]
    heard: EnumMap<Class, Option<(Tick, &'static str)>>,
    #[serde(skip)]
    leases: EnumMap<Class, Option<Lease>>,
    #[serde(skip)]
    now: Tick,
    #[serde(skip)]
    dirty: Dirty,
}

/// The records are saved as a list.
mod in_class_order {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Records;

    pub fn serialize<S: Serializer>(records: &Records, serializer: S) -> Result<S::Ok, S::Error> {
        records.as_slice().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Records, D::Error> {
        Deserialize::deserialize(deserializer).map(Records::from_array)
    }
}

impl Section for Launch {
    const NAME: &'static str = "launch";
    const EXPENDABLE: bool = true;

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

/// What one class has had in all. Many leases last one tick, which a sampler of the present state misses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct LeaseTotals {
    /// Terms begun, renewals included.
    pub terms: u32,
    pub ticks: u32,
    pub enhanced: u32,
}

/// How one class stands, for the operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeaseStanding {
    pub request: Option<LeaseRequest>,
    /// The lane and the ticks left, while it holds a lease.
    pub lease: Option<(Lane, u32)>,
    /// The ticks left, while it is enhanced.
    pub enhancement: Option<u32>,
    pub waited: u32,
}

impl Feature for Launch {
    fn hooks(&self) -> &'static Hooks {
        &Hooks::NONE
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }
}

impl Launch {
    /// Replaces a class's request; the tick calls it for each class, late in every tick.
    /// Without a request the lease ends at once, and so does an enhancement without extra work.
    pub fn publish(&mut self, class: Class, request: Option<LeaseRequest>) {
        self.heard[class] = Some((self.now, request.map_or("", |request| request.reason)));
        let before = self.records[class];
        let (urgency, extra) = (request.map(|request| request.urgency), request.is_some_and(|request| request.extra));
        self.records[class] = Record { urgency, extra, stale: None, ..before };
        if self.records[class] != before {
            self.end_unfounded(class);
            self.issue(class);
            self.dirty.mark();
        }
    }

    /// Runs right after the governor.
    pub fn update(&mut self, governor: &Governor, now: Tick) {
        self.allocate(governor.capacity(), governor.enhancement_slots(), now);
    }

    fn allocate(&mut self, capacity: u32, slots: u32, now: Tick) {
        let before = self.records;
        self.now = now;
        Class::ALL.iter().for_each(|&class| self.age_request(class));
        self.grant_leases(capacity);
        Class::ALL.iter().for_each(|&class| self.end_unfounded(class));
        self.grant_enhancements(slots);
        Class::ALL.iter().for_each(|&class| self.issue(class));
        self.count();
        if self.records != before {
            self.dirty.mark();
        }
    }

    fn count(&mut self) {
        for (record, totals) in self.records.values().zip(&mut self.totals).filter(|(record, _)| record.lease.held) {
            totals.terms += u32::from(record.lease.granted == Some(self.now));
            totals.ticks += 1;
            totals.enhanced += u32::from(record.enhancement.held);
        }
    }

    /// A request that is no longer published, as when its owner is set aside, lapses after one term.
    fn age_request(&mut self, class: Class) {
        let (now, record) = (self.now, &mut self.records[class]);
        // A new instance has heard nothing yet, and takes the saved request for last tick's.
        let (heard, _) = *self.heard[class].get_or_insert((now.wrapping_sub(1), ""));
        if record.urgency.is_some() && age(now, heard) > 1 {
            record.stale.get_or_insert(heard);
        }
        if record.stale.is_some_and(|since| age(now, since) > TERM) {
            (record.urgency, record.extra, record.stale) = (None, false, None);
        }
    }

    fn grant_leases(&mut self, capacity: u32) {
        let now = self.now;
        let lanes = lanes::assign_lanes(&self.records, capacity, now);
        for (record, lane) in self.records.values_mut().zip(lanes.into_values()) {
            match lane {
                Some(_) if record.lease.ticks_left(now) == 0 => record.lease.grant(now),
                Some(_) => {}
                None => {
                    record.lease.held = false;
                    record.lease.set_waiting(record.urgency.is_some() && capacity > 0, now);
                }
            }
            record.lane = lane.unwrap_or_default();
        }
    }

    fn grant_enhancements(&mut self, slots: u32) {
        let now = self.now;
        let chosen = lanes::assign_enhancements(&self.records, slots, now);
        for (record, chosen) in self.records.values_mut().zip(chosen.into_values()) {
            let in_term = record.enhancement.ticks_left(now) > 0;
            if !chosen {
                self.revocations += u32::from(in_term);
                record.enhancement.held = false;
                record.enhancement.set_waiting(record.may_be_enhanced() && slots > 0, now);
            } else if !in_term {
                self.grants += 1;
                record.enhancement.grant(now);
            }
        }
    }

    /// Ends a lease that has lost its request, and an enhancement that has lost its lease or its work.
    fn end_unfounded(&mut self, class: Class) {
        let record = &mut self.records[class];
        if record.urgency.is_none() {
            record.lease.withdraw();
        }
        if !record.may_be_enhanced() {
            self.revocations += u32::from(record.enhancement.ticks_left(self.now) > 0);
            record.enhancement.withdraw();
        }
    }

    fn issue(&mut self, class: Class) {
        let record = &self.records[class];
        self.leases[class] = record.lease.held.then(|| Lease::new(class, record.enhancement.held));
    }

    pub fn lease(&self, class: Class) -> Option<&Lease> {
        self.leases[class].as_ref()
    }

    pub fn standing(&self, class: Class) -> LeaseStanding {
        let Record { urgency, extra, lane, lease, enhancement, .. } = self.records[class];
        let reason = self.heard[class].map_or("", |(_, reason)| reason);
        LeaseStanding {
            request: urgency.map(|urgency| LeaseRequest { urgency, reason, extra }),
            lease: lease.held.then(|| (lane, lease.ticks_left(self.now))),
            enhancement: enhancement.held.then(|| enhancement.ticks_left(self.now)),
            waited: lease.wait(self.now),
        }
    }

    /// Leases held now.
    pub fn leases(&self) -> u32 {
        self.leases.values().flatten().count() as u32
    }

    /// Enhancements held now.
    pub fn enhancements(&self) -> u32 {
        self.leases.values().flatten().filter_map(Lease::enhancement).count() as u32
    }

    pub fn totals(&self, class: Class) -> LeaseTotals {
        self.totals[class as usize]
    }

    /// Enhancements ever given, and those of them that ended early.
    pub fn enhancement_totals(&self) -> (u32, u32) {
        (self.grants, self.revocations)
    }
}
