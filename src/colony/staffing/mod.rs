//! The creeps that a colony wants, and in which order. `services::spawning` makes them.
//!
//! The floor is one upgrader, a builder until there is a Storage or while no spawn stands, and a repairer of critical
//! ramparts. Recovery never waits for energy.

mod balance;
mod demand;
mod posts;
mod settings;
mod stand_in;

pub use demand::of_colony as demand;
pub use posts::assign as assign_posts;
pub use stand_in::spawn_essentials;

pub use settings::PopulationSettings;

use crate::colony::economy::{Assessment, Ledger};
use crate::colony::hauling;
use crate::colony::maintenance::RepairDemand;
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::Resource;
use crate::kernel::governor::Tier;
use crate::kernel::memory::Stored;
use crate::kernel::settings::{Settings, declare};
use crate::services::roster::SpawnRequest;

/// It works out its demand anew each time, so it has settings and no state.
#[derive(Default)]
pub struct Staffing;

impl Feature for Staffing {
    fn hooks(&self) -> &'static Hooks {
        &Hooks { settings: &[declare::<PopulationSettings>], ..Hooks::NONE }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        None
    }
}

/// What other owners have decided about a colony.
pub struct Inputs<'a> {
    pub settings: &'a Settings,
    pub tier: Tier,

    /// Most of the CPU limit is in use.
    pub cpu_is_scarce: bool,
    pub assessment: Assessment,
    pub ledger: &'a Ledger,
    pub hauling: &'a hauling::ColonyHauling,
    /// The energy that the open sites still need.
    pub backlog: u32,
    pub repairs: RepairDemand,
    /// The compound that new upgraders get.
    pub upgrade_boost: Option<Resource>,
    pub industry: Vec<SpawnRequest>,

    /// What missions ask for.
    pub outside: Vec<SpawnRequest>,
    pub defense: Vec<SpawnRequest>,
    /// The only demand of a colony that is being abandoned.
    pub leaving: Option<SpawnRequest>,
}
