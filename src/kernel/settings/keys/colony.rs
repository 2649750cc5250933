use crate::kernel::settings::value::group;

group! {
    EconomySettings = "economy" {
        /// Multiplies the minimum reserve and the reserve target of every level.
        reserve_scale: f32 = "reserveScale", pilot 1.0, growth 1.0, range 0.1, 4.0;
        /// The share of net income that is saved while a Storage is below its target.
        savings_share: f32 = "savingsShare", pilot 0.5, growth 0.25, range 0.05, 1.0;
        /// Ticks over which the minimum reserve of a new Storage rises from nothing.
        ramp_ticks: u32 = "rampTicks", pilot 3000, growth 3000, range 1, 50_000;
        /// The share of the spendable energy that builders get while there are sites.
        build_share: f32 = "buildShare", pilot 0.7, growth 0.85, range 0.1, 1.0;
        /// The share of net income that repairs may take without a surplus.
        repair_share: f32 = "repairShare", pilot 0.15, growth 0.1, range 0.0, 1.0;
    }
}

group! {
    PopulationSettings = "population" {
        /// The most harvesters on one source. Fewer are used as soon as larger bodies are affordable.
        harvesters_per_source: u32 = "harvestersPerSource", pilot 1, growth 8, range 1, 8;
        /// The most WORK parts of a harvester. Above 6, it works in bursts once CPU is scarcer than energy.
        harvester_work: u32 = "harvesterWork", pilot 5, growth 12, range 1, 30;
        /// Demand approved under a lease stands after the lease ends, until austerity.
        standing_demand: bool = "standingDemand", pilot false, growth true;
        /// From RCL4 too, upgraders and builders are sized to income. Off: one of each, and a second when warranted.
        sized_to_income: bool = "sizedToIncome", pilot false, growth true;
        /// The most upgraders, and the most builders, of a colony.
        most_workers: u32 = "mostWorkers", pilot 8, growth 14, range 1, 30;
        /// Ticks that a spawn waits for a full body before it takes what the energy on hand buys.
        patience: u32 = "patience", pilot 150, growth 150, range 0, 1500;
    }
}

group! {
    HaulingSettings = "hauling" {
        /// The need computed from distance and income adds haulers at once. Off: each must be shown to be missing.
        computed_need: bool = "computedNeed", pilot false, growth true;
        /// Multiplies the CARRY parts computed from distance and income.
        margin: f32 = "margin", pilot 1.2, growth 1.05, range 1.0, 3.0;
        /// A tower is refilled ahead of the Storage's reserve below this much energy.
        tower_buffer: u32 = "towerBuffer", pilot 600, growth 500, range 100, 1000;
    }
}
