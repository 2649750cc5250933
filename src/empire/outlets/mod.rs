//! What becomes of the energy that an RCL8 colony has to spare. It plans, and others do the work.
//!
//! The uses stand in a fixed order. Each has a mark a little higher than the last, and takes only what the Storage holds
//! above it. So a use gets energy just when those before it cannot take all, and nobody needs to measure a flow.

mod commands;
mod funnel;
mod settings;
mod stats;
#[cfg(test)]
mod tests;
mod unused;
mod uses;

use serde::{Deserialize, Serialize};

use crate::colony::defense::Defense;
use crate::colony::economy::{Economy, Surplus};
use crate::colony::industry::Industry;
use crate::colony::layout::TOP_LEVEL;
use crate::colony::maintenance::Maintenance;
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{PerRoom, Resource, RoomName, StructureType};
use crate::kernel::governor::{Lease, LeaseRequest, Urgency};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::{Settings, declare};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Room, World};
use crate::services::roster::Roster;
use crate::services::value::Value;
use funnel::Funnel;
use settings::SurplusSettings;
use uses::{Appraiser, Plan};

/// The energy that every sum is reckoned for.
const LOT: u32 = 1000;
const PERIOD: u32 = 100;
/// A plan that no lease has renewed lapses after this long.
const TERM: u32 = 500;

/// What other owners have decided.
#[derive(Clone, Copy)]
pub struct Realm<'a> {
    pub world: &'a World,
    pub settings: &'a Settings,
    pub economy: &'a Economy,
    pub maintenance: &'a Maintenance,
    pub defense: &'a Defense,
    pub roster: &'a Roster,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outlets {
    funnel: Option<Funnel>,
    /// The colonies with a use beyond their own controller and ramparts. Budgets depend on it, so it is saved.
    exporting: Vec<RoomName>,
    #[serde(skip)]
    plans: PerRoom<Plan>,
    #[serde(skip)]
    planned: Cadence,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Outlets {
    const NAME: &'static str = "surplus";
    const EXPENDABLE: bool = true;

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Outlets {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            settings: &[declare::<SurplusSettings>],
            why: &[commands::WHY],
            addenda: &[commands::VALUES],
            room_stats: &[stats::SURPLUS],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }
}

fn is_grown(room: &Room) -> bool {
    room.level() == TOP_LEVEL && room.mine(StructureType::Storage).next().is_some()
}

impl Outlets {
    /// The colony that gets the others' surplus.
    pub fn funnel(&self) -> Option<RoomName> {
        self.funnel.as_ref().map(|funnel| funnel.room)
    }

    pub fn upgrade_boost(&self, room: RoomName) -> Option<Resource> {
        self.funnel.as_ref().filter(|funnel| funnel.room == room)?.boost
    }

    /// The share of a surplus that upkeep gets, given what barriers claim. `None` if it gets all.
    pub fn upkeep_share(&self, room: RoomName, claimed: f32) -> Option<f32> {
        (claimed < 1.0 && self.exporting.contains(&room)).then_some(claimed)
    }

    fn is_due(&self, world: &World) -> bool {
        let has_plans = self.plans.iter().next().is_some() || self.funnel.is_some();
        self.planned.is_due(world.time, PERIOD) && (has_plans || world.top_level() == TOP_LEVEL)
    }

    pub fn lease_request(&self, world: &World) -> Option<LeaseRequest> {
        self.is_due(world).then_some(LeaseRequest {
            urgency: Urgency::Low,
            reason: "surplus to put to use",
            extra: false,
        })
    }

    pub fn plan(&mut self, realm: Realm, industry: &mut Industry, value: &mut Value, _: &Lease) {
        let Realm { world, settings, economy, roster, .. } = realm;
        if !self.is_due(world) {
            return;
        }
        self.planned.stamp(world.time);
        let funnel = Funnel::choose(self.funnel.as_ref(), realm, industry, value);
        let mut exporting = Vec::new();
        self.plans = PerRoom::default();
        for room in world.colonies() {
            let inputs = industry.inputs(world, room, settings, economy, roster);
            let inputs = inputs.filter(|_| is_grown(room) && !industry.is_leaving(room.name));
            let mut plan = Plan::default();
            if let Some(inputs) = &inputs {
                plan = Appraiser { realm, inputs, industry, value, funnel: funnel.as_ref() }.plan();
                exporting.extend(plan.is_exporting().then_some(room.name));
            }
            let has_surplus = inputs.as_ref().is_some_and(|it| it.assessment.surplus != Surplus::Inactive);
            value.set_energy(room.name, if has_surplus { plan.energy_worth() } else { 1.0 });
            let mut sinks = std::mem::take(&mut plan.sinks);
            if let Some(funnel) = funnel.as_ref().filter(|it| it.room == room.name) {
                funnel.ask(realm, room, &mut sinks);
                funnel.ask_labs(realm, room, industry, value);
            }
            sinks.until = world.time + TERM;
            industry.set_sinks(room.name, sinks);
            std::mem::take(&mut plan.tasks).into_iter().for_each(|tasks| industry.take_on(world, room.name, tasks));
            if inputs.is_some() {
                self.plans.insert(room.name, plan);
            }
        }

        if (&funnel, &exporting) != (&self.funnel, &self.exporting) {
            self.dirty.mark();
        }
        (self.funnel, self.exporting) = (funnel, exporting);
    }
}
