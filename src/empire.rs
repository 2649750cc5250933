//! The root state: every owner, side by side. Each is handed `&mut` to itself only.

use std::rc::Rc;

use crate::alerts::Alerts;
use crate::construction::Construction;
use crate::faults::Faults;
use crate::governor::{Governor, Launch};
use crate::layout::Layouts;
use crate::maintenance::Maintenance;
use crate::profile::Profile;
use crate::settings::Config;
use crate::signals::Cadence;
use crate::store::Stored;
use crate::world::{Host, World};

pub struct Empire {
    pub world: World,
    pub config: Config,
    pub faults: Faults,
    pub profile: Profile,
    pub governor: Governor,
    pub launch: Launch,
    pub alerts: Alerts,
    pub stats_written: Cadence,
    pub layouts: Layouts,
    pub construction: Construction,
    pub maintenance: Maintenance,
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
            layouts: Layouts::default(),
            construction: Construction::default(),
            maintenance: Maintenance::default(),
        }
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
        ];
        sections.iter_mut().for_each(|section| visit(&self.world, *section));
    }
}
