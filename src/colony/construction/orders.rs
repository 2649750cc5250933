//! Build orders: barriers, which answer to what stands rather than to a slot of the plan.

use super::settings::ConstructionSettings;
use super::{Item, Ticket, Yard};
use crate::colony::layout::{CRITICAL, LayoutSettings};
use crate::kernel::game::{RoomName, StructureType, Tile};
use crate::kernel::signals::Fingerprint;

/// A plan revision and a snapshot of what the order is for. A change to either makes it another order, so an
/// approval of the old one lapses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BuildOrder {
    pub tile: Tile,
    revision: u32,
    /// A digest of what it guards: a structure, the controller, or the base behind a whole line.
    guards: u32,
}

impl BuildOrder {
    pub fn ticket(self, room: RoomName) -> Ticket {
        let basis = Fingerprint::default().number(self.revision).number(self.guards);
        Ticket::new(room, Item::build(StructureType::Rampart, self.tile), basis.value())
    }
}

/// The orders that hold now, filled or not, most precious first.
pub(super) fn rampart_orders(Yard { room, plan, settings, .. }: Yard) -> Vec<BuildOrder> {
    let perimeter_from = settings.of::<LayoutSettings>().perimeter_from;
    let (settings, level) = (settings.of::<ConstructionSettings>(), room.level());
    let mut orders: Vec<BuildOrder> = Vec::new();
    let mut order = |tile: Tile, guards: u32| {
        let is_walled = room.structure_at(StructureType::Wall, tile).is_some_and(|wall| !plan.is_foreign(wall));
        if !is_walled && orders.iter().all(|order| order.tile != tile) {
            orders.push(BuildOrder { tile, revision: plan.revision(), guards });
        }
    };
    if level >= settings.ramparts_from {
        CRITICAL.iter().flat_map(|&kind| room.mine(kind)).for_each(|s| order(s.tile, s.kind as u32));
    }
    if level >= settings.controller_ramparts_from {
        plan.controller_ring().iter().for_each(|&tile| order(tile, StructureType::Controller as u32));
    }
    if let Some(perimeter) = plan.perimeter().filter(|_| level >= perimeter_from) {
        let digest = perimeter.line.iter().fold(Fingerprint::default(), |sum, tile| sum.number(tile.index() as u32));
        perimeter.line.iter().for_each(|&tile| order(tile, digest.value()));
    }
    orders
}
