use super::stats;
use crate::app::empire::Empire;

stats! {
    /// Faults and alerts
    HEALTH(empire: &Empire) {
        "faults" {
            /// Traps and timeouts survived, in total.
            "total" = empire.faults.total();
            /// Units of work that are set aside now.
            "paused" = empire.faults.paused(empire.world.time).count();
        }
        "alerts" {
            /// Alerts raised, in total.
            "total" = empire.alerts.total();
            /// Conditions that stand now, as `debug.alerts()` lists them.
            "standing" = empire.alerts.standing().len();
        }
    }
}
