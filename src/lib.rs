//! Quartermaster, a Screeps World bot.
//!
//! Each group uses only those listed before it, and no two modules of a folder use each other.
//! `tests/native/layers.rs` enforces both.

pub mod kernel;

pub mod services;

pub mod colony;

pub mod missions;

pub mod empire;

pub mod app;

pub mod host;
