//! Moves goods between colonies towards their targets. It plans, and each colony's industry ships.

mod affinity;
mod commands;
mod legs;
mod settings;
mod spread;

pub use affinity::Holding;
pub use legs::CONVOY_REACH;
pub use spread::holding;

use settings::BalancingSettings;
use spread::Spread;

use crate::colony::economy::Economy;
use crate::colony::industry::Industry;
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::RoomName;
use crate::kernel::governor::{LeaseRequest, Urgency};
use crate::kernel::memory::Stored;
use crate::kernel::settings::{Authority, Settings, declare};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Room, World};

const PERIOD: u32 = 100;

#[derive(Default)]
pub struct Balancing {
    planned: Cadence,
}

impl Feature for Balancing {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Balancing",
            settings: &[declare::<BalancingSettings>],
            commands: commands::ALL,
            addenda: &[commands::AUTHORITY],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        None
    }
}

impl Balancing {
    /// Whether a colony sends and receives unasked.
    pub fn is_autonomous(settings: &Settings, room: RoomName) -> bool {
        settings.at(room).of::<BalancingSettings>().authority == Authority::Autonomous
    }

    pub fn is_due(&self, world: &World, settings: &Settings) -> bool {
        let takes_part = |room: &&Room| room.storage().is_some() && Balancing::is_autonomous(settings, room.name);
        self.planned.is_due(world.time, PERIOD) && world.colonies().filter(takes_part).count() > 1
    }

    pub fn hasten(&mut self) {
        self.planned = Cadence::default();
    }

    pub fn lease_request(&self, world: &World, settings: &Settings) -> Option<LeaseRequest> {
        self.is_due(world, settings).then_some(LeaseRequest {
            urgency: Urgency::Low,
            reason: "goods to balance",
            extra: false,
        })
    }

    pub fn plan(&mut self, world: &World, industry: &mut Industry, rules: (&Settings, &Economy)) {
        if !self.is_due(world, rules.0) || !industry.is_counted(world.time) {
            return;
        }
        self.planned.stamp(world.time);
        for resource in industry.targeted() {
            let shipments = Spread::of(industry, world, rules, resource).plan();
            industry.reship(world, resource, &shipments);
        }
    }
}
