//! Talk with friends through public segments: the alliance's members, our requests, and theirs.

mod commands;
mod goods;
mod listening;
mod protocol;
mod settings;
mod stats;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::colony::defense::Defense;
use crate::colony::economy::Economy;
use crate::colony::industry::Industry;
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::{Settings, declare};
use crate::kernel::signals::Cadence;
use crate::kernel::world::World;
use crate::services::value::Value;
use goods::Gifts;
use listening::Listener;
use protocol::{REQUESTS_SEGMENT, Request, write_requests};
use settings::AllySettings;

const PUBLISHING_PERIOD: u32 = 100;

pub struct Inputs<'a> {
    pub world: &'a World,
    pub settings: &'a Settings,
    pub economy: &'a Economy,
    pub value: &'a Value,
    pub industry: &'a mut Industry,
    pub defense: &'a mut Defense,
    /// In austerity friends' requests are not read.
    pub is_austere: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Allies {
    /// The one whose members diplomacy holds.
    alliance: String,
    gifts: Gifts,
    /// Segment 90 holds requests of ours.
    is_published: bool,
    listener: Listener,
    #[serde(skip)]
    published: Cadence,
    #[serde(skip)]
    requests: Vec<Request>,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Allies {
    const NAME: &'static str = "allies";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Allies {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Allies",
            settings: &[declare::<AllySettings>],
            commands: commands::ALL,
            stats: &[stats::ALLIES],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }
}

impl Allies {
    pub fn update(&mut self, inputs: &mut Inputs) {
        let (now, settings) = (inputs.world.time, inputs.settings.of::<AllySettings>());
        if self.alliance != settings.alliance {
            inputs.defense.set_diplomacy(inputs.defense.diplomacy().with_members(&[], now));
            (self.alliance, self.listener) = (settings.alliance.clone(), self.listener.restarted());
            self.dirty.mark();
        }
        self.listen(inputs);
        if settings.publishes != self.is_published
            || (settings.publishes && self.published.is_due(now, PUBLISHING_PERIOD))
        {
            self.publish(inputs, settings.publishes);
        }
    }

    /// When publishing ends, a last segment withdraws every request.
    fn publish(&mut self, inputs: &Inputs, is_on: bool) {
        let world = inputs.world;
        self.requests = if is_on { goods::lacks(inputs) } else { Vec::new() };
        let besieged = world.colony_names().iter().copied().filter(|&room| is_on && inputs.defense.is_besieged(room));
        let text = write_requests(&self.requests, &besieged.collect::<Vec<_>>(), world.time);
        world.host().publish(REQUESTS_SEGMENT, &text);
        self.published.stamp(world.time);
        if std::mem::replace(&mut self.is_published, is_on) != is_on {
            self.dirty.mark();
        }
    }
}
