use crate::kernel::settings::Authority::{self, Autonomous};
use crate::kernel::settings::group;

group! {
    ConstructionSettings {
        /// Who places construction sites in colonies. Under manual, each waits for `debug.approve`.
        authority: Authority = "authority.construction", pilot Autonomous, growth Autonomous;
        /// The most open sites in a colony for its towers, extensions, Storage and spawns, and as many again for containers and links. A small workforce gets fewer.
        open_sites: u32 = "construction.openSites", pilot 3, growth 5, range 1, 50;
        /// The most open road sites in a colony.
        open_roads: u32 = "construction.openRoads", pilot 6, growth 12, range 1, 50;
        /// Below RCL5, the first tower, the Storage and ramparts wait until the first spawn's safe mode has only this many ticks left.
        safe_mode_lead: u32 = "construction.safeModeLead", pilot 20_000, growth 4000, range 2000, 20_000;
        /// The controller level from which containers are built. A colony begins a level earlier if another has a higher level, and jammed haulers get the controller's from RCL2.
        containers_from: u32 = "construction.containersFrom", pilot 3, growth 4, range 1, 8;
        /// The controller level from which roads are built, at home and abroad; 9 builds none. At 5, only swamps are paved until RCL6.
        roads_from: u32 = "construction.roadsFrom", pilot 4, growth 5, range 1, 9;
        /// The controller level from which spawns, towers, Storage and terminal get ramparts; 9 builds none.
        ramparts_from: u32 = "construction.rampartsFrom", pilot 4, growth 4, range 2, 9;
        /// The controller level from which the tiles beside the controller get ramparts; 9 builds none.
        controller_ramparts_from: u32 = "construction.controllerRampartsFrom", pilot 5, growth 5, range 2, 9;
    }
}
