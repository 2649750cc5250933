//! Alerts by `Game.notify`, once per change. What was last told is saved, so a global reset repeats nothing.

mod colony;
mod commands;
mod news;
mod settings;
mod stats;
#[cfg(test)]
mod tests;

pub use news::Topic;
pub use settings::AlertSettings;

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use colony::Watch;
use news::News;

use crate::kernel::faults::Faults;
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{PerRoom, RoomName, Tick};
use crate::kernel::governor::{EMERGENCY_UNTIL, Governor, Posture};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::{Settings, declare};
use crate::kernel::signals::{Cadence, Latch, Recent};
use crate::kernel::world::World;

/// Ticks between two looks at controllers and nukes.
const INSPECTION_PERIOD: u32 = 10;
const FAULT_WINDOW: u32 = 1500;
/// The game takes 20 in a tick, the operator's own included.
const MAILS_PER_TICK: usize = 10;
const OUTBOX_LIMIT: usize = 100;

/// Tells by a player's name.
type IsFriend<'a> = &'a dyn Fn(&str) -> bool;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Alerts {
    colonies: PerRoom<Watch>,
    emergency: Latch,
    faults: Latch,
    journal: Journal,
    #[serde(skip)]
    inspected: Cadence,
    #[serde(skip)]
    dirty: Dirty,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Journal {
    total: u32,
    outbox: Vec<String>,
    recent: Recent<String, 10>,
}

impl Journal {
    fn add(&mut self, now: Tick, news: &dyn Display) {
        log::warn!("{news}");
        let line = format!("Tick {now}: {news}");
        if self.outbox.len() < OUTBOX_LIMIT {
            self.outbox.push(line.clone());
        }
        self.recent.push(line);
        self.total = self.total.saturating_add(1);
    }
}

impl Section for Alerts {
    const NAME: &'static str = "alerts";
    const EXPENDABLE: bool = true;

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Alerts {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Alerts",
            settings: &[declare::<AlertSettings>],
            commands: commands::ALL,
            stats: &[stats::ALERTS],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }
}

impl Alerts {
    /// Tells of a change that another owner has noticed. The next [`Alerts::update`] mails it.
    pub fn raise(&mut self, now: Tick, news: &dyn Display) {
        self.journal.add(now, news);
    }

    pub fn update(
        &mut self,
        world: &World,
        governor: &Governor,
        faults: &Faults,
        settings: &Settings,
        is_friend: IsFriend,
    ) {
        self.watch_posture(world.time, governor);
        self.watch_faults(world.time, faults, settings.of());
        self.watch_colonies(world, settings, is_friend);
        let outbox = &mut self.journal.outbox;
        if !outbox.is_empty() {
            let due = outbox.drain(..outbox.len().min(MAILS_PER_TICK));
            due.filter(|_| settings.of::<AlertSettings>().notify).for_each(|line| world.host().notify(&line));
            self.dirty.mark();
        }
    }

    fn watch_posture(&mut self, now: Tick, governor: &Governor) {
        let (is_emergency, bucket) = (governor.posture() == Posture::Emergency, governor.bucket());
        if self.emergency.update(is_emergency, !is_emergency) {
            let began = News::Emergency { bucket, until: EMERGENCY_UNTIL };
            self.raise(now, &if is_emergency { began } else { News::EmergencyOver { bucket } });
        }
    }

    fn watch_faults(&mut self, now: Tick, faults: &Faults, settings: &AlertSettings) {
        let count = faults.recent().iter().filter(|fault| now.wrapping_sub(fault.tick) < FAULT_WINDOW).count() as u32;
        if self.faults.update(count >= settings.repeated_faults, count == 0) {
            let ticks = FAULT_WINDOW;
            let recorded = faults.recorded().filter(|&tick| now.wrapping_sub(tick) < ticks);
            let news = match (faults.recent().last().filter(|_| count > 0), recorded) {
                (Some(last), Some(recorded)) => News::RecordedFaults { count, ticks, unit: last.unit, recorded },
                (Some(last), None) => News::Faults { count, ticks, unit: last.unit },
                (None, _) => News::FaultsOver { ticks },
            };
            self.raise(now, &news);
        }
    }

    fn watch_colonies(&mut self, world: &World, settings: &Settings, is_friend: IsFriend) {
        let (now, journal) = (world.time, &mut self.journal);
        let mut tell = |news: News| journal.add(now, &news);
        self.colonies.retain(|room, _| {
            let is_ours = world.is_colony(room);
            if !is_ours {
                tell(News::ColonyLost { room });
            }
            is_ours
        });
        // On the ticks of the stats, which read the controllers anyway.
        let inspect = self.inspected.take_staggered(now, INSPECTION_PERIOD, 0);
        for room in world.colonies() {
            let (before, settings) = (self.colonies.get(room.name).copied(), settings.at(room.name).of());
            let watch = self.colonies.get_or_insert_with(room.name, || Watch::begin(room));
            watch.glance(room, settings, is_friend, &mut tell);
            if inspect {
                watch.inspect(room, world, settings, &mut tell);
            }
            if before != Some(*watch) {
                self.dirty.mark();
            }
        }
    }

    /// The conditions that have been told and still hold, each with its colony if it has one.
    pub fn standing(&self) -> Vec<(Topic, Option<RoomName>)> {
        let of_empire = [(Topic::Emergency, self.emergency), (Topic::Faults, self.faults)];
        let mut all: Vec<_> = of_empire.iter().filter(|(_, on)| on.is_on()).map(|&(topic, _)| (topic, None)).collect();
        for (room, watch) in self.colonies.iter() {
            all.extend(watch.standing().map(|topic| (topic, Some(room))));
        }
        all
    }

    /// Oldest first.
    pub fn recent(&self) -> &[String] {
        &self.journal.recent
    }

    pub fn total(&self) -> u32 {
        self.journal.total
    }
}
