//! The account's power creeps. Each is given a colony, where it is spawned and renewed and uses the powers that pay.
//!
//! Spawning and the spending of power levels wait for the mineral development lease. One that lives needs none.

mod blocker;
mod commands;
mod errands;
mod review;
mod settings;
mod stats;
mod training;
mod turn;

use serde::{Deserialize, Serialize};

use self::blocker::{Advice, PowerCreepBlocker};
use self::settings::PowerCreepSettings;
use self::turn::Mind;
use crate::colony::crew::Shift;
use crate::colony::industry::{Industry, working};
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{RoomName, StructureType};
use crate::kernel::governor::{Lease, LeaseRequest, Urgency};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::{Settings, declare};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Property, Room, Structure, World};
use crate::services::alerts::Alerts;
use crate::services::value::Value;

const REVIEW_PERIOD: u32 = 100;

pub struct Inputs<'a> {
    pub shift: Shift<'a>,
    pub settings: &'a Settings,
    pub value: &'a Value,
    pub industry: &'a mut Industry,
}

/// What is known of one of the account's power creeps.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Post {
    name: String,
    home: Option<RoomName>,
    /// The player chose that home.
    is_pinned: bool,
    is_by_hand: bool,
    /// Why the bot does not run it, as of the last review.
    #[serde(skip)]
    blocker: Option<PowerCreepBlocker>,
    #[serde(skip)]
    mind: Mind,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PowerCreeps {
    /// One for each of the account's, each of which takes a power level.
    posts: Vec<Post>,
    /// A bit for each kind of advice that the player has been told of.
    told: u32,
    /// Of powers other than generating ops.
    uses: u32,
    #[serde(skip)]
    advice: Vec<Advice>,
    #[serde(skip)]
    reviewed: Cadence,
    /// A power creep is to be spawned, created or upgraded.
    #[serde(skip)]
    wants_lease: bool,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for PowerCreeps {
    const NAME: &'static str = "powerCreeps";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for PowerCreeps {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Power creeps",
            settings: &[declare::<PowerCreepSettings>],
            commands: commands::ALL,
            why: &[commands::WHY],
            stats: &[stats::POWER_CREEPS],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }
}

impl PowerCreeps {
    /// An account without power creeps pays for a review now and then, and only once it has power spawns.
    pub fn is_due(&mut self, world: &World) -> bool {
        if !self.posts.is_empty() || self.wants_lease {
            return true;
        } else if !self.reviewed.is_due(world.time, REVIEW_PERIOD) {
            return false;
        }
        let may_have_any = world.colonies().any(|room| !room.all(StructureType::PowerSpawn).is_empty())
            || world.creeps().iter().any(|creep| creep.is_power_creep());
        if !may_have_any {
            self.reviewed.stamp(world.time);
        }
        may_have_any
    }

    pub fn lease_request(&self) -> Option<LeaseRequest> {
        self.wants_lease.then_some(LeaseRequest {
            urgency: Urgency::Normal,
            reason: "power creeps to see to",
            extra: false,
        })
    }

    pub fn run(&mut self, inputs: &mut Inputs, lease: Option<&Lease>, alerts: &mut Alerts) {
        if self.reviewed.take(inputs.shift.world.time, REVIEW_PERIOD) || (self.wants_lease && lease.is_some()) {
            self.review(inputs, lease);
            self.tell_advice(inputs.shift.world, alerts);
        }
        for index in 0..self.posts.len() {
            self.take_turn(inputs, index);
        }
    }
}

fn power_spawn<'a>(world: &'a World, room: &'a Room) -> Option<&'a Structure> {
    working(world, room, StructureType::PowerSpawn).next()
}

fn is_enabled(world: &World, room: &Room) -> bool {
    room.controller().is_some_and(|controller| world.property(controller.handle, Property::PowerEnabled) == 1)
}

/// `None` without a factory, and 0 for one that has no level yet.
fn factory_level(world: &World, room: &Room) -> Option<u32> {
    working(world, room, StructureType::Factory).next().map(|factory| world.property(factory.handle, Property::Level))
}
