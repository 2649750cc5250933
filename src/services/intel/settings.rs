use crate::kernel::settings::group;

group! {
    IntelSettings {
        /// The most dossiers. Past it, the stalest distant room is forgotten.
        most_dossiers: u32 = "intel.mostDossiers" for empire, pilot 100, growth 200, range 20, 1000;
        /// A dossier older than this many ticks admits no new operation.
        recent_ticks: u32 = "intel.recentTicks", pilot 1500, growth 3000, range 100, 50_000;
    }
}
