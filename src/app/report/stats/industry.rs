use super::stats;
use crate::app::empire::Empire;
use crate::colony::industry::{Readiness, Work, credits};
use crate::kernel::reasons::Named;
use crate::kernel::world::Room;

stats! {
    /// The market
    MARKET(empire: &Empire) {
        let purse = empire.industry.purse();
        "market" {
            /// The account's credits.
            "credits" = credits(&empire.world).whole();
            /// Credits from the bot's sales, in all.
            "earned" = purse.earned.whole();
            /// Credits for its purchases, in all.
            "spent" = purse.spent.whole();
            /// Those that count against today's cap.
            "spentToday" = purse.spent_today(empire.world.time, &empire.config.settings().market).whole();
        }
    }
}

stats! {
    /// Industry, in colonies with a Storage
    INDUSTRY(empire: &Empire, room: &Room) {
        let tasks = empire.industry.tasks(room.name);
        if let Some(colony) = empire.industry.colony(room.name).filter(|_| room.storage().is_some()) => {
            "industry" {
                /// 1 while the mineral should be mined.
                "mining" = matches!(colony.mining, Some(Ok(_)));
                /// Units that labs and the factory have made, in all.
                "made" = colony.made;
                /// Orders that wait for something.
                "waiting" = tasks.iter().filter(|task| task.blocker.is_some()).count();
                "orders" {
                    /// Open orders of a kind: `make`, `buy`, `sell`, `send`, `convoy` or `boost`.
                    "<kind>" in Work::ALL.iter().map(|&work| (work, tasks.iter().filter(|task| task.work == work).count()));
                }
            }
        }
        if let Some(terminal) = Readiness::of(&empire.world, room) => {
            "terminal" {
                /// Ticks until it can send or deal.
                "cooldown" = terminal.cooldown;
                /// Its free space.
                "space" = terminal.space;
            }
        }
    }
}
