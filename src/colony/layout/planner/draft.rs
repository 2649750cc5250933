//! A base being drawn. Two things hold throughout: all lanes are joined, and nothing is built on one.
//! So whatever has a lane beside it can be reached for good.

use std::rc::Rc;

use super::Plot;
use super::stamps::on_lattice;
use crate::colony::layout::{Plan, Slot, TOP_LEVEL};
use crate::kernel::game::{Grid, StructureType, Tile, UNREACHED, flood};

/// Structures keep this range from exits, so that no shot reaches them across a rampart line at the exit.
pub const EXIT_MARGIN: u8 = 5;
/// Within this range of the hub, ways keep to the lattice and so spoil no pod.
const LATTICE_RANGE: u32 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Free,
    /// Stays walkable, and is not paved.
    Open,
    /// Stays walkable for a creep that works from it.
    Seat,
    /// A creep stands here all day.
    Post,
    Lane,
    Solid,
}

#[derive(Clone)]
pub struct Draft<'a> {
    pub plot: &'a Plot,
    /// Roads and levels are added when it is finished.
    pub plan: Plan,
    pub uses: Grid<Use>,
    /// The lane beside the Storage from which all ways start.
    pub gate: Tile,
    /// Where it may build, if not everywhere.
    pub bounds: Option<Rc<Grid<bool>>>,
    /// The cost of a way from the gate, as of the last survey.
    field: Rc<Grid<u16>>,
    /// Something was built since then.
    stale: bool,
}

impl<'a> Draft<'a> {
    pub fn new(plot: &'a Plot, hub: Tile) -> Self {
        let mut uses = plot.barred.map(|barred| if barred { Use::Solid } else { Use::Free });
        for tile in plot.workplaces().flat_map(Tile::neighbours).filter(|&tile| !plot.barred[tile]) {
            uses[tile] = Use::Seat;
        }
        for &(kind, tile) in &plot.standing {
            match kind {
                _ if kind.is_obstacle() => uses[tile] = Use::Solid,
                StructureType::Road | StructureType::Container if uses[tile] == Use::Free => uses[tile] = Use::Open,
                _ => {}
            }
        }
        let plan = Plan { hub, ..Plan::default() };
        Draft { plot, plan, uses, gate: hub, bounds: None, field: Rc::new(Grid::new(UNREACHED)), stale: true }
    }

    pub fn is_walkable(&self, tile: Tile) -> bool {
        self.uses[tile] != Use::Solid
    }

    /// Whether a structure of the base may go here.
    pub fn is_free(&self, tile: Tile) -> bool {
        self.uses[tile] == Use::Free
            && self.plot.exit_range[tile] >= EXIT_MARGIN
            && self.bounds.as_ref().is_none_or(|bounds| bounds[tile])
    }

    /// How many more of a kind RCL8 allows. An extension is also drawn for each tower that lacks a place, and makes way
    /// for it later. So a base that is planned again, with extensions in its core, keeps its shape.
    pub fn wanted(&self, kind: StructureType) -> u32 {
        if kind != StructureType::Extension {
            return self.plan.missing(kind);
        }
        let allowed = kind.controller_structures(TOP_LEVEL) + self.plan.missing(StructureType::Tower);
        allowed.saturating_sub(self.plan.slots_of(kind).count() as u32)
    }

    pub fn build(&mut self, kind: StructureType, tile: Tile) {
        self.plan.slots.push(Slot { kind, tile, level: TOP_LEVEL });
        if kind.is_obstacle() {
            self.uses[tile] = Use::Solid;
            self.stale = true;
        }
    }

    /// Keeps a free tile from being built on.
    pub fn keep(&mut self, tile: Tile, purpose: Use) {
        if self.uses[tile] == Use::Free {
            self.uses[tile] = purpose;
        }
    }

    pub fn has_lane_beside(&self, tile: Tile) -> bool {
        tile.neighbours().any(|next| self.uses[next] == Use::Lane)
    }

    /// Paves those of the tiles that join the lanes, directly or through each other.
    pub fn spread(&mut self, tiles: &[Tile]) {
        let joins =
            |draft: &Self, tile| matches!(draft.uses[tile], Use::Free | Use::Open) && draft.has_lane_beside(tile);
        while let Some(&tile) = tiles.iter().find(|&&tile| joins(self, tile)) {
            self.uses[tile] = Use::Lane;
        }
    }

    /// Finds the cheapest way from the gate to every tile.
    pub fn survey(&mut self) {
        let (plot, hub) = (self.plot, self.plan.hub);
        let mut costs = Grid::from_fn(|tile| {
            let spoils_pod = tile.range(hub) <= LATTICE_RANGE && !on_lattice(hub, tile);
            let ground = 5 + 5 * u8::from(plot.is_swamp(tile)) + 2 * u8::from(plot.exit_range[tile] < 2);
            match self.uses[tile] {
                Use::Solid => 0,
                Use::Lane => 4,
                Use::Free | Use::Open => ground + 2 * u8::from(spoils_pod),
                Use::Seat => ground + 6,
                Use::Post => 60,
            }
        });
        for tile in plot.standing_of(StructureType::Road).filter(|&tile| self.uses[tile] == Use::Open) {
            costs[tile] = 4;
        }
        // Walls in a base of our own may be ours after all, so a way goes through one only as a last resort.
        let wall = if plot.adopted { 63 } else { 8 };
        for &(_, tile) in plot.leftovers.iter().filter(|&&(kind, _)| kind == StructureType::Wall) {
            costs[tile] = if costs[tile] == 0 { 0 } else { costs[tile].max(wall) };
        }
        self.field = Rc::new(flood(&[self.gate], &costs));
        self.stale = false;
    }

    /// In fifths of a step, as of the last survey. `None` for a tile that was not reached.
    pub fn distance(&self, tile: Tile) -> Option<u32> {
        Some(self.field[tile]).filter(|&cost| cost != UNREACHED).map(u32::from)
    }

    /// The tiles that were reached and pass a test, nearest first.
    pub fn nearest_first(&self, wanted: &dyn Fn(Tile) -> bool) -> Vec<Tile> {
        let mut tiles: Vec<Tile> = Tile::all().filter(|&tile| self.field[tile] != UNREACHED && wanted(tile)).collect();
        // Among equally near ones, a round base beats a square one.
        let roundness = |tile| super::stamps::manhattan(self.plan.hub, tile) as u32;
        tiles.sort_by_key(|&tile| u32::from(self.field[tile]) + roundness(tile));
        tiles
    }

    /// The way from beside a tile to the gate, or only to the first lane. An old survey may find none.
    fn trace(&self, from: Tile, to_gate: bool) -> Option<Vec<Tile>> {
        let (mut way, mut at, mut cost) = (Vec::new(), from, UNREACHED);
        while if to_gate { at != self.gate } else { !self.has_lane_beside(at) } {
            let onward =
                at.neighbours().filter(|&next| next != from && self.is_walkable(next) && self.field[next] < cost);
            at = onward.min_by_key(|&next| (self.field[next], self.uses[next] != Use::Lane))?;
            cost = self.field[at];
            way.push(at);
        }
        Some(way)
    }

    /// Paves the shortest way from the gate to beside a workplace.
    pub fn connect(&mut self, tile: Tile) {
        self.survey();
        self.trace(tile, true).into_iter().flatten().for_each(|step| self.uses[step] = Use::Lane);
    }

    /// Keeps the way from the gate to beside a tile open.
    pub fn keep_way(&mut self, tile: Tile) {
        self.trace(tile, true).into_iter().flatten().for_each(|step| self.keep(step, Use::Open));
    }

    /// Brings a lane beside a structure by paving at most `limit` tiles, and tells whether it has one.
    pub fn serve(&mut self, tile: Tile, limit: usize) -> bool {
        let mut way = self.trace(tile, false);
        if way.is_none() && self.stale {
            self.survey();
            way = self.trace(tile, false);
        }
        let way = way.filter(|way| way.len() <= limit);
        way.iter().flatten().for_each(|&step| self.uses[step] = Use::Lane);
        way.is_some()
    }

    /// Keeps the changes of `change` only if it succeeds.
    pub fn attempt(&mut self, change: &dyn Fn(&mut Self) -> bool) -> bool {
        let mut trial = self.clone();
        let succeeded = change(&mut trial);
        if succeeded {
            *self = trial;
        }
        succeeded
    }

    /// Places what is still wanted of a kind one by one, on the nearest tiles. Returns how many found a place.
    pub fn place_singly(&mut self, kind: StructureType) -> u32 {
        const LONGEST_SPUR: usize = 4;
        const MOST_FAILURES: u32 = 20;
        let (hub, wanted) = (self.plan.hub, self.wanted(kind));
        let mut failures = 0;
        // The lattice is built on only when all else is taken.
        for lattice in [false, true] {
            if self.wanted(kind) == 0 {
                break;
            }
            for tile in self.nearest_first(&|tile| self.is_free(tile) && on_lattice(hub, tile) == lattice) {
                if self.wanted(kind) == 0 || !self.is_free(tile) {
                    continue;
                }
                if self.has_lane_beside(tile) {
                    self.build(kind, tile);
                } else if failures < MOST_FAILURES {
                    let placed = self.attempt(&|draft| {
                        draft.build(kind, tile);
                        draft.serve(tile, LONGEST_SPUR)
                    });
                    failures += u32::from(!placed);
                }
            }
        }
        wanted - self.wanted(kind)
    }
}
