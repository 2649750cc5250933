use crate::kernel::settings::group;

group! {
    ScoutingSettings {
        /// How many rooms from a colony its frontier reaches; 0 sends no scouts.
        depth: u32 = "scouting.depth", pilot 4, growth 5, range 0, 8;
        /// The most rooms in a colony's frontier, nearest first.
        candidates: u32 = "scouting.candidates", pilot 16, growth 36, range 1, 100;
        /// Ticks after which a room of the frontier is visited again.
        refresh_ticks: u32 = "scouting.refreshTicks", pilot 15_000, growth 15_000, range 500, 200_000;
    }
}
