//! Who empties a former owner's structures. Their Storage keeps ours from being built, so its goods may have to go to
//! a neighbour.

use super::Construction;
use crate::colony::hauling::{HaulRequest, warehouse};
use crate::kernel::game::{Resource, room_distance};
use crate::kernel::world::{Room, World};

/// The farthest that haulers go for such goods, in rooms.
const RANGE: u32 = 5;

impl Construction {
    /// What a colony's haulers should fetch, at home and for neighbours that have nowhere to put it.
    pub fn salvage(&self, world: &World, home: &Room) -> Vec<HaulRequest> {
        let mut requests = Vec::new();
        for (name, colony) in self.colonies.iter().filter(|(_, colony)| !colony.clearing.is_empty()) {
            let Some(room) = world.room(name) else { continue };
            let is_own = name == home.name;
            if is_own || helper(world, room).is_some_and(|helper| helper.name == home.name) {
                let all =
                    colony.clearing.iter().flat_map(|it| HaulRequest::to_empty(world, room.pos(it.tile), it.handle));
                requests.extend(all.filter(|request| is_own || request.resource != Resource::Energy));
            }
        }
        requests
    }
}

fn helper<'a>(world: &'a World, room: &Room) -> Option<&'a Room> {
    let distance = |other: &&Room| room_distance(room.name, other.name);
    let able = world.colonies().filter(|other| warehouse(other).is_some() && distance(other) <= RANGE);
    able.min_by_key(distance).filter(|_| warehouse(room).is_none())
}
