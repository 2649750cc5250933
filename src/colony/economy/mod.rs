//! The economy: each colony's status, emergency mode and strategic surplus, what may be spent, and the ledger.
//!
//! In emergency mode only spawns, extensions and towers draw on the Storage, and builders use source containers or
//! harvest. Workers also leave alone the margin above the minimum at which that mode ends. A new Storage's minimum
//! rises from nothing over `economy.rampTicks`.

mod alarms;
mod budget;
mod census;
mod commands;
mod journal;
mod ledger;
mod readings;
mod settings;
mod stats;
mod yields;

pub use alarms::{Alarm, AlarmError, Watched};
pub use budget::{Budget, FUNNEL_TICKS, Outlook};
pub use ledger::{Book, Cause, Ledger};
pub use readings::{Reserves, Status, Surplus, mineral_allocation};
pub use settings::EconomySettings;
pub use yields::{Yield, source_rate};

use serde::{Deserialize, Serialize};

use readings::SurplusWatch;

use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{PerRoom, Resource, RoomName};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::{Settings, declare};
use crate::kernel::signals::{Average, Cadence, Latch};
use crate::kernel::world::{Room, World};
use crate::services::roster::Roster;

/// Ticks between two assessments. A prime, so that piles are not always seen at the same point of a hauler's round.
const ASSESS_PERIOD: u32 = 7;
const TREND_PERIOD: u32 = 50;
const TREND_ALPHA: f32 = 0.15;

/// What the economy publishes about a colony.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Assessment {
    pub status: Status,
    pub emergency: bool,
    pub surplus: Surplus,
    pub reserves: Reserves,
    /// The smoothed change of the reserves, in energy a tick.
    pub trend: f32,
    pub budget: Budget,
    /// The energy that the colony's own open sites still need.
    pub backlog: u32,
}

impl Assessment {
    /// Optional work, the controller's buffer and topping off towers.
    pub fn may_spend(&self) -> bool {
        !self.emergency
    }

    /// Before there is a Storage, upgraders but one turn builders while most of the budget is for sites.
    pub fn builds_first(&self) -> bool {
        !self.reserves.has_storage() && self.budget.build > self.budget.upgrade
    }

    /// How much of a Storage's `stock` may go to anything but spawns, extensions and towers.
    pub fn spare(&self, stock: u32) -> u32 {
        if self.emergency { 0 } else { stock.saturating_sub(self.reserves.safe_level()) }
    }

    /// As a colony that is being abandoned has it, which keeps no energy back.
    pub fn without_reserves(self) -> Assessment {
        Assessment { emergency: false, reserves: Reserves { minimum: 0, target: 0, ..self.reserves }, ..self }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ColonyEconomy {
    emergency: Latch,
    surplus: SurplusWatch,
    /// When it was last seen without a Storage. One that was there from the start has its full minimum at once.
    storageless: Cadence,
    trend: Average,
    /// The reserves at the trend's last sample.
    sampled: (Cadence, u32),
    #[serde(skip)]
    assessed: Cadence,
    #[serde(skip)]
    assessment: Option<Assessment>,
    /// When this instance first assessed it.
    #[serde(skip)]
    first_assessed: Option<crate::kernel::game::Tick>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Economy {
    colonies: PerRoom<ColonyEconomy>,
    alarms: Vec<Alarm>,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Economy {
    const NAME: &'static str = "economy";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Economy {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Economy",
            settings: &[declare::<EconomySettings>],
            commands: commands::ALL,
            room_stats: &[stats::ECONOMY],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn forget_lost(&mut self, world: &World) {
        if self.colonies.retain(|room, _| world.is_colony(room)) {
            self.alarms.retain(|alarm| world.is_colony(alarm.room));
            self.dirty.mark();
        }
    }
}

impl Economy {
    pub fn assessment(&self, room: RoomName) -> Option<&Assessment> {
        self.colonies.get(room)?.assessment.as_ref()
    }

    /// Whether the colony must be assessed now: on its turn, or when its Storage has just crossed the minimum.
    pub fn is_due(&mut self, world: &World, room: &Room) -> bool {
        let colony = self.colonies.entry(room.name);
        let crossed = |assessment: Assessment| {
            room.storage().is_some_and(|storage| {
                let reserves = Reserves { stock: world.energy(storage.handle), ..assessment.reserves };
                if assessment.emergency { reserves.is_restored() } else { reserves.is_below_minimum() }
            })
        };
        colony.assessed.take_staggered(world.time, ASSESS_PERIOD, room.stagger())
            || colony.assessment.is_none_or(crossed)
            || colony.first_assessed.is_some_and(|first| first + 1 == world.time)
    }

    /// An instance's first assessment comes before other owners have rebuilt their outlook. It is redone a tick later.
    pub fn is_provisional(&self, world: &World, room: RoomName) -> bool {
        self.colonies.get(room).is_some_and(|colony| colony.first_assessed == Some(world.time))
    }

    pub fn assess(&mut self, world: &World, room: &Room, roster: &Roster, settings: &Settings, outlook: Outlook) {
        let (now, colony) = (world.time, self.colonies.entry(room.name));
        colony.first_assessed.get_or_insert(now);
        if room.storage().is_none() {
            colony.storageless.stamp(now);
        }
        let age = colony.storageless.last().map_or(u32::MAX, |last| now.wrapping_sub(last));
        let reserves = readings::read_reserves(world, room, settings.of::<EconomySettings>(), age);
        colony.sample_trend(now, reserves.stock);
        let trend = colony.trend.or_zero();
        let mode_changed = colony.emergency.update(reserves.is_below_minimum(), reserves.is_restored());
        let surplus_changed = colony.surplus.update(now, reserves, trend, readings::sources_overflow(world, room));
        let (emergency, surplus) = (colony.emergency.is_on(), colony.surplus.level);
        let flows = budget::flows(world, room, roster, outlook);
        colony.assessment = Some(Assessment {
            status: Status::of(reserves, trend, flows.income),
            emergency,
            surplus,
            reserves,
            trend,
            backlog: outlook.backlog,
            budget: flows.share_out(
                room.level(),
                reserves,
                (emergency, surplus),
                outlook,
                settings.of::<EconomySettings>(),
            ),
        });
        if mode_changed {
            let (mode, Reserves { stock, minimum, .. }) = (if emergency { "begins" } else { "ends" }, reserves);
            log::info!(
                "{}: emergency mode {mode}, in which nothing optional is spent; the reserve is {stock}, its minimum {minimum}",
                room.name
            );
        }
        if mode_changed || surplus_changed { self.dirty.mark() } else { self.dirty.mark_evidence() }
    }

    pub fn alarms(&self) -> &[Alarm] {
        &self.alarms
    }

    /// Replaces an alarm on the same thing in the same direction.
    pub fn set_alarm(&mut self, alarm: Alarm) -> Result<(), AlarmError> {
        alarms::set(&mut self.alarms, alarm)?;
        self.dirty.mark();
        Ok(())
    }

    /// Tells whether there was any.
    pub fn clear_alarms(&mut self, room: RoomName, resource: Resource, watched: Watched) -> bool {
        let before = self.alarms.len();
        self.alarms.retain(|alarm| (alarm.room, alarm.resource, alarm.watched) != (room, resource, watched));
        self.dirty.mark();
        self.alarms.len() != before
    }

    /// Notifies of each alarm of a colony that began or ceased to ring since its last census.
    pub fn check_alarms(&mut self, world: &World, room: RoomName, ledger: &Ledger) {
        for alarm in self.alarms.iter_mut().filter(|alarm| alarm.room == room) {
            if let Some(message) = alarm.check(ledger) {
                log::warn!("{message}");
                world.host().notify(&message);
                self.dirty.mark();
            }
        }
    }
}

impl ColonyEconomy {
    fn sample_trend(&mut self, now: u32, stock: u32) {
        let (sampled, before) = self.sampled;
        if self.sampled.0.take(now, TREND_PERIOD) {
            if let Some(ticks) = sampled.last().and_then(|last| now.checked_sub(last)) {
                self.trend.add((stock as f32 - before as f32) / ticks as f32, TREND_ALPHA);
            }
            self.sampled.1 = stock;
        }
    }
}
