//! How many haulers a colony needs: computed from distance and income, and corrected by evidence.
//!
//! A source needs CARRY = rate x round trip / 50, times `hauling.margin`, and a remote's backlog adds to its rate.
//! Under `growth` that need counts at once. Beyond it, and for every local hauler but the first under `pilot`, the lack must
//! show in two evaluations running. The evidence is the shortfall of trusted routes while haulers are hardly idle. A
//! route out of the hub counts only once it is failing.

use serde::{Deserialize, Serialize};

use super::jam::Jam;
use super::needs::is_pad_hauled;
use super::settings::HaulingSettings;
use super::{ColonyHauling, Depots, Hauling, Inputs, Producer};
use crate::colony::bodies;
use crate::colony::roles::HAULER;
use crate::kernel::game::constants::CARRY_CAPACITY;
use crate::kernel::game::formulas::carry_for;
use crate::kernel::game::{Pos, Tick};
use crate::kernel::governor::{Lease, LeaseRequest, Urgency};
use crate::kernel::settings::Settings;
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Room, World};
use crate::services::roster::{Roster, SpawnRequest};

/// Ticks between two evaluations, and the least between two when an enhancement allows an early one.
const EVALUATION_PERIOD: (u32, u32) = (25, 10);
/// A hauler granted on evidence is the last for this long, in the whole empire.
const GRANT_COOLDOWN: u32 = 150;
const MOST_GRANTED: u32 = 6;
const MOST_HAULERS: u32 = 60;
/// Of the energy from the sources that the controller needs, this share goes there without a stop at the Storage.
const DIRECT_SHARE: f32 = 0.6;
/// Haulers are all busy below the first share of idle ticks, and one is spare above the second.
const IDLE_SHARE: (f32, f32) = (0.1, 0.4);
/// The same for a large fleet, counted in haulers.
const IDLE_HAULERS: (f32, f32) = (0.5, 1.25);
/// Ticks that loading, and a round of the extensions, add to a trip.
const HANDLING: u32 = 5;
/// The fleet can carry at least this share of the spawns' and extensions' energy at once.
const SUPPLY_SHARE: f32 = 0.15;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Fleet {
    /// Haulers added on evidence.
    pub granted: u32,
    /// When the present run of evaluations that show a lack began.
    lacking_since: Cadence,
    evaluated: Cadence,
    /// CARRY parts, from distance and income.
    #[serde(skip)]
    pub computed: u32,
    /// The share of them that each remote source takes.
    #[serde(skip)]
    abroad: Vec<(Pos, f32)>,
    /// CARRY parts alive.
    #[serde(skip)]
    pub(super) carry: u32,
    /// What the largest hauler that can be had holds.
    #[serde(skip)]
    pub(super) load: u32,
    /// Set while bodies are kept small.
    #[serde(skip)]
    most_carry: Option<u32>,
    #[serde(skip)]
    pub paved: bool,
    /// The smoothed share of their ticks in which haulers had nothing to do.
    #[serde(skip)]
    pub idle_share: f32,
    /// Hauler ticks since the last evaluation: idle, and all.
    #[serde(skip)]
    ticks: (u32, u32),
    #[serde(skip)]
    pub jam: Jam,
    /// What the network's trusted routes are short of because every hauler is busy.
    #[serde(skip)]
    pub shortfall: u32,
    /// There was such a shortfall at the last evaluation.
    #[serde(skip)]
    pub has_backlog: bool,
}

impl Fleet {
    /// Whether its haulers are idle so often that one could be done without.
    pub fn has_spare(&self) -> bool {
        self.idle_share > IDLE_SHARE.1
    }

    fn most_haulers(&self) -> u32 {
        self.jam.most.map_or(MOST_HAULERS, |most| most.min(MOST_HAULERS))
    }

    pub(super) fn is_small(&self) -> bool {
        self.most_carry.is_some()
    }

    /// Whether its haulers have the size that the CPU asks for. A young colony may be unable to afford that.
    pub(super) fn follows_cpu(&self) -> bool {
        self.most_carry.is_some_and(|carry| self.load >= carry * CARRY_CAPACITY)
    }

    pub fn is_busy(&self) -> bool {
        self.idle_share < IDLE_SHARE.0
    }

    /// The CARRY parts that it keeps for a remote source now.
    pub fn carry_for(&self, source: Pos) -> Option<f32> {
        self.abroad.iter().find(|&&(other, _)| other == source).map(|&(_, carry)| carry)
    }

    /// The CARRY parts of the remote sources that are worked, and the fewest haulers that have them.
    fn remote_need(&self) -> (u32, u32) {
        let parts = self.abroad.iter().map(|&(_, carry)| carry).sum::<f32>().ceil() as u32;
        (parts, parts.div_ceil((self.load / CARRY_CAPACITY).max(1)))
    }

    /// The share of the computed need that is alive.
    pub(super) fn staffed_share(&self) -> f32 {
        (self.carry as f32 / self.computed.max(1) as f32).min(1.0)
    }

    /// The evidence has turned, or a lack has lasted long enough to count, and the last evaluation is old enough for an
    /// early one.
    fn has_news(&self, now: Tick) -> bool {
        let has_lasted =
            |until: Tick| self.lacking_since.last().is_some() && self.lacking_since.is_due(until, EVALUATION_PERIOD.0);
        let is_ripe = has_lasted(now) && !self.evaluated.last().is_some_and(has_lasted);
        (is_ripe || self.has_backlog != (self.shortfall > 0)) && self.evaluated.is_due(now, EVALUATION_PERIOD.1)
    }

    fn is_turn(&self, room: &Room, now: Tick) -> bool {
        let mut evaluated = self.evaluated;
        evaluated.take_staggered(now, EVALUATION_PERIOD.0, room.stagger())
    }

    /// `small_carry` is the size that the CPU allows, if its haulers are to be small.
    pub(super) fn compute(
        &mut self,
        world: &World,
        room: &Room,
        depots: &Depots,
        inputs: &Inputs,
        small_carry: Option<u32>,
    ) {
        let now = world.time;
        let Inputs { assessment, settings, .. } = inputs;
        self.paved = depots.is_paved();
        let least = settings.of::<HaulingSettings>().small_carry.max(self.computed.div_ceil(self.most_haulers()));
        // On roads a MOVE part serves two.
        self.most_carry = small_carry.map(|carry| carry.max(least).next_multiple_of(1 + u32::from(self.paved)));
        let largest = bodies::hauler(self.paved).best(self.most_carry.unwrap_or(u32::MAX), room.energy_capacity());
        self.load = largest.map_or(1, |body| body.count(HAULER.key_part)) * CARRY_CAPACITY;
        let budget = assessment.budget;
        // A colony in its first ticks has an upgrade budget, and nobody yet to spend it.
        let to_pad = depots.pad.filter(|_| depots.storage.is_none()).map_or(0.0, |pad| pad.rate.min(budget.upgrade));
        let pad_share = (to_pad / budget.income.max(1.0)).min(1.0);
        let hauled = || depots.producers.iter().filter(|it| it.reachable && !it.is_shed && it.hauled_rate() > 0.0);
        let carry_of = |p: &Producer| {
            let trip =
                pad_share * p.to_pad as f32 + (1.0 - pad_share) * p.to_hub.saturating_sub(2 * p.spared_steps()) as f32;
            // Off the road such a body takes twice as long loaded.
            let slowing = if self.paved && !p.paved { 1.5 } else { 1.0 };
            carry_for(p.hauled_rate() + p.clearing_rate(now, self.load), (trip * slowing) as u32 + HANDLING)
        };
        let (mut carry, margin): (f32, _) = (hauled().map(carry_of).sum(), settings.of::<HaulingSettings>().margin);
        self.abroad = hauled().filter(|p| p.is_remote).map(|p| (p.source, carry_of(p) * margin)).collect();
        if depots.storage.is_some() {
            let by_hauler = is_pad_hauled(budget.upgrade, depots.links.controller_throughput());
            let (arriving, rate): (f32, _) = (hauled().map(Producer::hauled_rate).sum(), budget.upgrade);
            carry += match by_hauler {
                true => carry_for(rate - DIRECT_SHARE * arriving.min(rate), depots.pad_trip + HANDLING),
                false => carry_for(rate, HANDLING),
            };
            carry += carry_for(SUPPLY_SHARE * room.energy_capacity() as f32, 1) / 2.0;
            carry = carry.max(carry_for(SUPPLY_SHARE * room.energy_capacity() as f32, 1));
        }
        self.computed = (carry * margin).ceil() as u32;
    }
}

impl ColonyHauling {
    /// Counts one tick of a hauler.
    pub fn record_hauler(&mut self, is_idle: bool, is_held_up: bool) {
        self.fleet.jam.record(is_held_up);
        self.fleet.ticks.0 += u32::from(is_idle);
        self.fleet.ticks.1 += 1;
    }

    pub fn submit_shortfall(&mut self, shortfall: u32) {
        self.fleet.shortfall = shortfall;
    }

    /// `at_once` is false where the computed need must itself be shown before it counts.
    pub fn hauler_request(&self, at_once: bool) -> SpawnRequest {
        let Fleet { computed, granted, paved, .. } = self.fleet;
        let template = bodies::hauler(paved);
        let largest = self.fleet.load / CARRY_CAPACITY;
        let computed = computed.max(1);
        let (remote_parts, remote_haulers) = self.fleet.remote_need();
        // They come on top of the one hauler that never leaves home.
        let committed = if remote_haulers > 0 { (remote_parts + largest, remote_haulers + 1) } else { (0, 0) };
        let (parts, most) = match at_once {
            true => (computed + granted * largest.min(computed), MOST_HAULERS),
            false => (computed.max(granted + 1), MOST_HAULERS.min(granted + 1 + remote_haulers)),
        };
        let parts = self.fleet.jam.most.map_or(parts, |most| parts.min(most * largest));
        let most = most.min(self.fleet.most_haulers());
        SpawnRequest {
            each: self.fleet.most_carry.filter(|&carry| at_once && parts > 2 * carry),
            bodies: (most.min(parts / 6).clamp(1, 2), most),
            committed,
            ..SpawnRequest::floor(HAULER, template, parts)
        }
    }
}

impl Hauling {
    /// Asks for the logistics lease while an evaluation is due.
    pub fn request(&self, world: &World) -> Option<LeaseRequest> {
        // The lease comes in the next tick.
        let next = world.time + 1;
        let fleets = || world.colonies().filter_map(|room| Some((room, &self.colonies.get(room.name)?.fleet)));
        let extra = fleets().any(|(_, fleet)| fleet.has_news(next));
        let is_due = fleets().any(|(room, fleet)| fleet.is_turn(room, next));
        let urgency =
            if self.colonies.iter().any(|(_, c)| c.fleet.has_backlog) { Urgency::Normal } else { Urgency::Low };
        (extra || is_due).then_some(LeaseRequest { urgency, reason: "hauling to evaluate", extra })
    }

    /// Weighs the evidence for one more hauler, or one fewer, when that is due.
    pub fn evaluate(&mut self, world: &World, room: &Room, roster: &Roster, settings: &Settings, lease: &Lease) {
        let (now, Some(colony)) = (world.time, self.colonies.get_mut(room.name)) else { return };
        let is_material = lease.enhancement().is_some() && colony.fleet.has_news(now);
        if !is_material && !colony.fleet.is_turn(room, now) {
            return;
        }
        colony.fleet.evaluated.stamp(now);
        let (idle, all) = std::mem::take(&mut colony.fleet.ticks);
        colony.fleet.idle_share += 0.3 * (idle as f32 / all.max(1) as f32 - colony.fleet.idle_share);
        colony.fleet.has_backlog = colony.fleet.shortfall > 0;
        let haulers = || roster.in_slot(world, room.name, HAULER.at(None));
        colony.fleet.jam.evaluate(all, haulers().count() as u32);
        let (carry, fleet) = (colony.fleet.carry, &mut colony.fleet);
        // No more is granted until what was asked for is there.
        let idle = fleet.idle_share * haulers().count() as f32;
        // A spawn does not make up for less than half a body.
        let slack = (fleet.load / CARRY_CAPACITY).min(fleet.computed / 2) / 2;
        let lacks = match settings.of::<HaulingSettings>().computed_need {
            true => {
                fleet.has_backlog
                    && idle < IDLE_HAULERS.0
                    && carry + slack >= fleet.computed + fleet.granted * (1 + slack)
            }
            false => {
                (fleet.has_backlog || carry < fleet.computed)
                    && haulers().count() as u32 > fleet.granted + fleet.remote_need().1
            }
        };
        let has_spare = (fleet.has_spare() || idle > IDLE_HAULERS.1) && carry > fleet.computed;
        if fleet.weigh(now, lacks, has_spare, &mut self.last_grant) {
            self.dirty.mark()
        } else {
            self.dirty.mark_evidence()
        }
    }
}

impl Fleet {
    /// Tells whether the grant changed.
    fn weigh(&mut self, now: Tick, lacks: bool, has_spare: bool, last_grant: &mut Cadence) -> bool {
        let before = self.granted;
        if !lacks {
            self.lacking_since = Cadence::default();
            if has_spare && before > 0 {
                (self.granted, self.idle_share) = (before - 1, 0.0);
            }
        } else if self.lacking_since.last().is_none() {
            self.lacking_since.stamp(now);
        } else if before < MOST_GRANTED
            && self.lacking_since.is_due(now, EVALUATION_PERIOD.0)
            && last_grant.take(now, GRANT_COOLDOWN)
        {
            (self.granted, self.lacking_since) = (before + 1, Cadence::default());
        }
        self.granted != before
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lack_must_show_twice_and_grants_are_paced_across_the_empire() {
        let (mut one, mut other, mut last) = (Fleet::default(), Fleet::default(), Cadence::default());
        assert!(!one.weigh(0, true, false, &mut last) && !one.weigh(10, true, false, &mut last));
        assert!(one.weigh(25, true, false, &mut last));
        let granted_at = (30..400).step_by(5).find(|&now| other.weigh(now, true, false, &mut last));
        assert_eq!(granted_at, Some(175));
        assert!(one.weigh(200, false, true, &mut last) && one.granted == 0);
    }
}
