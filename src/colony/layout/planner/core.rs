//! The Storage and what gathers around it: the exact stamp where it fits, else piece by piece.

use super::Plot;
use super::draft::{Draft, EXIT_MARGIN, Use};
use super::stamps::{Cell, cells_at, core_shape, on_lattice};
use crate::colony::layout::flaws::COUNTED;
use crate::kernel::game::{StructureType, Tile};

/// The most tiles paved to reach a structure that the ring does not.
const LONGEST_SPUR: usize = 4;

/// Whether a cell of the exact core can lie on a tile.
pub fn cell_fits(draft: &Draft, cell: Cell, tile: Tile) -> bool {
    match cell {
        Cell::Build { .. } if draft.uses[tile] != Use::Free && is_given_up(draft.plot, cell, tile) => true,
        Cell::Build { kind, .. } if draft.uses[tile] == Use::Solid => {
            !draft.plot.barred[tile] && draft.plot.stands(kind, tile)
        }
        Cell::Build { .. } => draft.uses[tile] == Use::Free && draft.plot.exit_range[tile] >= EXIT_MARGIN,
        Cell::Lane | Cell::Filler => draft.is_walkable(tile),
        Cell::Ring | Cell::Spare => true,
    }
}

/// Whether this is a tower's cell that went to something else when the tower moved toward the line.
fn is_given_up(plot: &Plot, cell: Cell, tile: Tile) -> bool {
    cell == Cell::Build { kind: StructureType::Tower, first: false }
        && !plot.barred[tile]
        && (plot.stands(StructureType::Extension, tile) || plot.stands(StructureType::Road, tile))
}

/// Links are told apart by what they are near, so the Storage keeps its distance from the workplaces.
pub fn is_apart(plot: &Plot, hub: Tile) -> bool {
    hub.range(plot.controller) >= 5 && plot.sources.iter().all(|&source| hub.range(source) >= 4)
}

/// Places the stamp in that turn, or without one only the Storage, its link and the filler.
pub fn place(draft: &mut Draft, turn: Option<u8>) -> Option<()> {
    adopt(draft);
    match turn {
        Some(turn) => place_exact(draft, turn)?,
        None => place_hub(draft)?,
    }
    draft.plan.hub.neighbours().for_each(|tile| draft.keep(tile, Use::Open));
    Some(())
}

/// What stands keeps its place, and is rebuilt there. One that crowds the Storage is only tolerated: it gets no
/// slot, so a lawful one is reserved against its loss. Labs and links are adopted by their own rules.
fn adopt(draft: &mut Draft) {
    let hub = draft.plan.hub;
    let mut has_tower = false;
    for &(kind, tile) in
        draft.plot.standing.iter().filter(|(kind, _)| COUNTED.contains(kind) && *kind != StructureType::Lab)
    {
        let crowds = tile.range(hub) == 1 && (kind != StructureType::Tower || std::mem::replace(&mut has_tower, true));
        if !crowds && draft.wanted(kind) > 0 {
            draft.build(kind, tile);
        }
    }
}

fn place_exact(draft: &mut Draft, turn: u8) -> Option<()> {
    let hub = draft.plan.hub;
    let cells = cells_at(&core_shape(turn), hub)?;
    if !cells.iter().all(|&(cell, tile)| cell_fits(draft, cell, tile)) {
        return None;
    }
    for &(cell, tile) in &cells {
        match cell {
            Cell::Build { kind, .. } if draft.plan.has(kind, tile) || is_given_up(draft.plot, cell, tile) => {}
            Cell::Build { kind, .. } if draft.wanted(kind) > 0 => draft.build(kind, tile),
            Cell::Build { .. } | Cell::Spare => draft.keep(tile, Use::Open),
            Cell::Filler => (draft.uses[tile], draft.plan.filler) = (Use::Post, Some(tile)),
            Cell::Lane => draft.uses[tile] = Use::Lane,
            Cell::Ring => {}
        }
    }
    let filler = draft.plan.filler?;
    draft.gate = hub.offset(hub.x() - filler.x(), hub.y() - filler.y())?;
    let ring: Vec<Tile> = cells.iter().filter(|(cell, _)| *cell == Cell::Ring).map(|&(_, tile)| tile).collect();
    draft.spread(&ring);
    draft.plan.exact_core = true;
    let needs_lane =
        |cell| matches!(cell, Cell::Filler) || matches!(cell, Cell::Build { kind, .. } if kind != StructureType::Link);
    cells.iter().all(|&(cell, tile)| !needs_lane(cell) || draft.serve(tile, LONGEST_SPUR)).then_some(())
}

fn place_hub(draft: &mut Draft) -> Option<()> {
    let (plot, hub) = (draft.plot, draft.plan.hub);
    if !draft.plan.has(StructureType::Storage, hub) {
        draft.is_walkable(hub).then(|| draft.build(StructureType::Storage, hub))?;
    }
    let space = |tile: Tile| tile.within(2).filter(|&near| draft.is_walkable(near)).count();
    let gates = hub.neighbours().filter(|&tile| draft.is_walkable(tile));
    draft.gate =
        gates.max_by_key(|&tile| (plot.stands(StructureType::Road, tile), space(tile), on_lattice(hub, tile)))?;
    draft.uses[draft.gate] = Use::Lane;
    draft.survey();
    if let Some((link, filler)) = choose_link_and_filler(draft) {
        draft.attempt(&|draft| {
            draft.build(StructureType::Link, link);
            draft.plan.filler = Some(filler);
            if draft.uses[filler] != Use::Lane {
                draft.uses[filler] = Use::Post;
            }
            filler == draft.gate || draft.serve(filler, 2 * LONGEST_SPUR)
        });
    }
    draft.spread(&hub.neighbours().collect::<Vec<_>>());
    Some(())
}

/// A standing link and a filler that also reaches the terminal are best; both keep off the busy side.
fn choose_link_and_filler(draft: &Draft) -> Option<(Tile, Tile)> {
    let (plot, hub) = (draft.plot, draft.plan.hub);
    let fillers = hub.neighbours().filter(|&tile| draft.is_walkable(tile) && draft.distance(tile).is_some());
    let pairs = fillers.flat_map(|filler| filler.neighbours().map(move |link| (link, filler)));
    let legal = |link: Tile| draft.uses[link] == Use::Free && plot.exit_range[link] >= 2;
    pairs.filter(|&(link, _)| plot.stands(StructureType::Link, link) || legal(link)).max_by_key(|&(link, filler)| {
        let by_terminal = plot.standing_of(StructureType::Terminal).any(|terminal| terminal.range(filler) == 1);
        let seclusion = link.range(draft.gate) + filler.range(draft.gate) + u32::from(!on_lattice(hub, link));
        (plot.stands(StructureType::Link, link), filler != draft.gate, by_terminal, link.range(hub) == 1, seclusion)
    })
}

/// Joins what stood to the lanes, so that nothing new shuts it in, and places what the core still lacks.
pub fn complete(draft: &mut Draft) {
    let plot = draft.plot;
    for &(_, tile) in plot.standing.iter().filter(|(kind, _)| COUNTED.contains(kind)) {
        draft.serve(tile, Tile::COUNT);
    }
    for kind in COUNTED {
        match kind {
            StructureType::Extension | StructureType::Lab => {}
            StructureType::Tower if draft.plan.slots_of(kind).next().is_some() => {}
            _ => _ = draft.place_singly(kind),
        }
    }
}
