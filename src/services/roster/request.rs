use super::{BodyTemplate, Role};
use crate::kernel::game::Pos;
use crate::kernel::reasons::named;

named! {
    /// The order in which a colony's spawns serve demand.
    pub enum SpawnPriority {
        /// Without this creep no energy reaches the spawn.
        Recovery = "recovery",
        Defense = "defense",
        Income = "income",
        Floor = "floor",
        Growth = "growth",
    }
}

/// An owner's demand for one kind of worker. It counts key parts, and leaves the bodies to the population plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpawnRequest {
    pub role: Role,
    /// The place that these workers, and no others, serve.
    pub post: Option<Pos>,
    pub template: BodyTemplate,
    pub rank: SpawnPriority,
    pub parts: u32,
    /// One body is protected, whatever the lease.
    pub protected: bool,
    /// The least and the most bodies to spread the parts over.
    pub bodies: (u32, u32),
    /// Steps from the spawn to the work.
    pub travel: u32,
}

impl SpawnRequest {
    /// One body of that size, which nothing protects.
    pub fn optional(role: Role, template: BodyTemplate, parts: u32) -> SpawnRequest {
        SpawnRequest { protected: false, ..SpawnRequest::floor(role, template, parts) }
    }

    /// One protected body of that size.
    pub fn floor(role: Role, template: BodyTemplate, parts: u32) -> SpawnRequest {
        SpawnRequest {
            role,
            post: None,
            template,
            rank: SpawnPriority::Growth,
            parts,
            protected: true,
            bodies: (1, 1),
            travel: 0,
        }
    }
}
