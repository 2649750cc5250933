//! The Resource Governor reads the pressure on CPU and Memory. Launch Control turns it into leases for optional work.
//!
//! Every decision follows from this tick's bucket and from state that is saved when it changes, so a global reset
//! alters none. With a full bucket that state stands still, and nothing is encoded.

mod capacity;
mod commands;
mod launch;
mod memory;
mod observer;
mod pixels;
mod posture;
mod settings;
mod stats;
#[cfg(test)]
mod tests;
mod tier;
mod trend;

pub use capacity::{FULL_CAPACITY, MAX_OVERRIDE, MAX_OVERRIDE_TICKS, Override, OverrideError, PROOF_TICKS};
pub use launch::{Class, Enhancement, Lane, Launch, Lease, LeaseBlocker, LeaseRequest, LeaseStanding, Urgency};
pub use memory::{CRITICAL_BYTES, ELEVATED_BYTES, MemoryGauge, Pressure, ReclaimBudget, Reclaimed};
pub use observer::Grade;
pub use posture::{EMERGENCY_AT, EMERGENCY_UNTIL, Posture, RECOVERY_AT, RECOVERY_UNTIL};
pub use settings::GovernorSettings;
pub use tier::{AUSTERE_CAPS, HomeCaps, Tier};
pub use trend::Horizon;

use serde::{Deserialize, Serialize};

use capacity::Proof;
use observer::{Meter, Observer};
use pixels::Refill;
use trend::Trend;

use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::Tick;
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::{Settings, declare};
use crate::kernel::world::{Cpu, Intent, World};

/// The most that the bucket holds. The game's tables do not name it.
pub const FULL_BUCKET: u32 = 10_000;
/// Long enough that the dear first tick after a global reset hardly shows.
const LASTING_TICKS: f32 = 300.0;

/// Ticks since a stamp. One from the future is long past: Memory may come from another world.
fn age(now: Tick, stamp: Tick) -> u32 {
    now.wrapping_sub(stamp)
}

/// All that CPU decisions depend on, besides the bucket itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct State {
    /// `None` before the first start.
    posture: Option<Posture>,
    since: Tick,
    proof: Proof,
    trend: Trend,
    observer: Observer,
    r#override: Option<Override>,
    refill: Option<Refill>,
    pixels: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Governor {
    cpu: State,
    meter: Meter,
    lasting_charge: f32,
    memory: MemoryGauge,
    #[serde(skip)]
    now: Tick,
    #[serde(skip)]
    bucket: u32,
    #[serde(skip)]
    horizon: Horizon,
    #[serde(skip)]
    has_just_started: bool,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Governor {
    const NAME: &'static str = "governor";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Governor {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "CPU",
            settings: &[declare::<GovernorSettings>],
            commands: commands::ALL,
            why: &[commands::WHY],
            stats: &[stats::GOVERNOR, stats::LAUNCH],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }
}

impl Governor {
    /// Runs first in each tick.
    pub fn update(&mut self, world: &World, settings: &Settings) {
        self.observe(world.time, world.cpu, settings.of::<GovernorSettings>());
        if self.memory.is_due(world.time) {
            self.sample_memory(world.host().memory_size());
        }
        let wanted = settings.of::<GovernorSettings>().pixels && self.can_spare_bucket() && pixels::is_possible(world);
        if wanted && world.act(Intent::GeneratePixel).is_ok() {
            self.plan_refill();
        }
    }

    /// Takes the CPU that the game reports at the end of the tick.
    pub fn end_tick(&mut self, cpu_used: f64) {
        self.meter.report(cpu_used as f32);
    }

    /// The tick after a global reset alone can cost more than a level may lose, and says nothing about that level. Resets
    /// that drain the bucket still shorten the horizon.
    pub fn excuse_start(&mut self) {
        self.has_just_started = true;
    }

    fn observe(&mut self, now: Tick, cpu: Cpu, settings: &GovernorSettings) {
        let before = self.cpu;
        // A server without CPU limits reports an endless bucket.
        let cpu = Cpu { bucket: cpu.bucket.min(FULL_BUCKET), ..cpu };
        // Only the bucket knows the whole cost, since the game goes on charging after the loop.
        if std::mem::take(&mut self.has_just_started) {
            self.cpu.proof.excuse(self.bucket.saturating_sub(cpu.bucket));
        }
        (self.now, self.bucket) = (now, cpu.bucket);
        self.meter.read(now, cpu);
        self.cpu.observe(now, cpu, settings);
        self.lasting_charge += (self.charged() - self.lasting_charge) / LASTING_TICKS;
        self.horizon = Horizon::of(self.runway(), settings);
        self.prove();
        if self.cpu != before {
            self.dirty.mark();
        }
        self.dirty.mark_evidence();
    }

    fn prove(&mut self) {
        if self.cpu.r#override.is_some_and(|order| order.ticks_left(self.now) == 0) {
            self.clear_override();
        }
        if self.posture() != Posture::Open {
            self.cpu.proof = Proof::default();
        } else if self.cpu.refill.is_none() {
            self.cpu.proof.observe(self.now, self.bucket, self.target());
        }
    }

    fn sample_memory(&mut self, bytes: u32) {
        self.memory.sample(self.now, bytes);
        self.dirty.mark();
    }

    fn can_spare_bucket(&self) -> bool {
        self.bucket == FULL_BUCKET && self.tier() == Tier::Abundant && self.cpu.refill.is_none()
    }

    fn plan_refill(&mut self) {
        self.cpu.refill = Some(Refill::after_pixel(self.now));
        self.cpu.pixels += 1;
        // What was spent on purpose is neither a loss nor a drain.
        self.cpu.proof.forget_peak();
        self.cpu.trend = Trend::default();
        self.dirty.mark();
    }

    /// All that managers need to know.
    pub fn tier(&self) -> Tier {
        Tier::of(self.posture(), self.proven().min(self.horizon.target()), self.grade())
    }

    pub fn posture(&self) -> Posture {
        self.cpu.posture.unwrap_or(Posture::Recovery)
    }

    /// The tick in which the posture last changed.
    pub fn posture_since(&self) -> Tick {
        self.cpu.since
    }

    pub fn bucket(&self) -> u32 {
        self.bucket
    }

    /// Brief outside open posture.
    pub fn horizon(&self) -> Horizon {
        self.horizon
    }

    /// Ticks until the bucket would fall to the recovery mark; `None` when it is not falling.
    pub fn runway(&self) -> Option<u32> {
        match (self.posture(), self.cpu.refill) {
            (Posture::Open, Some(_)) => None,
            (Posture::Open, None) => trend::runway(self.bucket, self.drain()),
            _ => Some(0),
        }
    }

    /// What the bucket loses in a tick, smoothed. Negative while it fills.
    pub fn drain(&self) -> f32 {
        self.cpu.trend.drain()
    }

    /// The capacity aimed for: the horizon's, unless the operator replaced it.
    pub fn target(&self) -> u32 {
        self.cpu.r#override.map_or(self.horizon.target(), |order| order.target)
    }

    pub fn proven(&self) -> u32 {
        self.cpu.proof.level()
    }

    /// Ticks until proven capacity rises, if it is on its way up.
    pub fn next_proof_in(&self) -> Option<u32> {
        self.cpu.proof.ticks_to_rise(self.now).filter(|_| self.proven() < self.target())
    }

    /// The admission cap: how many leases may be held.
    pub fn capacity(&self) -> u32 {
        self.proven().min(self.target())
    }

    pub fn enhancement_slots(&self) -> u32 {
        tier::enhancement_slots(self.posture(), self.horizon, self.tier(), self.memory.pressure())
    }

    /// CPU charged per tick, smoothed.
    pub fn charged(&self) -> f32 {
        self.cpu.observer.charged().unwrap_or(self.meter.charged())
    }

    /// The same over some hundreds of ticks, for decisions that are dear to take back.
    pub fn lasting_charge(&self) -> f32 {
        self.lasting_charge
    }

    /// What the game charges in a tick beyond the CPU that it reports.
    pub fn offset(&self) -> f32 {
        self.meter.offset()
    }

    pub fn grade(&self) -> Grade {
        self.cpu.observer.grade()
    }

    /// Whether the bucket is low because it was spent on a pixel.
    pub fn is_refilling(&self) -> bool {
        self.cpu.refill.is_some()
    }

    pub fn pixels(&self) -> u32 {
        self.cpu.pixels
    }

    pub fn active_override(&self) -> Option<Override> {
        self.cpu.r#override
    }

    /// Replaces the capacity target for a time. A refusal changes nothing.
    pub fn set_override(&mut self, target: u32, ticks: u32) -> Result<(), OverrideError> {
        self.cpu.r#override = Some(Override::new(target, self.now, ticks)?);
        self.dirty.mark();
        Ok(())
    }

    pub fn clear_override(&mut self) {
        self.cpu.r#override = None;
        self.cpu.proof.drop_experiment(self.now, self.bucket);
        self.dirty.mark();
    }

    pub fn memory(&self) -> &MemoryGauge {
        &self.memory
    }

    /// What an owner may reclaim of its own state. There is a budget only in the tick of a sample under pressure.
    pub fn reclaim_budget(&self) -> Option<ReclaimBudget> {
        self.memory.pressure().budget().filter(|_| self.memory.sampled() == Some(self.now))
    }

    /// Counts what an owner did with its budget.
    pub fn record_reclaim(&mut self, reclaimed: Reclaimed) {
        self.memory.record(reclaimed);
        self.dirty.mark();
    }
}

impl State {
    fn observe(&mut self, now: Tick, cpu: Cpu, settings: &GovernorSettings) {
        let drain = self.trend.observe(now, cpu.bucket);
        if self.trend.is_resting() {
            self.observer.rest();
        } else if let Some(drain) = drain {
            self.observer.measure(cpu.limit as f32 + drain);
        }
        self.observer.judge(now, cpu.limit, settings);
        self.refill = self.refill.and_then(|refill| refill.follow(now, cpu.bucket));

        let posture = match self.posture {
            None => Posture::first(cpu.bucket),
            Some(posture) if self.refill.is_some() => posture,
            Some(posture) => posture.next(cpu.bucket),
        };
        if self.posture.is_none() && posture == Posture::Open {
            self.proof = Proof::at(FULL_CAPACITY, now, cpu.bucket);
        }
        if self.posture != Some(posture) {
            (self.posture, self.since) = (Some(posture), now);
        }
    }
}
