//! CPU per stage and room. Reading the clock costs CPU too, so only some ticks are measured.

use enum_map::EnumMap;

use crate::kernel::faults::Stage;
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{PerRoom, RoomName};
use crate::kernel::memory::Stored;
use crate::kernel::world::World;

/// A prime, so that the measured ticks meet every cadence equally often.
const PERIOD: u32 = 7;
const ALPHA: f32 = 0.02;

#[derive(Clone, Copy, Default)]
struct Meter {
    tick: f32,
    mean: f32,
}

impl Meter {
    fn fold(&mut self, weight: f32) {
        self.mean += weight * (std::mem::take(&mut self.tick) - self.mean);
    }
}

/// Smoothed CPU a tick, intent fees included.
#[derive(Default)]
pub struct Profile {
    stages: EnumMap<Stage, Meter>,
    rooms: PerRoom<Meter>,
    samples: u32,
    ticks: u32,
    /// The last reading of the clock, while a measured tick runs.
    clock: Option<f64>,
}

impl Feature for Profile {
    fn hooks(&self) -> &'static Hooks {
        &Hooks::NONE
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        None
    }
}

impl Profile {
    pub fn begin_tick(&mut self, world: &World) {
        // The first tick of an instance fills every cache, and says nothing of a normal one.
        self.ticks += 1;
        self.clock = (self.ticks % PERIOD == 2).then(|| world.host().cpu_used());
    }

    /// Charges the CPU since the last call to `stage`, and to the colony that it worked for.
    pub fn charge(&mut self, world: &World, stage: Stage, room: Option<RoomName>) {
        let Some(before) = self.clock else { return };
        let now = world.host().cpu_used();
        self.clock = Some(now);
        let spent = (now - before) as f32;
        self.stages[stage].tick += spent;
        if let Some(room) = room.filter(|&room| world.is_colony(room)) {
            self.rooms.entry(room).tick += spent;
        }
    }

    /// Like [`Profile::charge`], for work that served all colonies in proportion to `weight`.
    pub fn charge_shared(&mut self, world: &World, stage: Stage, weight: &dyn Fn(RoomName) -> usize) {
        if self.clock.is_none() {
            return;
        }
        let before = self.stages[stage].tick;
        self.charge(world, stage, None);
        let all: usize = world.colony_names().iter().map(|&room| weight(room)).sum();
        for &room in world.colony_names() {
            self.rooms.entry(room).tick += (self.stages[stage].tick - before) * weight(room) as f32 / all.max(1) as f32;
        }
    }

    pub fn end_tick(&mut self, world: &World) {
        if self.clock.take().is_some() {
            self.samples += 1;
            let weight = ALPHA.max(1.0 / self.samples as f32);
            self.rooms.retain(|room, _| world.is_colony(room));
            let rooms = self.rooms.iter_mut().map(|(_, meter)| meter);
            self.stages.values_mut().chain(rooms).for_each(|meter| meter.fold(weight));
        }
    }

    pub fn stages(&self) -> impl Iterator<Item = (Stage, f32)> {
        self.stages.iter().map(|(stage, meter)| (stage, meter.mean))
    }

    pub fn rooms(&self) -> impl Iterator<Item = (RoomName, f32)> {
        self.rooms.iter().map(|(room, meter)| (room, meter.mean))
    }
}
