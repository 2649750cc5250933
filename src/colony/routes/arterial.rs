//! The one cache of road paths: a line for each live route, which keeps to the layout's lanes where it can.

use super::{Component, Inputs};
use crate::colony::layout::Plan;
use crate::kernel::game::{Pos, StructureType};
use crate::kernel::signals::Fingerprint;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arterial {
    /// A digest of the ends, the plan and the obstacles that it was found for; 0 before the first search.
    pub(super) basis: u32,
    /// From the far end to the hub, with whether a road has been seen on each tile.
    pub(super) tiles: Vec<(Pos, bool)>,
}

impl Arterial {
    /// The tiles that can bear a road, from the far end to the hub.
    pub fn tiles(&self) -> impl Iterator<Item = Pos> {
        self.tiles.iter().map(|&(pos, _)| pos).filter(|pos| !pos.tile.is_edge())
    }

    pub(super) fn inspect(&mut self, inputs: &Inputs, components: &mut Vec<Component>) {
        for (pos, stood) in self.tiles.iter_mut().filter(|(pos, _)| !pos.tile.is_edge()) {
            let road = Component::inspect(inputs, StructureType::Road, *pos);
            *stood |= road.stood;
            components.push(Component { stood: *stood, ..road });
        }
    }

    /// A new road leaves this as it is, since it can only confirm the path.
    pub(super) fn basis(&self, inputs: &Inputs, plan: &Plan, (far, hub): (Pos, Pos)) -> u32 {
        let mut digest = Fingerprint::default().number(far.packed()).number(hub.packed()).number(plan.revision());
        let crossed = self.tiles.chunk_by(|a, b| a.0.room == b.0.room).map(|tiles| tiles[0].0.room);
        for room in crossed.chain([hub.room]) {
            digest = digest.number(inputs.world.remembered(room).map_or(0, |room| room.barriers));
        }
        digest.value() >> 12 | 1
    }
}
