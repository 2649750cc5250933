use crate::kernel::settings::value::group;

group! {
    LayoutSettings = "layout" {
        /// Steps of planning in one tick. A step draws one candidate base, or advances the perimeter's cut.
        steps_per_tick: u32 = "stepsPerTick", pilot 1, growth 1, range 1, 25;
    }
}

group! {
    ConstructionSettings = "construction" {
        /// The most open sites of one domain in a colony, roads apart. A small workforce gets fewer.
        open_sites: u32 = "openSites", pilot 3, growth 5, range 1, 50;
        /// The most open road sites in a colony.
        open_roads: u32 = "openRoads", pilot 6, growth 12, range 1, 50;
        /// The controller level from which containers are built.
        containers_from: u32 = "containersFrom", pilot 3, growth 3, range 1, 8;
        /// The controller level from which roads are built, at home and abroad; 9 builds none.
        roads_from: u32 = "roadsFrom", pilot 4, growth 5, range 1, 9;
        /// The controller level from which spawns, towers, Storage and terminal get ramparts; 9 builds none.
        ramparts_from: u32 = "rampartsFrom", pilot 4, growth 4, range 2, 9;
        /// The controller level from which the tiles beside the controller get ramparts; 9 builds none.
        controller_ramparts_from: u32 = "controllerRampartsFrom", pilot 5, growth 5, range 2, 9;
        /// The controller level from which a perimeter of ramparts is planned and built; 9 builds none.
        perimeter_from: u32 = "perimeterFrom", pilot 9, growth 5, range 2, 9;
    }
}

group! {
    MaintenanceSettings = "maintenance" {
        /// The target of ramparts and walls at RCL8. RCL7 aims at 30% of it, RCL6 at 10%, RCL5 at 5%, lower levels at 2%.
        barrier_hits: u32 = "barrierHits", pilot 300_000, growth 1_000_000, range 10_000, 300_000_000;
        /// Ramparts and walls that stood above that target when the bot came are kept at their own level.
        keep_inherited: bool = "keepInherited", pilot true, growth true;
        /// A rampart below this many hits is critical, and is repaired to twice that whatever the budget.
        rampart_floor: u32 = "rampartFloor", pilot 3000, growth 3000, range 600, 1_000_000;
        /// A road or container is repaired once it is below this share of its hits.
        worn_share: f32 = "wornShare", pilot 0.6, growth 0.6, range 0.3, 0.95;
        /// Also repairs roads that are on neither the plan nor a live route.
        stray_roads: bool = "strayRoads", pilot false, growth false;
    }
}
