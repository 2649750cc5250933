use crate::settings::value::group;

group! {
    VisualSettings = "visuals" {
        /// Draws a panel in each colony: CPU, leases, controller and energy.
        dashboard: bool = "dashboard", pilot false, growth false;
    }
}
