use crate::kernel::settings::group;

group! {
    MaintenanceSettings {
        /// The target of ramparts and walls at RCL8. RCL7 aims at 30% of it, RCL6 at 10%, RCL5 at 5%, lower levels at 2%.
        barrier_hits: u32 = "maintenance.barrierHits", pilot 300_000, growth 1_000_000, range 10_000, 300_000_000;
        /// What the perimeter is raised to from surplus at RCL8; twice that beside a strong player, and four times beside an enemy. RCL7 aims at 15% of it, RCL6 at 4%, RCL5 at 1%, lower levels at 0.4%.
        surplus_hits: u32 = "maintenance.surplusHits", pilot 0, growth 5_000_000, range 0, 300_000_000;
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
