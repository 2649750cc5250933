use crate::kernel::settings::group;

group! {
    AllocatorSettings {
        /// The share of its spawns' time that a colony may commit.
        spawn_share: f32 = "allocator.spawnShare", pilot 0.8, growth 1.1, range 0.1, 1.5;
        /// The share of the CPU limit that colonies and their operations may commit.
        cpu_share: f32 = "allocator.cpuShare" for empire, pilot 0.7, growth 0.9, range 0.1, 1.0;
        /// The most creeps of one colony's operations, their haulers included.
        workforce: u32 = "allocator.workforce", pilot 12, growth 70, range 1, 200;
        /// The most haulers, of the largest body, that one colony's operations may need.
        haulers: u32 = "allocator.haulers", pilot 50, growth 50, range 1, 100;
        /// The most rooms that a colony keeps reserved, for each of its spawns.
        reservations: u32 = "allocator.reservations", pilot 8, growth 8, range 1, 24;
        /// After it starts a mission, a colony waits 100 ticks before the next. When off, it waits only before one that would displace another.
        always_cool_down: bool = "allocator.alwaysCoolDown", pilot true, growth false;
        /// A colony works remotes only while its Storage is at its target. When off, it works them unless it is in emergency mode.
        need_reserves: bool = "remotes.needReserves", pilot true, growth false;
    }
}
