//! What a campaign has to break next, and what it can carry off.

use super::{Aim, Campaign};
use crate::colony::squads::{Breach, Haul, is_under_rampart};
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::world::{Owner, Room, Structure, World};

/// What a base can be rebuilt or defended with. The Storage and the terminal keep their goods for whoever comes later.
const RAZED: [&[StructureType]; 2] =
    [&[StructureType::Spawn, StructureType::Tower], &[StructureType::Extension, StructureType::Lab]];

pub fn exits(room: &Room) -> Vec<Tile> {
    room.terrain.exits().collect()
}

/// The first thing that keeps a creep from standing beside a tile and taking what is on it.
fn obstacle(world: &World, room: &Room, starts: &[Tile], tile: Tile) -> Option<Structure> {
    let first = Breach::find(world, room, starts, (tile, 1), false)?.barriers.first().map(|&(barrier, _)| barrier);
    first.or_else(|| room.structure_at(StructureType::Rampart, tile).copied().filter(|_| is_under_rampart(room, tile)))
}

impl Campaign {
    pub(super) fn haul(&self) -> Haul {
        Haul { place: self.place, travel: self.state.travel.unwrap_or(0), is_awaited: false, only: None }
    }

    pub(super) fn has_loot(&self) -> bool {
        matches!(self.aim, Aim::Stronghold | Aim::Salvage)
    }

    /// For a squad at `from`, or one that is yet to come.
    pub(super) fn next_mark(&self, world: &World, room: &Room, from: Option<Tile>) -> Option<Structure> {
        // Porters and claimers must get there from outside, whatever way a squad has found.
        let opening = |tile| obstacle(world, room, &exits(room), tile);
        let near = from.unwrap_or(self.place.tile);
        match self.aim {
            Aim::Guard | Aim::Relief => None,
            Aim::Walls => {
                room.structure_at(StructureType::Wall, self.place.tile).copied().or_else(|| opening(self.place.tile))
            }
            Aim::Stronghold | Aim::Salvage => {
                let core = room.all(StructureType::InvaderCore).first().filter(|_| self.aim == Aim::Stronghold);
                let mut tiles: Vec<Tile> =
                    self.haul().goods(world, room).iter().map(|(stop, ..)| stop.pos.tile).collect();
                tiles.dedup();
                core.copied().or_else(|| tiles.into_iter().find_map(opening))
            }
            Aim::Attack => {
                let controller = room.controller().filter(|controller| controller.owner.is_some())?;
                let nearest = |kinds: &[StructureType]| {
                    let all = kinds.iter().flat_map(|&kind| room.all(kind)).filter(|it| it.owner == Owner::Other);
                    all.min_by_key(|it| it.tile.range(near)).copied()
                };
                RAZED.into_iter().find_map(nearest).or_else(|| opening(controller.tile))
            }
        }
    }

    /// The same, kept until the room changes.
    pub(super) fn mark(&mut self, world: &World, room: &Room) -> Option<Structure> {
        if self.state.mark.is_none_or(|(revision, _)| revision != room.revision) {
            let leader = self.state.squads.first().and_then(|squad| squad.creeps(world).first().map(|creep| creep.pos));
            let from = leader.filter(|pos| pos.room == room.name).map(|pos| pos.tile);
            self.state.mark = Some((room.revision, self.next_mark(world, room, from)));
        }
        self.state.mark?.1
    }
}
