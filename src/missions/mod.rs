//! Jobs away from home. Each kind is a folder with a [`MissionKind`], and no kind knows another.

pub mod bank;
mod bid;
pub mod campaign;
pub mod colonize;
pub mod convoy;
pub mod deposit;
mod envelope;
mod explain;
mod foreman;
pub mod guard;
mod home;
mod kind;
mod list;
mod mission;
pub mod remote;
pub mod scouting;
mod settings;

pub use bid::{Bid, Budget, Budgets, Cut, Denial, Merits, NEWCOMER_SHARE, Quota, Standing, Verdict};
pub use envelope::POOLING_LEVEL;
pub use foreman::Foreman;
pub use home::Home;
pub use kind::{Curiosity, Liaison, MissionKind, Overrun, Stake, Walled, Watch};
pub use list::Missions;
pub use mission::{Crew, Lifecycle, Mission};
pub use settings::AllocatorSettings;
