//! The order in which builders take a colony's sites.

use crate::game::{Kind, Tile};
use crate::layout::Plan;
use crate::world::{Gauge, Room, Site, World};

/// What makes the colony grow comes before what makes it comfortable.
const ORDER: [Kind; 12] = [
    Kind::Extension,
    Kind::Container,
    Kind::Tower,
    Kind::Storage,
    Kind::Spawn,
    Kind::Link,
    Kind::Rampart,
    Kind::Wall,
    Kind::Road,
    Kind::Terminal,
    Kind::Extractor,
    Kind::Lab,
];

pub(super) fn ordered(world: &World, room: &Room, plan: Option<&Plan>, arterials: &[Tile]) -> Vec<Site> {
    let lacks = |kind| room.mine(kind).next().is_none();
    let rank = |kind: Kind| match kind {
        Kind::Spawn if lacks(kind) => 0,
        Kind::Tower if lacks(kind) && room.control().safe_mode == 0 => 1,
        _ => 2 + ORDER.iter().position(|&listed| listed == kind).unwrap_or(ORDER.len()) as u32,
    };
    let mut sites: Vec<Site> = room.my_sites().copied().collect();
    sites.sort_by_cached_key(|site| {
        let untouched = world.gauge(site.handle, Gauge::Progress) == 0;
        let place = plan.and_then(|plan| plan.slots_of(site.kind).position(|slot| slot.tile == site.tile));
        let on_route = arterials.iter().position(|&tile| site.kind == Kind::Road && tile == site.tile);
        let place = on_route.or(place.map(|place| arterials.len() + place));
        (rank(site.kind), untouched, place.unwrap_or(usize::MAX))
    });
    sites
}
