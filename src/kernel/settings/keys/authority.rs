use crate::kernel::reasons::named;
use crate::kernel::settings::value::group;

named! {
    /// Who decides: the bot, or the operator item by item.
    pub enum Authority {
        Autonomous = "autonomous",
        Manual = "manual",
    }
}

use Authority::{Autonomous, Manual};

group! {
    /// Every key of this group falls to manual when the saved settings cannot be read.
    Authorities = "authority" {
        /// Who places construction sites in colonies. Under manual, each waits for `debug.approve`.
        construction: Authority = "construction", pilot Autonomous, growth Autonomous;
        /// Who admits a remote source.
        remotes: Authority = "remotes", pilot Autonomous, growth Autonomous;
        /// Who starts the road to a remote source.
        remote_roads: Authority = "remoteRoads", pilot Manual, growth Autonomous;
        /// Who admits a deposit.
        deposits: Authority = "deposits", pilot Autonomous, growth Autonomous;
        /// Who chooses new colonies. Under manual, only `debug.colonize` does.
        expansion: Authority = "expansion", pilot Manual, growth Autonomous;
        /// Whether the mineral is mined. Under manual it is not.
        minerals: Authority = "minerals", pilot Autonomous, growth Autonomous;
        /// Whether surplus is sold, boosts are stocked, and what an order lacks is bought, all unasked.
        industry: Authority = "industry", pilot Autonomous, growth Autonomous;
        /// Whether targets move goods between colonies. Under manual, nothing is sent.
        balancing: Authority = "balancing", pilot Manual, growth Autonomous;
        /// Who fires safe mode when a spawn or Storage is about to fall. Under manual, the advice is mailed instead.
        safe_mode: Authority = "safeMode", pilot Manual, growth Autonomous;
    }
}
