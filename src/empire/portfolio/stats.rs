use super::Portfolio;
use crate::kernel::feature::{Context, stats};
use crate::kernel::reasons::Named;
use crate::kernel::world::Room;
use crate::missions::Budget;

stats! {
    /// Allocation
    ALLOCATION(cx: &Context, room: &Room) {
        "allocation" {
            let portfolio = cx.get::<Portfolio>();
            /// Objectives admitted, in all.
            "admissions" = portfolio.changes(room.name).0;
            /// Objectives that lost their place, in all.
            "displacements" = portfolio.changes(room.name).1;
            if let Some((envelope, granted)) = portfolio.shares(room.name) => {
                "envelope" {
                    /// What the colony can spare of `spawnEnergy` (a tick), `spawnTime` (living parts), `workforce` (creeps),
                    /// `hauling` (CARRY parts), `cpu`, `construction` (energy) and `reservation` (rooms).
                    "<budget>" in Budget::ALL.iter().map(|&budget| (budget.key(), envelope.unwrap_or_default()[budget]));
                }
                "granted" {
                    /// What its objectives hold of each.
                    "<budget>" in Budget::ALL.iter().map(|&budget| (budget.key(), granted[budget]));
                }
            }
        }
    }
}
