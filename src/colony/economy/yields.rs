//! What each source could have given, and what it gave.

use serde::{Deserialize, Serialize};

use crate::kernel::game::Tick;
use crate::kernel::game::constants::ENERGY_REGEN_TIME;
use crate::kernel::world::Source;

/// Energy a tick.
pub fn source_rate(source: &Source) -> f32 {
    source.capacity as f32 / ENERGY_REGEN_TIME as f32
}

/// Running totals of one source.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Yield {
    pub id: String,
    /// Harvest intents, and those of them that the game refused.
    pub attempts: u64,
    pub refused: u64,
    pub harvested: u64,
    pub expected: f64,
    /// The smoothed share of the expected yield that was missed.
    pub shortfall: f32,
    /// `harvested` and `expected` at the last review.
    #[serde(skip)]
    reviewed: Option<(u64, f64)>,
    /// What harvesters took in this tick, which the source does not show yet.
    #[serde(skip)]
    pub(super) taken: (Tick, u32),
}

const SHORTFALL_ALPHA: f32 = 0.2;

impl Yield {
    pub(super) fn new(source: &Source) -> Yield {
        Yield { id: source.id.clone(), ..Yield::default() }
    }

    pub fn missed(&self) -> f64 {
        (self.expected - self.harvested as f64).max(0.0)
    }

    /// Compares whole refill cycles, since a harvester may take all of one in a burst.
    pub(super) fn accrue(&mut self, source: &Source, ticks: u32) {
        let (harvested, expected) = *self.reviewed.get_or_insert((self.harvested, self.expected));
        self.expected += f64::from(source_rate(source)) * f64::from(ticks);
        if self.expected - expected >= f64::from(source.capacity) {
            let missed = 1.0 - (self.harvested - harvested) as f32 / (self.expected - expected) as f32;
            self.shortfall = (self.shortfall + SHORTFALL_ALPHA * (missed - self.shortfall)).max(0.0);
            self.reviewed = None;
        }
    }
}
