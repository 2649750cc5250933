use super::Scouting;
use crate::kernel::feature::{Context, stats};

stats! {
    /// Scouting
    SCOUTING(cx: &Context) {
        "intel" {
            /// Rooms that scouts could not reach lately.
            "unreachable" = cx.get::<Scouting>().failures().count();
            /// Rooms that observers have looked at since the last global reset.
            "observed" = cx.get::<Scouting>().looks.1;
        }
    }
}
