//! The part of `debug.why` that all kinds of mission share.

use super::kind::MissionKind;
use super::mission::Mission;
use crate::kernel::feature::{Context, Text, say};
use crate::kernel::game::RoomName;
use crate::kernel::world::World;
use crate::services::intel::Intel;

/// Tells what holds back each mission of a kind, in or of `room` if one is given. False if there is none.
pub(super) fn tell_blockers(kind: &dyn MissionKind, world: &World, room: Option<RoomName>, out: &mut Text) -> bool {
    let is_meant = |mission: &Mission| room.is_none_or(|room| room == mission.home || room == mission.place.room);
    let missions: Vec<_> = world.colony_names().iter().flat_map(|&home| kind.missions(home)).filter(is_meant).collect();
    for mission in &missions {
        let explanation = mission.explanation().unwrap_or("nothing holds it back".into());
        say!(out, "{} ({}): {explanation}.", mission.title(), mission.lifecycle);
    }
    !missions.is_empty()
}

/// Tells, if so, that nothing is known of a room.
pub(super) fn tell_if_unseen(cx: &Context, room: Option<RoomName>, out: &mut Text) -> bool {
    let unseen = room.filter(|&room| !cx.world.is_colony(room) && cx.get::<Intel>().dossier(room).is_none());
    unseen.inspect(|room| say!(out, "{room} has not been seen yet. debug.scouting() shows where scouts go.")).is_some()
}

/// Tells what each mission of a kind is worth, in or of `room` if one is given.
pub(super) fn tell_worth(kind: &dyn MissionKind, cx: &Context, room: Option<RoomName>, out: &mut Text) {
    for mission in cx.world.colony_names().iter().flat_map(|&home| kind.missions(home)) {
        if let Some(bid) =
            mission.bid.filter(|_| room.is_none_or(|room| room == mission.home || room == mission.place.room))
        {
            say!(out, "In a tick, {} is worth {}.", mission.place, bid.worth(cx.get(), mission.home));
        }
    }
}
