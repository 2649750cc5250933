//! The root state: every feature, side by side. Each is handed `&mut` to itself only.

use std::rc::Rc;

use super::file::SettingsFile;
use super::overview::Overview;
use crate::colony::construction::Construction;
use crate::colony::crew::Creeps;
use crate::colony::defense::Defense;
use crate::colony::economy::{Economy, Ledger};
use crate::colony::hauling::Hauling;
use crate::colony::industry::Industry;
use crate::colony::layout::Layouts;
use crate::colony::maintenance::Maintenance;
use crate::colony::power_creeps::PowerCreeps;
use crate::colony::roles::COLONY;
use crate::colony::routes::Routes;
use crate::colony::staffing::Staffing;
use crate::empire::allies::Allies;
use crate::empire::balancing::Balancing;
use crate::empire::expansion::Expansion;
use crate::empire::flags::Flags;
use crate::empire::nukers::Nukers;
use crate::empire::outlets::Outlets;
use crate::empire::portfolio::Portfolio;
use crate::kernel::faults::Faults;
use crate::kernel::feature::{Context, Feature, Hooks};
use crate::kernel::governor::{Governor, Launch};
use crate::kernel::memory::Stored;
use crate::kernel::profile::Profile;
use crate::kernel::settings::Config;
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Host, World};
use crate::missions::{self, Missions};
use crate::services::alerts::Alerts;
use crate::services::intel::Intel;
use crate::services::movement::Movement;
use crate::services::roster::Roster;
use crate::services::spawning::Population;
use crate::services::takeover::Takeover;
use crate::services::value::Value;

/// Declares the root state. Whatever is listed is loaded, saved, offered in the console and reported on: there is no
/// second list to forget it in.
macro_rules! features {
    ($($field:ident: $type:ty,)*) => {
        pub struct Empire {
            pub world: World,
            /// Those of every feature, in the order of the list.
            pub hooks: Vec<&'static Hooks>,
            pub stats_written: Cadence,
            /// True in the tick after a global reset, which pays for compiling all that it runs and for filling every cache.
            pub is_starting: bool,
            pub missions: Missions,
            $(pub $field: $type,)*
        }

        impl Empire {
            fn blank(world: World) -> Empire {
                let (hooks, stats_written, missions) = (Vec::new(), Cadence::default(), missions());
                Empire { world, hooks, stats_written, is_starting: false, missions, $($field: <$type>::default(),)* }
            }

            fn features(&mut self) -> (&World, impl Iterator<Item = &mut dyn Feature>) {
                (&self.world, [$(&mut self.$field as &mut dyn Feature,)* &mut self.missions].into_iter())
            }
        }
    };
}

// The manual lists their commands and stats in this order, and then those of the missions.
features! {
    overview: Overview,
    config: Config,
    file: SettingsFile,
    flags: Flags,
    governor: Governor,
    launch: Launch,
    profile: Profile,
    faults: Faults,
    alerts: Alerts,
    takeover: Takeover,
    value: Value,
    movement: Movement,
    roster: Roster,
    economy: Economy,
    ledger: Ledger,
    staffing: Staffing,
    population: Population,
    creeps: Creeps,
    hauling: Hauling,
    routes: Routes,
    layouts: Layouts,
    construction: Construction,
    maintenance: Maintenance,
    defense: Defense,
    allies: Allies,
    industry: Industry,
    power_creeps: PowerCreeps,
    balancing: Balancing,
    outlets: Outlets,
    nukers: Nukers,
    intel: Intel,
    portfolio: Portfolio,
    expansion: Expansion,
}

fn missions() -> Missions {
    Missions::new(vec![
        Box::<missions::scouting::Scouting>::default(),
        Box::<missions::colonize::Colonizing>::default(),
        Box::<missions::deposit::Deposits>::default(),
        Box::<missions::bank::Banks>::default(),
        Box::<missions::remote::Remotes>::default(),
        Box::<missions::guard::Guards>::default(),
        Box::<missions::convoy::Convoys>::default(),
        Box::<missions::campaign::Campaigns>::default(),
    ])
}

impl Empire {
    pub fn new(host: Rc<dyn Host>) -> Empire {
        let mut empire = Empire::blank(World::new(host));
        empire.hooks = empire.context().hooks().collect();
        empire.config = Config::new(empire.hooks.iter().flat_map(|hooks| hooks.settings).copied().collect());
        let mut sections = Vec::new();
        empire.each_section(&mut |_, section| sections.push(section.name()));
        empire.overview.sections = sections;
        empire
    }

    /// Tells the roster of every owner of creeps. Loading its section replaces it, so this comes afterwards.
    pub fn declare_employers(&mut self) {
        self.roster.declare([&COLONY].into_iter().chain(self.missions.kinds().map(|kind| kind.employer())).collect());
    }

    pub fn context(&mut self) -> Context<'_> {
        let (world, features) = self.features();
        Context::new(world, features.collect())
    }

    /// Drops what is kept about rooms that are no longer ours.
    pub fn forget_lost(&mut self) {
        let (world, features) = self.features();
        features.for_each(|feature| feature.visit(&mut |feature| feature.forget_lost(world)));
    }

    pub fn each_section(&mut self, visit: &mut dyn FnMut(&World, &mut dyn Stored)) {
        let (world, features) = self.features();
        features.for_each(|feature| {
            feature.visit(&mut |it| it.saved().into_iter().for_each(|section| visit(world, section)))
        });
    }
}
