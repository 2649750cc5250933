use crate::kernel::settings::Authority::{self, Autonomous, Manual};
use crate::kernel::settings::group;

group! {
    BalancingSettings {
        /// Whether targets move goods between colonies. A colony under manual neither sends nor receives.
        authority: Authority = "authority.balancing", pilot Manual, growth Autonomous;
        /// Whether goods for a colony without a terminal go in legs, through the colonies on the way.
        legs: bool = "industry.convoyLegs" for empire, pilot true, growth true;
        /// The most that balancing shifts at a time. It leaves alone a lack of under a tenth of this.
        lot: u32 = "industry.lot" for empire, pilot 1000, growth 1000, range 100, 10_000;
        /// The same for energy.
        energy_lot: u32 = "industry.energyLot" for empire, pilot 10_000, growth 10_000, range 100, 100_000;
    }
}
