use crate::kernel::settings::value::group;

group! {
    VisualSettings = "visuals" {
        /// Draws a panel in each colony: CPU, leases, controller and energy.
        dashboard: bool = "dashboard", pilot false, growth false;
        /// Draws what the plan still lacks, with the level from which each structure is wanted.
        plan: bool = "plan", pilot false, growth false;
        /// Draws a gauge over each source, buffer, tower and link, the spawning energy, and the Storage against its target.
        buffers: bool = "buffers", pilot false, growth false;
        /// Draws the towers' summed damage in bands, and under attack their target and the defenders' posts.
        falloff: bool = "falloff", pilot false, growth false;
        /// Draws each route in the colour of its state, with its rate, its traffic and what it has lost.
        routes: bool = "routes", pilot false, growth false;
    }
}
