use crate::kernel::settings::group;

group! {
    LayoutSettings {
        /// Steps of planning in one tick. A step draws one candidate base, or advances the perimeter's cut.
        steps_per_tick: u32 = "layout.stepsPerTick", pilot 1, growth 1, range 1, 25;
        /// The controller level from which a perimeter of ramparts is planned and built; 9 builds none.
        perimeter_from: u32 = "construction.perimeterFrom", pilot 9, growth 5, range 2, 9;
        /// Draws what the plan still lacks, with the level from which each structure is wanted.
        draws: bool = "visuals.plan", pilot false, growth false;
    }
}
