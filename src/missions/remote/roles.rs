//! A remote's creeps. Its harvesters have the colony's role, and its haulers are the colony's own.

use crate::colony::roles::{HARVESTER, REPAIRER};
use crate::kernel::game::{Body, Part};
use crate::services::roster::{BodyTemplate, Employer, Role, RoleSpec, Share};

pub const REMOTE: Employer = Employer {
    takes: |slot, home| slot.role == HARVESTER && slot.post.is_some_and(|post| post.room != home),
    ..Employer::new("remote-energy", &[RESERVER, PAVER, KILLER, QUARRIER])
};

pub const RESERVER: Role = Role(&RoleSpec { adds_income: true, ..RoleSpec::new("reserver", Part::Claim) });
pub const RESERVER_BODY: BodyTemplate = BodyTemplate::of(Part::Claim).with(Part::Move, Share::Per(1, 1));

/// Builds and mends the roads to remote sources.
pub const PAVER: Role =
    Role(&RoleSpec { works_abroad: true, at_home: Some(REPAIRER), ..RoleSpec::new("paver", Part::Work) });

/// Kills a room's source keepers as they spawn.
pub const KILLER: Role =
    Role(&RoleSpec { spare_ticks: |_| KILLER_SPARE_TICKS, ..RoleSpec::new("killer", Part::Attack) });
/// A late killer costs the whole room, so it allows for a spawn having just begun a large body.
pub const KILLER_SPARE_TICKS: u32 = 100;

/// It keeps pace off the road, and is healed again by the time that it has walked to the next lair.
pub fn killer_body() -> Body {
    Body::default().with(Part::Attack, 19).with(Part::Heal, 6).with(Part::Move, 25)
}

/// Works the mineral of a keeper room or a sector's centre, and carries it home.
pub const QUARRIER: Role =
    Role(&RoleSpec { never_rests: true, at_home: Some(REPAIRER), ..RoleSpec::new("quarrier", Part::Work) });
