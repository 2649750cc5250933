//! Remote sources. Missions name them, and the colony's one fleet serves them like its own.

use super::depots::Outpost;
use super::{ColonyHauling, NodeKind, Producer};
use crate::colony::roles::HAULER;
use crate::kernel::game::constants::{CONTAINER_CAPACITY, CREEP_LIFE_TIME, ENERGY_DECAY};
use crate::kernel::game::{Pos, Tick};
use crate::kernel::world::{Creep, Handle, Room, World};
use crate::services::movement::Paths;
use crate::services::roster::Roster;

/// What waits at a source beyond a hauler's load is to be cleared in this many ticks.
const CLEARING_TICKS: f32 = 1000.0;

/// More than a load and this much, with no hauler bound for it, is more than the fleet can fetch.
const BACKLOG_BEYOND_LOAD: u32 = 600;

/// A pile of over 1,000 decays twice as fast, and small haulers need none so large.
const LARGEST_PILE: u32 = ENERGY_DECAY - 40;

/// What creeps have done for a source abroad since its mission last asked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Takings {
    /// Harvest intents, and those of them that the game refused.
    pub attempts: u32,
    pub refused: u32,
    pub harvested: u32,
    pub collected: u32,
    /// The share of their bodies' price that haulers' rounds used up.
    pub hauling_cost: f32,
}

/// A hauler's present round to a remote source.
#[derive(Clone, Copy, Debug)]
pub(super) struct Round {
    pub creep: Handle,
    source: Pos,
    began: Tick,
}

impl Producer {
    /// The energy a tick that it takes to clear what has piled up abroad.
    pub(super) fn clearing_rate(&self, now: Tick, load: u32) -> f32 {
        if self.is_remote { self.stock(now).saturating_sub(load) as f32 / CLEARING_TICKS } else { 0.0 }
    }
}

impl ColonyHauling {
    pub fn takings_at(&mut self, source: Pos) -> &mut Takings {
        let index = self.takings.iter().position(|&(other, _)| other == source).unwrap_or_else(|| {
            self.takings.push((source, Takings::default()));
            self.takings.len() - 1
        });
        &mut self.takings[index].1
    }

    /// Charges the remote source of a hauler's last round for the share of its life that this took.
    pub fn begin_round(&mut self, world: &World, creep: &Creep, next: Option<Pos>) {
        let last = self.rounds.iter().find(|round| round.creep == creep.handle).copied();
        self.rounds.retain(|round| round.creep != creep.handle && world.creep(round.creep).is_some());
        self.rounds.extend(next.map(|source| Round { creep: creep.handle, source, began: world.time }));
        if let Some(Round { source, began, .. }) = last {
            let cost = creep.abilities.parts.cost() * world.time.saturating_sub(began);
            self.takings_at(source).hauling_cost += cost as f32 / CREEP_LIFE_TIME as f32;
        }
    }

    pub fn settle_takings(&mut self) -> impl Iterator<Item = (Pos, Takings)> {
        self.takings.drain(..)
    }

    /// Missions have had a round, so the outposts that they name are all that there are.
    pub fn hear_missions(&mut self) {
        self.depots.has_heard_missions = true;
    }

    pub fn follow(&mut self, world: &World, room: &Room, paths: &mut Paths, roster: &Roster, outposts: &[Outpost]) {
        if self.depots.outposts == outposts {
            return;
        }
        self.depots.set_outposts(room, outposts);
        self.depots.read_rates(world, room, roster, self.assessment.builds_first());
        self.depots.measure(world, room, paths);
        self.depots.is_border_known = false;
        let is_served = |pos: Pos| pos.room == room.name || outposts.iter().any(|it| it.is_open && it.source == pos);
        self.jobs.retain(|job| job.node.kind != NodeKind::Source || is_served(job.node.pos));
    }

    /// Energy a tick that reaches the colony from its remote sources, as far as it has the haulers.
    pub fn remote_income(&self, now: Tick) -> f32 {
        let abroad = self.depots.producers.iter().filter(|producer| producer.is_remote && !producer.is_shed);
        abroad.map(|it| it.hauled_flow() + it.clearing_rate(now, self.fleet.load)).sum::<f32>()
            * self.fleet.staffed_share()
    }

    /// Whether more waits at a remote source than haulers will come for.
    pub fn has_backlog(&self, producer: &Producer, now: Tick) -> bool {
        let (stock, most) = (producer.stock(now), ENERGY_DECAY.max(self.fleet.load + BACKLOG_BEYOND_LOAD));
        producer.is_remote && stock >= most && stock >= most + self.claimed_at(producer)
    }

    fn claimed_at(&self, producer: &Producer) -> u32 {
        let source = NodeKind::Source.at(producer.source);
        self.jobs.iter().filter(|job| job.node == source).map(|job| job.amount).sum()
    }

    /// Whether what is harvested there now would only decay.
    pub fn is_swamped(&self, producer: &Producer, now: Tick) -> bool {
        let stock = producer.stock(now);
        match producer.container {
            _ if !producer.is_remote => false,
            Some(_) => stock >= CONTAINER_CAPACITY && self.has_backlog(producer, now),
            // No hauler is kept for it, so it is harvested only for those that come.
            None if producer.is_shed => stock >= self.claimed_at(producer),
            None if self.fleet.load + BACKLOG_BEYOND_LOAD <= ENERGY_DECAY => stock >= LARGEST_PILE,
            None => self.has_backlog(producer, now),
        }
    }

    /// The last hauler that works in the colony stays there.
    pub(super) fn may_leave(&self, world: &World, room: &Room, roster: &Roster, creep: &Creep) -> bool {
        let is_bound_out =
            |other: &Creep| self.jobs.iter().any(|job| job.creep == other.handle && job.node.pos.room != room.name);
        let stays = |other: &Creep| {
            other.handle != creep.handle && other.pos.room == room.name && !other.spawning && !is_bound_out(other)
        };
        creep.pos.room != room.name || roster.of_role(world, room.name, HAULER).any(stays)
    }
}
