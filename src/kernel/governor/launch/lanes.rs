//! Who gets the leases and the enhancements.
//!
//! From capacity 2, one lane rotates: first to a class that was never admitted, then to the longest waiting. The other
//! lanes go by priority, then urgency. At capacity 1 an overdue peer takes over when the running term ends. No wait
//! accrues at capacity 0.
//!
//! There is one slot for an enhancement when the posture is open, the horizon at least moderate, the tier healthy or
//! abundant and Memory not critical. There are two when abundant and extended. The order is priority, urgency, wait,
//! least recently enhanced, then class.

use enum_map::EnumMap;

use super::record::{Lane, Record};
use super::{Class, Urgency};
use crate::kernel::game::Tick;

/// At capacity 1, a class that has waited this long goes before its peers.
pub(super) const OVERDUE: u32 = 100;
/// A longer wait for an enhancement counts no more.
const ENHANCEMENT_WAIT_CAP: u32 = 100;

pub(super) type Records = EnumMap<Class, Record>;

/// Compared item by item; the greater goes first.
type Precedence = [u32; 5];

/// The class that ranks highest of those that have a rank. Class order breaks ties.
fn best(records: &Records, rank: &dyn Fn(Class, &Record) -> Option<Precedence>) -> Option<Class> {
    let ranks = records.iter().rev().filter_map(|(class, record)| Some((class, rank(class, record)?)));
    ranks.max_by_key(|&(_, rank)| rank).map(|(class, _)| class)
}

fn urgency(record: &Record) -> u32 {
    record.urgency.unwrap_or(Urgency::Low) as u32
}

fn priority_rank(class: Class, record: &Record, capacity: u32, now: Tick) -> Precedence {
    let wait = record.lease.wait(now);
    let overdue = capacity == 1 && wait >= OVERDUE;
    [class.priority(), if overdue { wait } else { 0 }, urgency(record), record.lease.held.into(), wait]
}

fn rotation_rank(class: Class, record: &Record, now: Tick) -> Precedence {
    let lease = &record.lease;
    [lease.granted.is_none().into(), lease.wait(now), lease.ticks_since_grant(now), class.priority(), urgency(record)]
}

fn enhancement_rank(class: Class, record: &Record, now: Tick) -> Precedence {
    let claim = &record.enhancement;
    [class.priority(), urgency(record), claim.wait(now).min(ENHANCEMENT_WAIT_CAP), claim.ticks_since_grant(now), 0]
}

/// Gives each class its lane for this tick. A running term is cut short only by a fall in capacity.
pub(super) fn assign_lanes(records: &Records, capacity: u32, now: Tick) -> EnumMap<Class, Option<Lane>> {
    let in_term = |record: &Record| record.lease.ticks_left(now) > 0;
    let by_priority = |class, record: &Record| priority_rank(class, record, capacity, now);
    let has_rotation = capacity >= 2;
    let mut lanes = EnumMap::<Class, Option<Lane>>::default();
    let mut seat = |lane, rank: &dyn Fn(Class, &Record) -> Option<Precedence>| {
        let unseated = |class: Class, record: &Record| lanes[class].is_none() && record.urgency.is_some();
        let chosen = best(records, &|class, record| rank(class, record).filter(|_| unseated(class, record)));
        chosen.map(|class| lanes[class] = Some(lane)).is_some()
    };

    let keeps_priority_lane = |record: &Record| in_term(record) && (record.lane == Lane::Priority || !has_rotation);
    for _ in 0..capacity - u32::from(has_rotation) {
        if !seat(Lane::Priority, &|class, record| keeps_priority_lane(record).then(|| by_priority(class, record))) {
            seat(Lane::Priority, &|class, record| Some(by_priority(class, record)));
        }
    }
    if has_rotation {
        let keeps_rotation_lane = |record: &Record| in_term(record) && record.lane == Lane::Rotation;
        if !seat(Lane::Rotation, &|class, record| keeps_rotation_lane(record).then(|| by_priority(class, record))) {
            seat(Lane::Rotation, &|class, record| Some(rotation_rank(class, record, now)));
        }
    }
    lanes
}

/// Tells which classes are enhanced in this tick. Running terms come first.
pub(super) fn assign_enhancements(records: &Records, slots: u32, now: Tick) -> EnumMap<Class, bool> {
    let mut enhanced = EnumMap::<Class, bool>::default();
    for _ in 0..slots {
        let pick = |running: bool| {
            best(records, &|class, record| {
                let open = !enhanced[class] && record.may_be_enhanced();
                let in_term = record.enhancement.ticks_left(now) > 0;
                (open && in_term == running).then(|| enhancement_rank(class, record, now))
            })
        };
        if let Some(class) = pick(true).or_else(|| pick(false)) {
            enhanced[class] = true;
        }
    }
    enhanced
}
