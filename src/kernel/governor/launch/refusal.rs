//! Why a class holds no lease.

use super::lanes::OVERDUE;
use super::{Class, Launch};
use crate::kernel::game::Tick;
use crate::kernel::governor::{EMERGENCY_UNTIL, Governor, Posture, RECOVERY_AT, RECOVERY_UNTIL};
use crate::kernel::reasons::{Named, reasons};

reasons! {
    pub enum LeaseBlocker {
        NoRequest => "it has no work waiting", "";
        Emergency { bucket: u32, recovery: u32, open: u32 } =>
            "the bucket is nearly empty at {bucket}; the emergency ends at {recovery}, and optional work resumes at {open}",
            "wait for the bucket to fill; debug.cpu() shows what spends it";
        Recovery { bucket: u32, open: u32 } =>
            "optional work is paused while the bucket refills: it is {bucket} and must reach {open}",
            "wait for the bucket to fill; debug.cpu() shows what spends it";
        Overridden { ticks: u32 } => "your override pauses all optional work for {ticks} more ticks",
            "debug.override(\"off\")";
        BriefHorizon { bucket: u32, drain: f32, runway: u32, floor: u32 } =>
            "CPU is running out: the bucket of {bucket} drains by {drain:.1} a tick and reaches {floor} in {runway} ticks",
            "spend less CPU; debug.cpu() shows what spends it";
        Unproven { ticks: u32 } => "optional work resumes in {ticks} ticks if the bucket holds", "";
        PeerHolds { holder: Class, waited: u32, overdue: u32 } =>
            "CPU allows one kind of optional work, and it is the turn of {holder}; this has waited {waited} ticks, and gets the first turn after {overdue}",
            "";
        Outranked { holder: Class } => "CPU allows one kind of optional work, and {holder} ranks higher",
            "with CPU for two, all kinds take turns; debug.governor() shows what limits that";
        LanesFull { capacity: u32, waited: u32, ticks: u32 } =>
            "CPU allows {capacity} kinds of optional work, and that many run; this has waited {waited} ticks, and a turn ends in {ticks}", "";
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
