//! The lab footprint.

use super::draft::{Draft, Use};
use super::stamps::{Cell, LAB_TURNS, cells_at, in_core, lab_shape, on_lattice};
use crate::kernel::game::{StructureType, Tile};

/// The footprint's corner lies within this range of the hub.
const REACH: u32 = 18;
const SIDE: u32 = 4;
/// The best footprints that are tried for a way to them.
const MOST_TRIES: usize = 6;
/// What each old lab or extension that must go adds to a footprint's cost: more than any walk.
const RELOCATION_COST: u32 = 10_000;

struct Footprint {
    cells: Vec<(Cell, Tile)>,
    /// Old labs outside it, and old extensions inside.
    to_relocate: u32,
    cost: u32,
}

/// Reserves the operator's site, or one that standing labs have begun, before any way is laid across it.
pub fn place_chosen(draft: &mut Draft) {
    if let Some(corner) = draft.plot.lab_site {
        draft.survey();
        place_best(draft, &[corner]);
    } else if let Some(lab) = draft.plot.first(StructureType::Lab) {
        draft.survey();
        draft.attempt(&|draft| {
            place_best(draft, &lab.within(SIDE - 1).collect::<Vec<_>>());
            draft.plan.to_relocate == 0
        });
    }
}

pub fn place(draft: &mut Draft) {
    if draft.plan.slots_of(StructureType::Lab).next().is_none() {
        place_best(draft, &draft.plan.hub.within(REACH).collect::<Vec<_>>());
    }
    if draft.plan.slots_of(StructureType::Lab).next().is_none() {
        draft.plot.standing_of(StructureType::Lab).for_each(|tile| draft.build(StructureType::Lab, tile));
    }
}

fn place_best(draft: &mut Draft, corners: &[Tile]) {
    let mut footprints = Vec::new();
    for shape in LAB_TURNS.map(lab_shape) {
        let fits = |corner: Tile| {
            shape.iter().all(|&(cell, dx, dy)| corner.offset(dx, dy).is_some_and(|tile| cell_fits(draft, cell, tile)))
        };
        footprints.extend(
            corners.iter().filter(|&&corner| fits(corner)).filter_map(|&at| weigh(draft, cells_at(&shape, at)?)),
        );
    }
    footprints.sort_by_key(|footprint| footprint.cost);
    for footprint in footprints.iter().take(MOST_TRIES) {
        if draft.attempt(&|draft| reserve(draft, footprint)) {
            draft.survey();
            return;
        }
    }
}

fn cell_fits(draft: &Draft, cell: Cell, tile: Tile) -> bool {
    let plot = draft.plot;
    let chosen = plot.lab_site.is_some();
    !in_core(&draft.plan, tile)
        && match draft.uses[tile] {
            Use::Solid => {
                !plot.barred[tile]
                    && (plot.stands(StructureType::Lab, tile) || plot.stands(StructureType::Extension, tile))
            }
            Use::Post => false,
            _ if cell == Cell::Lane => true,
            // The operator's word outweighs an old road and the margin from exits.
            Use::Free | Use::Open if chosen => {
                plot.exit_range[tile] >= 2 && !plot.stands(StructureType::Container, tile)
            }
            _ => draft.is_free(tile),
        }
}

/// Near is good, and so is a lane that lies on the lattice, as it spoils fewer pods.
fn weigh(draft: &Draft, cells: Vec<(Cell, Tile)>) -> Option<Footprint> {
    let (plot, hub) = (draft.plot, draft.plan.hub);
    let lanes = || cells.iter().filter(|(cell, _)| *cell == Cell::Lane).map(|&(_, tile)| tile);
    let nearest = lanes().filter_map(|tile| draft.distance(tile)).min();
    let nearest =
        nearest.or_else(|| lanes().flat_map(Tile::neighbours).filter_map(|tile| draft.distance(tile)).min())?;
    let spread: u32 = cells.iter().map(|&(_, tile)| tile.range(hub)).sum();
    let off_lattice = lanes().filter(|&tile| !on_lattice(hub, tile)).count() as u32;
    let covers = |old: Tile| cells.iter().any(|&(cell, tile)| tile == old && cell != Cell::Lane);
    let strays = plot.standing_of(StructureType::Lab).filter(|&lab| !covers(lab)).count();
    let in_the_way =
        cells.iter().filter(|&&(_, tile)| !draft.is_walkable(tile) && plot.stands(StructureType::Extension, tile));
    let to_relocate = (strays + in_the_way.count()) as u32;
    Some(Footprint { cost: to_relocate * RELOCATION_COST + 2 * nearest + spread + 6 * off_lattice, to_relocate, cells })
}

fn reserve(draft: &mut Draft, footprint: &Footprint) -> bool {
    let mut lanes = Vec::new();
    for &(cell, tile) in &footprint.cells {
        // An extension in the way stays until the operator removes it, and is then built elsewhere.
        draft.plan.slots.retain(|slot| slot.tile != tile || slot.kind != StructureType::Extension);
        if cell == Cell::Lane { lanes.push(tile) } else { draft.build(StructureType::Lab, tile) }
    }
    draft.plan.to_relocate = footprint.to_relocate;
    lanes.sort_by_key(|&tile| draft.distance(tile).unwrap_or(u32::MAX));
    let joined = lanes.iter().any(|&tile| draft.uses[tile] == Use::Lane || draft.serve(tile, Tile::COUNT));
    for tile in lanes {
        if draft.is_walkable(tile) {
            draft.uses[tile] = Use::Lane;
        }
    }
    joined
}
