//! Sites that we placed abroad and no longer want would hold the account's quota for ever.

use super::blockers::RemoteBlocker;
use super::{ColonyRemotes, Objective};
use crate::kernel::game::{Pos, RoomName};
use crate::kernel::world::{Intent, World};

impl Objective {
    fn wants_site(&self, room: RoomName, pos: Pos) -> bool {
        // A harvester that works out its life finishes its container, and so does that of the source's next home.
        let has_builder =
            self.admitted.is_none() && (self.crew > 0 || matches!(self.blocker, Some(RemoteBlocker::OtherHome { .. })));
        let mut roads = self.road.iter().filter(|road| road.is_approved());
        (pos == Pos::new(room, self.spot) && (self.container.is_some() || has_builder))
            || roads.any(|road| road.line.as_ref().is_none_or(|line| line.contains(&pos)))
    }
}

impl ColonyRemotes {
    /// Removes those of the `placed` sites that no source wants, in sight or not.
    pub(super) fn remove_strays(&self, world: &World, placed: &mut Vec<Pos>) {
        let is_wanted = |pos: Pos| self.objectives().any(|(room, objective)| objective.wants_site(room, pos));
        let strays: Vec<Pos> = placed.extract_if(.., |pos| !is_wanted(*pos)).collect();
        remove_sites(world, &strays);
    }
}

pub(super) fn remove_sites(world: &World, places: &[Pos]) {
    if places.is_empty() {
        return;
    }
    for (site, _) in world.host().sites().into_iter().filter(|(_, pos)| places.contains(pos)) {
        let _ = world.act(Intent::RemoveSite { site });
    }
}
