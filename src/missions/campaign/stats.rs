use super::{Campaigns, Phase};
use crate::kernel::feature::{Context, stats};

stats! {
    /// Campaigns
    CAMPAIGNS(cx: &Context) {
        "campaigns" {
            let all = cx.get::<Campaigns>();
            /// Campaigns under way.
            "live" = all.campaigns.iter().filter(|it| it.state.phase != Phase::Proposed).count();
            /// Their squads.
            "squads" = all.campaigns.iter().map(|it| it.state.squads.len()).sum::<usize>();
            /// Campaigns won, in all.
            "won" = all.won;
            /// Campaigns given up, in all.
            "givenUp" = all.given_up;
            /// Units of loot brought home, in all.
            "looted" = all.looted;
        }
    }
}
