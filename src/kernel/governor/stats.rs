use super::Governor;
use super::launch::Launch;
use crate::kernel::feature::{Context, stats};
use crate::kernel::governor::Class;
use crate::kernel::reasons::Named;

stats! {
    /// Governor
    GOVERNOR(cx: &Context) {
        let governor = cx.get::<Governor>();
        "governor" {
            /// 0 open, 1 recovery, 2 emergency.
            "posture" = governor.posture() as u32;
            /// 0 abundant, 1 healthy, 2 constrained, 3 critical.
            "tier" = governor.tier() as u32;
            /// 0 brief, 1 moderate, 2 extended.
            "horizon" = governor.horizon() as u32;
            /// What the bucket loses in a tick, smoothed; negative while it fills.
            "drain" = governor.drain();
            /// The capacity aimed for: the horizon's, or the operator's.
            "target" = governor.target();
            /// The capacity that the bucket has been seen to bear.
            "proven" = governor.proven();
            /// 1 while the operator's override runs.
            "overridden" = governor.active_override().is_some();
            /// The charged CPU: 0 sustainable, 1 overdrawn.
            "grade" = governor.grade() as u32;
            /// Pixels made, in total.
            "pixels" = governor.pixels();
            "memory" {
                let memory = governor.memory();
                /// The length of raw memory as it was last saved.
                "bytes" = cx.world.host().memory_size();
                /// 0 healthy, 1 elevated, 2 critical.
                "pressure" = memory.pressure() as u32;
                /// Bytes a tick, smoothed.
                "growth" = memory.growth.or_zero();
                /// Records that owners have dropped under pressure, in total.
                "reclaimed" = memory.reclaimed.dropped;
            }
        }
    }
}

stats! {
    /// Launch Control
    LAUNCH(cx: &Context) {
        let launch = cx.get::<Launch>();
        "launch" {
            let (grants, revocations) = launch.enhancement_totals();
            /// The admission cap: how many leases may be held.
            "capacity" = cx.get::<Governor>().capacity();
            /// Leases held now.
            "leases" = launch.leases();
            /// Leases given, renewals included, in total. Unlike `leases`, it misses none that lasts only a tick.
            "leasesGiven" = Class::ALL.iter().map(|&class| launch.totals(class).terms).sum::<u32>();
            /// The ticks for which each lease was held, in total.
            "leaseTicks" = Class::ALL.iter().map(|&class| launch.totals(class).ticks).sum::<u32>();
            /// How many leases may be enhanced.
            "slots" = cx.get::<Governor>().enhancement_slots();
            /// Enhancements held now.
            "enhancements" = launch.enhancements();
            /// Enhancements given, renewals included, in total.
            "grants" = grants;
            /// Enhancements that ended before their term, in total.
            "revocations" = revocations;
            "classes" {
                "<class>" for (class, standing) in Class::ALL.iter().map(|&class| (class, launch.standing(class))) => {
                    /// 1 while the class asks for a lease. The classes are `logistics`, `infrastructure`, `scouting`,
                    /// `intelligence`, `mineralDevelopment` and `remoteDevelopment`.
                    "requested" = standing.request.is_some();
                    /// 1 while it holds a lease.
                    "leased" = standing.lease.is_some();
                    /// 1 while that lease is enhanced.
                    "enhanced" = standing.enhancement.is_some();
                    /// Eligible ticks for which it has waited.
                    "waited" = standing.waited;
                    /// Leases that it was given, renewals included, in total.
                    "given" = launch.totals(class).terms;
                    /// Ticks in which it held one, in total.
                    "ticks" = launch.totals(class).ticks;
                    /// Those of them in which it was enhanced.
                    "enhancedTicks" = launch.totals(class).enhanced;
                }
            }
        }
    }
}
