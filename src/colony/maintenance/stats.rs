use super::Maintenance;
use crate::kernel::feature::{Context, stats};
use crate::kernel::world::Room;

stats! {
    /// Repairs
    MAINTENANCE(cx: &Context, room: &Room) {
        let maintenance = cx.get::<Maintenance>();
        "maintenance" {
            let demand = maintenance.demand(room.name);
            /// Repairs that are due and funded.
            "jobs" = maintenance.jobs(room.name).len();
            /// Repairs that are due and wait for a budget.
            "deferred" = maintenance.deferred(room.name);
            /// The energy that the funded ones need.
            "backlog" = demand.energy;
            /// Energy a tick to be spent on them.
            "rate" = demand.rate;
            /// The threat from other players that ramparts are raised for: 0 calm, 1 watchful, 2 threatened.
            "menace" = maintenance.menace(room.name) as u32;
        }
    }
}
