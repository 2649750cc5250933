//! What paths know of the map: a sheet of ground per room, which rooms adjoin, and what threatens in each.

use std::rc::Rc;

use super::policy::{Threats, TravelPolicy};
use crate::kernel::game::constants::{MOVE_COST_PLAIN, MOVE_COST_ROAD};
use crate::kernel::game::{Grid, PerRoom, RoomName, StructureType, Tile, is_keeper_ground, room_distance};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Room, World, ground_cost};

/// A sheet's tile: 0 is barred, 1 to 3 are road, plain and swamp.
pub const GROUND: u8 = 3;
pub const ROAD: u8 = 1;
/// Somebody usually stands here to work.
pub const WORKPLACE: u8 = 4;

const MOST_ROOMS: usize = 256;
/// A keeper stands beside what it keeps, and shoots from there.
const KEEPER_RANGE: u32 = 4;
/// The longest route, in borders crossed.
const MOST_HOPS: u32 = 12;
/// Ticks between two readings of the rooms' status.
const BORDER_PERIOD: u32 = 500;
const SIDES: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

pub struct Sheet {
    pub tiles: Grid<u8>,
    /// As in [`Room`]; 0 for a room known by its terrain alone.
    pub barriers: u32,
    pub topology: u32,
}

#[derive(Default)]
pub struct Atlas {
    sheets: PerRoom<Rc<Sheet>>,
    neighbours: PerRoom<[Option<RoomName>; 4]>,
    borders_read: Cadence,
    /// As intelligence names them.
    pub threats: Vec<(RoomName, Threats)>,
    /// The revision at which each visible room was last looked over.
    inspected: PerRoom<u32>,
    /// Rises when a sheet changes.
    pub edition: u32,
}

impl Atlas {
    /// Takes in what changed in the rooms in sight.
    pub fn refresh(&mut self, world: &World) {
        if self.sheets.len().max(self.neighbours.len()).max(self.inspected.len()) > MOST_ROOMS {
            *self = Atlas { threats: std::mem::take(&mut self.threats), edition: self.edition + 1, ..Atlas::default() };
        }
        if self.borders_read.take(world.time, BORDER_PERIOD) {
            self.reread_borders(world);
        }
        for room in world.rooms_in_sight() {
            if std::mem::replace(self.inspected.entry(room.name), room.revision) != room.revision {
                self.inspect(room);
            }
        }
    }

    /// Novice and respawn areas open, and closed rooms become such areas.
    fn reread_borders(&mut self, world: &World) {
        for (room, known) in self.neighbours.iter_mut() {
            let now = exits(world, room);
            if std::mem::replace(known, now) != now {
                // Its sheet may show the area's walls, which have gone with it.
                self.sheets.remove(room);
                self.edition += 1;
            }
        }
    }

    fn inspect(&mut self, room: &Room) {
        if self.sheets.get(room.name).is_some_and(|sheet| sheet.topology != room.topology) {
            self.sheets.insert(room.name, Rc::new(Sheet::of(room)));
            self.edition += 1;
        }
    }

    pub fn threatens(&self, room: RoomName, threats: Threats) -> bool {
        self.threats.iter().any(|&(other, there)| other == room && there.meets(threats | Threats::AVOIDED))
    }

    pub fn is_shunned(&self, room: RoomName, policy: TravelPolicy) -> bool {
        let may_hold_keepers = || is_keeper_ground(room) && self.inspected.get(room).is_none();
        self.threatens(room, policy.threats)
            || policy.rooms.contains(&room)
            || (policy.threats.meets(Threats::KEEPERS) && may_hold_keepers())
    }

    pub fn sheet(&mut self, world: &World, name: RoomName) -> Option<Rc<Sheet>> {
        if self.sheets.get(name).is_none() {
            let sheet = match world.remembered(name) {
                Some(room) => Sheet::of(room),
                None => {
                    let terrain = world.terrain(name)?;
                    Sheet {
                        tiles: terrain.grounds().map(|ground| class(ground_cost(ground))),
                        barriers: 0,
                        topology: 0,
                    }
                }
            };
            self.sheets.insert(name, Rc::new(sheet));
        }
        self.sheets.get(name).cloned()
    }

    /// The rooms that a creep can walk into from this one.
    pub fn neighbours(&mut self, world: &World, room: RoomName) -> impl Iterator<Item = RoomName> + use<> {
        (*self.neighbours.get_or_insert_with(room, || exits(world, room))).into_iter().flatten()
    }

    /// The rooms of every route under the policy that crosses at most `slack` more borders than the shortest, nearest to the
    /// shortest first. Its two ends are taken as they are. Empty when there is none.
    pub fn corridor(
        &mut self,
        world: &World,
        (from, to): (RoomName, RoomName),
        slack: u32,
        policy: TravelPolicy,
    ) -> Vec<RoomName> {
        let outward = self.hops(world, (from, to), slack, policy);
        let Some(&shortest) = outward.get(to) else { return Vec::new() };
        let homeward = self.hops(world, (to, from), slack, policy);
        let excess = |room: RoomName, out: u32| Some((out + homeward.get(room)?).saturating_sub(shortest));
        let with_excess = |wanted| outward.iter().filter(move |&(room, &out)| excess(room, out) == Some(wanted));
        (0..=slack).flat_map(with_excess).map(|(room, _)| room).collect()
    }

    /// Borders crossed from `start` to each room, as far as `slack` beyond `end`.
    pub fn hops(
        &mut self,
        world: &World,
        (start, end): (RoomName, RoomName),
        slack: u32,
        policy: TravelPolicy,
    ) -> PerRoom<u32> {
        let mut hops = PerRoom::default();
        hops.insert(start, 0);
        let (mut queue, mut next) = (vec![(start, 0)], 0);
        while let Some(&(room, count)) = queue.get(next) {
            next += 1;
            let limit = hops.get(end).map_or(MOST_HOPS.min(room_distance(start, end) + 6), |&found| found + slack);
            // A room from which the end is out of reach leads nowhere.
            if count + room_distance(room, end).max(1) > limit {
                continue;
            }
            for other in self.neighbours(world, room) {
                if hops.get(other).is_none() && (other == end || !self.is_shunned(other, policy)) {
                    hops.insert(other, count + 1);
                    queue.push((other, count + 1));
                }
            }
        }
        hops
    }
}

fn exits(world: &World, room: RoomName) -> [Option<RoomName>; 4] {
    let Some(terrain) = world.terrain(room) else { return [None; 4] };
    SIDES.map(|(dx, dy)| {
        let along = |fixed: i32, at: i32| if fixed == 0 { at } else { (fixed + 1) / 2 * (Tile::SIDE - 1) };
        let mut border = (1..Tile::SIDE - 1).filter_map(|at| Tile::new(along(dx, at), along(dy, at)));
        let next = room.checked_add((dx, dy)).filter(|_| border.any(|tile| !terrain.is_wall(tile)))?;
        (world.terrain(next).is_some() && world.host().is_open(room, next)).then_some(next)
    })
}

fn class(cost: u8) -> u8 {
    match u32::from(cost) {
        0 => 0,
        MOVE_COST_ROAD => ROAD,
        MOVE_COST_PLAIN => 2,
        _ => 3,
    }
}

impl Sheet {
    /// As a square of four meets it: each tile has the worst ground of its square, and one whose square does not fit
    /// is marked as a workplace is.
    pub fn for_block(&self) -> Sheet {
        let ground = |tile| {
            let square = || Tile::square(tile).map(|cell| self.tiles[cell] & GROUND);
            match self.tiles[tile] & GROUND {
                0 => 0,
                own if square().any(|ground| ground == 0) => own | WORKPLACE,
                own => square().max().unwrap_or(own),
            }
        };
        Sheet { tiles: Grid::from_fn(ground), ..*self }
    }

    fn of(room: &Room) -> Sheet {
        let mut tiles = room.costs().map(class);
        let by_sources = room.sources().iter().flat_map(|source| source.tile.neighbours());
        for tile in by_sources.chain(room.all(StructureType::Container).iter().map(|container| container.tile)) {
            if tiles[tile] != 0 {
                tiles[tile] |= WORKPLACE;
            }
        }
        // Whoever has to cross a keepers' room gives them a wide berth.
        let lairs = room.all(StructureType::KeeperLair).iter().map(|lair| lair.tile);
        let kept = room.sources().iter().map(|it| it.tile).chain(room.minerals().iter().map(|it| it.tile));
        for tile in kept.filter(|_| lairs.len() > 0).chain(lairs.clone()).flat_map(|post| post.within(KEEPER_RANGE)) {
            if tiles[tile] != 0 {
                tiles[tile] = GROUND | WORKPLACE;
            }
        }
        Sheet { tiles, barriers: room.barriers, topology: room.topology }
    }
}
