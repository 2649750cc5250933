//! The schedule. Vital work comes first and uses plans from earlier ticks, so a planner's failure costs a colony nothing.

mod boot;
mod operator;
mod units;

use crate::empire::Empire;
use crate::faults::Stage;

pub struct Bot {
    empire: Empire,
    /// The tick in which the last instance failed, and the stage that it had reached.
    interrupted: Option<(crate::game::Tick, Stage)>,
}

impl Bot {
    pub fn tick(&mut self) {
        self.sense();
        self.run(Stage::Governor, govern);
        self.run(Stage::Save, save);
        self.report();
        self.finish();
    }
}

fn govern(empire: &mut Empire) {
    empire.governor.update(&empire.world, empire.config.settings());
    empire.launch.update(&empire.governor, empire.world.time);
}

fn save(empire: &mut Empire) {
    // Each section takes its turn for evidence in a different tick.
    let mut offset = 0;
    empire.each_section(&mut |world, section| {
        offset += 3;
        section.save_if_due(world.host(), world.time, offset);
    });
}
