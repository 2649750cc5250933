//! The cheapest line of ramparts that keeps every attacker out of range of the base.

mod approaches;
mod flow;

use serde::{Deserialize, Serialize};

use flow::{Flow, Problem, UNCUTTABLE};

use super::firepower::Falloff;
use super::flaws::COUNTED;
use super::plan::Perimeter;
use super::planner::{Plot, REACH};
use super::{CRITICAL, Plan, Slot};
use crate::kernel::game::{Grid, StructureType, Tile, UNREACHED, flood};
use crate::kernel::signals::Fingerprint;

const PHASES_PER_STEP: usize = 3;
/// The price of a new rampart near the hub, and of a barrier that stands.
const NEW: u16 = 16;
const STANDING: u16 = 2;
/// Each step past this range adds 1 to the price, since towers weaken and repairers walk.
const NEAR: u32 = 8;
/// Where the towers deal less than the plan counts on, a rampart costs this much more, and 1 more for each
/// `SHORTFALL_STEP` of damage that is lacking. So the line goes there only where it has hardly a choice.
const WEAK: u16 = 48;
const SHORTFALL_STEP: u32 = 4;

/// A cut under way. All of it is saved, so it ends however often the bot is reset.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Cutting {
    /// A digest of the problem that the flow belongs to.
    basis: u32,
    flow: Vec<u32>,
}

impl Cutting {
    pub fn step(&mut self, plot: &Plot, plan: &Plan) -> Option<Perimeter> {
        let problem = pose(plot, plan);
        let basis = Fingerprint::default().number(plan.revision);
        let basis = Tile::all().fold(basis, |sum, tile| sum.number(problem.prices[tile].into())).value();
        if std::mem::replace(&mut self.basis, basis) != basis {
            self.flow.clear();
        }
        let mut flow = Flow::resume(&problem, &self.flow);
        let Some(line) = (0..PHASES_PER_STEP).find_map(|_| flow.phase()) else {
            self.flow = flow.save();
            return None;
        };
        let is_exposed = |slot: &Slot| slot.tile.within(REACH).any(|tile| problem.outer[tile]);
        Some(Perimeter {
            line,
            exposed: critical(plot, plan).into_iter().filter(is_exposed).collect(),
            cover: Vec::new(),
        })
    }
}

impl Plan {
    /// Takes a finished cut, and adds the roads to it and the cover behind it.
    pub(super) fn enclose(&mut self, plot: &Plot, perimeter: Perimeter) {
        let approaches::Approaches { roads, cover } = approaches::lay(plot, self, &perimeter.line);
        roads.into_iter().for_each(|tile| self.pave(tile, approaches::ROAD_LEVEL));
        self.perimeter = Some(Perimeter { cover, ..perimeter });
    }
}

/// The whole cut in one call, for use outside the game.
pub(super) fn cut_at_once(plot: &Plot, mut plan: Plan) -> Plan {
    let mut cutting = Cutting::default();
    loop {
        if let Some(perimeter) = cutting.step(plot, &plan) {
            plan.enclose(plot, perimeter);
            return plan;
        }
    }
}

/// Those of the plan, and those that stand outside it.
fn critical(plot: &Plot, plan: &Plan) -> Vec<Slot> {
    let unplanned = plot.standing.iter().filter(|&&(kind, tile)| CRITICAL.contains(&kind) && !plan.has(kind, tile));
    let planned = plan.slots.iter().copied().filter(|slot| CRITICAL.contains(&slot.kind));
    planned.chain(unplanned.map(|&(kind, tile)| Slot { kind, tile, level: 1 })).collect()
}

fn pose(plot: &Plot, plan: &Plan) -> Problem {
    let prices = prices(plot, plan);
    let exits: Vec<Tile> = plot.terrain.exits().collect();
    let unbarrable = flood(&exits, &prices.map(|price| u8::from(price == UNCUTTABLE)));
    let outer = unbarrable.map(|steps| steps != UNREACHED);

    // Shots pass over rock. Ramparts on its far side are worth their upkeep only for what is critical.
    let base = plan.slots.iter().filter(|slot| COUNTED.contains(&slot.kind)).map(|slot| slot.tile);
    let mut steps = flood(&base.collect::<Vec<_>>(), &prices.map(|price| u8::from(price > 0)));
    critical(plot, plan).iter().flat_map(|slot| slot.tile.within(REACH)).for_each(|tile| steps[tile] = 0);
    let inner = Tile::all().filter(|&tile| u32::from(steps[tile]) <= REACH && prices[tile] > 0 && !outer[tile]);
    Problem { inner: inner.collect(), prices, outer }
}

/// A structure is no obstacle here, as an attacker can destroy it.
fn prices(plot: &Plot, plan: &Plan) -> Grid<u16> {
    let (walkable, falloff, towers) = (plot.passable(), Falloff::new(), plan.towers());
    let weakness = |tile| match plan.firepower.saturating_sub(falloff.volley(&towers, tile)) {
        0 => 0,
        shortfall => WEAK + (shortfall / SHORTFALL_STEP) as u16,
    };
    let walks = flood(&[plan.hub], &walkable);
    let can_be_built = |tile: Tile| {
        let in_reach = || walks[tile] != UNREACHED || tile.within(REACH).any(|near| walks[near] != UNREACHED);
        !plot.barred[tile] && plot.exit_range[tile] >= 2 && in_reach()
    };
    let mut prices = Grid::from_fn(|tile| match walkable[tile] {
        0 if plot.exit_range[tile] > 0 => 0,
        _ if can_be_built(tile) => NEW + plan.hub.range(tile).saturating_sub(NEAR) as u16 + weakness(tile),
        _ => UNCUTTABLE,
    });
    let walls = plot.standing_of(StructureType::Wall).filter(|_| !plan.inherited_walls);
    for tile in plot.standing_of(StructureType::Rampart).chain(walls).filter(|&tile| can_be_built(tile)) {
        prices[tile] = STANDING;
    }
    prices
}
