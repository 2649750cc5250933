//! What one colony does at home. It knows no mission.

pub mod bodies;
pub mod construction;
pub mod crew;
pub mod defense;
pub mod economy;
pub mod hauling;
pub mod industry;
pub mod layout;
pub mod maintenance;
pub mod power_creeps;
pub mod roles;
pub mod routes;
pub mod squads;
pub mod staffing;
