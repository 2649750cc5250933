use super::Banks;
use crate::kernel::feature::{Context, stats};

stats! {
    /// Power banks
    BANKS(cx: &Context) {
        "powerBanks" {
            let banks = cx.get::<Banks>();
            /// Banks in reach of a colony.
            "known" = banks.raids.len();
            /// Those that are being broken or fetched.
            "live" = banks.live().count();
            /// Banks broken, in all.
            "broken" = banks.broken;
            /// Banks started and not broken, in all.
            "givenUp" = banks.given_up;
            /// Power brought home, in all.
            "delivered" = banks.delivered;
        }
    }
}
