//! The population plan, and the spawns that execute it.

mod balance;
mod demand;
mod line;
mod posts;
mod reach;
mod refusal;
mod spawn;
mod stand_in;

use serde::{Deserialize, Serialize};

pub use demand::Inputs;
pub use line::Line;
pub use refusal::SpawnBlocker;
pub use spawn::clear_exits;
pub use stand_in::spawn_essentials;

use crate::kernel::game::{PerRoom, RoomName};
use crate::kernel::governor::{Class, Launch, LeaseRequest, Urgency};
use crate::kernel::memory::{Dirty, Section};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Room, World};
use crate::services::movement::Paths;
use crate::services::roster::{Role, Roster, SpawnPriority, SpawnRequest};

/// A colony with this many haulers is short of spawn time.
const LARGE_FLEET: u32 = 6;
/// Ticks for which a plan holds while nobody is born or dies.
const PLAN_PERIOD: u32 = 10;

/// Demand that was approved under a lease.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Grant {
    role: Role,
    parts: u32,
    bodies: u32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct SpawnQueue {
    approved: Vec<Grant>,
    /// Since when a free spawn has waited for energy.
    waiting: Cadence,
    /// In the order in which spawns serve them.
    #[serde(skip)]
    lines: Vec<Line>,
    #[serde(skip)]
    planned: Cadence,
    /// The roster's revision and the room's spawning energy that the plan was made for.
    #[serde(skip)]
    made_for: (u32, u32),
    /// What kept the spawns from the first order when it was last tried.
    #[serde(skip)]
    blocked: Option<SpawnBlocker>,
    /// No spawn is free before this tick.
    #[serde(skip)]
    busy_until: u32,
    #[serde(skip)]
    reach: reach::Reach,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Population {
    colonies: PerRoom<SpawnQueue>,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Population {
    const NAME: &'static str = "population";
    const EXPENDABLE: bool = true;

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

/// The lease that a role needs beyond its protected floor.
fn lease_class(request: &SpawnRequest) -> Option<Class> {
    match request.role {
        _ if request.post.is_some() => None,
        Role::Hauler => Some(Class::Logistics),
        Role::Miner => Some(Class::MineralDevelopment),
        Role::Scout => Some(Class::Scouting),
        Role::Builder | Role::Repairer => Some(Class::Infrastructure),
        _ => None,
    }
}

impl Population {
    pub fn is_due(&mut self, world: &World, room: &Room, roster: &Roster, launch: &Launch) -> bool {
        let colony = self.colonies.entry(room.name);
        let made_for = (roster.revision(), room.energy_capacity());
        let lease_changed = |line: &Line| line.asks.is_some_and(|class| launch.lease(class).is_some() != line.leased);
        colony.planned.take_staggered(world.time, PLAN_PERIOD, room.stagger())
            | (std::mem::replace(&mut colony.made_for, made_for) != made_for)
            || colony.lines.iter().any(lease_changed)
    }

    /// Owners' demand, cut down by the CPU's caps and the leases, and set against who lives.
    pub fn plan(&mut self, world: &World, room: &Room, roster: &mut Roster, paths: &mut Paths, inputs: &Inputs) {
        posts::assign(world, room, roster, inputs.hauling.depots());
        let colony = self.colonies.entry(room.name);
        let before = colony.approved.clone();
        colony.lines.clear();
        for wanted in demand::of_colony(world, room, roster, inputs) {
            let mut line = colony.admit(world, room, roster, wanted, inputs);
            line.order.take_if(|_| wanted.post.is_some_and(|post| inputs.relieved.contains(&post)));
            if let Some(hub) = inputs.hauling.depots().hub.filter(|_| line.order.is_some() || line.asks.is_some())
                && let Err(block) = colony.reach.check(world, (room, hub), paths, &wanted)
            {
                (line.order, line.asks, line.held) = (None, None, Some(block));
            }
            line.may_shrink = wanted.role == Role::Hauler && line.staying >= LARGE_FLEET && !inputs.cpu_is_scarce;
            colony.lines.push(line);
        }
        colony.lines.sort_by_key(|line| line.rank);
        if colony.approved != before {
            self.dirty.mark();
        }
    }

    /// Withdraws a colony's plan until the next is made.
    pub fn suspend(&mut self, room: RoomName) {
        let colony = self.colonies.entry(room);
        (colony.lines, colony.planned) = (Vec::new(), Cadence::default());
    }

    pub fn lines(&self, room: RoomName) -> &[Line] {
        self.colonies.get(room).map_or(&[], |colony| &colony.lines)
    }

    /// Whether a protected floor is unmet. Optional demand never counts.
    pub fn is_recovering(&self, room: RoomName) -> bool {
        self.lines(room)
            .iter()
            .any(|line| line.request.protected && line.alive == 0 && line.request.role != Role::Pioneer)
    }

    /// Asks for a lease while there is demand to raise.
    pub fn request(&self, class: Class) -> Option<LeaseRequest> {
        let asks = self.colonies.iter().flat_map(|(_, colony)| &colony.lines).any(|line| line.asks == Some(class));
        asks.then_some(LeaseRequest { urgency: Urgency::Normal, reason: "workers to add", extra: false })
    }

    pub fn forget_lost(&mut self, world: &World) {
        if self.colonies.retain(|room, _| world.is_colony(room)) {
            self.dirty.mark();
        }
    }
}

impl SpawnQueue {
    fn admit(&mut self, world: &World, room: &Room, roster: &Roster, wanted: SpawnRequest, inputs: &Inputs) -> Line {
        let full = Line::new(world, room, roster, wanted);
        let capped = demand::within_caps(wanted, inputs.tier);
        let mut line = if capped == wanted { full.clone() } else { Line::new(world, room, roster, capped) };
        if let Some(class) = lease_class(&capped) {
            let leased = inputs.launch.lease(class).is_some();
            let stands = inputs.settings.population.standing_demand && !inputs.tier.is_austere();
            let approved = self.approve(capped, leased, stands);
            let needs_lease =
                line.order.is_some() && line.rank > SpawnPriority::Recovery && !(capped.protected && line.staying == 0);
            if approved != capped {
                line = Line::new(world, room, roster, approved);
            }
            // Standing demand needs the lease only to be raised; any other needs it until the creep is ordered.
            line.asks = (needs_lease && (approved != capped || !stands)).then_some(class);
            line.leased = leased;
        }
        if line.order.is_none() && full.order.is_some() {
            line.held = Some(match (line.asks, capped.bodies.1) {
                (Some(class), _) => SpawnBlocker::NoLease { class, have: line.parts, want: wanted.parts },
                (None, most) => SpawnBlocker::Austerity { most, tier: inputs.tier },
            });
        }
        line
    }

    /// The part of a request that may be spawned: all under a lease, else what stands of earlier ones, else the floor.
    fn approve(&mut self, request: SpawnRequest, leased: bool, stands: bool) -> SpawnRequest {
        let role = request.role;
        let earlier = self.approved.iter().position(|grant| grant.role == role).map(|at| self.approved.remove(at));
        let (parts, bodies) = match earlier {
            _ if leased => (request.parts, request.bodies.1),
            Some(grant) if stands => (grant.parts.min(request.parts), grant.bodies.min(request.bodies.1)),
            _ => (0, 0),
        };
        if stands && parts > 0 {
            let at = self.approved.partition_point(|grant| grant.role < role);
            self.approved.insert(at, Grant { role, parts, bodies });
        }
        match (parts, request.protected) {
            (0, true) => SpawnRequest { bodies: (1, 1), ..request },
            _ => SpawnRequest { parts, bodies: (request.bodies.0.min(bodies), bodies), ..request },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::services::roster::BodyTemplate;

    fn haulers(parts: u32) -> SpawnRequest {
        SpawnRequest {
            bodies: (1, 9),
            ..SpawnRequest::floor(Role::Hauler, BodyTemplate::Hauler { paved: false }, parts)
        }
    }

    #[test]
    fn standing_demand_outlives_its_lease_but_neither_grows_nor_returns_without_one() {
        let mut colony = SpawnQueue::default();
        assert_eq!(colony.approve(haulers(12), true, true), haulers(12));
        assert_eq!(colony.approve(haulers(20), false, true), haulers(12));
        assert_eq!(colony.approve(haulers(8), false, true), haulers(8));
        assert_eq!(colony.approve(haulers(12), false, true), haulers(8));
    }

    #[test]
    fn other_demand_falls_to_the_floor_with_its_lease() {
        let mut colony = SpawnQueue::default();
        colony.approve(haulers(12), true, true);
        assert_eq!(colony.approve(haulers(12), false, false).bodies, (1, 1));
        assert_eq!(colony.approve(SpawnRequest { protected: false, ..haulers(12) }, false, true).parts, 0);
    }
}
