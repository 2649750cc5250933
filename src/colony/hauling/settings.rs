use crate::kernel::settings::group;

group! {
    HaulingSettings {
        /// Haulers are spawned as soon as distance and income call for them. When off, each is added only after goods have been seen to wait.
        computed_need: bool = "hauling.computedNeed", pilot false, growth true;
        /// Multiplies the CARRY parts computed from distance and income.
        margin: f32 = "hauling.margin", pilot 1.2, growth 1.05, range 1.0, 3.0;
        /// The CARRY parts of a hauler while a colony has one spawn. It gets more where so many haulers would take too much of the CPU.
        small_carry: u32 = "hauling.smallCarry", pilot 33, growth 5, range 2, 33;
        /// A tower is refilled ahead of the Storage's reserve below this much energy.
        tower_buffer: u32 = "hauling.towerBuffer", pilot 600, growth 500, range 100, 1000;
        /// Draws a gauge over each source, buffer, tower and link, the spawning energy, and the Storage against its target.
        draws: bool = "visuals.buffers", pilot false, growth false;
    }
}
