use crate::kernel::settings::value::group;

group! {
    DefenseSettings = "defense" {
        /// Defenders and guards are sized to beat foes with this many times the damage and healing of the real ones.
        overpower: f32 = "overpower", pilot 1.5, growth 1.3, range 1.0, 5.0;
        /// The most defenders of full size that a colony asks for.
        most_defenders: u32 = "mostDefenders", pilot 3, growth 4, range 0, 10;
        /// The most guards of full size that are sent to a remote. Stronger foes are waited out; 0 leaves cores too.
        most_guards: u32 = "mostGuards", pilot 2, growth 4, range 0, 10;
        /// In a colony, a neutral player's creep is fought on sight if it has WORK, CLAIM, HEAL or a weapon.
        trespassers: bool = "trespassers", pilot true, growth true;
        /// Ticks for which a neutral player who attacked us is an enemy.
        grudge_ticks: u32 = "grudgeTicks", pilot 20_000, growth 20_000, range 100, 1_000_000;
    }
}
