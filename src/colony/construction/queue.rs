//! The order in which builders take a colony's sites.

use crate::colony::layout::Plan;
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::world::{Property, Room, Site, World};

/// What makes the colony grow comes before what makes it comfortable.
const ORDER: [StructureType; 12] = [
    StructureType::Extension,
    StructureType::Container,
    StructureType::Tower,
    StructureType::Storage,
    StructureType::Spawn,
    StructureType::Link,
    StructureType::Rampart,
    StructureType::Wall,
    StructureType::Road,
    StructureType::Extractor,
    StructureType::Terminal,
    StructureType::Lab,
];

pub(super) fn ordered(world: &World, room: &Room, plan: Option<&Plan>, arterials: &[Tile]) -> Vec<Site> {
    let lacks = |kind| room.mine(kind).next().is_none();
    let rank = |kind: StructureType| match kind {
        StructureType::Spawn if lacks(kind) => 0,
        StructureType::Tower if lacks(kind) && room.control().safe_mode == 0 => 1,
        _ => 2 + ORDER.iter().position(|&listed| listed == kind).unwrap_or(ORDER.len()) as u32,
    };
    let mut sites: Vec<Site> = room.my_sites().copied().collect();
    sites.sort_by_cached_key(|site| {
        let untouched = world.property(site.handle, Property::Progress) == 0;
        let place = plan.and_then(|plan| plan.slots_of(site.kind).position(|slot| slot.tile == site.tile));
        let on_route = arterials.iter().position(|&tile| site.kind == StructureType::Road && tile == site.tile);
        let place = on_route.or(place.map(|place| arterials.len() + place));
        (rank(site.kind), untouched, place.unwrap_or(usize::MAX))
    });
    sites
}
