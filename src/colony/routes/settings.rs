use crate::kernel::settings::group;

group! {
    RouteSettings {
        /// Draws each route in the colour of its state, with its rate, its traffic and what it has lost.
        draws: bool = "visuals.routes", pilot false, growth false;
    }
}
