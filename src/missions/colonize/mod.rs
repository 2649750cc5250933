//! Colonising: a parent sends a claimer, then pioneers, until the new room runs itself. A colony that has lost its
//! spawns is rescued in the same way.

mod abandoning;
mod blocker;
mod commands;
mod kind;
mod rebuff;
mod remains;
mod roles;
mod stats;
#[cfg(test)]
mod tests;

pub use abandoning::{Evacuation, Outlet};
pub use blocker::{ClaimBlocker, check as check_claim};
pub use commands::tell_ventures;

use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

use rebuff::Rebuff;
use roles::{CLAIMER, CLAIMER_BODY, PIONEER, PIONEER_BODY};

use super::Home;
use crate::colony::roles::{HARVESTER, HAULER};
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{Pos, RoomName, StructureType, Tick, room_distance};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::reasons::named;
use crate::kernel::signals::Recent;
use crate::kernel::world::{Property, Room, World};
use crate::services::intel::{Intel, IntelSettings};
use crate::services::movement::Paths;
use crate::services::roster::{Roster, SpawnPriority, SpawnRequest};

const MOST_VENTURES: usize = 6;
const MOST_CLAIMERS: u32 = 4;
/// A step that lasts this long is given up. Waiting for the account's limit has a deadline too, but a long one.
const STEP_TICKS: u32 = 20_000;
const GCL_TICKS: u32 = 2_000_000;
/// WORK parts that keep one source empty while they also walk and build, and the most pioneers.
const PIONEER_WORK_PER_SOURCE: u32 = 9;
const MOST_PIONEERS: u32 = 6;
/// The energy a tick that one of their WORK parts builds at least, with its harvesting and walking.
const PIONEER_PACE: f32 = 0.4;
/// The farthest parent of a rescue, in rooms.
const RESCUE_RANGE: u32 = 10;

named! {
    pub enum Step {
        Claiming = "claiming",
        /// Pioneers raise the first spawn.
        Founding = "founding",
        /// The spawn stands, and has no harvester and hauler of its own yet.
        Settling = "settling",
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Venture {
    pub target: RoomName,
    pub parent: RoomName,
    pub step: Step,
    pub since: Tick,
    /// Claimers ordered so far, and whether one lives.
    pub claimers: (u32, bool),
    /// The controller, which is the post of its creeps, and the walk there.
    post: Option<(Pos, u32)>,
    /// The bot chose it, and not the operator.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_unasked: bool,
    #[serde(skip)]
    pub blocker: Option<ClaimBlocker>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Colonizing {
    ventures: Vec<Venture>,
    /// When each of the last attempts was given up, and why.
    failures: Recent<(RoomName, Tick, String), 8>,
    evacuations: Vec<Evacuation>,
    /// When each of the last evacuations was called off, and why.
    pub called_off: Recent<(Tick, String), 4>,
    rebuff: Option<Rebuff>,
    founded: u32,

    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Colonizing {
    const NAME: &'static str = "colonising";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

fn has_spawn(room: &Room) -> bool {
    room.mine(StructureType::Spawn).next().is_some()
}

/// Whether the workers that are there will live to finish its spawn, so that more would come too late.
fn is_in_hand(world: &World, room: &Room) -> bool {
    let present = world.creeps().iter().filter(|creep| creep.pos.room == room.name && creep.abilities.capacity > 0);
    let work: u32 = present.map(|creep| creep.abilities.work() * creep.life_left(world.time)).sum();
    let mut sites = room.my_sites().filter(|site| site.kind == StructureType::Spawn);
    sites.any(|site| {
        let left = site.total.saturating_sub(world.property(site.handle, Property::Progress));
        work as f32 * PIONEER_PACE >= left as f32
    })
}

impl Feature for Colonizing {
    fn hooks(&self) -> &'static Hooks {
        &Hooks { title: "Colonising", commands: commands::ALL, stats: &[stats::COLONIZING], ..Hooks::NONE }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn forget_lost(&mut self, world: &World) {
        let before = self.ventures.len() + self.evacuations.len();
        self.ventures.retain(|venture| world.is_colony(venture.parent));
        self.evacuations.retain(|evacuation| world.is_colony(evacuation.room));
        if self.ventures.len() + self.evacuations.len() != before {
            self.dirty.mark();
        }
    }
}

impl Colonizing {
    pub fn ventures(&self) -> &[Venture] {
        &self.ventures
    }

    pub fn failures(&self) -> &[(RoomName, Tick, String)] {
        &self.failures
    }

    /// Colonies founded or rescued, in all.
    pub fn founded(&self) -> u32 {
        self.founded
    }

    /// Authorises one exact pair, in place of any other parent. `Ok` holds what it must wait for.
    pub fn order(
        &mut self,
        world: &World,
        intel: &Intel,
        paths: &mut Paths,
        parent: &Room,
        target: RoomName,
    ) -> Result<Option<ClaimBlocker>, ClaimBlocker> {
        let is_rescue = world.colonies().any(|room| room.name == target && !has_spawn(room))
            && has_spawn(parent)
            && !self.is_abandoned(target);
        let step = if is_rescue { Step::Founding } else { Step::Claiming };
        let (post, blocker) = match blocker::check(world, intel, paths, parent, target) {
            _ if is_rescue => paths
                .rooms_between(world, parent.name, target)
                .map(|_| (None, None))
                .ok_or(ClaimBlocker::Unreachable)?,
            Err(blocker) if !blocker.can_pass() => return Err(blocker),
            checked => (checked.clone().ok(), checked.err()),
        };
        if self.ventures.iter().filter(|venture| venture.target != target).count() >= MOST_VENTURES {
            return Err(ClaimBlocker::TooMany { most: MOST_VENTURES });
        }
        self.ventures.retain(|venture| venture.target != target);
        // The operator may know that the cause is over. Expansion never orders while it holds.
        self.rebuff.take_if(|_| !is_rescue);
        self.open(Venture { post, blocker: blocker.clone(), ..Venture::new(target, parent.name, step, world.time) });
        Ok(blocker)
    }

    /// Ends an attempt whose room is not claimed yet.
    pub fn call_off_claim(&mut self, target: RoomName) {
        self.ventures.retain(|venture| venture.target != target || venture.step != Step::Claiming);
        self.dirty.mark();
    }

    /// The same on the bot's own choice, for which no claimer is bought on an old dossier.
    pub fn undertake(&mut self, home: Home, paths: &mut Paths, target: RoomName) {
        if self.order(home.world, home.intel, paths, home.room, target).is_ok()
            && let Some(venture) = self.ventures.last_mut()
        {
            venture.is_unasked = true;
            venture.blocker = venture.blocker.take().or_else(|| venture.staleness(home));
        }
    }

    fn open(&mut self, venture: Venture) {
        log::info!("{}: {} begins {} a colony there", venture.target, venture.parent, venture.step);
        self.ventures.push(venture);
        self.dirty.mark();
    }

    fn advance_ventures(&mut self, home: Home, paths: &mut Paths) {
        self.offer_rescue(home, paths);
        for index in (0..self.ventures.len()).rev() {
            let rebuff = self.rebuffed(home.world);
            let venture = &mut self.ventures[index];
            let before = (venture.step, venture.claimers, venture.post);
            let outcome =
                if venture.parent == home.room.name { venture.advance(home, paths, rebuff) } else { Ok(false) };
            let target = venture.target;
            match outcome {
                Ok(false) if before == (venture.step, venture.claimers, venture.post) => continue,
                Ok(false) => {}
                Ok(true) => {
                    log::info!("{target} runs itself");
                    self.ventures.remove(index);
                    self.founded += 1;
                }
                Err(blocker) => {
                    log::warn!("{target}: colonising is given up, since {blocker}");
                    self.ventures.remove(index);
                    self.failures.push((target, home.world.time, blocker.to_string()));
                }
            }
            self.dirty.mark();
        }
    }

    /// Of the colonies that can spawn, the one with the shortest safe way takes on one that cannot.
    fn offer_rescue(&mut self, home: Home, paths: &mut Paths) {
        let world = home.world;
        for room in world.colonies().filter(|room| !has_spawn(room)).map(|room| room.name) {
            let is_open =
                self.ventures.len() < MOST_VENTURES && self.ventures.iter().all(|venture| venture.target != room);
            if is_open
                && !self.is_abandoned(room)
                && !self.failed_lately(room, world.time)
                && self.rescuer(world, paths, room) == Some(home.room.name)
            {
                self.open(Venture::new(room, home.room.name, Step::Founding, world.time));
            }
        }
    }

    /// Of equally near ones, that with the larger bodies.
    fn rescuer(&self, world: &World, paths: &mut Paths, room: RoomName) -> Option<RoomName> {
        let is_able = |parent: &&Room| {
            has_spawn(parent) && !self.is_abandoned(parent.name) && room_distance(parent.name, room) <= RESCUE_RANGE
        };
        let ways = world.colonies().filter(is_able).filter_map(|parent| {
            Some((paths.rooms_between(world, parent.name, room)?, Reverse(parent.energy_capacity()), parent.name))
        });
        ways.min().map(|(.., parent)| parent)
    }

    /// Why the account could claim nothing that `parent` can reach. No way leads out of a novice area.
    pub fn limit(&self, world: &World, parent: RoomName) -> Option<ClaimBlocker> {
        self.rebuffed(world).or_else(|| blocker::is_novice_full(world, parent).then(ClaimBlocker::novice))
    }

    pub fn failed_lately(&self, room: RoomName, now: Tick) -> bool {
        self.failures.iter().any(|(failed, tick, _)| *failed == room && now.wrapping_sub(*tick) < STEP_TICKS)
    }

    /// Pioneers whose venture has ended become builders of the colony that they founded.
    fn rehome(&self, world: &World, roster: &mut Roster) {
        for creep in world.creeps() {
            let post = roster.member(creep).filter(|member| member.role == PIONEER).and_then(|member| member.post);
            if let Some(post) = post.filter(|post| self.ventures.iter().all(|venture| venture.target != post.room)) {
                roster.set_post(&creep.name, None);
                roster.set_home(&creep.name, post.room);
            }
        }
        roster.sync(world);
    }
}

impl Venture {
    fn new(target: RoomName, parent: RoomName, step: Step, since: Tick) -> Venture {
        Venture { target, parent, step, since, claimers: (0, false), post: None, is_unasked: false, blocker: None }
    }

    /// Once a claimer is paid for, it does the looking.
    fn staleness(&self, home: Home) -> Option<ClaimBlocker> {
        let (now, dossier) =
            (home.world.time, home.intel.dossier(self.target).filter(|_| self.is_unasked && !self.claimers.1)?);
        let is_recent = dossier.is_recent(now, home.settings.of::<IntelSettings>().recent_ticks);
        (!is_recent).then_some(ClaimBlocker::Stale { age: now.wrapping_sub(dossier.seen) })
    }

    fn patience(&self) -> u32 {
        if self.blocker.as_ref().is_some_and(ClaimBlocker::is_a_limit) { GCL_TICKS } else { STEP_TICKS }
    }

    /// Tells whether the room runs itself.
    fn advance(&mut self, home: Home, paths: &mut Paths, rebuff: Option<ClaimBlocker>) -> Result<bool, ClaimBlocker> {
        let (world, now) = (home.world, home.world.time);
        let colony = world.room(self.target).filter(|room| room.level() > 0);
        let step = colony.map_or(Step::Claiming, |room| if has_spawn(room) { Step::Settling } else { Step::Founding });
        if std::mem::replace(&mut self.step, step) != step {
            self.since = now;
        }
        self.blocker = None;
        match colony.and_then(|room| room.controller()) {
            None => self.claim(home, paths, rebuff)?,
            Some(controller) => {
                let post = Pos::new(self.target, controller.tile);
                self.post.get_or_insert((post, home.hub().range(post)));
            }
        }
        let ticks = self.patience();
        if now.wrapping_sub(self.since) > ticks {
            return Err(self.blocker.take().unwrap_or(ClaimBlocker::Overdue { ticks }));
        }
        let has = |role| home.roster.of_role(world, self.target, role).any(|creep| !creep.spawning);
        Ok(step == Step::Settling && has(HARVESTER) && has(HAULER))
    }

    fn claim(&mut self, home: Home, paths: &mut Paths, rebuff: Option<ClaimBlocker>) -> Result<(), ClaimBlocker> {
        let was_waiting = self.post.is_none();
        let checked = blocker::check(home.world, home.intel, paths, home.room, self.target);
        match rebuff.filter(|_| checked.as_ref().err().is_none_or(ClaimBlocker::can_pass)).map_or(checked, Err) {
            Ok(post) => (self.post, self.blocker) = (Some(post), self.staleness(home)),
            // The attempt starts afresh afterwards: a claimer that met the limit was not lost.
            Err(limit) if limit.is_a_limit() => {
                (self.post, self.claimers, self.blocker) = (None, (0, false), Some(limit))
            }
            Err(blocker) if blocker.can_pass() => self.blocker = Some(blocker),
            Err(blocker) => return Err(blocker),
        }
        // The deadline of the real attempt starts with it.
        if was_waiting && self.post.is_some() {
            self.since = home.world.time;
        }
        let post = self.post.map(|(post, _)| post);
        let lives = post.is_some() && home.roster.in_slot(home.world, self.parent, CLAIMER.at(post)).next().is_some();
        self.claimers = (self.claimers.0 + u32::from(lives && !self.claimers.1), lives);
        match self.claimers {
            (lost @ MOST_CLAIMERS.., false) => Err(ClaimBlocker::ClaimersLost { lost }),
            _ => Ok(()),
        }
    }

    fn staffing(&self, world: &World) -> Option<SpawnRequest> {
        let (post, travel) = self.post.filter(|_| self.blocker.is_none())?;
        let request = match (self.step, world.room(self.target).filter(|room| room.level() > 0)) {
            (Step::Claiming, None) => SpawnRequest::optional(CLAIMER, CLAIMER_BODY, 1),
            (Step::Settling, _) | (_, None) => return None,
            (_, Some(room)) => {
                let sources = if is_in_hand(world, room) { 0 } else { room.sources().len().max(1) as u32 };
                let parts = PIONEER_WORK_PER_SOURCE * sources;
                let request = SpawnRequest::floor(PIONEER, PIONEER_BODY, parts);
                SpawnRequest { bodies: (2, MOST_PIONEERS), travel, protected: parts > 0, ..request }
            }
        };
        Some(SpawnRequest { post: Some(post), rank: SpawnPriority::Floor, ..request })
    }
}
