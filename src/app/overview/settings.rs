use crate::kernel::settings::group;

group! {
    DashboardSettings {
        /// Draws a panel in each colony: CPU, optional work, controller and energy.
        dashboard: bool = "visuals.dashboard", pilot false, growth false;
        /// Draws the colonies, their missions, dangerous rooms and avoided ones on the world map.
        map: bool = "visuals.map" for empire, pilot false, growth false;
    }
}
