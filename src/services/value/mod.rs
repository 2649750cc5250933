//! One measure of value. Goods, spawn time and CPU are priced in energy, the one thing that every server has.
//!
//! An owner reckons its work as a [`Sum`]: what it brings by [`Value::price`], less what it takes by
//! [`Value::less_creeps`] and [`Value::less_intents`]. Optional work runs while its sum pays.

mod commands;
mod credits;
mod fallback;
mod going;
mod scarcity;
mod settings;
mod stats;
mod sum;

pub use credits::Credits;
pub use going::{by_book, by_history, going_price, orders_of_others};
pub use sum::Sum;

use serde::{Deserialize, Serialize};
use std::cell::RefCell;

use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::constants::{CREEP_SPAWN_TIME, INTENT_CPU_COST};
use crate::kernel::game::{Body, PerRoom, Resource, RoomName, Tick};
use crate::kernel::governor::Governor;
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::{Settings, declare};
use crate::kernel::signals::Cadence;
use crate::kernel::world::World;
use settings::ValueSettings;

/// Ticks for which a price is kept. The market's history changes by the day.
const PRICE_TICKS: u32 = 1000;
/// What a creep that moves or works in every tick takes, with its intent's fee.
const CPU_PER_CREEP: f32 = 0.25;
/// Energy for a tick of a spawn that has time to spare.
const IDLE_SPAWN_PRICE: f32 = 0.5;
/// Set every 100 ticks, the worth of energy takes a creep's life to fall to nothing.
const ENERGY_STEP: f32 = 1.0 / 16.0;

#[derive(Clone, Copy, Debug)]
struct Quote {
    resource: Resource,
    read: Tick,
    /// In credits.
    going: Option<f32>,
    /// In energy, once somebody has asked.
    fallback: Option<f32>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Value {
    cpu: f32,
    stepped: Cadence,
    windfall: f32,
    /// What more energy is worth to each colony that has a surplus of it.
    energy: PerRoom<f32>,
    /// What the missions that find no CPU would make of it.
    #[serde(skip)]
    cpu_bid: f32,
    #[serde(skip)]
    spawn_time: PerRoom<f32>,
    /// One for each resource that was asked for.
    #[serde(skip)]
    quotes: RefCell<Vec<Quote>>,
    #[serde(skip)]
    power: f32,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Value {
    const NAME: &'static str = "value";
    const EXPENDABLE: bool = true;

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Value {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            settings: &[declare::<ValueSettings>],
            why: &[commands::WHY],
            stats: &[stats::VALUE],
            room_stats: &[stats::COLONY],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn forget_lost(&mut self, world: &World) {
        self.spawn_time.retain(|room, _| world.is_colony(room));
        if self.energy.retain(|room, _| world.is_colony(room)) {
            self.dirty.mark();
        }
    }
}

impl Value {
    pub fn update(&mut self, world: &World, settings: &Settings, governor: &Governor) {
        let power = settings.of::<ValueSettings>().power;
        if std::mem::replace(&mut self.power, power) != power {
            self.quotes.get_mut().clear();
        }
        if self.stepped.take(world.time, scarcity::PERIOD) {
            let price = scarcity::next_cpu_price(self.cpu, self.cpu_bid, governor, world.cpu.limit);
            if std::mem::replace(&mut self.cpu, price) != price {
                self.dirty.mark();
            }
        }
    }

    /// What a unit is worth in energy: by the market, or else by a standard price or by its inputs.
    pub fn price(&self, world: &World, resource: Resource) -> f32 {
        self.traded(world, resource).or(self.quote(world, resource).fallback).unwrap_or_else(|| {
            let worth = fallback::worth(world, resource, self.power, &|input| self.price(world, input));
            self.keep(Quote { fallback: Some(worth), ..self.quote(world, resource) });
            worth
        })
    }

    /// The market's price in energy. `None` unless both the resource and energy have a going price.
    pub fn traded(&self, world: &World, resource: Resource) -> Option<f32> {
        let energy = self.credits_per_energy(world)?;
        Some(self.quote(world, resource).going? / energy)
    }

    pub fn credits_per_energy(&self, world: &World) -> Option<f32> {
        self.quote(world, Resource::Energy).going.filter(|&credits| credits > 0.0)
    }

    /// Energy for one CPU.
    pub fn cpu(&self) -> f32 {
        self.cpu.max(self.cpu_bid).clamp(scarcity::CPU_PRICE.0, scarcity::CPU_PRICE.1)
    }

    /// The share of the CPU limit that missions may take beyond their plan, because it has been found to go unused.
    pub fn windfall(&self) -> f32 {
        self.windfall
    }

    pub fn set_windfall(&mut self, share: f32) {
        if std::mem::replace(&mut self.windfall, share) != share {
            self.dirty.mark();
        }
    }

    /// CPU costs at least what work that finds none would have made of it.
    pub fn bid_for_cpu(&mut self, price: f32) {
        self.cpu_bid = price;
    }

    /// What one more unit of energy is worth to a colony: 1 while it needs it, and 0 when it has no use for it.
    pub fn energy(&self, home: RoomName) -> f32 {
        self.energy.get(home).copied().unwrap_or(1.0)
    }

    /// It falls in steps, so that a use that pauses ends no mission.
    pub fn set_energy(&mut self, home: RoomName, worth: f32) {
        let old = self.energy.get(home).copied();
        let worth = worth.max(old.map_or(0.0, |old| old - ENERGY_STEP)).clamp(0.0, 1.0);
        if old != Some(worth) {
            self.energy.insert(home, worth);
            self.dirty.mark();
        }
    }

    /// Energy for one tick of a colony's spawn.
    pub fn spawn_time(&self, home: RoomName) -> f32 {
        self.spawn_time.get(home).map_or(IDLE_SPAWN_PRICE, |price| price.max(IDLE_SPAWN_PRICE))
    }

    /// Spawn time costs what the best work that finds none would have made of it.
    pub fn set_spawn_time(&mut self, home: RoomName, price: f32) {
        self.spawn_time.insert(home, price);
    }

    /// Takes off what `count` creeps of a body cost: their energy, their spawn time, and their CPU for `ticks` each.
    pub fn less_creeps(&self, sum: Sum, home: RoomName, body: Body, count: f32, ticks: u32) -> Sum {
        sum.minus("bodies", body.cost() as f32 * count)
            .minus("spawn time", (body.size() * CREEP_SPAWN_TIME) as f32 * count * self.spawn_time(home))
            .minus("CPU", CPU_PER_CREEP * ticks as f32 * count * self.cpu())
    }

    /// Takes off the fees of that many intents.
    pub fn less_intents(&self, sum: Sum, count: f32) -> Sum {
        sum.minus("CPU", INTENT_CPU_COST as f32 * count * self.cpu())
    }

    /// The market's prices in energy, of those that have been read. It reads none.
    fn known_prices(&self) -> Vec<(Resource, f32)> {
        let quotes = self.quotes.borrow();
        let energy = quotes.iter().find(|quote| quote.resource == Resource::Energy).and_then(|quote| quote.going);
        quotes.iter().filter_map(|quote| Some((quote.resource, quote.going? / energy?))).collect()
    }

    fn quote(&self, world: &World, resource: Resource) -> Quote {
        let is_good = |quote: &&Quote| quote.resource == resource && world.time.wrapping_sub(quote.read) < PRICE_TICKS;
        let kept = self.quotes.borrow().iter().find(is_good).copied();
        kept.unwrap_or_else(|| {
            let going = going_price(world, resource).map(|price| price.whole() as f32);
            self.keep(Quote { resource, read: world.time, going, fallback: None })
        })
    }

    fn keep(&self, quote: Quote) -> Quote {
        let mut quotes = self.quotes.borrow_mut();
        quotes.retain(|old| old.resource != quote.resource);
        quotes.push(quote);
        quote
    }
}
