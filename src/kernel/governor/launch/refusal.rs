//! Why a class holds no lease.

use super::lanes::OVERDUE;
use super::{Class, Launch};
use crate::kernel::game::Tick;
use crate::kernel::governor::{EMERGENCY_UNTIL, Governor, Posture, RECOVERY_AT, RECOVERY_UNTIL};
use crate::kernel::reasons::{Named, reasons};

reasons! {
    pub enum LeaseBlocker {
        NoRequest => "it has no work to ask a lease for", "";
        Emergency { bucket: u32, recovery: u32, open: u32 } =>
            "no leases in emergency posture: the bucket is {bucket}, recovery begins at {recovery} and leases at {open}",
            "wait for the bucket to fill; debug.cpu() shows what spends it";
        Recovery { bucket: u32, open: u32 } =>
            "no leases in recovery posture: the bucket is {bucket} and must reach {open}",
            "wait for the bucket to fill; debug.cpu() shows what spends it";
        Overridden { ticks: u32 } => "the operator's override holds capacity at 0 for {ticks} more ticks",
            "debug.override(\"off\")";
        BriefHorizon { bucket: u32, drain: f32, runway: u32, floor: u32 } =>
            "the horizon is brief: the bucket of {bucket} drains by {drain:.1} a tick and reaches {floor} in {runway} ticks",
            "spend less CPU; debug.cpu() shows what spends it";
        Unproven { ticks: u32 } => "proven capacity is 0, and rises in {ticks} ticks if the bucket holds", "";
        PeerHolds { holder: Class, waited: u32, overdue: u32 } =>
            "the only lease is with its peer {holder}; it has waited {waited} ticks, and takes over at the first end of a term after {overdue}",
            "";
        Outranked { holder: Class } => "the only lease is with {holder}, which ranks higher",
            "a lane rotates from capacity 2; debug.governor() shows what limits it";
        LanesFull { capacity: u32, waited: u32, ticks: u32 } =>
            "all {capacity} of {capacity} leases are held; it has waited {waited} ticks, and a term ends in {ticks}", "";
        JustAsked => "it has only just asked, and is considered in the next tick", "";
    }
}

impl LeaseBlocker {
    /// Why no class at all can have a lease.
    pub fn of_governor(governor: &Governor, now: Tick) -> Option<LeaseBlocker> {
        let bucket = governor.bucket();
        Some(match (governor.posture(), governor.active_override()) {
            _ if governor.capacity() > 0 => return None,
            (Posture::Emergency, _) => {
                LeaseBlocker::Emergency { bucket, recovery: EMERGENCY_UNTIL, open: RECOVERY_UNTIL }
            }
            (Posture::Recovery, _) => LeaseBlocker::Recovery { bucket, open: RECOVERY_UNTIL },
            (_, Some(order)) if order.target == 0 => {
                LeaseBlocker::Overridden { ticks: order.ticks_left(now).saturating_sub(1) }
            }
            _ if governor.target() == 0 => {
                let runway = governor.runway().unwrap_or(0);
                LeaseBlocker::BriefHorizon { bucket, drain: governor.drain(), runway, floor: RECOVERY_AT }
            }
            _ => LeaseBlocker::Unproven { ticks: governor.next_proof_in().unwrap_or(0) },
        })
    }
}

impl Launch {
    /// `None` while the class holds a lease. The governor's refusal comes first, since owners stop asking in austerity.
    pub fn refusal(&self, class: Class, governor: &Governor, now: Tick) -> Option<LeaseBlocker> {
        let record = &self.records[class];
        if record.lease.held {
            return None;
        }
        if let Some(block) = LeaseBlocker::of_governor(governor, now) {
            return Some(block);
        }
        if record.urgency.is_none() {
            return Some(LeaseBlocker::NoRequest);
        }
        let (capacity, waited) = (governor.capacity(), record.lease.wait(now));
        let holders = || Class::ALL.iter().copied().filter(|&other| self.lease(other).is_some());
        Some(match holders().next() {
            _ if self.leases() < capacity => LeaseBlocker::JustAsked,
            Some(holder) if capacity == 1 && holder.priority() > class.priority() => LeaseBlocker::Outranked { holder },
            Some(holder) if capacity == 1 && holder.priority() == class.priority() => {
                LeaseBlocker::PeerHolds { holder, waited, overdue: OVERDUE }
            }
            _ => {
                let terms = holders().map(|holder| self.records[holder].lease.ticks_left(now));
                LeaseBlocker::LanesFull { capacity, waited, ticks: terms.min().unwrap_or(0) }
            }
        })
    }
}
