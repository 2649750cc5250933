//! Finds each route's arterial, and lists a colony's road tiles from them.
//!
//! Roads on these paths are built before other lanes, and are repaired as important. Traffic changes the order of road
//! work. Once a path is paved, it also adds the tiles beside it that loaded haulers still spend much time on.

use super::key::{Method, Place};
use super::performance::EventKind;
use super::route::Route;
use super::{ColonyRoutes, Inputs};
use crate::colony::layout::Plan;
use crate::kernel::game::{Pos, StructureType, Tick, Tile};
use crate::kernel::world::Room;
use crate::services::movement::{Answer, Goal, Paths, Reservation};

const REORDER_TICKS: u32 = 250;
/// The weight from which a bare tile repays a road.
const BUSY: u8 = 40;

/// A colony's road tiles, as others use them.
#[derive(Debug, Default)]
pub(super) struct Roads {
    /// To be built, the busiest first. A route that leaves the room adds its stretch at home, if it has a road abroad.
    pub arterials: Vec<Tile>,
    /// To be kept up: the tiles of all live routes, and those that their haulers really use.
    pub live: Vec<Tile>,
    /// Live routes that wait for a path.
    pub wanted: usize,
    /// Traffic reorders the arterials only now and then, since each change costs a construction pass.
    ordered: Tick,
}

impl Route {
    /// The ends of the road that it should have.
    pub(super) fn road_ends(&self) -> Option<(Pos, Pos)> {
        let is_walked = self.key.method == Method::Creep && !matches!(self.key.place, Place::Colony(_));
        self.reading.ends.filter(|_| is_walked && self.is_live())
    }

    fn is_paved_at_home(&self, home: &Room) -> bool {
        let mut at_home = self.arterial.tiles().filter(|pos| pos.room == home.name).peekable();
        at_home.peek().is_some() && at_home.all(|pos| home.structure_at(StructureType::Road, pos.tile).is_some())
    }

    /// Haulers walk beside a path that is not paved yet. That says nothing of where they will walk afterwards.
    pub(super) fn discount_detours(&mut self, home: &Room) {
        if !self.is_paved_at_home(home) {
            let is_detour = |pos: Pos| self.arterial.tiles().all(|tile| tile != pos);
            self.traffic.0.iter_mut().filter(|it| it.1 > BUSY / 2 && is_detour(it.0)).for_each(|it| it.1 = BUSY / 2);
        }
    }

    /// The tiles at home that its traffic adds to its path. One that is begun stays while it is walked at all.
    pub fn extra_tiles<'a>(&'a self, home: &'a Room, plan: &'a Plan) -> impl Iterator<Item = Tile> {
        let is_begun = |tile| home.my_sites().any(|site| (site.kind, site.tile) == (StructureType::Road, tile));
        let is_paved = self.is_paved_at_home(home);
        let walked = self.traffic.tiles().iter().filter(|(pos, _)| pos.room == home.name && !pos.tile.is_edge());
        let busy = walked.filter(move |&&(pos, weight)| (is_paved && weight >= BUSY) || is_begun(pos.tile));
        let is_extra = |&pos: &Pos| !plan.is_reserved(pos.tile) && self.arterial.tiles().all(|tile| tile != pos);
        let is_bare = |tile: &Tile| home.structure_at(StructureType::Road, *tile).is_none();
        busy.map(|&(pos, _)| pos).filter(is_extra).map(|pos| pos.tile).filter(is_bare)
    }

    /// A path in a room that has not been seen since the last global reset stays as it is.
    fn needs_path(&self, inputs: &Inputs) -> bool {
        let (Some(ends), Some(plan), arterial) = (self.road_ends(), inputs.plan, &self.arterial) else { return false };
        let is_known = || arterial.tiles().all(|pos| inputs.world.remembered(pos.room).is_some());
        arterial.basis != arterial.basis(inputs, plan, ends) && is_known()
    }

    fn find_path(&mut self, inputs: &Inputs, paths: &mut Paths) -> Option<()> {
        let ((far, hub), plan, room) = (self.road_ends()?, inputs.plan?, inputs.room);
        let mut reservations: Vec<(Tile, Reservation)> = Vec::new();
        // Road sites count as lanes, so that a second search does not desert what the first began.
        let begun = room.my_sites().filter(|site| site.kind == StructureType::Road).map(|site| (site.kind, site.tile));
        for (kind, tile) in plan.slots().iter().map(|slot| (slot.kind, slot.tile)).chain(begun) {
            match kind {
                StructureType::Road => reservations.push((tile, Reservation::Lane)),
                _ if kind.is_obstacle() => reservations.push((tile, Reservation::Building)),
                _ => {}
            }
        }
        let line = match paths.road(inputs.world, far, Goal::new(hub, 1), &reservations) {
            Answer::Found(line) => line,
            Answer::NoWay => Vec::new(),
            Answer::Pending => return None,
        };
        // A tile that is kept for something else is crossed without a road.
        let line = line.into_iter().filter(|pos| pos.room != room.name || !plan.is_reserved(pos.tile));
        let tiles: Vec<_> = line.map(|pos| (pos, self.arterial.tiles.contains(&(pos, true)))).collect();
        let before = std::mem::replace(&mut self.arterial.tiles, tiles);
        self.arterial.basis = self.arterial.basis(inputs, plan, (far, hub));
        if !before.is_empty() && before != self.arterial.tiles {
            self.note(inputs.world.time, EventKind::Rerouted, self.arterial.tiles.len() as u32);
        }
        Some(())
    }
}

impl ColonyRoutes {
    pub(super) fn find_paths(&mut self, inputs: &Inputs, paths: &mut Paths, most: usize) {
        for route in self.routes.iter_mut().filter(|route| route.needs_path(inputs)).take(most) {
            route.find_path(inputs, paths);
        }
        self.list_roads(inputs);
    }

    pub(super) fn list_roads(&mut self, inputs: &Inputs) {
        let (home, now, roads) = (inputs.room.name, inputs.world.time, &mut self.roads);
        let mut arterials: Vec<Tile> = Vec::new();
        roads.live.clear();
        for route in self.routes.iter().filter(|route| route.road_ends().is_some()) {
            let is_paved =
                route.road_ends().is_some_and(|(far, _)| far.room == home || inputs.hauling.depots().has_road(far));
            let walked = route.traffic.tiles().iter().map(|&(pos, _)| pos);
            roads.live.extend(route.arterial.tiles().chain(walked).filter(|pos| pos.room == home).map(|pos| pos.tile));
            let path = route.arterial.tiles().filter(|pos| pos.room == home).map(|pos| pos.tile);
            let extra = inputs.plan.into_iter().flat_map(|plan| route.extra_tiles(inputs.room, plan));
            for tile in path.chain(extra).filter(|_| is_paved) {
                if !arterials.contains(&tile) {
                    arterials.push(tile);
                }
            }
        }
        roads.wanted = self.routes.iter().filter(|route| route.needs_path(inputs)).count();
        let is_same = arterials.len() == roads.arterials.len() && arterials.iter().all(|t| roads.arterials.contains(t));
        if !is_same || now.wrapping_sub(roads.ordered) >= REORDER_TICKS {
            let traffic = || self.routes.iter().filter(|route| route.is_live()).flat_map(|route| route.traffic.tiles());
            let weight = |&tile: &Tile| -> u32 {
                traffic().filter(|(pos, _)| *pos == Pos::new(home, tile)).map(|&(_, weight)| u32::from(weight)).sum()
            };
            arterials.sort_by_key(|tile| std::cmp::Reverse(weight(tile)));
            (roads.arterials, roads.ordered) = (arterials, now);
        }
    }

    /// The routes whose arterial has this tile.
    pub fn routes_over(&self, pos: Pos) -> impl Iterator<Item = &Route> {
        self.routes.iter().filter(move |route| route.is_live() && route.arterial.tiles().any(|tile| tile == pos))
    }
}
