//! Picks the few hubs that are worth drawing in full.

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::plot::STEP;
use super::stamps::{Cell, TURNS, core_shape};
use super::{Plot, core, finish};
use crate::kernel::game::{Grid, StructureType, Tile, UNREACHED, flood};

/// How many are taken for the shortest walks, at each of two weights on space, and without the exact core.
const NEAREST: usize = 14;
const ROOMIEST: usize = 3;
const WITHOUT_STAMP: usize = 3;
/// Space is counted within this range of a hub.
const SPACE_RANGE: u32 = 6;
/// A whole base needs about this many of those 169 tiles.
const ENOUGH_SPACE: u32 = 140;

/// A hub, and the turn of the core on it; a turn past the last stands for no stamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    pub hub: Tile,
    turn: u8,
}

impl Candidate {
    pub fn turn(self) -> Option<u8> {
        (self.turn < TURNS).then_some(self.turn)
    }
}

struct Guess {
    candidate: Candidate,
    /// In hundredths of a step.
    walk: u32,
    /// Tiles short of enough space.
    cramp: u32,
}

pub fn shortlist(plot: &Plot) -> Vec<Candidate> {
    let walks = Walks::new(plot);
    let blank = Draft::new(plot, Tile::CENTRE);
    let shapes: Vec<_> = (0..TURNS).map(core_shape).collect();
    let turns = |hub: Tile| {
        let misfits =
            shapes.iter().zip(0..).filter_map(|(shape, turn)| Some((misfit(&blank, &walks, shape, hub)?, turn)));
        misfits.collect::<Vec<(u32, u8)>>()
    };
    if let Some(hub) = plot.hub {
        let mut turns = turns(hub);
        turns.sort_by_key(|&(misfit, _)| misfit);
        return turns.iter().map(|&(_, turn)| turn).chain([TURNS]).map(|turn| Candidate { hub, turn }).collect();
    }

    let free = Grid::from_fn(|tile| blank.is_free(tile));
    let (mut exact, mut loose) = (Vec::new(), Vec::new());
    for hub in Tile::all().filter(|&hub| blank.is_walkable(hub) && plot.exit_range[hub] >= 2 && walks.reaches(hub)) {
        if plot
            .standing
            .iter()
            .any(|&(kind, tile)| kind.is_obstacle() && tile.range(hub) <= 1 && kind != StructureType::Tower)
        {
            continue;
        }
        let cramp = ENOUGH_SPACE.saturating_sub(hub.within(SPACE_RANGE).filter(|&tile| free[tile]).count() as u32);
        let (walk, apart) = (walks.mean(hub), core::is_apart(plot, hub));
        if let Some((misfit, turn)) = turns(hub).into_iter().min().filter(|_| apart) {
            exact.push(Guess { candidate: Candidate { hub, turn }, walk: walk + misfit, cramp });
        }
        let awkward = hub.within(1).filter(|&tile| !free[tile]).count() as u32 + 5 * u32::from(!apart);
        loose.push(Guess { candidate: Candidate { hub, turn: TURNS }, walk: walk + 200 * awkward, cramp });
    }
    let mut chosen = Vec::new();
    take_best(&mut chosen, &mut exact, NEAREST, 5);
    take_best(&mut chosen, &mut exact, ROOMIEST, 50);
    take_best(&mut chosen, &mut exact, ROOMIEST, 200);
    take_best(&mut chosen, &mut loose, WITHOUT_STAMP, 10);
    chosen
}

/// Takes the best by walk and by cramp at that weight. Of a cluster of neighbours it takes only a few.
fn take_best(chosen: &mut Vec<Candidate>, guesses: &mut [Guess], count: usize, cramp_weight: u32) {
    guesses.sort_by_key(|guess| guess.walk + guess.cramp * cramp_weight);
    let limit = chosen.len() + count;
    for &Guess { candidate, .. } in guesses.iter() {
        let alike = |other: &&Candidate| other.turn().is_some() == candidate.turn().is_some();
        let neighbours = chosen.iter().filter(alike).filter(|other| other.hub.range(candidate.hub) <= 2).count();
        if chosen.len() < limit && neighbours < 4 && !chosen.contains(&candidate) {
            chosen.push(candidate);
        }
    }
}

/// How badly a turn of the core suits a hub, in hundredths of a step; `None` when it does not fit.
fn misfit(blank: &Draft, walks: &Walks, shape: &[(Cell, i32, i32)], hub: Tile) -> Option<u32> {
    let (mut misfit, mut holds_spawn) = (0, false);
    for &(cell, dx, dy) in shape {
        let tile = hub.offset(dx, dy).filter(|&tile| core::cell_fits(blank, cell, tile))?;
        match cell {
            Cell::Ring if !blank.is_walkable(tile) => misfit += 15,
            Cell::Build { kind: StructureType::Spawn, .. } => holds_spawn |= !blank.is_walkable(tile),
            // The open side, across from the filler, should face the work.
            Cell::Filler => misfit += (walks.mean(hub.offset(-dx, -dy)?) + 100).saturating_sub(walks.mean(hub)) / 4,
            _ => {}
        }
    }
    Some(misfit + if walks.home.is_some() && !holds_spawn { 100 } else { 0 })
}

/// Walks over the bare terrain from each place that the hub serves.
struct Walks {
    sources: Vec<Grid<u16>>,
    controller: Grid<u16>,
    home: Option<Grid<u16>>,
}

impl Walks {
    fn new(plot: &Plot) -> Walks {
        let costs = plot.walking_costs();
        let from = |tile: Tile| flood(&[tile], &costs);
        // A controller may be worked from across a wall.
        let seats: Vec<Tile> = plot.controller.within(2).filter(|&tile| costs[tile] != 0).collect();
        Walks {
            sources: plot.sources.iter().copied().map(from).collect(),
            controller: flood(&seats, &costs),
            home: plot.home().map(from),
        }
    }

    fn reaches(&self, hub: Tile) -> bool {
        self.home.as_ref().unwrap_or(&self.controller)[hub] != UNREACHED
    }

    /// In hundredths of a step.
    fn mean(&self, hub: Tile) -> u32 {
        let steps = |field: &Grid<u16>| f32::from(field[hub].min(200)) / f32::from(STEP);
        let sources = self.sources.iter().map(steps).sum();
        let spawn = self.home.as_ref().map_or(0.0, steps);
        (100.0 * finish::mean_walk(sources, self.sources.len(), steps(&self.controller), spawn, 0.0)) as u32
    }
}
