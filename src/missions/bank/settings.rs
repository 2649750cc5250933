use crate::kernel::settings::Authority::{self, Autonomous, Manual};
use crate::kernel::settings::group;

group! {
    BankSettings {
        /// Who starts on a power bank.
        authority: Authority = "authority.powerBanks", pilot Manual, growth Autonomous;
        /// The most power banks that the empire works at a time; 0 works none. A colony works one.
        operations: u32 = "powerBanks.operations", pilot 1, growth 4, range 0, 30;
        /// The controller level from which a colony goes for power banks.
        from_level: u32 = "powerBanks.fromLevel", pilot 8, growth 7, range 6, 8;
        /// How many rooms from a colony a power bank may lie.
        range: u32 = "powerBanks.range", pilot 4, growth 5, range 0, 8;
        /// A colony that holds this much power goes for no more.
        most_stock: u32 = "powerBanks.mostStock", pilot 30_000, growth 30_000, range 0, 1_000_000;
    }
}
