//! Build orders: barriers, which answer to what stands rather than to a slot of the plan.

use super::{Item, Ticket};
use crate::game::{Kind, RoomName, Tile};
use crate::layout::Plan;
use crate::signals::Fingerprint;
use crate::world::Room;

/// What gets a rampart, most precious first.
const CRITICAL: [Kind; 4] = [Kind::Spawn, Kind::Storage, Kind::Tower, Kind::Terminal];

/// A plan revision and a snapshot of what the order is for. A change to either makes it another order, so an
/// approval of the old one lapses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BuildOrder {
    pub tile: Tile,
    revision: u32,
    guards: Kind,
}

impl BuildOrder {
    pub fn ticket(self, room: RoomName) -> Ticket {
        let basis = Fingerprint::default().number(self.revision).number(self.guards as u32);
        Ticket::new(room, Item::build(Kind::Rampart, self.tile), basis.value())
    }
}

/// The orders that hold now, filled or not.
pub(super) fn rampart_orders(room: &Room, plan: &Plan) -> Vec<BuildOrder> {
    let guarded = CRITICAL.iter().flat_map(|&kind| room.mine(kind));
    guarded.map(|s| BuildOrder { tile: s.tile, revision: plan.revision(), guards: s.kind }).collect()
}
