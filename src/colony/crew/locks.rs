//! What a creep of each role can be locked to.

use crate::colony::hauling::energy_capacity;
use crate::colony::roles::{BUILDER, HARVESTER, HAULER, REPAIRER};
use crate::kernel::game::Pos;
use crate::kernel::reasons::reasons;
use crate::kernel::world::{Owner, World};
use crate::services::roster::{Member, Role};

reasons! {
    pub enum LockError {
        Abroad { target: Pos } => "{target} lies outside the creep's colony", "debug.pin moves a creep to another";
        Unsuited { role: Role, target: Pos, valid: &'static str } => "a {role} serves {valid}, and there is none at {target}", "";
        OnePlace { role: Role } => "the work of role {role} leaves no target to choose", "debug.pin keeps a creep in one colony";
    }
}

pub fn check_lock(world: &World, member: &Member, target: Pos) -> Result<(), LockError> {
    let room = world.room(member.home).filter(|room| room.name == target.room).ok_or(LockError::Abroad { target })?;
    let mut ours = room.structures().iter().filter(|it| it.tile == target.tile && it.owner != Owner::Other);
    let is_source = room.sources().iter().any(|source| source.tile == target.tile);
    let (is_there, valid) = match member.role {
        role if role == HARVESTER => (is_source, "a source"),
        role if role == HAULER => (
            is_source || ours.any(|it| energy_capacity(room, it.kind) > 0),
            "a source or a structure of ours that holds energy",
        ),
        role if role == BUILDER || role == REPAIRER => (
            ours.next().is_some() || room.my_sites().any(|site| site.tile == target.tile),
            "a site or a structure of ours",
        ),
        role => return Err(LockError::OnePlace { role }),
    };
    if is_there { Ok(()) } else { Err(LockError::Unsuited { role: member.role, target, valid }) }
}
