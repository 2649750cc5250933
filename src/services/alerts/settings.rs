use crate::kernel::settings::group;

group! {
    AlertSettings {
        /// Mails each alert with `Game.notify`. Alerts reach the console either way.
        notify: bool = "alerts.notify" for empire, pilot true, growth true;
        /// Counts the game's own invaders as an attack.
        invaders: bool = "alerts.invaders", pilot true, growth true;
        /// An attack is over after this many ticks without an attacker.
        calm_ticks: u32 = "alerts.calmTicks", pilot 200, growth 200, range 1, 20_000;
        /// A downgrade is near when the controller's timer falls below this share of its full length.
        downgrade_share: f32 = "alerts.downgradeShare", pilot 0.2, growth 0.2, range 0.0, 0.45;
        /// This many faults within 1,500 ticks count as repeated.
        repeated_faults: u32 = "alerts.repeatedFaults" for empire, pilot 3, growth 3, range 1, 10;
    }
}
