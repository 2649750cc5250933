use crate::kernel::settings::group;

group! {
    GuardSettings {
        /// The most guards of full size that are sent to a remote. Stronger foes are waited out; 0 leaves cores too.
        most_guards: u32 = "defense.mostGuards", pilot 2, growth 4, range 0, 10;
    }
}
