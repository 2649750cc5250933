//! The only spawn when it is missing or switched off, which waits for no lease, posture or quota.

use super::place::quota_is_full;
use super::{ColonyConstruction, Domain, Item, Yard};
use crate::colony::layout::first_spawn_tile;
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::world::{Intent, Owner, Property, Room, Structure, World};

/// How long a colony without a spawn waits for the planner before it takes a quick guess.
pub(super) const PLAN_WAIT: u32 = 50;

pub(super) fn lacks_spawn(room: &Room) -> bool {
    room.mine(StructureType::Spawn).next().is_none() && !room.my_sites().any(|site| site.kind == StructureType::Spawn)
}

/// Whether a former owner's spawn may have switched ours off, by using up the limit.
pub(super) fn is_crowded_out(room: &Room) -> bool {
    let spawns = room.all(StructureType::Spawn);
    spawns.len() as u32 > StructureType::Spawn.controller_structures(room.level())
        && spawns.iter().any(|s| s.owner == Owner::Other)
}

impl ColonyConstruction {
    pub(super) fn rescue_by_plan(&mut self, world: &World, yard: Yard) {
        let hold = self.clear_the_way(world, yard);
        self.holds[Domain::Clearing] = hold;
        if !lacks_spawn(yard.room) {
            return;
        }
        let first = yard.wants_of(StructureType::Spawn).ready.first().map(|ticket| ticket.item.tile);
        // A rampart's or road's site may lie on the only tile that the plan has.
        let mut taken = yard
            .plan
            .slots_of(StructureType::Spawn)
            .filter_map(|slot| yard.room.my_sites().find(|s| s.tile == slot.tile));
        match (first, taken.next()) {
            (Some(tile), _) => self.place_spawn(world, yard.room, tile),
            (None, Some(site)) => drop(world.act(Intent::RemoveSite { site: site.handle })),
            (None, None) => {}
        }
    }

    pub(super) fn rescue_without_plan(&mut self, world: &World, room: &Room) {
        let tile = room.mine(StructureType::Spawn).next().map(|ours| ours.tile).or_else(|| first_spawn_tile(room));
        let Some(tile) = tile else { return };
        // The planner puts no spawn on anything of ours, so what stands there is a former owner's.
        let blocks =
            |s: &&Structure| s.kind == StructureType::Spawn || (s.tile == tile && s.kind != StructureType::Road);
        let foreign = room.structures().iter().filter(blocks).filter(|s| s.owner != Owner::Us);
        let foreign: Vec<Structure> = foreign.copied().collect();
        self.holds[Domain::Clearing] = self.clear(world, room, &foreign, &|_| true);
        if foreign.is_empty() {
            self.place_spawn(world, room, tile);
        }
    }

    fn place_spawn(&mut self, world: &World, room: &Room, tile: Tile) {
        if quota_is_full(world) {
            self.make_room_in_quota(world);
        } else {
            let placed = self.place(world, room, Item::build(StructureType::Spawn, tile));
            if placed.is_ok() {
                log::warn!("{}: no spawn stands, so one is placed at {tile}", room.name);
            }
            self.holds[Domain::Core] = placed.err();
        }
    }

    /// Removes the site that loses least, and has the next tick take its place.
    pub(super) fn make_room_in_quota(&mut self, world: &World) {
        let rooms = world.rooms_in_sight();
        let sites = rooms.flat_map(Room::my_sites).filter(|site| site.kind != StructureType::Spawn);
        let operators = |kind, tile| !self.placed.contains(&Item::build(kind, tile));
        let cheapest =
            sites.min_by_key(|s| (operators(s.kind, s.tile), world.property(s.handle, Property::Progress), s.total));
        if cheapest.is_some_and(|site| world.act(Intent::RemoveSite { site: site.handle }).is_ok()) {
            self.totals.removed += 1;
            self.errands = Default::default();
        }
    }
}
