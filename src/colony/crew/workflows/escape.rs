//! Whether a slow worker abroad can still get out of its room alive.

use crate::colony::defense::reach;
use crate::kernel::game::constants::{CREEP_HITS_PER_PART, MOVE_COST_PLAIN};
use crate::kernel::game::{Body, Part, Pos, Tile, UNREACHED, flood};
use crate::kernel::world::{Creep, ForeignCreep, Room};

/// The tiles of its way home as far as the border, each with the tick at which it would leave it.
fn way_out(room: &Room, creep: &Creep, hub: Pos) -> Vec<(Tile, u32)> {
    let cost = flood(&[creep.pos.tile], room.costs());
    let beyond = |exit: Tile| room.pos(exit).across_border().map_or(0, |next| next.range(hub) * MOVE_COST_PLAIN);
    let exits = room.terrain.exits().filter(|&exit| cost[exit] != UNREACHED);
    let exit = exits.min_by_key(|&exit| u32::from(cost[exit]) + beyond(exit));
    let back = |&tile: &Tile| tile.neighbours().min_by_key(|&next| cost[next]).filter(|&next| cost[next] < cost[tile]);
    let (tiles, mut ticks): (Vec<Tile>, u32) = (std::iter::successors(exit, back).collect(), 0);
    let way = tiles.into_iter().rev().map(|tile| {
        ticks += creep.abilities.parts.pace(room.costs()[tile].into(), creep.energy() > 0);
        (tile, ticks)
    });
    way.collect()
}

/// The damage that a foe who gives chase deals on that way.
fn toll(foe: &ForeignCreep, way: &[(Tile, u32)]) -> u32 {
    let can = foe.abilities();
    let arrival = |tile: Tile| foe.pos.tile.range(tile).saturating_sub(reach(&can)).saturating_mul(pace(can.parts));
    let caught = way.iter().find(|&&(tile, leaves)| arrival(tile) < leaves).map(|&(tile, _)| arrival(tile));
    caught.zip(way.last()).map_or(0, |(caught, &(_, out))| (out - caught) * (can.attack + can.ranged))
}

fn pace(body: Body) -> u32 {
    if body.count(Part::Move) == 0 { u32::MAX } else { body.pace(MOVE_COST_PLAIN, false) }
}

/// It counts on the worst of the strangers alone, since several mostly have several to chase.
pub fn can_escape(room: &Room, creep: &Creep, hub: Pos) -> bool {
    let way = way_out(room, creep, hub);
    // Parts break from the front, and with half of its legs gone it gets no further in time.
    let legs = creep.abilities.parts.count(Part::Move);
    let armour = creep.abilities.parts.parts().take_while(|&part| part != Part::Move).count() as u32;
    let spare = ((armour + legs.div_ceil(2)) * CREEP_HITS_PER_PART).saturating_sub(creep.hits_max - creep.hits);
    room.foreign_creeps().iter().all(|foe| toll(foe, &way) <= spare)
}
