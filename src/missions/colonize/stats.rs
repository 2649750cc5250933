use super::Colonizing;
use crate::kernel::feature::{Context, stats};

stats! {
    /// Colonising
    COLONIZING(cx: &Context) {
        "colonising" {
            let colonising = cx.get::<Colonizing>();
            /// Rooms that are being colonised or rescued.
            "ventures" = colonising.ventures().len();
            /// Colonies that are being abandoned.
            "evacuations" = colonising.evacuations().len();
            /// Colonies founded or rescued, in all.
            "founded" = colonising.founded();
        }
    }
}
