//! A remote's creeps. Its harvesters have the colony's role, and its haulers are the colony's own.

use crate::colony::roles::{HARVESTER, REPAIRER};
use crate::kernel::game::Part;
use crate::services::roster::{BodyTemplate, Employer, Role, RoleSpec, Share};

pub const REMOTE: Employer = Employer {
    takes: |slot, home| slot.role == HARVESTER && slot.post.is_some_and(|post| post.room != home),
    ..Employer::new("remote-energy", &[RESERVER, PAVER])
};

pub const RESERVER: Role = Role(&RoleSpec { adds_income: true, ..RoleSpec::new("reserver", Part::Claim) });
pub const RESERVER_BODY: BodyTemplate = BodyTemplate::of(Part::Claim).with(Part::Move, Share::Per(1, 1));

/// Builds and mends the roads to remote sources.
pub const PAVER: Role =
    Role(&RoleSpec { works_abroad: true, at_home: Some(REPAIRER), ..RoleSpec::new("paver", Part::Work) });
