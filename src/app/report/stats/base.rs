use super::stats;
use crate::app::empire::Empire;
use crate::kernel::world::Room;

stats! {
    /// Layout, construction and repair
    BASE(empire: &Empire, room: &Room) {
        let Empire { layouts, construction, maintenance, .. } = empire;
        "layout" {
            /// 1 while a search for a plan runs.
            "planning" = layouts.progress(room.name).is_some();
            if let Some(plan) = layouts.plan(room.name) => {
                /// The plan's score, from 0 to 100.
                "score" = plan.score().total();
                /// 1 when every RCL8 structure has a place.
                "whole" = plan.is_whole();
                /// The tiles of the perimeter; 0 until it is planned.
                "perimeter" = plan.perimeter().map_or(0, |perimeter| perimeter.line.len());
                /// Those of them that lack a rampart or wall.
                "gaps" = plan.gaps(room).count();
            }
        }
        "construction" {
            let totals = construction.totals(room.name);
            /// Our open sites.
            "sites" = construction.queue(room.name).len();
            /// The energy that they still need.
            "backlog" = construction.backlog(&empire.world, room.name);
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
        }
    }
}
