use crate::kernel::settings::value::group;

group! {
    IndustrySettings = "industry" {
        /// The most WORK parts of a mineral's miner.
        miner_work: u32 = "minerWork", pilot 10, growth 20, range 1, 33;
        /// Idle labs make this much of UO, LH, UH, KO and LO, where the inputs are there.
        boost_stock: u32 = "boostStock", pilot 0, growth 1500, range 0, 50_000;
        /// The target of each base mineral, for a colony with a terminal and no other target.
        mineral_target: u32 = "mineralTarget", pilot 0, growth 3000, range 0, 100_000;
        /// A colony with no other target for energy takes its Storage's reserve target.
        share_energy: bool = "shareEnergy", pilot false, growth true;
        /// The most that balancing shifts at a time. It leaves alone a lack of under a tenth of this.
        lot: u32 = "lot", pilot 1000, growth 1000, range 100, 10_000;
        /// The same for energy.
        energy_lot: u32 = "energyLot", pilot 10_000, growth 10_000, range 100, 100_000;
        /// Energy kept in a terminal for fees, while the Storage is at its target.
        terminal_energy: u32 = "terminalEnergy", pilot 0, growth 5000, range 0, 100_000;
        /// A colony that holds this much of a deposit's resource sends no prospector for more, unless an order lacks it.
        deposit_stock: u32 = "depositStock", pilot 10_000, growth 10_000, range 0, 1_000_000;
    }
}

group! {
    MarketSettings = "market" {
        /// The most credits spent in a day. At 0 nothing is bought.
        credit_cap: u32 = "creditCap", pilot 0, growth 0, range 0, 1_000_000_000;
        /// Ticks in a day of the cap.
        day_ticks: u32 = "dayTicks", pilot 24_000, growth 24_000, range 100, 1_000_000;
        /// The most paid for a unit that one of the operator's orders lacks. At 0 only the going price limits it.
        most_price: f32 = "mostPrice", pilot 0.0, growth 0.0, range 0.0, 100_000.0;
        /// The least taken for a unit of surplus. At 0 only the going price limits it.
        least_price: f32 = "leastPrice", pilot 0.0, growth 0.0, range 0.0, 100_000.0;
    }
}
