use serde::{Deserialize, Serialize};

use super::role::Slot;
use super::{BodyTemplate, Role};
use crate::kernel::game::{Pos, Resource};
use crate::kernel::reasons::named;
use crate::kernel::signals::Fingerprint;

named! {
    /// The order in which a colony's spawns serve demand.
    pub enum SpawnPriority {
        /// Without this creep no energy reaches the spawn.
        Recovery = "recovery",
        Defense = "defense",
        Income = "income",
        Floor = "essential",
        Growth = "growth",
    }
}

/// An owner's demand for one of its slots. It counts key parts, and leaves the bodies to the population plan.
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
    /// The parts, and the bodies, that committed work or the operator's order calls for. They need no lease.
    pub committed: (u32, u32),
    pub fit: Fit,
    /// The key parts of each new body, where the owner has chosen them.
    pub each: Option<u32>,
    /// It cannot wait for a spawn to finish a creep that the colony can do without.
    pub preempts: bool,
    /// Steps from the spawn to the work.
    pub travel: u32,
    /// Each creep gets those of them that its colony's labs can give, before it starts work.
    pub boosts: Boosts,
    /// Its creeps stay at home until every request of this group is met, and all are born and boosted.
    pub group: Option<Group>,
}

/// Whether a smaller body will do when the energy for the ordered one is slow to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Any,
    /// Only after a long wait.
    Best,
    /// Never, since only that body repays. It lets other orders pass, and is not replaced before its time.
    Exact,
}

/// Compounds, of which a creep can use one for each kind of part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Boosts([Option<Resource>; BOOSTABLE_KINDS]);

/// All but CLAIM.
const BOOSTABLE_KINDS: usize = 7;

impl Boosts {
    pub fn iter(self) -> impl Iterator<Item = Resource> {
        self.0.into_iter().flatten()
    }
}

impl FromIterator<Resource> for Boosts {
    fn from_iter<I: IntoIterator<Item = Resource>>(compounds: I) -> Boosts {
        let mut compounds = compounds.into_iter();
        Boosts(std::array::from_fn(|_| compounds.next()))
    }
}

/// Creeps that leave together. It is saved with them, so it is made from a name that outlasts a global reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group(u32);

impl Group {
    pub fn named(name: &str) -> Group {
        Group(Fingerprint::default().bytes(name.as_bytes()).value())
    }
}

impl SpawnRequest {
    pub fn slot(&self) -> Slot {
        self.role.at(self.post)
    }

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
            committed: (0, 0),
            fit: Fit::Any,
            each: None,
            preempts: false,
            travel: 0,
            boosts: Boosts::default(),
            group: None,
        }
    }
}
