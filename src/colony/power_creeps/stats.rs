use super::PowerCreeps;
use crate::kernel::feature::{Context, stats};

stats! {
    /// Power creeps
    POWER_CREEPS(cx: &Context) {
        let all = cx.get::<PowerCreeps>();
        "powerCreeps" {
            /// Those of the account.
            "total" = all.posts.len();
            /// Those that live and that the bot runs.
            "working" = all.posts.iter().filter(|post| post.blocker.is_none() && post.home.is_some()).count();
            /// Steps that cannot be undone, and wait for their setting.
            "advice" = all.advice.len();
            /// Uses of a power other than generating ops, in all.
            "uses" = all.uses;
        }
    }
}
