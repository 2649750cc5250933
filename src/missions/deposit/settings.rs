use crate::kernel::settings::Authority::{self, Autonomous};
use crate::kernel::settings::group;

group! {
    DepositSettings {
        /// Who admits a deposit.
        authority: Authority = "authority.deposits", pilot Autonomous, growth Autonomous;
        /// The most live deposit operations in the empire; 0 works none.
        operations: u32 = "deposits.operations" for empire, pilot 1, growth 10, range 0, 50;
        /// The controller level from which a colony looks for deposits and works them.
        from_level: u32 = "deposits.fromLevel", pilot 6, growth 6, range 4, 8;
        /// What a unit from a deposit is worth in energy, while no market price is known.
        default_value: f32 = "deposits.defaultValue", pilot 10.0, growth 10.0, range 0.0, 10_000.0;
        /// A prospector is spawned only if its yield is worth this many times its cost.
        least_return: f32 = "deposits.leastReturn", pilot 2.0, growth 1.5, range 1.0, 100.0;
        /// A colony that holds this much of a deposit's resource sends no prospector for more, unless an order lacks it.
        most_stock: u32 = "industry.depositStock", pilot 10_000, growth 10_000, range 0, 1_000_000;
        /// How many rooms from a colony highways are searched for deposits; 0 makes no such trips.
        highway_range: u32 = "scouting.highwayRange", pilot 4, growth 5, range 0, 8;
    }
}
