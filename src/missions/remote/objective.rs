//! One remote source: its way, its state, and what it has really brought.

use serde::{Deserialize, Serialize};

use super::blockers::RemoteBlocker;
use super::economics::{Estimate, Way};
use super::road::Road;
use super::roles::REMOTE;
use crate::colony::hauling::Takings;
use crate::kernel::game::{Pos, RoomName, Tick, Tile};
use crate::kernel::signals::Cadence;
use crate::kernel::world::World;
use crate::missions::{Bid, Budgets, Denial, Home, Lifecycle, Mission};
use crate::services::movement::{Answer, DeadEnd, Gait, Goal, Paths};

/// Past this many ticks of evidence, the older half is forgotten.
const EVIDENCE_SPAN: u32 = 6000;

/// Running totals since its first load was fetched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Measured {
    /// Harvest intents, those of them that the game refused, and what the source could have given.
    #[serde(skip_serializing_if = "is_zero")]
    pub attempts: u64,
    #[serde(skip_serializing_if = "is_zero")]
    pub refused: u64,
    #[serde(skip_serializing_if = "is_zero")]
    pub expected: u64,
    pub harvested: u64,
    pub collected: u64,
    /// Energy collected less the cost of its creeps, over `ticks` in which it was worked.
    net: f32,
    pub ticks: u32,
}

impl Measured {
    /// Energy a tick.
    pub fn net_rate(&self) -> Option<f32> {
        (self.ticks > 0).then(|| self.net / self.ticks as f32)
    }

    /// The first load only starts the clock: it was harvested before.
    pub fn add(&mut self, Takings { attempts, refused, harvested, collected, hauling_cost }: Takings) {
        self.net += if self.collected > 0 { collected as f32 - hauling_cost } else { 0.0 };
        self.attempts += u64::from(attempts);
        self.refused += u64::from(refused);
        self.harvested += u64::from(harvested);
        self.collected += u64::from(collected);
    }

    pub fn charge(&mut self, energy: f32) {
        self.net -= if self.collected > 0 { energy } else { 0.0 };
    }

    pub(super) fn pass(&mut self, ticks: u32) {
        self.ticks += if self.collected > 0 { ticks } else { 0 };
        if self.ticks > EVIDENCE_SPAN {
            (self.net, self.ticks) = (self.net / 2.0, self.ticks / 2);
        }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Objective {
    pub source: String,
    pub tile: Tile,
    /// Where its harvester stands, and its container.
    pub spot: Tile,
    /// `None` when no safe way was found.
    pub way: Option<Way>,
    /// The wall that closed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) wall: Option<Pos>,
    pub(super) surveyed: Cadence,
    /// The edition of the paths that it was measured on.
    #[serde(skip)]
    pub(super) edition: Option<u32>,
    /// What it nets with an even share of the reserver, by which colonies that could work it are compared.
    #[serde(skip)]
    pub(super) standalone_net: Option<f32>,
    /// Another colony's harvester still works it, and is left to finish.
    #[serde(skip)]
    pub(super) awaits_handover: bool,
    pub admitted: Option<Tick>,
    /// The operator asked for it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) approved: bool,
    /// The operator gave it up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) cancelled: bool,
    /// The fingerprint of its container's build order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub container: Option<u32>,
    /// Counts the build orders that it has had.
    #[serde(skip_serializing_if = "is_zero")]
    pub revision: u32,
    /// The orders in a row that were lost before their container stood.
    #[serde(skip_serializing_if = "is_zero")]
    pub(super) trampled: u32,
    /// The order's site has been placed, or its container seen.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_order_begun: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub road: Option<Road>,
    pub measured: Measured,
    #[serde(skip)]
    pub estimate: Estimate,
    #[serde(skip)]
    pub rank: f32,
    #[serde(skip)]
    pub bid: Option<Bid>,
    #[serde(skip)]
    pub blocker: Option<RemoteBlocker>,
    #[serde(skip)]
    pub grant: Option<Result<Budgets, Denial>>,

    /// The energy of the sites that it would open next, and why the allocator left them out.
    #[serde(skip)]
    pub(super) works: u32,
    #[serde(skip)]
    pub(super) works_denial: Option<Denial>,
    /// Foes keep its crew out, and guards will clear them. The crew is kept up, and waits next door.
    #[serde(skip)]
    pub awaits_guards: bool,
    /// What it netted in a tick by the last estimate that had a way. A raid may close the way, and is weighed by this.
    pub(super) potential: f32,
    /// Its room has no controller, and has keepers.
    #[serde(skip)]
    pub(super) is_central: bool,
    #[serde(skip)]
    pub(super) has_keeper: bool,
    /// Its living harvesters.
    #[serde(skip)]
    pub crew: u32,
    /// Its container was there when the room was last in sight.
    #[serde(skip)]
    pub(super) has_container: bool,
    /// A container would repay, and waits for its turn. Its next harvester is to be one that can build it.
    #[serde(skip)]
    pub(super) awaits_container: bool,
}

fn is_zero<T: Default + PartialEq>(number: &T) -> bool {
    *number == T::default()
}

impl Objective {
    pub fn id(&self, home: RoomName, room: RoomName) -> String {
        Mission::id(&REMOTE, home, &self.name(room))
    }

    pub fn name(&self, room: RoomName) -> String {
        format!("{room}:source:{}", self.source)
    }

    pub fn is_funded(&self) -> bool {
        matches!(self.grant, Some(Ok(_)))
    }

    /// Whether creeps may work there. Those of a source that no longer pays finish their lives at it.
    pub fn is_open(&self) -> bool {
        self.blocker.as_ref().is_none_or(|blocker| !blocker.keeps_workers_out())
    }

    pub fn lifecycle(&self) -> Lifecycle {
        match self.admitted {
            None if self.crew > 0 => Lifecycle::WindingDown,
            None => Lifecycle::Candidate,
            Some(_) if self.blocker.is_some() => Lifecycle::Suspended,
            Some(_) if !self.is_funded() => Lifecycle::Paused,
            Some(_) if self.measured.collected == 0 => Lifecycle::Preparing,
            Some(_) => Lifecycle::Active,
        }
    }

    /// Whose reservation is all that keeps it from being worked, if that is to be attacked.
    pub(super) fn usurper(&self) -> Option<&str> {
        if let Some(RemoteBlocker::Usurped { name, .. }) = &self.blocker { Some(name) } else { None }
    }

    /// Whether the ground has changed since its way was measured. A wall out of sight is taken to stand.
    pub(super) fn is_outdated(&self, world: &World, paths: &Paths) -> bool {
        self.edition != Some(paths.edition()) && !self.is_walled_unseen(world)
    }

    pub(super) fn is_walled_unseen(&self, world: &World) -> bool {
        self.wall.is_some_and(|wall| world.remembered(wall.room).is_none())
    }

    /// Finds its spot and its way. False while the search has not ended.
    pub(super) fn survey(&mut self, home: Home, room: RoomName, paths: &mut Paths) -> bool {
        let (world, hub) = (home.world, Goal::new(home.hub(), 1));
        let Some(terrain) = world.terrain(room) else { return true };
        let mut best: Option<((bool, u32), Tile)> = None;
        for seat in self.tile.neighbours().filter(|&tile| !terrain.is_wall(tile) && !tile.is_edge()) {
            let known = world.remembered(room);
            // Once chosen, a spot stays: a container or a road may be on its way to it.
            let is_settled = (self.admitted.is_some() && seat == self.spot)
                || known.is_some_and(|known| {
                    known.structure_at(crate::kernel::game::StructureType::Container, seat).is_some()
                });
            match paths.ticks(world, Pos::new(room, seat), hub, Gait::Even) {
                Answer::Pending => return false,
                Answer::Found(ticks) if known.is_none_or(|known| known.is_walkable(seat)) => {
                    best = best.into_iter().chain([((!is_settled, ticks), seat)]).min();
                }
                _ => {}
            }
        }
        self.way = match best {
            None => None,
            Some(((_, loaded), seat)) => match paths.ticks(world, Pos::new(room, seat), hub, Gait::Light) {
                Answer::Pending => return false,
                empty => {
                    self.spot = seat;
                    empty.found().map(|empty| Way { empty, loaded })
                }
            },
        };
        self.wall = match self.way {
            Some(_) => None,
            None => match paths.dead_end(world, Pos::new(room, self.tile), hub) {
                Answer::Pending => return false,
                answer => answer.found().and_then(|DeadEnd(wall)| wall),
            },
        };
        self.edition = Some(paths.edition());
        self.surveyed.stamp(world.time);
        true
    }
}
