//! The one boundary for movement. Creeps state where they want to be; all steps are then settled together.

mod atlas;
mod detour;
mod field;
mod gait;
mod lairs;
mod paths;
mod policy;
mod survey;
#[cfg(test)]
mod tests;
mod traffic;
mod walls;

pub use gait::Gait;
pub use paths::{Answer, Paths, Reservation};
pub use policy::{Threats, TravelPolicy, Trip};
pub use walls::{DeadEnd, sealing_wall};

use traffic::{Steps, Traffic, Wish};

use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{Pos, Tick, Tile};
use crate::kernel::memory::Stored;
use crate::kernel::reasons::named;
use crate::kernel::world::{Creep, Intent, PerCreep, World};

/// Ticks of being blocked after which a creep looks for a way round the others.
const DETOUR_AFTER: u32 = 3;
/// The same behind creeps that are walking too, whose queue mostly clears sooner than a detour would.
const QUEUE_PATIENCE: u32 = 12;

/// Any tile within `range` of `pos`, in the same room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub pos: Pos,
    pub range: u32,
}

impl Goal {
    pub const fn new(pos: Pos, range: u32) -> Goal {
        Goal { pos, range }
    }

    /// A border tile never counts: a creep that stays on one is carried away.
    #[inline]
    pub fn holds(self, pos: Pos) -> bool {
        pos.reaches(self.pos, self.range) && !pos.tile.is_edge()
    }
}

named! {
    /// Who gets a tile that two creeps want.
    pub enum Claim {
        /// A worker with energy in hand, or a creep with nothing to do.
        Weak = "weak",
        Normal = "normal",
        Delivery = "delivery",
        /// The harvester that a source depends on.
        Post = "post",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Journey {
    Arrived,
    Going,
    NoWay,
}

/// What is remembered of a creep from one step to the next.
#[derive(Default)]
struct Walker {
    /// Where it last asked to leave, and for how many ticks it has asked.
    blocked: Option<(Pos, u32)>,
    /// A way of its own round standing creeps, last step first.
    detour: Vec<Tile>,
    goal: Option<Goal>,
    /// The last tick in which it was on its way.
    walked: Tick,
    /// Of equally good steps, it takes the next one towards this tile.
    leaning: Option<Tile>,
}

#[derive(Default)]
pub struct Movement {
    pub paths: Paths,
    pub lairs: lairs::Lairs,
    walkers: PerCreep<Walker>,
    traffic: Traffic,
    /// The settling is set aside after a fault, and the game's own `moveTo` stands in.
    stand_in: bool,
}

impl Feature for Movement {
    fn hooks(&self) -> &'static Hooks {
        &Hooks::NONE
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        None
    }
}

impl Movement {
    pub fn begin_tick(&mut self, world: &World, stand_in: bool) {
        self.stand_in = stand_in;
        self.paths.begin_tick(world);
        self.lairs.begin_tick(world);
        self.traffic.clear();
    }

    /// A trip under the cautious policy.
    pub fn go(&mut self, world: &World, creep: &Creep, goal: Goal, claim: Claim) -> Journey {
        self.travel(world, creep, goal.cautiously(), claim)
    }

    /// Takes a step towards the goal, or keeps the creep inside it.
    pub fn travel(&mut self, world: &World, creep: &Creep, trip: Trip, claim: Claim) -> Journey {
        self.travel_as(world, creep, trip, None, claim)
    }

    /// The same along the ways of another gait than the creep's own.
    pub fn travel_as(&mut self, world: &World, creep: &Creep, trip: Trip, gait: Option<Gait>, claim: Claim) -> Journey {
        let goal = trip.goal;
        if goal.holds(creep.pos) {
            self.stay(creep, goal, goal, claim);
            return Journey::Arrived;
        }
        self.walkers.entry(creep).walked = world.time;
        if !gait::is_rested(world, creep) {
            return Journey::Going;
        }
        if self.stand_in {
            let _ = world.act(Intent::MoveTo { creep: creep.handle, to: goal.pos, range: goal.range });
            return Journey::Going;
        }
        let field = match self.paths.walkway(world, creep.pos, trip, gait.unwrap_or_else(|| Gait::of(creep))) {
            Answer::Found(field) => field,
            Answer::Pending => return Journey::Going,
            Answer::NoWay => return Journey::NoWay,
        };
        let blocked = self.walkers.entry(creep).note_wish(creep.pos, goal);
        let ahead = field.steps_from(creep.pos, blocked > 0);
        let is_queuing = |other: &Creep| {
            let is_walking = || self.walkers.get(other).is_some_and(|walker| walker.walked + 1 >= world.time);
            other.pos.room == creep.pos.room && ahead.iter().any(|tile| tile == other.pos.tile) && is_walking()
        };
        let detours = blocked > 0
            && blocked.is_multiple_of(DETOUR_AFTER)
            && (blocked >= QUEUE_PATIENCE || !world.creeps().iter().any(is_queuing));
        let walker = self.walkers.entry(creep);
        if detours {
            walker.detour = detour::find(world, creep.pos, field);
        }
        let ahead = walker.leaning.take().map_or(ahead, |tile| ahead.towards(tile));
        let mut steps = walker.next_on_detour(creep.pos.tile).map_or(ahead, Steps::one);
        if let Some(safe) = self.lairs.safe(creep, steps) {
            if safe.iter().next().is_none() {
                walker.blocked = None;
                let here = Goal::new(creep.pos, 1);
                self.stay(creep, here, here, Claim::Weak);
                return Journey::Going;
            }
            steps = safe;
        }
        self.traffic.wish(creep, Wish::Go { steps, goal, blocked }, claim);
        Journey::Going
    }

    /// Whether other creeps have kept it from the step that it last asked for.
    pub fn is_held_up(&self, world: &World, creep: &Creep) -> bool {
        let is_blocked = |walker: &Walker| walker.blocked.is_some_and(|(at, ticks)| at == creep.pos && ticks > 0);
        self.walkers.get(creep).is_some_and(|walker| walker.walked == world.time && is_blocked(walker))
    }

    /// Has a creep's next step go towards a tile, as far as that loses it no time.
    pub fn lean(&mut self, creep: &Creep, towards: Tile) {
        self.walkers.entry(creep).leaning = Some(towards);
    }

    /// Takes one step that the caller has chosen, where the shared paths do not know the danger.
    pub fn step(&mut self, world: &World, creep: &Creep, to: Tile, claim: Claim) -> Journey {
        let goal = Goal::new(Pos::new(creep.pos.room, to), 0);
        if goal.pos.across_border().is_some_and(|there| self.paths.is_avoided(there.room)) {
            return Journey::NoWay;
        }
        if self.stand_in {
            return self.go(world, creep, goal, claim);
        }
        if gait::is_rested(world, creep) {
            let blocked = self.walkers.entry(creep).note_wish(creep.pos, goal);
            self.traffic.wish(creep, Wish::Go { steps: Steps::one(to), goal, blocked }, claim);
        }
        Journey::Going
    }

    /// Lets a creep be pushed aside, but only to tiles inside both goals.
    pub fn stay(&mut self, creep: &Creep, first: Goal, second: Goal, claim: Claim) {
        self.traffic.wish(creep, Wish::Stay(first, second), claim);
    }

    /// Keeps a creep on its tile, even on a border, over which it is then carried.
    pub fn stand_still(&mut self, creep: &Creep) {
        let wish = Wish::Go { steps: Steps::default(), goal: Goal::new(creep.pos, 0), blocked: 0 };
        self.traffic.wish(creep, wish, Claim::Post);
    }

    /// Keeps a tile free beside a spawn whose creep is about to leave.
    pub fn keep_exit(&mut self, spawn: Pos) {
        self.traffic.keep_exit(spawn);
    }

    pub fn settle(&mut self, world: &World) {
        self.traffic.settle(world);
    }
}

impl Walker {
    /// Returns for how many ticks the creep has failed to leave this tile.
    fn note_wish(&mut self, pos: Pos, goal: Goal) -> u32 {
        if self.goal.replace(goal) != Some(goal) {
            self.detour.clear();
            self.blocked = None;
        }
        let ticks = self.blocked.filter(|&(at, _)| at == pos).map_or(0, |(_, ticks)| ticks + 1);
        self.blocked = Some((pos, ticks));
        ticks
    }

    fn next_on_detour(&mut self, at: Tile) -> Option<Tile> {
        self.detour.pop_if(|tile| *tile == at);
        if self.detour.last()?.range(at) != 1 {
            self.detour.clear();
        }
        self.detour.last().copied()
    }
}
