//! Who works for whom: the roster, the shape of roles and bodies, and the request by which an owner asks for creeps.
//!
//! A creep belongs to an owner, which is its colony or a kind of mission, and fills a slot of that owner's: a role and a post.

mod members;
mod request;
mod role;
mod template;

pub use members::{Member, Roster};
pub use request::{Boosts, Fit, Group, SpawnPriority, SpawnRequest};
pub use role::{Employer, Role, RoleSpec, Slot, TopUp};
pub use template::{BodyTemplate, Share};
