use crate::kernel::settings::group;

group! {
    EconomySettings {
        /// Multiplies the minimum reserve and the reserve target of every level.
        reserve_scale: f32 = "economy.reserveScale", pilot 1.0, growth 1.0, range 0.1, 4.0;
        /// The share of net income that is saved while a Storage is below its target.
        savings_share: f32 = "economy.savingsShare", pilot 0.5, growth 0.25, range 0.05, 1.0;
        /// Ticks over which the minimum reserve of a new Storage rises from nothing.
        ramp_ticks: u32 = "economy.rampTicks", pilot 3000, growth 3000, range 1, 50_000;
        /// The share of the spendable energy that builders get while there are sites.
        build_share: f32 = "economy.buildShare", pilot 0.7, growth 0.85, range 0.1, 1.0;
        /// The share of net income that repairs may take without a surplus.
        repair_share: f32 = "economy.repairShare", pilot 0.15, growth 0.1, range 0.0, 1.0;
    }
}
