//! The structures that a route rests on, and how far they stand. Only what is seen counts as built.

use super::{Inputs, RouteBlocker};
use crate::colony::construction::{ConstructionSettings, Item};
use crate::kernel::game::{Pos, StructureType};
use crate::kernel::reasons::named;
use crate::kernel::settings::Authority;

named! {
    pub enum Status {
        Planned = "planned",
        AwaitingApproval = "awaitingApproval",
        Approved = "approved",
        Site = "site",
        Completed = "completed",
        /// It stood once, and nothing is being done about it yet.
        Missing = "missing",
        Damaged = "damaged",
        /// Something else takes its tile.
        Invalid = "invalid",
        /// Its room is out of sight.
        Unverified = "unverified",
    }
}

named! {
    /// The order gives the numbers in `Memory.stats`.
    #[derive(Default)]
    pub enum Support {
        #[default]
        Full = "full",
        Partial = "partial",
        Degraded = "degraded",
        Blocked = "blocked",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Component {
    pub kind: StructureType,
    pub pos: Pos,
    pub status: Status,
    /// It has been seen to stand, now or earlier.
    pub stood: bool,
}

impl Component {
    pub(super) fn inspect(inputs: &Inputs, kind: StructureType, pos: Pos) -> Component {
        let status = status(inputs, kind, pos);
        Component { kind, pos, status, stood: matches!(status, Status::Completed | Status::Damaged) }
    }

    pub fn stands(&self) -> bool {
        matches!(self.status, Status::Completed | Status::Damaged)
    }

    /// Containers and roads only speed a route up.
    pub(super) fn is_endpoint(&self) -> bool {
        !matches!(self.kind, StructureType::Container | StructureType::Road)
    }

    pub(super) fn flaw(&self) -> Option<(Support, RouteBlocker)> {
        let Component { kind: part, pos, .. } = *self;
        let worst = if self.is_endpoint() { Support::Blocked } else { Support::Degraded };
        Some(match self.status {
            Status::Completed | Status::Unverified => return None,
            Status::Damaged => (Support::Degraded, RouteBlocker::Worn { part, pos }),
            Status::Invalid if !self.is_endpoint() => (worst, RouteBlocker::Obstructed { pos }),
            _ if self.stood => (worst, RouteBlocker::Lost { part, pos }),
            _ if self.is_endpoint() => (worst, RouteBlocker::Unbuilt { part, pos }),
            _ => return None,
        })
    }
}

fn status(inputs: &Inputs, kind: StructureType, pos: Pos) -> Status {
    let (Some(room), tile) = (inputs.world.room(pos.room), pos.tile) else { return Status::Unverified };
    let site = room.sites().binary_search_by_key(&tile, |site| site.tile).ok().map(|index| room.sites()[index]);
    let has_site = site.is_some_and(|site| site.mine && site.kind == kind);
    let (is_barred, is_abroad) = (!room.is_walkable(tile), pos.room != inputs.room.name);
    let is_worn =
        |handle| inputs.maintenance.jobs(pos.room).iter().any(|j| j.handle == handle && j.hits < j.target / 3);
    let is_approved =
        || inputs.construction.approved(room).iter().any(|t| t.item == Item { clears: false, kind, tile });
    match room.structure_at(kind, tile) {
        _ if is_barred && !kind.is_obstacle() => Status::Invalid,
        Some(structure) if is_worn(structure.handle) => Status::Damaged,
        Some(_) if is_abroad && (inputs.is_failing_abroad)(pos) => Status::Damaged,
        Some(_) => Status::Completed,
        None if has_site => Status::Site,
        None if is_barred => Status::Invalid,
        // Approval abroad is the mission's business.
        None if is_abroad => Status::Planned,
        None if inputs.settings.of::<ConstructionSettings>().authority != Authority::Manual => Status::Planned,
        None if is_approved() => Status::Approved,
        None => Status::AwaitingApproval,
    }
}
