use super::Alerts;
use crate::kernel::feature::{Context, stats};

stats! {
    /// Alerts
    ALERTS(cx: &Context) {
        "alerts" {
            /// Alerts raised, in total.
            "total" = cx.get::<Alerts>().total();
            /// Conditions that stand now, as `debug.alerts()` lists them.
            "standing" = cx.get::<Alerts>().standing().len();
        }
    }
}
