use super::Economy;
use super::ledger::Ledger;
use crate::colony::economy::Cause;
use crate::kernel::feature::{Context, stats};
use crate::kernel::reasons::Named;
use crate::kernel::world::Room;

stats! {
    /// Economy and ledger
    ECONOMY(cx: &Context, room: &Room) {
        let (economy, ledger) = (cx.get::<Economy>(), cx.get::<Ledger>());
        if let Some(assessment) = economy.assessment(room.name) => {
            "economy" {
                let (reserves, budget) = (assessment.reserves, assessment.budget);
                /// 0 starved, 1 strained, 2 stable, 3 surplus.
                "status" = assessment.status as u32;
                /// 1 in emergency mode.
                "emergency" = assessment.emergency;
                /// The strategic surplus: 0 inactive, 1 building, 2 sustained, 3 overflow.
                "surplus" = assessment.surplus as u32;
                /// The Storage's energy; without one, that of containers, piles, spawns and extensions.
                "reserve" = reserves.stock;
                /// The minimum operating reserve; 0 without a Storage.
                "minimum" = reserves.minimum;
                /// The reserve that is aimed for.
                "target" = reserves.target;
                /// The most energy that the Storage takes; 0 without one.
                "ceiling" = reserves.ceiling;
                /// The reserve's change a tick, smoothed.
                "trend" = assessment.trend;
                /// Energy a tick from the sources that are staffed.
                "income" = budget.income;
                /// Energy a tick that replacing the living creeps costs.
                "upkeep" = budget.upkeep;
                "budget" {
                    /// Energy a tick for the controller.
                    "upgrade" = budget.upgrade;
                    /// Energy a tick for sites.
                    "build" = budget.build;
                    /// Energy a tick for repairs, at most.
                    "repair" = budget.repair;
                }
                /// The operator's alarms that ring now.
                "alarms" = economy.alarms().iter().filter(|it| it.room == room.name && it.ringing.is_on()).count();
            }
        }
        "ledger" {
            "<resource>" for (resource, book) in ledger.books(room.name).iter().map(|book| (book.resource, book)) => {
                /// All that the colony held at the last census, which is taken every 100 ticks.
                "stock" = book.stock;
                /// Gains less losses a tick, smoothed.
                "net" = book.net_rate();
                "total" {
                    /// The running total of a cause, once it has occurred: gains are positive, losses negative. The
                    /// causes are `sources`, `remotes`, `regeneration`, `spawn`, `build`, `repair`, `upgrade`, `towers`,
                    /// `linkLoss`, `decay`, `trade`, `minerals`, `industry`, `power`, `nuke` and `unexplained`.
                    "<cause>" in Cause::ALL.iter().map(|&cause| (cause.name(), book.total(cause))).filter(|it| it.1 != 0);
                }
            }
        }
        "sources" {
            "<id>" for (id, record) in ledger.yields(room.name).iter().map(|record| (record.id.as_str(), record)) => {
                /// Harvest intents, in total.
                "attempts" = record.attempts;
                /// Those that the game refused.
                "refused" = record.refused;
                /// Energy harvested, in total.
                "harvested" = record.harvested;
                /// What the source could have given, in total.
                "expected" = record.expected.floor();
                /// The difference of the two.
                "missed" = record.missed().floor();
            }
        }
    }
}
