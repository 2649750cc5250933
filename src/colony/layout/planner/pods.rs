//! Extensions: a plus of five in each mesh of the lattice, ringed by lanes that neighbours share.

use super::draft::Draft;
use super::stamps::{is_pod_centre, manhattan, on_lattice};
use crate::kernel::game::{StructureType, Tile};

/// Past this walk from the gate, in fifths of a step, single extensions in the gaps serve better than a pod.
const REACH: u32 = 55;
const LONGEST_SPUR: usize = 5;
/// How far one extension of a pod may lie from its own tile.
const SHIFT: u32 = 2;
/// A remainder of fewer extensions goes into gaps along the lanes that there are.
const WORTH_A_RING: u32 = 4;

pub fn place(draft: &mut Draft) {
    let hub = draft.plan.hub;
    let near = |tile| is_pod_centre(hub, tile) && draft.distance(tile).is_some_and(|distance| distance <= REACH);
    for centre in draft.nearest_first(&near) {
        let spoiled = |tile: Tile| !draft.is_free(tile) && !draft.plan.has(StructureType::Extension, tile);
        if draft.wanted(StructureType::Extension) >= WORTH_A_RING
            && plus(centre).filter(|&tile| spoiled(tile)).count() <= 1
        {
            draft.attempt(&|draft| place_pod(draft, centre));
        }
    }
    if draft.wanted(StructureType::Extension) > 0 {
        draft.survey();
        let placed = draft.place_singly(StructureType::Extension);
        draft.plan.loose = if placed < WORTH_A_RING { 0 } else { placed };
    }
}

fn plus(centre: Tile) -> impl Iterator<Item = Tile> {
    [centre].into_iter().chain(centre.neighbours().take(4))
}

fn place_pod(draft: &mut Draft, centre: Tile) -> bool {
    let spoiled = plus(centre).find(|&tile| !draft.is_free(tile) && !draft.plan.has(StructureType::Extension, tile));
    let tiles: Vec<Tile> = plus(centre)
        .filter(|&tile| draft.is_free(tile))
        .take(draft.wanted(StructureType::Extension) as usize)
        .collect();
    tiles.iter().for_each(|&tile| draft.build(StructureType::Extension, tile));
    let ring: Vec<Tile> = centre.within(2).filter(|&tile| manhattan(centre, tile) == 2).collect();
    for &tile in &tiles {
        draft.spread(&ring);
        if !draft.serve(tile, LONGEST_SPUR) {
            return false;
        }
    }
    match spoiled {
        Some(tile) if draft.wanted(StructureType::Extension) > 0 => shift(draft, tile),
        _ => true,
    }
}

/// Moves the extension of a spoiled tile to one nearby that has a lane, and that no whole pod needs.
fn shift(draft: &mut Draft, from: Tile) -> bool {
    let hub = draft.plan.hub;
    let in_whole_pod =
        |tile: Tile| plus(tile).any(|at| is_pod_centre(hub, at) && plus(at).all(|part| draft.is_free(part)));
    let spare = |&tile: &Tile| draft.is_free(tile) && !on_lattice(hub, tile) && draft.has_lane_beside(tile);
    let best = from.within(SHIFT).filter(spare).min_by_key(|&tile| (in_whole_pod(tile), draft.distance(tile)));
    best.map(|tile| draft.build(StructureType::Extension, tile)).is_some()
}
