use super::Intel;
use crate::kernel::feature::{Context, stats};

stats! {
    /// Intelligence
    INTEL(cx: &Context) {
        "intel" {
            /// Rooms with a dossier.
            "dossiers" = cx.get::<Intel>().dossiers().count();
            /// Those that paths keep out of.
            "dangerous" = cx.get::<Intel>().dossiers().filter(|(_, it)| it.danger_until(cx.world.time).is_some()).count();
        }
    }
}
