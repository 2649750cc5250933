//! The logistics network describes transport and executes none: routes, their flows, their support and their record.
//!
//! A load that goes straight from a source to an extension counts on the route in and on the route out. What workers
//! fetch for themselves is on no route. A rollup's shortfall is what nobody was coming for at the last rollup and has
//! not been moved since.
//!
//! The section holds evidence only, so it may be shed at the size limit. After a global reset, loads that were aboard
//! count on their route out only. When one of a route's ends moves, it keeps only its total.

mod arterial;
mod blocker;
mod codec;
mod commands;
mod key;
mod log;
mod performance;
mod reading;
mod roads;
mod rollup;
mod route;
mod settings;
mod stats;
mod support;
mod survey;
#[cfg(test)]
mod tests;
mod traffic;
mod trips;
mod visual;

pub use blocker::RouteBlocker;
pub use key::{Key, Method, Place};
pub use performance::{Event, Health, Sample};
pub use reading::{Lifecycle, Reading, State};
pub use route::Route;
pub use settings::RouteSettings;
pub use support::{Component, Status, Support};
pub use trips::Trip;

use serde::{Deserialize, Serialize};

use roads::Roads;

use crate::colony::construction::Construction;
use crate::colony::hauling;
use crate::colony::layout::Plan;
use crate::colony::maintenance::Maintenance;
use crate::kernel::feature::{Feature, Hooks, Layer};
use crate::kernel::game::{PerRoom, Pos, RoomName, Tick, Tile};
use crate::kernel::governor::{Lease, LeaseRequest, Tier, Urgency};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::{Settings, declare};
use crate::kernel::signals::{Cadence, Recent};
use crate::kernel::world::{Room, World};
use crate::services::movement::Paths;
use crate::services::roster::Roster;

const ROLLUP_PERIOD: u32 = 25;
const FADE_PERIOD: u32 = 200;
/// Paths found in a pass, and in an enhanced one.
const PATHS_PER_PASS: (usize, usize) = (1, 2);
/// Routes for other goods, and to other colonies, that a colony keeps. The longest unused makes room.
const MOST_PASSING: usize = 8;
/// Such a route is forgotten after this many ticks without work.
const PASSING_TICKS: u32 = 3000;
/// Ended jobs that are kept for the operator.
const MOST_FINISHED: usize = 16;

/// What other owners publish about a colony.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub world: &'a World,
    pub room: &'a Room,
    pub hauling: &'a hauling::ColonyHauling,
    pub plan: Option<&'a Plan>,
    pub roster: &'a Roster,
    pub construction: &'a Construction,
    pub maintenance: &'a Maintenance,
    /// Whether the road on a tile outside the colony is about to be lost.
    pub is_failing_abroad: &'a dyn Fn(Pos) -> bool,
    pub settings: &'a Settings,
    pub tier: Tier,
}

/// What haulers have done since the colony began. A load counts once here, though it may lie on two routes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub energy: u64,
    pub goods: u64,
    pub completed: u64,
    pub abandoned: u64,
}

#[derive(Debug, Default)]
pub struct ColonyRoutes {
    routes: Vec<Route>,
    totals: Totals,
    /// Loads that are aboard.
    trips: Vec<Trip>,
    finished: Recent<Trip, MOST_FINISHED>,
    /// What another owner has waiting on routes that it runs itself.
    declared: Vec<(Key, u32)>,
    roads: Roads,
    rolled: Cadence,
    faded: Cadence,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Routes {
    colonies: PerRoom<ColonyRoutes>,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Routes {
    const NAME: &'static str = "network";
    const EXPENDABLE: bool = true;

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Routes {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Routes",
            settings: &[declare::<RouteSettings>],
            commands: commands::ALL,
            room_stats: &[stats::NETWORK],
            visuals: &[Layer { is_on: |settings| settings.of::<RouteSettings>().draws, height: 3, draw: visual::draw }],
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

impl Routes {
    pub fn colony(&self, room: RoomName) -> Option<&ColonyRoutes> {
        self.colonies.get(room)
    }

    pub fn routes(&self, room: RoomName) -> &[Route] {
        self.colony(room).map_or(&[], |colony| &colony.routes)
    }

    /// Follows this tick's hauling, and rolls up when that is due. Paths are found under the infrastructure lease.
    pub fn update(&mut self, inputs: &Inputs, paths: &mut Paths, lease: Option<&Lease>) {
        let (now, colony) = (inputs.world.time, self.colonies.entry(inputs.room.name));
        colony.follow(inputs);
        if !inputs.tier.is_austere() {
            colony.watch_traffic(inputs);
        }
        if let Some(lease) = lease.filter(|_| colony.roads.wanted > 0) {
            let most = if lease.enhancement().is_some() { PATHS_PER_PASS.1 } else { PATHS_PER_PASS.0 };
            colony.find_paths(inputs, paths, most);
        }
        let ticks = colony.rolled.last().map_or(0, |last| now.saturating_sub(last));
        if colony.rolled.take_staggered(now, ROLLUP_PERIOD, inputs.room.stagger()) {
            colony.roll(inputs, ticks);
            self.dirty.mark_evidence();
        }
    }

    /// Replaces what waits on the routes that another owner runs. Nothing waiting means that it is under way.
    pub fn declare(&mut self, room: RoomName, waiting: Vec<(Key, u32)>) {
        self.colonies.entry(room).declared = waiting;
    }

    /// Counts goods that such a route has delivered.
    pub fn credit(&mut self, room: RoomName, key: Key, now: Tick, amount: u32) {
        self.colonies.entry(room).route_mut(key, now).credit(now, amount);
    }

    pub fn request(&self) -> Option<LeaseRequest> {
        let wanted = self.colonies.iter().map(|(_, colony)| colony.roads.wanted).max().filter(|&wanted| wanted > 0)?;
        Some(LeaseRequest { urgency: Urgency::Low, reason: "route paths to find", extra: wanted > PATHS_PER_PASS.0 })
    }

    /// The tiles that live routes want paved, the busiest first.
    pub fn arterials(&self, room: RoomName) -> &[Tile] {
        self.colony(room).map_or(&[], |colony| &colony.roads.arterials)
    }

    /// The tiles whose roads live routes depend on.
    pub fn live_roads(&self, room: RoomName) -> &[Tile] {
        self.colony(room).map_or(&[], |colony| &colony.roads.live)
    }

    /// The goods that trusted routes left waiting at their last rollup because every hauler was busy.
    pub fn lack_of_haulers(&self, room: RoomName) -> u32 {
        self.routes(room).iter().map(Route::lack_of_haulers).sum()
    }
}

impl ColonyRoutes {
    pub fn totals(&self) -> Totals {
        self.totals
    }

    pub fn route(&self, key: Key) -> Option<&Route> {
        self.routes.iter().find(|route| route.key == key)
    }

    fn route_mut(&mut self, key: Key, now: Tick) -> &mut Route {
        let index = self.routes.iter().position(|route| route.key == key).unwrap_or_else(|| {
            self.routes.push(Route::new(key, now));
            self.routes.len() - 1
        });
        &mut self.routes[index]
    }

    fn roll(&mut self, inputs: &Inputs, ticks: u32) {
        let now = inputs.world.time;
        self.close_trips(inputs.world);
        let readings = survey::read(inputs, self);
        self.routes.retain(|route| readings.iter().any(|(key, _)| *key == route.key));
        let fades = self.faded.take(now, FADE_PERIOD) && ticks > 0;
        for (key, mut reading) in readings {
            let route = self.route_mut(key, now);
            if reading.lifecycle == Lifecycle::Active {
                route.arterial.inspect(inputs, &mut reading.components);
            }
            route.roll(now, ticks, reading);
            route.discount_detours(inputs.room);
            if fades {
                route.traffic.fade();
            }
        }
        self.retire(now);
        self.list_roads(inputs);
    }

    fn retire(&mut self, now: Tick) {
        self.routes.retain(|route| !route.key.is_passing() || now.wrapping_sub(route.used) < PASSING_TICKS);
        let passing = |route: &Route| route.key.is_passing();
        while self.routes.iter().filter(|route| passing(route)).count() > MOST_PASSING {
            let stalest =
                self.routes.iter().enumerate().filter(|(_, route)| passing(route)).min_by_key(|(_, r)| r.used);
            self.routes.remove(stalest.map_or(0, |(index, _)| index));
        }
    }
}
