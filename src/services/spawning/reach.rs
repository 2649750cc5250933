//! No creep is spawned for work that it could not walk to.

use super::SpawnBlocker;
use crate::kernel::game::{Pos, Tick};
use crate::kernel::world::{Room, World};
use crate::services::movement::{Answer, DeadEnd, Gait, Goal, Paths, TravelPolicy, Trip, sealing_wall};
use crate::services::roster::SpawnRequest;

/// A dead end's wall is looked for again after this long.
const NAMING_PERIOD: u32 = 300;

#[derive(Debug, Default)]
pub(super) struct Reach {
    /// The wall that shuts the colony in, as of a revision of its room.
    sealed: Option<(u32, Option<Pos>)>,
    dead_ends: Vec<(Pos, DeadEnd, Tick)>,
}

impl Reach {
    pub fn check(
        &mut self,
        world: &World,
        (room, hub): (&Room, Pos),
        paths: &mut Paths,
        request: &SpawnRequest,
    ) -> Result<(), SpawnBlocker> {
        let fights_abroad = request.role.fights() && room.foreign_creep_count() == 0;
        let cause = match request.post {
            Some(post) if post.room != room.name => {
                self.dead_end(world, paths, post, Goal::new(hub, 1).under(TravelPolicy::avoiding(request.role.avoids)))
            }
            None if fights_abroad || request.role.works_abroad => {
                self.sealed.take_if(|(revision, _)| *revision != room.revision);
                let (_, wall) = self.sealed.get_or_insert_with(|| (room.revision, sealing_wall(room, hub.tile)));
                wall.map(|wall| DeadEnd(Some(wall)))
            }
            _ => None,
        };
        cause.map_or(Ok(()), |cause| Err(SpawnBlocker::NoWay { cause }))
    }

    /// It asks for the way home, whose field all of a colony's work abroad shares.
    fn dead_end(&mut self, world: &World, paths: &mut Paths, post: Pos, homeward: Trip) -> Option<DeadEnd> {
        if paths.trip_ticks(world, post, homeward, Gait::Light) != Answer::NoWay {
            return None;
        }
        self.dead_ends.retain(|&(.., found)| world.time.wrapping_sub(found) < NAMING_PERIOD);
        if let Some(&(_, known, _)) = self.dead_ends.iter().find(|(place, ..)| *place == post) {
            return Some(known);
        }
        let named = paths.dead_end(world, post, homeward.goal).found();
        self.dead_ends.extend(named.map(|cause| (post, cause, world.time)));
        named.or(Some(DeadEnd(None)))
    }
}
