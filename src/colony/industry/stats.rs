use super::Industry;
use super::settings::MarketSettings;
use crate::colony::industry::{Readiness, Work, credits};
use crate::kernel::feature::{Context, stats};
use crate::kernel::reasons::Named;
use crate::kernel::world::Room;

stats! {
    /// The market
    MARKET(cx: &Context) {
        let purse = cx.get::<Industry>().purse();
        "market" {
            /// The account's credits.
            "credits" = credits(cx.world).whole();
            /// Credits from the bot's sales, in all.
            "earned" = purse.earned.whole();
            /// Credits for its purchases, in all.
            "spent" = purse.spent.whole();
            /// Those that count against today's cap.
            "spentToday" = purse.spent_today(cx.world.time, cx.settings().of::<MarketSettings>()).whole();
        }
    }
}

stats! {
    /// Industry, in colonies with a Storage
    INDUSTRY(cx: &Context, room: &Room) {
        let tasks = cx.get::<Industry>().tasks(room.name);
        if let Some(colony) = cx.get::<Industry>().colony(room.name).filter(|_| room.storage().is_some()) => {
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
        if let Some(terminal) = Readiness::of(cx.world, room) => {
            "terminal" {
                /// Ticks until it can send or deal.
                "cooldown" = terminal.cooldown;
                /// Its free space.
                "space" = terminal.space;
            }
        }
    }
}
