//! Roads from the base to its line and along it, and ramparts over what an archer outside the line can hit.

use crate::colony::layout::Plan;
use crate::colony::layout::planner::Plot;
use crate::kernel::game::{Grid, StructureType, Tile, UNREACHED, flood};

/// From this level ramparts take so many loads, and defenders are so heavy, that roads to the line repay.
pub const ROAD_LEVEL: u32 = 7;
/// One road serves this many steps of the line to either side.
const SERVED: u16 = 6;
/// What a step costs: on a lane, off one, and on top of either where it would need cover.
const LANE: u8 = 2;
const GROUND: u8 = 3;
const EXPOSED: u8 = 4;

pub struct Approaches {
    /// From the base outward.
    pub roads: Vec<Tile>,
    pub cover: Vec<Tile>,
}

pub fn lay(plot: &Plot, plan: &Plan, line: &[Tile]) -> Approaches {
    let outside = plot.outside(line);
    let under_fire = plot.under_fire(&outside);
    let mut inside = Grid::new(true);
    outside.iter().for_each(|&tile| inside[tile] = false);

    let lanes: Vec<Tile> = plan.slots_of(StructureType::Road).map(|slot| slot.tile).collect();
    let costs = walking_costs(plot, plan, &inside, &under_fire);
    let gates: Vec<Tile> = lanes.into_iter().filter(|&tile| tile.range(plan.hub) == 1 && costs[tile] > 0).collect();
    let roads = roads(line, &flood(&gates, &costs));

    let buildings = plan.slots.iter().filter(|slot| slot.kind.is_obstacle()).map(|slot| slot.tile);
    // A link out by a source is cheaper to lose than to cover.
    let guarded = buildings.filter(|&tile| !plan.has(StructureType::Link, tile) || tile.range(plan.hub) <= 2);
    let is_bare =
        |&tile: &Tile| inside[tile] && under_fire[tile] && plot.exit_range[tile] >= 2 && !line.contains(&tile);
    let cover = guarded.chain(roads.iter().copied().filter(|&tile| !plot.barred[tile])).filter(is_bare).collect();
    Approaches { roads, cover }
}

/// Inside the line, once the whole base stands and creeps are at their posts.
fn walking_costs(plot: &Plot, plan: &Plan, inside: &Grid<bool>, under_fire: &Grid<bool>) -> Grid<u8> {
    let passable = plot.passable();
    let mut costs = Grid::from_fn(|tile| match plan.is_lane(tile) {
        _ if passable[tile] == 0 || !inside[tile] => 0,
        false if plan.is_reserved(tile) => 0,
        is_lane => (if is_lane { LANE } else { GROUND }) + EXPOSED * u8::from(under_fire[tile]),
    });
    let old = plot.leftovers.iter().filter(|&&(_, tile)| plan.leftovers.iter().all(|cleared| cleared.tile != tile));
    plot.standing.iter().chain(old).filter(|(kind, _)| kind.is_obstacle()).for_each(|&(_, tile)| costs[tile] = 0);
    costs
}

/// Paves all of the line that can be walked to, and a way to each stretch of it. `walks` counts from the hub.
fn roads(line: &[Tile], walks: &Grid<u16>) -> Vec<Tile> {
    let mut roads: Vec<Tile> = line.iter().copied().filter(|&tile| walks[tile] != UNREACHED).collect();
    let mut along = Grid::new(0);
    roads.iter().for_each(|&tile| along[tile] = 1);
    let mut unserved = roads.clone();
    while let Some(end) = unserved.iter().copied().min_by_key(|&tile| walks[tile]) {
        let steps = flood(&[end], &along);
        unserved.retain(|&tile| steps[tile] > SERVED);
        let mut at = end;
        while let Some(next) =
            at.neighbours().filter(|&on| walks[on] < walks[at]).min_by_key(|&on| (walks[on], !roads.contains(&on)))
        {
            if roads.contains(&next) && along[next] == 0 {
                break;
            }
            roads.extend(Some(next).filter(|_| along[next] == 0));
            at = next;
        }
    }
    roads.sort_by_key(|&tile| walks[tile]);
    roads
}
