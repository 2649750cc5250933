//! The root state: every owner, side by side. Each is handed `&mut` to itself only.

use std::rc::Rc;

use crate::colony::construction::Construction;
use crate::colony::crew::Creeps;
use crate::colony::defense::Defense;
use crate::colony::economy::{Economy, Ledger};
use crate::colony::hauling::Hauling;
use crate::colony::industry::Industry;
use crate::colony::layout::Layouts;
use crate::colony::maintenance::Maintenance;
use crate::colony::routes::Routes;
use crate::kernel::faults::Faults;
use crate::kernel::governor::{Governor, Launch};
use crate::kernel::memory::Stored;
use crate::kernel::profile::Profile;
use crate::kernel::settings::Config;
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Host, World};
use crate::missions::Operations;
use crate::services::alerts::Alerts;
use crate::services::intel::Intel;
use crate::services::movement::Movement;
use crate::services::roster::Roster;
use crate::services::spawning::Population;
use crate::services::takeover::Takeover;

pub struct Empire {
    pub world: World,
    pub config: Config,
    pub faults: Faults,
    pub profile: Profile,
    pub governor: Governor,
    pub launch: Launch,
    pub alerts: Alerts,
    pub stats_written: Cadence,
    /// True in the tick after a global reset, which pays for compiling all that it runs and for filling every cache.
    pub is_starting: bool,
    pub movement: Movement,
    pub roster: Roster,
    pub takeover: Takeover,
    pub defense: Defense,
    pub economy: Economy,
    pub ledger: Ledger,
    pub logistics: Hauling,
    pub population: Population,
    pub creeps: Creeps,
    pub layouts: Layouts,
    pub construction: Construction,
    pub maintenance: Maintenance,
    pub network: Routes,
    pub industry: Industry,
    pub intel: Intel,
    pub operations: Operations,
}

impl Empire {
    pub fn new(host: Rc<dyn Host>) -> Empire {
        Empire {
            world: World::new(host),
            config: Config::default(),
            faults: Faults::default(),
            profile: Profile::default(),
            governor: Governor::default(),
            launch: Launch::default(),
            alerts: Alerts::default(),
            stats_written: Cadence::default(),
            is_starting: false,
            movement: Movement::default(),
            roster: Roster::default(),
            takeover: Takeover::default(),
            defense: Defense::default(),
            economy: Economy::default(),
            ledger: Ledger::default(),
            logistics: Hauling::default(),
            population: Population::default(),
            creeps: Creeps::default(),
            layouts: Layouts::default(),
            construction: Construction::default(),
            maintenance: Maintenance::default(),
            network: Routes::default(),
            industry: Industry::default(),
            intel: Intel::default(),
            operations: Operations::default(),
        }
    }

    /// Drops what is kept about rooms that are no longer ours.
    pub fn forget_lost(&mut self) {
        let world = &self.world;
        self.defense.forget_lost(world);
        self.economy.forget_lost(world);
        self.ledger.forget_lost(world);
        self.layouts.forget_lost(world);
        self.logistics.forget_lost(world);
        self.construction.forget_lost(world);
        self.maintenance.forget_lost(world);
        self.network.forget_lost(world);
        self.industry.forget_lost(world);
        self.population.forget_lost(world);
        self.operations.forget_lost(world);
    }

    /// Visits every saved section.
    pub fn each_section(&mut self, visit: &mut dyn FnMut(&World, &mut dyn Stored)) {
        let sections: &mut [&mut dyn Stored] = &mut [
            &mut self.config,
            &mut self.faults,
            &mut self.governor,
            &mut self.launch,
            &mut self.alerts,
            &mut self.layouts,
            &mut self.construction,
            &mut self.roster,
            &mut self.defense,
            &mut self.economy,
            &mut self.ledger,
            &mut self.logistics,
            &mut self.network,
            &mut self.industry,
            &mut self.population,
            &mut self.intel,
            &mut self.operations.scouting,
            &mut self.operations.remotes,
            &mut self.operations.deposits,
            &mut self.operations.portfolio,
            &mut self.operations.colonising,
            &mut self.maintenance,
            &mut self.takeover,
        ];
        sections.iter_mut().for_each(|section| visit(&self.world, *section));
    }
}
