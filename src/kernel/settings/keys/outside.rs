use crate::kernel::settings::value::group;

group! {
    IntelSettings = "intel" {
        /// The most dossiers. Past it, the stalest distant room is forgotten.
        most_dossiers: u32 = "mostDossiers", pilot 100, growth 200, range 20, 1000;
        /// A dossier older than this many ticks admits no new operation.
        recent_ticks: u32 = "recentTicks", pilot 1500, growth 3000, range 100, 50_000;
    }
}

group! {
    ScoutingSettings = "scouting" {
        /// How many rooms from a colony its frontier reaches; 0 sends no scouts.
        depth: u32 = "depth", pilot 4, growth 5, range 0, 8;
        /// The most rooms in a colony's frontier, nearest first.
        candidates: u32 = "candidates", pilot 16, growth 36, range 1, 100;
        /// Ticks after which a room of the frontier is visited again.
        refresh_ticks: u32 = "refreshTicks", pilot 15_000, growth 15_000, range 500, 200_000;
        /// How many rooms from a colony highways are searched for deposits; 0 makes no such trips.
        highway_range: u32 = "highwayRange", pilot 4, growth 5, range 0, 8;
    }
}

group! {
    RemoteSettings = "remotes" {
        /// The most remote rooms of one colony; 0 works none.
        rooms: u32 = "rooms", pilot 1, growth 12, range 0, 24;
        /// How many rooms from its colony a remote may lie.
        range: u32 = "range", pilot 1, growth 3, range 1, 4;
        /// A colony works remotes only while its reserves are met. Off: unless it is in emergency mode.
        need_reserves: bool = "needReserves", pilot true, growth false;
        /// The most CLAIM parts of a reserver. Two or more build a buffer; one is replaced back to back; 0 never reserves.
        claim_parts: u32 = "claimParts", pilot 1, growth 4, range 0, 12;
        /// Containers and roads are built only where they repay. Off: wherever a source is worked from RCL4.
        invest_by_return: bool = "investByReturn", pilot false, growth true;
        /// The ticks within which a container or road must repay, from RCL5. At RCL4 it is a sixth of that.
        payback_ticks: u32 = "paybackTicks", pilot 30_000, growth 30_000, range 1000, 500_000;
    }
}

group! {
    DepositSettings = "deposits" {
        /// The most live deposit operations in the empire; 0 works none.
        operations: u32 = "operations", pilot 1, growth 10, range 0, 50;
        /// The controller level from which a colony looks for deposits and works them.
        from_level: u32 = "fromLevel", pilot 6, growth 6, range 4, 8;
        /// What a unit from a deposit is worth in energy, while no market price is known.
        default_value: f32 = "defaultValue", pilot 10.0, growth 10.0, range 0.0, 10_000.0;
        /// A harvester is spawned only if its yield is worth this many times its cost.
        least_return: f32 = "leastReturn", pilot 2.0, growth 1.5, range 1.0, 100.0;
    }
}

group! {
    AllocatorSettings = "allocator" {
        /// The share of its spawns' time that a colony may commit.
        spawn_share: f32 = "spawnShare", pilot 0.8, growth 1.0, range 0.1, 1.5;
        /// The share of the CPU limit that colonies and their operations may commit.
        cpu_share: f32 = "cpuShare", pilot 0.7, growth 0.85, range 0.1, 1.0;
        /// The most creeps of one colony's operations, their haulers included.
        workforce: u32 = "workforce", pilot 12, growth 70, range 1, 200;
        /// The 100-tick cooldown follows every admission. Off: only one that displaces another objective.
        always_cool_down: bool = "alwaysCoolDown", pilot true, growth false;
    }
}
