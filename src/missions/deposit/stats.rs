use super::Deposits;
use super::prospect::Phase;
use crate::kernel::feature::{Context, stats};

stats! {
    /// Deposits
    DEPOSITS(cx: &Context) {
        "deposits" {
            let deposits = cx.get::<Deposits>();
            /// Deposits in reach of a colony.
            "known" = deposits.prospects().len();
            /// Those that are preparing, active or winding down.
            "live" = deposits.prospects().iter().filter(|it| it.phase != Phase::Candidate).count();
            /// Units brought home, in all.
            "delivered" = deposits.totals().0;
            /// Operations completed, in all.
            "completed" = deposits.totals().1;
        }
    }
}
