use crate::kernel::settings::group;

group! {
    PopulationSettings {
        /// The most harvesters on one source. Fewer are used as soon as larger bodies are affordable.
        harvesters_per_source: u32 = "population.harvestersPerSource", pilot 1, growth 8, range 1, 8;
        /// The most WORK parts of a harvester. Above 6, it works in bursts once CPU is scarcer than energy.
        harvester_work: u32 = "population.harvesterWork", pilot 5, growth 12, range 1, 30;
        /// From RCL4 too, a colony has as many upgraders and builders as its income feeds. When off, it has one of each, and a second for a surplus or for large sites.
        sized_to_income: bool = "population.sizedToIncome", pilot false, growth true;
        /// The most upgraders, and the most builders, of a colony.
        most_workers: u32 = "population.mostWorkers", pilot 8, growth 14, range 1, 30;
    }
}
