use crate::kernel::settings::group;

group! {
    DashboardSettings {
        /// Draws a panel in each colony: CPU, leases, controller and energy.
        dashboard: bool = "visuals.dashboard", pilot false, growth false;
    }
}
