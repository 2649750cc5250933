use crate::kernel::settings::Authority::{self, Autonomous, Manual};
use crate::kernel::settings::group;

group! {
    DefenseSettings {
        /// Defenders and guards are sized to beat foes with this many times the damage and healing of the real ones.
        overpower: f32 = "defense.overpower", pilot 1.5, growth 1.3, range 1.0, 5.0;
        /// The most defenders of full size that a colony asks for.
        most_defenders: u32 = "defense.mostDefenders", pilot 3, growth 4, range 0, 10;
        /// In a colony, a neutral player's creep is fought on sight if it has WORK, CLAIM, HEAL or a weapon, or is a power creep.
        trespassers: bool = "defense.trespassers", pilot true, growth true;
        /// Ticks for which a neutral player who attacked us is an enemy.
        grudge_ticks: u32 = "defense.grudgeTicks" for empire, pilot 20_000, growth 20_000, range 100, 1_000_000;
        /// Who fires safe mode when a spawn, tower, Storage, terminal or lab is about to fall. Under manual, the advice is mailed instead.
        safe_mode: Authority = "authority.safeMode", pilot Manual, growth Autonomous;
        /// Draws the towers' summed damage in bands, and under attack their target and the defenders' posts.
        draws: bool = "visuals.falloff", pilot false, growth false;
    }
}
