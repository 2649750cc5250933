//! Quartermaster, a Screeps World bot.
//!
//! Modules are listed from the lowest layer up. Each may use only those above it in this list,
//! which `tests/native/layers.rs` enforces.

// 0: the game's values
pub mod game;

// 1: foundations
pub mod signals;

pub mod reasons;

pub mod store;

pub mod settings;

pub mod world;

pub mod faults;

pub mod profile;

// 2: budgets, and services to every owner
pub mod governor;

pub mod alerts;

pub mod intel;

pub mod movement;

pub mod workforce;

pub mod takeover;

// 3: per-colony assessments and geometry
pub mod economy;

pub mod layout;

pub mod defense;

// 4: hauling
pub mod logistics;

// 5: sites and repair
pub mod construction;

pub mod maintenance;

// 6: what is made of hauling and building
pub mod network;

pub mod industry;

// 6: work beyond the colony
pub mod operations;

// 7: the workforce at work
pub mod spawning;

pub mod creeps;

// 8: the root state, and what the operator sees of it
pub mod empire;

pub mod report;

pub mod console;

// 9: the schedule
pub mod tick;

// 10: the real game
#[cfg(target_arch = "wasm32")]
mod host;
