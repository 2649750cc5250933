use crate::kernel::settings::group;

group! {
    ValueSettings {
        /// What a unit of power is worth in energy, while no market price is known.
        power: f32 = "value.power" for empire, pilot 30.0, growth 30.0, range 0.0, 10_000.0;
    }
}
