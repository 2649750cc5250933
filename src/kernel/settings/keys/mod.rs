//! Every settings key, in a group per owner.

mod alerts;
mod authority;
mod colony;
mod defense;
mod governor;
mod industry;
mod infrastructure;
mod outside;
mod visuals;

pub use alerts::AlertSettings;
pub use authority::{Authorities, Authority};
pub use colony::{EconomySettings, HaulingSettings, PopulationSettings};
pub use defense::DefenseSettings;
pub use governor::GovernorSettings;
pub use industry::{IndustrySettings, MarketSettings};
pub use infrastructure::{ConstructionSettings, LayoutSettings, MaintenanceSettings};
pub use outside::{AllocatorSettings, DepositSettings, IntelSettings, RemoteSettings, ScoutingSettings};
pub use visuals::VisualSettings;

use super::{Key, Preset};

macro_rules! groups {
    ($($field:ident: $type:ty,)*) => {
        /// The value in force of every key.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings {
            $(pub $field: $type,)*
        }

        impl Settings {
            pub const fn of(preset: Preset) -> Settings {
                match preset {
                    Preset::Pilot => Settings { $($field: <$type>::PILOT,)* },
                    Preset::Growth => Settings { $($field: <$type>::GROWTH,)* },
                }
            }

            pub fn keys(&mut self) -> Vec<Key<'_>> {
                let mut keys = Vec::new();
                $(self.$field.keys(&mut keys);)*
                keys
            }
        }
    };
}

groups! {
    authority: Authorities,
    governor: GovernorSettings,
    alerts: AlertSettings,
    visuals: VisualSettings,
    economy: EconomySettings,
    population: PopulationSettings,
    hauling: HaulingSettings,
    defense: DefenseSettings,
    layout: LayoutSettings,
    construction: ConstructionSettings,
    maintenance: MaintenanceSettings,
    industry: IndustrySettings,
    market: MarketSettings,
    intel: IntelSettings,
    scouting: ScoutingSettings,
    remotes: RemoteSettings,
    deposits: DepositSettings,
    allocator: AllocatorSettings,
}
