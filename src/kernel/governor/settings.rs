use crate::kernel::settings::group;

group! {
    GovernorSettings {
        /// The horizon is moderate when the bucket would last this many ticks above 5,000.
        moderate_runway: u32 = "governor.moderateRunway" for empire, pilot 250, growth 250, range 25, 100_000;
        /// The horizon is extended when the bucket would last this many ticks above 5,000.
        extended_runway: u32 = "governor.extendedRunway" for empire, pilot 1000, growth 1000, range 25, 100_000;
        /// The charged CPU is overdrawn above this share of the limit, which makes recovery's tier critical.
        overdrawn_share: f32 = "governor.overdrawnShare" for empire, pilot 0.95, growth 0.95, range 0.5, 1.0;
        /// An overdrawn charge is sustainable again at or below this share of the limit.
        sustainable_share: f32 = "governor.sustainableShare" for empire, pilot 0.75, growth 0.75, range 0.25, 1.0;
        /// Turns a full bucket into a pixel, in peace and where the server has them.
        pixels: bool = "governor.pixels" for empire, pilot false, growth false;
    }
}
