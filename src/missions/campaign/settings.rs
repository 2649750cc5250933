use crate::kernel::settings::Authority::{self, Autonomous, Manual};
use crate::kernel::settings::group;

group! {
    CampaignSettings {
        /// Who starts on a stronghold, walls in the way, an abandoned store, or raiders who are too strong for guards. No player's room is ever attacked unasked.
        authority: Authority = "authority.campaigns", pilot Manual, growth Autonomous;
        /// The highest level of stronghold that is cleared; 0 clears none.
        stronghold_level: u32 = "campaigns.strongholdLevel", pilot 4, growth 4, range 0, 4;
        /// How many rooms from a colony the bot starts a campaign by itself.
        range: u32 = "campaigns.range", pilot 3, growth 4, range 0, 8;
        /// A campaign is given up after this many squads have failed.
        most_failures: u32 = "campaigns.mostFailures", pilot 2, growth 3, range 1, 20;
    }
}
