//! A room as the planner sees it.

use std::rc::Rc;

use crate::kernel::game::{Grid, Ground, StructureType, Terrain, Tile, UNREACHED, flood};
use crate::kernel::world::{Owner, Room, Structure};

/// What a step costs in a walking field. A swamp counts double, as it is slow until paved and dear to pave.
pub(super) const STEP: u8 = 2;

/// How far a creep shoots, and how far it builds.
pub(in crate::colony::layout) const REACH: u32 = 3;

pub struct Plot {
    pub(in crate::colony::layout) terrain: Rc<Terrain>,
    pub(super) controller: Tile,
    pub(super) sources: Vec<Tile>,
    pub(super) mineral: Option<Tile>,
    /// What is ours and stays, sites included.
    pub(in crate::colony::layout) standing: Vec<(StructureType, Tile)>,
    /// A former owner's walls, ramparts and containers. Their other structures need no list: all of them may go.
    pub(in crate::colony::layout) leftovers: Vec<(StructureType, Tile)>,
    /// Tiles that nobody will ever walk on.
    pub(in crate::colony::layout) barred: Grid<bool>,
    /// The straight-line range to the nearest exit, up to [`Plot::FAR`].
    pub(in crate::colony::layout) exit_range: Grid<u8>,
    /// A base of ours stands here, so its roads, walls and containers are ours too.
    pub(super) adopted: bool,
    pub(super) has_storage: bool,
    /// The hub, when it is not the planner's to choose.
    pub(in crate::colony::layout) hub: Option<Tile>,
    pub(in crate::colony::layout) lab_site: Option<Tile>,
}

impl Plot {
    pub(super) const FAR: u8 = 7;

    /// `None` for a room without a controller.
    pub(in crate::colony::layout) fn of(room: &Room) -> Option<Plot> {
        let sources = room.sources().iter().map(|source| source.tile).collect();
        let mineral = room.mineral().map(|mineral| mineral.tile);
        let mut plot = Plot::new(room.terrain.clone(), room.controller()?.tile, sources, mineral, room.structures());
        room.minerals().iter().for_each(|mineral| plot.barred[mineral.tile] = true);
        plot.standing.extend(room.my_sites().map(|site| (site.kind, site.tile)));
        plot.hub = plot.first(StructureType::Storage);
        Some(plot)
    }

    pub fn new(
        terrain: Rc<Terrain>,
        controller: Tile,
        sources: Vec<Tile>,
        mineral: Option<Tile>,
        structures: &[Structure],
    ) -> Plot {
        let mut barred = Grid::from_fn(|tile| terrain.is_wall(tile) || tile.is_edge());
        sources.iter().chain(&mineral).chain([&controller]).for_each(|&tile| barred[tile] = true);
        let adopted = structures
            .iter()
            .any(|s| s.owner == Owner::Us && !matches!(s.kind, StructureType::Spawn | StructureType::Rampart));
        let (mut standing, mut leftovers) = (Vec::new(), Vec::new());
        for &Structure { kind, tile, owner, hits_max, .. } in structures {
            match owner {
                _ if hits_max == 0 && kind != StructureType::Rampart => barred[tile] = true,
                Owner::Us => standing.push((kind, tile)),
                Owner::Nobody if adopted => standing.push((kind, tile)),
                Owner::Nobody if kind != StructureType::Road => leftovers.push((kind, tile)),
                Owner::Other if kind == StructureType::Rampart => leftovers.push((kind, tile)),
                _ => {}
            }
        }
        let mut plot = Plot {
            exit_range: exit_ranges(&terrain),
            terrain,
            controller,
            sources,
            mineral,
            standing,
            leftovers,
            barred,
            adopted,
            has_storage: false,
            hub: None,
            lab_site: None,
        };
        plot.hub = plot.first(StructureType::Storage);
        plot.has_storage = plot.hub.is_some();
        plot.disown_sealing_walls();
        plot
    }

    /// Nobody walls themselves off from their own work, so walls that do are a former owner's.
    fn disown_sealing_walls(&mut self) {
        let Some(home) = self.home().filter(|_| self.first(StructureType::Wall).is_some()) else { return };
        let reached = |costs: &Grid<u8>| {
            let field = flood(&[home], costs);
            let reaches = |goal: Tile, range| goal.within(range).any(|tile| field[tile] != UNREACHED);
            self.sources.iter().filter(|&&source| reaches(source, 1)).count() + usize::from(reaches(self.controller, 3))
        };
        let open = self.walking_costs();
        let mut walled = open.clone();
        self.standing_of(StructureType::Wall).for_each(|tile| walled[tile] = 0);
        if reached(&walled) < reached(&open) {
            self.leftovers.extend(self.standing.extract_if(.., |(kind, _)| *kind == StructureType::Wall));
        }
    }

    /// Where the colony's creeps start from, if anything of it stands.
    pub(super) fn home(&self) -> Option<Tile> {
        self.first(StructureType::Spawn).or(self.hub)
    }

    pub(in crate::colony::layout) fn standing_of(&self, kind: StructureType) -> impl Iterator<Item = Tile> + use<'_> {
        self.standing.iter().filter(move |&&(held, _)| held == kind).map(|&(_, tile)| tile)
    }

    pub(super) fn first(&self, kind: StructureType) -> Option<Tile> {
        self.standing_of(kind).next()
    }

    pub(in crate::colony::layout) fn stands(&self, kind: StructureType, tile: Tile) -> bool {
        self.standing.contains(&(kind, tile))
    }

    pub(super) fn is_swamp(&self, tile: Tile) -> bool {
        self.terrain.at(tile) == Ground::Swamp
    }

    /// Over the bare terrain.
    pub(super) fn walking_costs(&self) -> Grid<u8> {
        Grid::from_fn(|tile| if self.barred[tile] { 0 } else { STEP << u8::from(self.is_swamp(tile)) })
    }

    /// The tiles that a creep could walk on if no structure were in its way.
    pub(in crate::colony::layout) fn passable(&self) -> Grid<u8> {
        let mut passable = self.barred.map(|barred| u8::from(!barred));
        self.standing_of(StructureType::Road).filter(|tile| !tile.is_edge()).for_each(|tile| passable[tile] = 1);
        passable
    }

    /// Where an attacker can stand without breaking a line of ramparts.
    pub(in crate::colony::layout) fn outside(&self, line: &[Tile]) -> Vec<Tile> {
        let mut passable = self.passable();
        line.iter().for_each(|&tile| passable[tile] = 0);
        let steps = flood(&self.terrain.exits().collect::<Vec<_>>(), &passable);
        Tile::all().filter(|&tile| steps[tile] != UNREACHED).collect()
    }

    /// The tiles that are out of reach behind the barriers that stand, if those enclose the hub.
    pub(super) fn sheltered(&self, hub: Tile) -> Option<Grid<bool>> {
        self.first(StructureType::Rampart)?;
        let barriers: Vec<Tile> =
            self.standing_of(StructureType::Rampart).chain(self.standing_of(StructureType::Wall)).collect();
        let outside = self.outside(&barriers);
        let is_enclosed = outside.iter().all(|tile| tile.range(hub) > REACH);
        is_enclosed.then(|| flood(&outside, &self.passable()).map(|steps| u32::from(steps) > REACH))
    }

    /// What an archer on any of these tiles can hit. Shots pass over rock.
    pub(in crate::colony::layout) fn under_fire(&self, archers: &[Tile]) -> Grid<bool> {
        flood(archers, &Grid::new(1)).map(|range| u32::from(range) <= REACH)
    }

    /// The tiles around these are for the creeps that work there.
    pub(super) fn workplaces(&self) -> impl Iterator<Item = Tile> + use<'_> {
        self.sources.iter().copied().chain(self.mineral).chain([self.controller])
    }
}

fn exit_ranges(terrain: &Terrain) -> Grid<u8> {
    let mut ranges = Grid::new(Plot::FAR);
    for exit in terrain.exits() {
        for tile in exit.within(u32::from(Plot::FAR) - 1) {
            ranges[tile] = ranges[tile].min(tile.range(exit) as u8);
        }
    }
    ranges
}
