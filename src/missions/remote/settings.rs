use crate::kernel::settings::Authority::{self, Autonomous, Manual};
use crate::kernel::settings::group;

group! {
    RemoteSettings {
        /// Who admits a remote source.
        authority: Authority = "authority.remotes", pilot Autonomous, growth Autonomous;
        /// Who starts the road to a remote source.
        road_authority: Authority = "authority.remoteRoads", pilot Manual, growth Autonomous;
        /// The most remote rooms of one colony; 0 works none.
        rooms: u32 = "remotes.rooms", pilot 1, growth 12, range 0, 24;
        /// How many rooms from its colony a remote may lie.
        range: u32 = "remotes.range", pilot 1, growth 3, range 1, 4;
        /// The controller level from which keeper rooms and sector centres are worked where that pays; 9 works none.
        keepers_from: u32 = "remotes.keepersFrom", pilot 9, growth 7, range 7, 9;
        /// The most CLAIM parts of a reserver. Two or more build a buffer; one is replaced back to back; 0 never reserves.
        claim_parts: u32 = "remotes.claimParts", pilot 1, growth 4, range 0, 12;
        /// Containers and roads are built only where they repay. When off, every source that is worked gets them from RCL4.
        invest_by_return: bool = "remotes.investByReturn", pilot false, growth true;
        /// The ticks within which a container or road must repay.
        payback_ticks: u32 = "remotes.paybackTicks", pilot 30_000, growth 30_000, range 1000, 500_000;
    }
}
