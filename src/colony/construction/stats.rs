use super::Construction;
use crate::kernel::feature::{Context, stats};
use crate::kernel::world::Room;

stats! {
    /// Construction
    CONSTRUCTION(cx: &Context, room: &Room) {
        let construction = cx.get::<Construction>();
        "construction" {
            let totals = construction.totals(room.name);
            /// Our open sites.
            "sites" = construction.queue(room.name).len();
            /// The energy that they still need.
            "backlog" = construction.backlog(cx.world, room.name);
            /// Approvals that wait to be carried out.
            "approved" = construction.approved(room).len();
            /// Domains that wait for a pass.
            "dirtyDomains" = construction.dirty_domains(room.name);
            /// Sites placed, in all.
            "placed" = totals.placed;
            /// Sites removed, in all.
            "removed" = totals.removed;
            /// A former owner's structures demolished, in all.
            "cleared" = totals.cleared;
        }
    }
}
