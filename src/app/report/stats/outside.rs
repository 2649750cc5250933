use super::stats;
use crate::app::empire::Empire;
use crate::kernel::reasons::Named;
use crate::kernel::world::Room;
use crate::missions::{Budget, Lifecycle, Objective, Operation, Phase};

stats! {
    /// Intelligence, colonising and deposits
    ABROAD(empire: &Empire) {
        "intel" {
            /// Rooms with a dossier.
            "dossiers" = empire.intel.dossiers().count();
            /// Those that paths keep out of.
            "dangerous" = empire.intel.dossiers().filter(|(_, it)| it.danger_until(empire.world.time).is_some()).count();
            /// Rooms that scouts could not reach lately.
            "unreachable" = empire.operations.scouting.failures().count();
        }
        "colonising" {
            let colonising = &empire.operations.colonising;
            /// Rooms that are being colonised or rescued.
            "ventures" = colonising.ventures().len();
            /// Colonies that are being abandoned.
            "evacuations" = colonising.evacuations().len();
            /// Colonies founded or rescued, in all.
            "founded" = colonising.founded();
        }
        "deposits" {
            let deposits = &empire.operations.deposits;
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

fn worked(operations: &[Operation]) -> impl Iterator<Item = &Objective> {
    operations.iter().flat_map(|operation| &operation.sources).filter(|it| it.lifecycle() != Lifecycle::Candidate)
}

stats! {
    /// Remotes and their allocation
    OUTSIDE(empire: &Empire, room: &Room) {
        let operations = empire.operations.remotes.operations(room.name);
        "remotes" {
            let admitted = || operations.iter().filter(|operation| operation.is_admitted());
            /// Rooms with an admitted source.
            "rooms" = admitted().count();
            /// Sources that are known and not worked.
            "candidates" = operations.iter().map(|it| it.sources.len()).sum::<usize>() - worked(operations).count();
            /// Admitted sources that a blocker holds back.
            "suspended" = worked(operations).filter(|it| it.lifecycle() == Lifecycle::Suspended).count();
            /// The estimated net of the funded sources, in energy a tick.
            "net" = worked(operations).filter(|it| it.is_funded()).map(|it| it.estimate.net()).sum::<f32>();
            "reservation" {
                /// Ticks left of our reservation, for each room that repays one.
                "<room>" in admitted().filter(|it| it.reserves).map(|it| (it.room, it.reserved_until.saturating_sub(empire.world.time)));
            }
            "sources" {
                "<id>" for (id, source) in worked(operations).map(|it| (it.source.as_str(), it)) => {
                    /// 1 preparing, 2 active, 3 paused, 4 suspended, 5 winding down.
                    "lifecycle" = source.lifecycle() as u32;
                    /// Its portfolio rank, from 0 to 100.
                    "rank" = source.rank.total();
                    /// Its estimated net, in energy a tick.
                    "estimate" = source.estimate.net();
                    /// What was fetched from it less the cost of its creeps, a tick.
                    "measured" = source.measured.net_rate();
                    /// Energy harvested since its admission.
                    "harvested" = source.measured.harvested;
                    /// Energy fetched since its admission.
                    "collected" = source.measured.collected;
                }
            }
        }
        "allocation" {
            let portfolio = &empire.operations.portfolio;
            /// Objectives admitted, in all.
            "admissions" = portfolio.changes(room.name).0;
            /// Objectives that lost their place, in all.
            "displacements" = portfolio.changes(room.name).1;
            if let Some((envelope, granted)) = portfolio.shares(room.name) => {
                "envelope" {
                    /// What the colony can spare of `spawnEnergy` (a tick), `spawnTime` (living parts), `workforce` (creeps),
                    /// `hauling` (CARRY parts), `cpu`, `construction` (energy) and `reservation` (rooms).
                    "<budget>" in Budget::ALL.iter().map(|&budget| (budget.name(), envelope.unwrap_or_default()[budget]));
                }
                "granted" {
                    /// What its objectives hold of each.
                    "<budget>" in Budget::ALL.iter().map(|&budget| (budget.name(), granted[budget]));
                }
            }
        }
    }
}
