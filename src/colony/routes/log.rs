//! A route's samples and events, kept as the numbers in which they are saved.

use serde_json::Value as Json;

use super::blocker::{CODES, Code};
use super::performance::{Event, Sample};
use crate::kernel::game::Tick;
use crate::kernel::reasons::Named;

pub(super) const VERSION: u64 = 1;

pub(super) const LOG_LENGTH: usize = 3;

/// A record that can be kept as numbers. Its tick is counted from its route's epoch.
pub(super) trait Tuple: Sized {
    fn encode(&self, epoch: Tick) -> Vec<u64>;
    fn decode(fields: &[u64], epoch: Tick) -> Option<Self>;
}

pub(super) fn small(field: u64) -> Option<u32> {
    u32::try_from(field).ok()
}

pub(super) fn nth<T: Named>(field: u64) -> Option<T> {
    T::ALL.get(small(field)? as usize).copied()
}

fn code(field: u64) -> Option<Code> {
    (field < CODES.len() as u64).then_some(Code(field as usize))
}

impl Tuple for Sample {
    fn encode(&self, epoch: Tick) -> Vec<u64> {
        let Sample { tick, state, moved, shortfall, reason } = *self;
        vec![VERSION, tick.wrapping_sub(epoch).into(), state as u64, moved.into(), shortfall.into(), reason.0 as u64]
    }

    fn decode(fields: &[u64], epoch: Tick) -> Option<Sample> {
        let &[VERSION, age, state, moved, shortfall, reason] = fields else { return None };
        let (tick, state) = (epoch.wrapping_add(small(age)?), nth(state)?);
        Some(Sample { tick, state, moved: small(moved)?, shortfall: small(shortfall)?, reason: code(reason)? })
    }
}

impl Tuple for Event {
    fn encode(&self, epoch: Tick) -> Vec<u64> {
        vec![VERSION, self.tick.wrapping_sub(epoch).into(), self.kind as u64, self.reason.0 as u64, self.figure.into()]
    }

    fn decode(fields: &[u64], epoch: Tick) -> Option<Event> {
        let &[VERSION, age, kind, reason, figure] = fields else { return None };
        let tick = epoch.wrapping_add(small(age)?);
        Some(Event { tick, kind: nth(kind)?, reason: code(reason)?, figure: small(figure)? })
    }
}

/// The last few tuples. They stay encoded until someone looks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Log(Vec<Vec<u64>>);

impl Log {
    pub fn push(&mut self, record: &impl Tuple, epoch: Tick) {
        if self.0.len() >= LOG_LENGTH {
            self.0.remove(0);
        }
        self.0.push(record.encode(epoch));
    }

    pub fn decode<T: Tuple>(&self, epoch: Tick) -> Vec<T> {
        self.0.iter().filter_map(|fields| T::decode(fields, epoch)).collect()
    }

    pub(super) fn read(json: &Json) -> Log {
        Log(json.as_array().into_iter().flatten().filter_map(numbers).take(LOG_LENGTH).collect())
    }

    pub(super) fn write(&self) -> Json {
        self.0.iter().map(|fields| Json::from(&fields[..])).collect()
    }
}

pub(super) fn numbers(json: &Json) -> Option<Vec<u64>> {
    json.as_array()?.iter().map(Json::as_u64).collect()
}
