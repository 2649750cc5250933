//! Turns a draft into a plan: the level at which each part is wanted, and the score.

use super::draft::{Draft, Use};
use super::plot::STEP;
use super::{Plot, anchors};
use crate::colony::layout::flaws::COUNTED;
use crate::colony::layout::plan::VERSION;
use crate::colony::layout::{Anchor, Plan, Score, Slot, TOP_LEVEL};
use crate::kernel::game::{Grid, StructureType, Tile, UNREACHED, flood};

/// The walk counted for a place that cannot be reached.
const NO_WAY: f32 = 100.0;
/// The longest walks from the Storage to a lab and to an extension in a base on open ground.
const LAB_WALK: f32 = 7.0;
const EXTENSION_WALK: f32 = 10.0;

pub fn finish(mut draft: Draft) -> Plan {
    let plot = draft.plot;
    let lane_cost = |tile| if draft.uses[tile] == Use::Lane { STEP + u8::from(plot.is_swamp(tile)) } else { 0 };
    let along = flood(&[draft.gate], &Grid::from_fn(lane_cost));
    set_levels(&mut draft.plan);
    add_roads(&mut draft, &along);
    let score = Score {
        logistics: logistics(&draft, &along),
        completeness: completeness(&draft.plan),
        compactness: compactness(&draft.plan, plot),
    };
    let in_the_way = |&&(kind, tile): &&(StructureType, Tile)| match kind {
        StructureType::Container => !draft.plan.has(kind, tile),
        _ => draft.uses[tile] != Use::Free,
    };
    let anchor = match plot.home() {
        _ if plot.has_storage => Anchor::Storage,
        Some(_) => Anchor::Spawn,
        None => Anchor::Open,
    };
    let first_spawn =
        plot.first(StructureType::Spawn).or(draft.plan.slots_of(StructureType::Spawn).next().map(|slot| slot.tile));
    Plan {
        version: VERSION,
        revision: draft.plan.digest(),
        anchor,
        first_spawn,
        controller_ring: plot
            .controller
            .neighbours()
            .filter(|&tile| !plot.barred[tile] && plot.exit_range[tile] >= 2)
            .collect(),
        leftovers: plot
            .leftovers
            .iter()
            .filter(in_the_way)
            .map(|&(kind, tile)| Slot { kind, tile, level: 1 })
            .collect(),
        inherited_walls: !plot.adopted && plot.leftovers.iter().any(|&(kind, _)| kind == StructureType::Wall),
        adopted: plot.adopted,
        lab_site: plot.lab_site,
        score,
        ..draft.plan
    }
}

/// Each slot gets the first level that allows one more of its kind. The mineral's container waits for the extractor.
fn set_levels(plan: &mut Plan) {
    let first_level = |kind: StructureType, before: usize| {
        (1..TOP_LEVEL).find(|&level| kind.controller_structures(level) as usize > before).unwrap_or(TOP_LEVEL)
    };
    for index in 0..plan.slots.len() {
        let Slot { kind, tile, .. } = plan.slots[index];
        plan.slots[index].level = match plan.mineral_spot == Some(tile) {
            true => first_level(StructureType::Extractor, 0),
            false => first_level(kind, plan.slots[..index].iter().filter(|slot| slot.kind == kind).count()),
        };
    }
}

/// A lane is paved at the level of the first structure that it touches or leads to. The ways to work come first.
fn add_roads(draft: &mut Draft, along: &Grid<u16>) {
    let mut levels = Grid::new(TOP_LEVEL);
    let mut trunk = Grid::new(false);
    for slot in draft.plan.slots.iter().filter(|slot| slot.kind != StructureType::Extractor) {
        let is_work = slot.kind == StructureType::Container;
        let mut starts: Vec<Tile> = slot.tile.neighbours().filter(|&tile| along[tile] != UNREACHED).collect();
        starts.sort_by_key(|&tile| along[tile]);
        for &start in starts.iter().take(if is_work || slot.kind == StructureType::Link { 1 } else { starts.len() }) {
            let mut next = Some(start);
            while let Some(tile) = next {
                levels[tile] = levels[tile].min(slot.level);
                trunk[tile] |= is_work;
                next =
                    tile.neighbours().filter(|&on| along[on] < along[tile]).min_by_key(|&on| (along[on], levels[on]));
            }
        }
    }
    let mut paved = draft.uses.map(|used| used == Use::Lane);
    for tile in
        draft.plot.standing_of(StructureType::Road).filter(|&tile| draft.is_walkable(tile) || draft.plot.barred[tile])
    {
        (paved[tile], levels[tile]) = (true, 1);
    }
    let mut roads: Vec<Tile> = Tile::all().filter(|&tile| paved[tile]).collect();
    roads.sort_by_key(|&tile| levels[tile] << 17 | u32::from(!trunk[tile]) << 16 | u32::from(along[tile]));
    draft.plan.slots.extend(roads.into_iter().map(|tile| Slot {
        kind: StructureType::Road,
        tile,
        level: levels[tile],
    }));
}

/// The mean of a colony's walks, each weighted by the energy that goes along it. The controller's
/// weighs more than two sources', as remote energy ends there too.
pub fn mean_walk(to_sources: f32, sources: usize, to_controller: f32, to_spawn: f32, to_extensions: f32) -> f32 {
    (2.0 * to_sources + 5.0 * to_controller + 2.0 * to_spawn + 4.0 * to_extensions) / (2.0 * sources as f32 + 11.0)
}

/// 100, less 4 for each step of the mean walk, 2 for each seat that the controller's pad lacks, and 1 for each step
/// by which the labs or the last extension lie far out. A mean hides those, and a filler still has to go there.
fn logistics(draft: &Draft, along: &Grid<u16>) -> f32 {
    let (plot, plan) = (draft.plot, &draft.plan);
    let walk = |tile: Option<Tile>| {
        let best = tile.into_iter().flat_map(Tile::neighbours).map(|next| along[next]).min();
        best.filter(|&cost| cost != UNREACHED).map_or(NO_WAY, |cost| f32::from(cost) / f32::from(STEP))
    };
    let sources = plot.sources.iter().map(|&source| walk(plan.harvest_spot(source))).sum();
    let extensions =
        plan.slots_of(StructureType::Extension).map(|slot| walk(Some(slot.tile)).min(NO_WAY / 4.0)).sum::<f32>()
            / plan.slots_of(StructureType::Extension).count().max(1) as f32;
    let spawn = walk(plan.slots_of(StructureType::Spawn).next().map(|slot| slot.tile));
    let mean = mean_walk(sources, plot.sources.len(), walk(plan.pad), spawn, extensions);
    // The lane and the link each take one of the eight.
    let seats = plan.pad.map_or(0, |pad| anchors::seats(draft, pad).count()).min(6);
    let farthest = |kind| plan.slots_of(kind).map(|slot| walk(Some(slot.tile)).min(NO_WAY / 4.0)).fold(0.0, f32::max);
    let far_out = (farthest(StructureType::Lab) - LAB_WALK).max(0.0)
        + (farthest(StructureType::Extension) - EXTENSION_WALK).max(0.0);
    (100.0 - 4.0 * mean - 2.0 * (6 - seats) as f32 - far_out).max(0.0)
}

/// The share of RCL8 that has a place. Any lack at all costs dearly, and a broken stamp a little.
fn completeness(plan: &Plan) -> f32 {
    let allowed: u32 = COUNTED.iter().map(|kind| kind.controller_structures(TOP_LEVEL)).sum();
    let missing: u32 = COUNTED.iter().map(|&kind| plan.missing(kind)).sum();
    let links = (plan.spots.len() / 2 + 2).saturating_sub(plan.slots_of(StructureType::Link).count()) as u32;
    let lost = 40 * u32::from(!plan.is_whole()) + 35 * u32::from(!plan.exact_core) + 5 * links + plan.loose / 4;
    (allowed - missing) as f32 / allowed as f32 * 100u32.saturating_sub(lost).max(10) as f32
}

/// Falls with the line of ramparts that would enclose the base, and with each structure in sight of an exit.
fn compactness(plan: &Plan, plot: &Plot) -> f32 {
    /// Width plus height of a whole base on open ground.
    const SNUG: i32 = 26;
    let tiles = || plan.slots.iter().filter(|slot| COUNTED.contains(&slot.kind)).map(|slot| slot.tile);
    let extent = |axis: fn(Tile) -> i32| tiles().map(axis).max().unwrap_or(0) - tiles().map(axis).min().unwrap_or(0);
    let exposed = tiles().filter(|&tile| plot.exit_range[tile] < Plot::FAR).count();
    (100.0 - 2.5 * (extent(Tile::x) + extent(Tile::y) - SNUG) as f32 - exposed as f32).clamp(0.0, 100.0)
}
