use crate::colony::roles::BUILDER;
use crate::kernel::game::Part;
use crate::services::roster::{BodyTemplate, Employer, Role, RoleSpec, Share};

pub const COLONIZE: Employer = Employer::new("colonize", &[CLAIMER, PIONEER]);

pub const CLAIMER: Role = Role(&RoleSpec { never_rests: true, ..RoleSpec::new("claimer", Part::Claim) });
/// Five MOVE parts cross a swamp at full speed.
pub const CLAIMER_BODY: BodyTemplate = BodyTemplate::of(Part::Claim).with(Part::Move, Share::Fixed(5)).thrifty();

/// A builder that raises another colony's first spawn.
pub const PIONEER: Role =
    Role(&RoleSpec { at_home: Some(BUILDER), is_lent: true, ..RoleSpec::new("pioneer", Part::Work) });
/// It walks at full speed loaded, off the road.
pub const PIONEER_BODY: BodyTemplate =
    BodyTemplate::of(Part::Work).with(Part::Carry, Share::Per(1, 1)).with(Part::Move, Share::Per(2, 1));
