use crate::kernel::settings::group;

group! {
    MaintenanceSettings {
        /// The target of ramparts and walls at RCL8. RCL7 aims at 30% of it, RCL6 at 10%, RCL5 at 5%, lower levels at 2%.
        barrier_hits: u32 = "maintenance.barrierHits", pilot 300_000, growth 1_000_000, range 10_000, 300_000_000;
        /// Ramparts and walls that stood above that target when the bot came are kept at their own level.
        keep_inherited: bool = "maintenance.keepInherited", pilot true, growth true;
        /// A rampart below this many hits is critical, and is repaired to twice that whatever the budget.
        rampart_floor: u32 = "maintenance.rampartFloor", pilot 3000, growth 3000, range 600, 1_000_000;
        /// A road or container is repaired once it is below this share of its hits.
        worn_share: f32 = "maintenance.wornShare", pilot 0.6, growth 0.6, range 0.3, 0.95;
        /// Also repairs roads that are on neither the plan nor a live route.
        stray_roads: bool = "maintenance.strayRoads", pilot false, growth false;
    }
}
