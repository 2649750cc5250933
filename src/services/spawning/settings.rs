use crate::kernel::settings::group;

group! {
    SpawnSettings {
        /// Creeps that were spawned under a lease are replaced without a new one, except in austerity.
        standing_demand: bool = "population.standingDemand", pilot false, growth true;
        /// Ticks that a spawn waits for a full body before it takes what the energy on hand buys.
        patience: u32 = "population.patience", pilot 150, growth 150, range 0, 1500;
    }
}
