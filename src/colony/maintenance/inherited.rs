//! The barriers that stood higher than our own target when we came. Their owner paid for those hits, so they are kept.

use serde::{Deserialize, Serialize};

use crate::colony::defense::{Shelter, hub_of};
use crate::colony::layout::Plan;
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::world::{Room, Structure, World};

/// Levels are saved in this many hits.
const UNIT: u32 = 1000;

/// Each tile with its level, by tile. A barrier that is lost is raised to it again.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Inherited(Vec<(Tile, u32)>);

impl Inherited {
    /// `is_worth` tells whether a barrier with these hits is more than we would have built.
    pub fn measure(world: &World, room: &Room, plan: &Plan, is_worth: &dyn Fn(Tile, u32) -> bool) -> Inherited {
        let barriers: Vec<&Structure> = room.mine(StructureType::Rampart).chain(our_walls(room, plan)).collect();
        let hits = world.host().hits_of(&barriers.iter().map(|barrier| barrier.handle).collect::<Vec<_>>());
        let standing =
            barriers.iter().map(|barrier| barrier.tile).zip(hits).filter(|&(tile, hits)| is_worth(tile, hits));
        let mut levels: Vec<_> = standing.map(|(tile, hits)| (tile, hits.div_ceil(UNIT))).collect();
        levels.sort_unstable();
        Inherited(levels)
    }

    pub fn level(&self, tile: Tile) -> Option<u32> {
        self.0.binary_search_by_key(&tile, |&(tile, _)| tile).ok().map(|index| self.0[index].1.saturating_mul(UNIT))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// Of walls that may be a former owner's, only those between the base and the outside are ours to keep.
fn our_walls<'a>(room: &'a Room, plan: &'a Plan) -> impl Iterator<Item = &'a Structure> {
    let shelter = plan.has_inherited_walls().then(|| Shelter::of(room, hub_of(room)));
    let encloses = |shelter: &Shelter, wall: Tile| {
        let has_side = |outside| room.seats(wall).any(|tile| shelter.is_outside(tile) == outside);
        shelter.is_sealed && has_side(true) && has_side(false)
    };
    let kept = room.all(StructureType::Wall).iter().filter(|wall| !plan.is_leftover(wall));
    kept.filter(move |wall| shelter.as_ref().is_none_or(|shelter| encloses(shelter, wall.tile)))
}
