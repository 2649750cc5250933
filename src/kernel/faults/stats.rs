use super::Faults;
use crate::kernel::feature::{Context, stats};

stats! {
    /// Faults
    FAULTS(cx: &Context) {
        "faults" {
            /// Traps and timeouts survived, in total.
            "total" = cx.get::<Faults>().total();
            /// Units of work that are set aside now.
            "paused" = cx.get::<Faults>().paused(cx.world.time).count();
        }
    }
}
