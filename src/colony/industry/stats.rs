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
            /// Credits for its purchases and fees, in all.
            "spent" = purse.spent.whole();
            /// The fees for standing orders among those.
            "fees" = purse.fees.whole();
            /// The change in the account's credits that is not the bot's doing, in all.
            "other" = purse.by_others(cx.world);
            /// The bot's orders that stand on the market.
            "standing" = purse.open_orders();
            /// The credits that count against today's cap.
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
                    /// Open orders of a kind: `make`, `buy`, `sell`, `send`, `convoy`, `boost`, `reverse` or `unboost`.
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

stats! {
    /// Commodities and requested goods
    SUPPLIES(cx: &Context) {
        let industry = cx.get::<Industry>();
        let lots = || industry.commodities.verdicts.iter().filter_map(|(_, lot)| lot.as_ref().ok());
        "commodities" {
            /// The kinds of deposit of whose yield something is being made.
            "chains" = lots().count();
            /// The highest factory level that they take.
            "level" = lots().filter_map(|lot| lot.bill.steps.first()).map(|step| step.recipe.level).max().unwrap_or(0);
            /// What their next lots bring beyond their inputs, in energy.
            "gain" = lots().map(|lot| lot.sum.total()).sum::<f32>();
        }
        let requested = industry.all_requested();
        "requested" {
            /// Units of boosts and ops that missions, upgraders and power creeps have asked the colonies to hold.
            "wanted" = requested.total();
            /// Those of them that some colony holds.
            "held" = requested.iter().map(|(resource, amount)| industry.free_in_all(resource).min(amount)).sum::<u32>();
        }
    }
}
