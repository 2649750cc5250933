use super::Allies;
use crate::kernel::feature::{Context, stats};

stats! {
    /// Allies
    ALLIES(cx: &Context) {
        "allies" {
            /// What has been sent in answer to friends' requests, in all, as its worth in energy.
            "given" = cx.get::<Allies>().gifts.total;
            /// Our own requests in segment 90.
            "requests" = cx.get::<Allies>().requests.len();
        }
    }
}
