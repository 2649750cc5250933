//! Scouting: which rooms want a look, and which scout goes where.

mod commands;
mod frontier;
mod kind;
mod observers;
mod settings;
mod stats;
#[cfg(test)]
mod tests;

use observers::Watchlist;
use serde::{Deserialize, Serialize};

use frontier::{Bounds, Frontier};
use settings::ScoutingSettings;

use super::Home;
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{Part, PerRoom, RoomName, Tick, room_distance};
use crate::kernel::governor::{Class, Lease, LeaseRequest, Urgency};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::declare;
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Creep, Handle, World};
use crate::missions::Curiosity;
use crate::services::movement::{Paths, Threats};
use crate::services::roster::{BodyTemplate, Employer, Role, RoleSpec, Roster, SpawnPriority, SpawnRequest};

const FRONTIER_PERIOD: u32 = 500;
/// A room that could not be reached is left alone this long. At most this many are remembered.
const FAILURE_TICKS: u32 = 5000;
const MOST_FAILURES: usize = 50;
/// The ticks allowed for each room of an errand's way, beyond a few for detours.
const TICKS_PER_ROOM: u32 = 120;
/// A highway is looked over again after this long, in trips of at most this many rooms.
const HIGHWAY_PERIOD: u32 = 10_000;
const MOST_WAYPOINTS: usize = 4;
/// The nearest highway rooms, to which such trips go.
const WALKED_HIGHWAYS: usize = 12;
/// The targets that an enhancement compares by their real routes.
const COMPARED: usize = 4;
/// While this many rooms within two borders are unknown, a second scout shares the work.
const MANY_UNKNOWN: usize = 3;

const SCOUTING: Employer = Employer::new("scouting", &[SCOUT]);
const SCOUT: Role =
    Role(&RoleSpec { lease: Some(Class::Scouting), works_abroad: true, ..RoleSpec::new("scout", Part::Move) });
const SCOUT_BODY: BodyTemplate = BodyTemplate::of(Part::Move);

#[derive(Clone, Copy, Debug)]
pub struct Errand {
    pub scout: Handle,
    pub home: RoomName,
    pub target: RoomName,
    pub deadline: Tick,
}

impl Errand {
    /// The scout takes one step in `pace` ticks.
    fn new(now: Tick, scout: &Creep, (home, target): (RoomName, RoomName), pace: u32) -> Errand {
        let ticks = TICKS_PER_ROOM * pace * (room_distance(scout.pos.room, target) + 3);
        Errand { scout: scout.handle, home, target, deadline: (now + ticks).min(scout.expires + TICKS_PER_ROOM) }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ColonyScouting {
    /// What is left of a highway trip.
    waypoints: Vec<RoomName>,
    /// A trip has begun since the last ordinary errand.
    owes_refresh: bool,
    #[serde(skip)]
    frontier: Frontier,
    #[serde(skip)]
    searched: Cadence,
    /// The rooms that want a look, each with how pressing that is. Lower goes first.
    #[serde(skip)]
    due: Vec<(RoomName, u32)>,
    /// Those of them that the operator's order waits for.
    #[serde(skip)]
    ordered: Vec<RoomName>,
    /// The frontier's stalest room, and the highways that are due.
    #[serde(skip)]
    stalest: Option<RoomName>,
    #[serde(skip)]
    highways: Vec<RoomName>,
    /// Rooms within two borders that were never seen.
    #[serde(skip)]
    unknown: usize,
    #[serde(skip)]
    watch: Watchlist,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Scouting {
    colonies: PerRoom<ColonyScouting>,
    /// When each room that could not be reached was given up.
    failures: PerRoom<Tick>,
    #[serde(skip)]
    errands: Vec<Errand>,
    /// When the observers last looked, and how many looks this instance has taken.
    #[serde(skip)]
    looks: (Cadence, u32),
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Scouting {
    const NAME: &'static str = "scouting";
    const EXPENDABLE: bool = true;

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Scouting {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Scouting",
            settings: &[declare::<ScoutingSettings>],
            commands: commands::ALL,
            stats: &[stats::SCOUTING],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn forget_lost(&mut self, world: &World) {
        if self.colonies.retain(|room, _| world.is_colony(room)) {
            self.dirty.mark();
        }
    }
}

impl Scouting {
    pub fn errand(&self, scout: Handle) -> Option<&Errand> {
        self.errands.iter().find(|errand| errand.scout == scout)
    }

    /// The rooms of a colony's frontier, those of them that want a look, and what is left of its highway trip.
    pub fn outlook(&self, home: RoomName) -> (usize, usize, &[RoomName]) {
        self.colonies.get(home).map_or((0, 0, &[]), |c| (c.frontier.rooms.len(), c.due.len(), &c.waypoints))
    }

    /// Whether every room within two borders that can be seen has been.
    pub fn knows_surroundings(&self, home: RoomName) -> bool {
        self.colonies.get(home).is_some_and(|colony| colony.unknown == 0)
    }

    pub fn failures(&self) -> impl Iterator<Item = (RoomName, Tick)> {
        self.failures.iter().map(|(room, &since)| (room, since + FAILURE_TICKS))
    }

    /// Ends the errands whose room is in sight, whose scout is dead, or whose time is up.
    fn close_errands(&mut self, world: &World) {
        let is_over = |errand: &Errand| {
            world.room(errand.target).is_some() || world.creep(errand.scout).is_none() || world.time > errand.deadline
        };
        while let Some(index) = self.errands.iter().position(is_over) {
            let Errand { scout, target, deadline, .. } = self.errands.swap_remove(index);
            match world.room(target) {
                Some(_) => self.strike_off(target),
                // A scout that dies before its time was killed on the way.
                None if world.creep(scout).is_some() || world.time + TICKS_PER_ROOM < deadline => {
                    self.give_up(target, world.time)
                }
                None => {}
            }
        }
    }

    /// Remembers for a time that a room cannot be reached.
    pub fn give_up(&mut self, target: RoomName, now: Tick) {
        self.errands.retain(|errand| errand.target != target);
        self.strike_off(target);
        let oldest = self.failures.iter().min_by_key(|&(_, &since)| since).map(|(room, _)| room);
        if let Some(oldest) = oldest.filter(|_| self.failures.len() >= MOST_FAILURES) {
            self.failures.remove(oldest);
        }
        self.failures.insert(target, now);
        self.dirty.mark();
    }

    fn strike_off(&mut self, target: RoomName) {
        for (_, colony) in self.colonies.iter_mut() {
            colony.due.retain(|&(room, _)| room != target);
            colony.highways.retain(|&room| room != target);
            colony.ordered.retain(|&room| room != target);
            colony.stalest.take_if(|room| *room == target);
            if colony.waypoints.contains(&target) {
                colony.waypoints.retain(|&room| room != target);
                self.dirty.mark();
            }
        }
    }

    fn list_targets(&mut self, home: Home, paths: &mut Paths, curiosity: &Curiosity) {
        let (Home { world, intel, settings, .. }, now) = (home, home.world.time);
        if self.failures.retain(|_, &since| now.wrapping_sub(since) < FAILURE_TICKS) {
            self.dirty.mark();
        }
        let (colony, failures) = (self.colonies.entry(home.room.name), &self.failures);
        let has_failed = |room| failures.get(room).is_some() || intel.is_avoided(room);
        if colony.searched.take(now, FRONTIER_PERIOD) {
            let (depth, candidates) =
                (settings.of::<ScoutingSettings>().depth, settings.of::<ScoutingSettings>().candidates as usize);
            let highway_range = if depth > 0 { curiosity.highway_range } else { 0 };
            colony.frontier = Frontier::of(
                world,
                home.room.name,
                paths,
                &Bounds { depth, candidates, highway_range, has_failed: &has_failed },
            );
        }
        let age = |room| intel.dossier(room).map_or(u32::MAX, |dossier| now.wrapping_sub(dossier.seen));
        let is_open =
            |room| !has_failed(room) && intel.dossier(room).is_none_or(|dossier| dossier.danger_until(now).is_none());
        let open = || colony.frontier.rooms.iter().copied().filter(|&(room, _)| is_open(room));
        // A young colony has no use yet for what lies beyond its missions' reach.
        let reach = if home.room.level() < 4 { curiosity.early_range } else { u32::MAX };
        let stale =
            open().filter(|&(room, hops)| hops <= reach && age(room) > settings.of::<ScoutingSettings>().refresh_ticks);
        // A scout keeps out of the keepers' reach, so it may be asked into their rooms.
        let has_only_keepers = |room| {
            let threats = intel.dossier(room).map(|dossier| dossier.threats(now));
            !has_failed(room) && threats == Some(Threats::KEEPERS)
        };
        colony.due = curiosity
            .rooms
            .iter()
            .filter(|&&room| (is_open(room) || has_only_keepers(room)) && settings.of::<ScoutingSettings>().depth > 0)
            .map(|&room| (room, 0))
            .chain(stale)
            .collect();
        let observers = observers::all(world);
        let is_far = |room: RoomName| !observers.iter().any(|&(at, _)| observers::reaches(at, room));
        colony.unknown = colony.due.iter().filter(|&&(room, hops)| hops <= 2 && age(room) == u32::MAX).count();
        colony.due.retain(|&(room, _)| is_far(room));
        colony.waypoints.retain(|&room| is_far(room));
        colony.watch.list(home, &colony.frontier, curiosity, &is_far);
        colony.ordered =
            colony.due.iter().map(|&(room, _)| room).filter(|room| curiosity.ordered.contains(room)).collect();
        colony.stalest =
            open().map(|(room, _)| room).filter(|&room| age(room) > 0 && is_far(room)).max_by_key(|&room| age(room));
        colony.highways = colony
            .frontier
            .highways
            .iter()
            .take(WALKED_HIGHWAYS)
            .map(|&(room, _)| room)
            .filter(|&room| is_open(room) && is_far(room) && age(room) > HIGHWAY_PERIOD)
            .collect();
    }

    fn idle<'a>(&'a self, world: &'a World, roster: &'a Roster, home: RoomName) -> impl Iterator<Item = &'a Creep> {
        roster.of_role(world, home, SCOUT).filter(|scout| self.errand(scout.handle).is_none())
    }

    /// Asks for the scouting lease while a scout waits for a target.
    fn request(&self, world: &World, roster: &Roster) -> Option<LeaseRequest> {
        let is_free = |room: RoomName| self.errands.iter().all(|errand| errand.target != room);
        let choices = |colony: &ColonyScouting| colony.due.iter().filter(|&&(room, _)| is_free(room)).count();
        let mut waiting = self.colonies.iter().filter(|&(home, colony)| {
            let has_trip = colony.waypoints.iter().chain(&colony.highways).next().is_some_and(|&room| is_free(room));
            (choices(colony) > 0 || has_trip) && self.idle(world, roster, home).next().is_some()
        });
        let (_, colony) = waiting.next()?;
        let urgency = if colony.unknown > 0 || colony.due.iter().any(|&(_, order)| order == 0) {
            Urgency::High
        } else {
            Urgency::Low
        };
        Some(LeaseRequest { urgency, reason: "a scout to send", extra: choices(colony) > 1 })
    }

    /// Gives each idle scout of a colony its next room.
    fn dispatch(&mut self, world: &World, roster: &Roster, home: RoomName, paths: &mut Paths, lease: &Lease) {
        for scout in roster.of_role(world, home, SCOUT) {
            let Some(colony) =
                self.colonies.get_mut(home).filter(|_| self.errands.iter().all(|e| e.scout != scout.handle))
            else {
                continue;
            };
            let is_free = |room: RoomName| self.errands.iter().all(|errand| errand.target != room);
            let before = (colony.waypoints.len(), colony.owes_refresh);
            let next = colony.next_target(world, scout.pos.room, &is_free, lease.enhancement().map(|_| &mut *paths));
            if before != (colony.waypoints.len(), colony.owes_refresh) {
                self.dirty.mark();
            }
            let Some(target) = next else { continue };
            self.errands.push(Errand::new(world.time, scout, (home, target), 1));
        }
    }

    /// Sends idle scouts where the operator's orders wait for a look. That needs no lease, and so goes on in austerity.
    fn dispatch_ordered(&mut self, home: Home) {
        let (Home { world, roster, .. }, name) = (home, home.room.name);
        for target in self.colonies.entry(name).ordered.clone() {
            let is_free = self.errands.iter().all(|errand| errand.target != target);
            let scout = self
                .idle(world, roster, name)
                .filter(|_| is_free)
                .min_by_key(|scout| room_distance(scout.pos.room, target));
            let errand = scout.map(|scout| Errand::new(world.time, scout, (name, target), home.tier.turn_period()));
            self.errands.extend(errand);
        }
    }

    fn wanted_scouts(&self, home: RoomName) -> SpawnRequest {
        let (unknown, has_work) = self
            .colonies
            .get(home)
            .map_or((0, false), |c| (c.unknown, c.due.len() + c.highways.len() + c.waypoints.len() > 0));
        let scouts = u32::from(has_work) + u32::from(has_work && unknown >= MANY_UNKNOWN);
        // A first look at the neighbours, or one that an operation waits for, is the way to more income.
        let is_awaited = self.colonies.get(home).is_some_and(|colony| colony.due.iter().any(|&(_, order)| order == 0));
        let rank = if unknown > 0 || is_awaited { SpawnPriority::Income } else { SpawnPriority::Growth };
        let ordered = u32::from(self.colonies.get(home).is_some_and(|colony| !colony.ordered.is_empty()));
        SpawnRequest {
            rank,
            bodies: (scouts, scouts),
            committed: (ordered, ordered),
            ..SpawnRequest::optional(SCOUT, SCOUT_BODY, scouts)
        }
    }
}

impl ColonyScouting {
    /// With `paths`, the first few targets are compared by their real routes.
    fn next_target(
        &mut self,
        world: &World,
        from: RoomName,
        is_free: &dyn Fn(RoomName) -> bool,
        paths: Option<&mut Paths>,
    ) -> Option<RoomName> {
        let mut due: Vec<(RoomName, u32)> = self.due.iter().copied().filter(|&(room, _)| is_free(room)).collect();
        due.sort_by_key(|&(room, order)| 3 * order + 2 * room_distance(from, room));
        let is_pressed = self.unknown > 0 || due.iter().any(|&(_, order)| order == 0);
        if self.waypoints.is_empty()
            && !is_pressed
            && (!self.owes_refresh || self.stalest.is_none())
            && let Some(&first) = self.highways.first()
        {
            self.waypoints = self.highways.clone();
            self.waypoints.sort_by_key(|&room| room_distance(first, room));
            self.waypoints.truncate(MOST_WAYPOINTS);
            self.owes_refresh = true;
        }
        if let Some(&waypoint) = self.waypoints.first().filter(|&&room| is_free(room) && !is_pressed) {
            return Some(waypoint);
        }
        let ordinary = match paths {
            Some(paths) => due.into_iter().take(COMPARED).min_by_key(|&(room, order)| {
                3 * order as usize + 2 * paths.rooms_between(world, from, room).unwrap_or(100)
            }),
            None => due.first().copied(),
        };
        let target =
            ordinary.map(|(room, _)| room).or(self.stalest.filter(|&room| self.owes_refresh && is_free(room)))?;
        self.owes_refresh &= !self.waypoints.is_empty();
        Some(target)
    }
}
