//! The schedule. Vital work comes first and uses plans from earlier ticks, so a planner's failure costs a colony nothing.

mod boot;
mod colony;
mod crew;
mod defending;
mod industry;
mod operator;
mod outside;
mod planning;
#[cfg(test)]
mod tests;
mod units;

use crate::app::empire::Empire;
use crate::colony::{defense, staffing};
use crate::kernel::faults::Stage;

pub struct Bot {
    empire: Empire,
    /// The tick in which the last instance failed, and the stage that it had reached.
    interrupted: Option<(crate::kernel::game::Tick, Stage)>,
}

impl Bot {
    pub fn tick(&mut self) {
        self.sense();
        self.run(Stage::Roster, crew::enrol);
        self.run(Stage::Orders, operator::take_orders);
        self.run(Stage::Governor, govern);
        self.run(Stage::Intel, outside::observe);
        self.run_per_colony(Stage::Defense, defending::assess, None);
        self.run_per_colony(Stage::Towers, defending::towers, Some(defense::fire_at_nearest));
        self.run_per_colony(Stage::Economy, colony::economy, None);
        self.run_per_colony(Stage::Upkeep, colony::upkeep, None);
        self.run_per_colony(Stage::Industry, industry::work, None);
        self.run_per_colony(Stage::Logistics, colony::logistics, None);
        self.run_per_colony(Stage::Operations, outside::operations, None);
        self.run_per_colony(Stage::Population, colony::population, Some(staffing::spawn_essentials));
        self.run_per_colony(Stage::Spawn, colony::spawn, Some(staffing::spawn_essentials));
        self.run_creeps();
        if self.empire.power_creeps.is_due(&self.empire.world) {
            self.run(Stage::PowerCreeps, crew::power_creeps);
        }
        self.run(Stage::Movement, crew::settle);
        self.run_per_colony(Stage::Network, colony::network, None);
        self.run(Stage::Save, save);
        if !self.empire.is_starting {
            self.plan();
        }
        self.run(Stage::Requests, planning::requests);
        self.report();
        self.finish();
    }

    /// The leased stages, for which nothing in the same tick waits.
    fn plan(&mut self) {
        self.run_per_colony(Stage::Layout, planning::layout, None);
        self.run_per_colony(Stage::Construction, planning::construction, None);
        self.run(Stage::Assessment, outside::assess);
        self.run_per_colony(Stage::Scouting, outside::scout, None);
        self.run_per_colony(Stage::Development, outside::develop, None);
        self.run(Stage::Commerce, industry::policy);
        self.run(Stage::Allies, industry::allies);
    }
}

fn govern(empire: &mut Empire) {
    empire.governor.update(&empire.world, empire.config.settings());
    empire.launch.update(&empire.governor, empire.world.time);
    empire.value.update(&empire.world, empire.config.settings(), &empire.governor);
}

fn save(empire: &mut Empire) {
    empire.ledger.checkpoint();
    // Each section takes its turn for evidence in a different tick.
    let mut offset = 0;
    empire.each_section(&mut |world, section| {
        offset += 3;
        section.save_if_due(world.host(), world.time, offset);
    });
}
