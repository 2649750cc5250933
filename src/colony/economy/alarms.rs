//! The operator's alarms on a stock or a rate of the ledger.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cause, Ledger};
use crate::kernel::game::{Resource, RoomName};
use crate::kernel::reasons::reasons;
use crate::kernel::signals::Latch;

const MOST_ALARMS: usize = 32;
/// An alarm ends only when its figure is back by this share of the limit, so that it does not chatter.
const HYSTERESIS: f32 = 0.05;

reasons! {
    pub enum AlarmError {
        TooMany { most: usize } => "there are {most} alarms already", "clear one first";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Watched {
    Stock,
    /// The sum of all rates.
    Net,
    /// Amount a tick, gained or lost.
    Rate(Cause),
}

impl fmt::Display for Watched {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Watched::Stock => f.write_str("stock"),
            Watched::Net => f.write_str("net"),
            Watched::Rate(cause) => cause.fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alarm {
    pub room: RoomName,
    pub resource: Resource,
    pub watched: Watched,
    /// It rings above the limit; otherwise below it.
    pub above: bool,
    pub limit: f32,
    pub ringing: Latch,
}

impl Alarm {
    pub fn reading(&self, ledger: &Ledger) -> f32 {
        ledger.book(self.room, self.resource).map_or(0.0, |book| match self.watched {
            Watched::Stock => book.stock as f32,
            Watched::Net => book.net_rate(),
            Watched::Rate(cause) => book.rate(cause).abs(),
        })
    }

    /// The message to send, if it has just begun or ceased to ring.
    pub(super) fn check(&mut self, ledger: &Ledger) -> Option<String> {
        let reading = self.reading(ledger);
        let excess = if self.above { reading - self.limit } else { self.limit - reading };
        self.ringing.update(excess > 0.0, excess <= -HYSTERESIS * self.limit.abs()).then(|| {
            let Alarm { room, resource, watched, limit, .. } = self;
            let (state, no_longer) = if self.ringing.is_on() { ("Alarm", "") } else { ("Alarm over", "no longer ") };
            let side = if self.above { "above" } else { "below" };
            format!("{state} in {room}: {resource} {watched} is {reading:.1}, {no_longer}{side} {limit:.1}")
        })
    }
}

pub(super) fn set(alarms: &mut Vec<Alarm>, alarm: Alarm) -> Result<(), AlarmError> {
    let subject = |alarm: &Alarm| (alarm.room, alarm.resource, alarm.watched, alarm.above);
    alarms.retain(|other| subject(other) != subject(&alarm));
    if alarms.len() >= MOST_ALARMS {
        return Err(AlarmError::TooMany { most: MOST_ALARMS });
    }
    alarms.push(alarm);
    Ok(())
}
