//! One colony's queue, and how much of a request the CPU's caps and the leases admit to it.

use serde::{Deserialize, Serialize};

use super::Terms;
use super::guests::Guests;
use super::line::Line;
use super::reach::Reach;
use super::refusal::SpawnBlocker;
use super::settings::SpawnSettings;
use crate::kernel::governor::Tier;
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Room, World};
use crate::services::roster::{Roster, SpawnPriority, SpawnRequest};

/// Demand that was approved under a lease.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Grant {
    role: String,
    parts: u32,
    bodies: u32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SpawnQueue {
    pub approved: Vec<Grant>,
    /// Since when a free spawn has waited for energy.
    pub waiting: Cadence,
    /// In the order in which spawns serve them.
    #[serde(skip)]
    pub lines: Vec<Line>,
    #[serde(skip)]
    pub planned: Cadence,
    /// The roster's revision and the room's spawning energy that the plan was made for.
    #[serde(skip)]
    pub made_for: (u32, u32),
    /// What kept the spawns from the first order when it was last tried.
    #[serde(skip)]
    pub blocked: Option<SpawnBlocker>,
    /// No spawn is free before this tick.
    #[serde(skip)]
    pub busy_until: u32,
    #[serde(skip)]
    pub reach: Reach,
    #[serde(skip)]
    pub guests: Guests,
}

impl SpawnQueue {
    pub fn admit(&mut self, world: &World, room: &Room, roster: &Roster, wanted: SpawnRequest, inputs: &Terms) -> Line {
        let full = Line::new(world, room, roster, wanted);
        let capped = within_caps(wanted, inputs.tier);
        let mut line = if capped == wanted { full.clone() } else { Line::new(world, room, roster, capped) };
        if let Some(class) = capped.role.lease.filter(|_| capped.post.is_none()) {
            let leased = inputs.launch.lease(class).is_some();
            let stands = inputs.settings.of::<SpawnSettings>().standing_demand && !inputs.tier.is_austere();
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
        // Outgrowing a weak body would pass the cap.
        if cap(&wanted, inputs.tier).is_some_and(|most| line.staying >= most) {
            (line.order, line.asks) = (None, None);
        }
        if line.order.is_none() && full.order.is_some() {
            line.held = Some(match (line.asks, capped.bodies.1) {
                (Some(class), _) => SpawnBlocker::NoLease { class, have: line.parts, want: wanted.parts },
                (None, most) => SpawnBlocker::Austerity { most, tier: inputs.tier },
            });
        }
        line
    }

    /// The part of a request that may be spawned: all under a lease, else what is committed or stands of earlier
    /// leases, else the floor.
    fn approve(&mut self, request: SpawnRequest, leased: bool, stands: bool) -> SpawnRequest {
        let role = request.role.name;
        let earlier = self.approved.iter().position(|grant| grant.role == role).map(|at| self.approved.remove(at));
        let (parts, bodies) = match earlier {
            _ if leased => (request.parts, request.bodies.1),
            Some(grant) if stands => (grant.parts.min(request.parts), grant.bodies.min(request.bodies.1)),
            _ => (0, 0),
        };
        if stands && parts > 0 {
            let at = self.approved.partition_point(|grant| grant.role.as_str() < role);
            self.approved.insert(at, Grant { role: role.into(), parts, bodies });
        }
        let (sure_parts, sure_bodies) = request.committed;
        let (parts, bodies) = (parts.max(sure_parts.min(request.parts)), bodies.max(sure_bodies.min(request.bodies.1)));
        match (parts, request.protected) {
            (0, true) => SpawnRequest { bodies: (1, 1), ..request },
            _ => SpawnRequest { parts, bodies: (request.bodies.0.min(bodies), bodies), ..request },
        }
    }
}

fn cap(request: &SpawnRequest, tier: Tier) -> Option<u32> {
    request.role.cap.filter(|_| request.post.is_none()).zip(tier.home_caps()).map(|(cap, caps)| cap(caps))
}

fn within_caps(request: SpawnRequest, tier: Tier) -> SpawnRequest {
    let Some(most) = cap(&request, tier) else { return request };
    SpawnRequest { bodies: (request.bodies.0.min(most), request.bodies.1.min(most)), ..request }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::game::Part;
    use crate::services::roster::BodyTemplate;
    use crate::services::roster::Role;
    use crate::services::roster::RoleSpec;

    const PORTER: Role = Role(&RoleSpec::new("porter", Part::Carry));

    fn haulers(parts: u32) -> SpawnRequest {
        SpawnRequest { bodies: (1, 9), ..SpawnRequest::floor(PORTER, BodyTemplate::of(Part::Carry), parts) }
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
