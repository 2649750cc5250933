//! What belongs at the sources, the controller and the mineral, and the ways there and to the exits.

use super::draft::{Draft, Use};
use crate::kernel::game::{StructureType, Tile};

pub const UPGRADE_RANGE: u32 = 3;
/// A link belongs to a source or the Storage within this range.
const LINK_REACH: u32 = 2;
/// A seat at the controller is worth a walk this much longer, in fifths of a step.
const SEAT_WORTH: u32 = 20;
/// A container that stands is worth more than any seat or walk.
const STANDING_WORTH: u32 = 10_000;
/// A post that bars the way to part of an exit is worse than one that is cramped and has no link.
const BARS_EXIT_COST: u32 = 120;
/// Worse still is one that leaves another source or the mineral no tile to be worked from.
const STRANDS_COST: u32 = 600;
/// What a link loses on the way would pay for hauling over this many fifths of a step.
const LINK_TOLL: u32 = 40;
/// A link takes about this many sources' worth of energy to the controller.
const CONTROLLER_FLOWS: u32 = 3;
const BASE_COST: u32 = 2 * STANDING_WORTH;

pub fn place(draft: &mut Draft) {
    let plot = draft.plot;
    draft.survey();
    // Each post that wants a link, with what is worked from it.
    let mut posts = Vec::new();
    for &source in &plot.sources {
        if let Some(spot) = place_spot(draft, source) {
            draft.plan.spots.extend([source, spot]);
            posts.push((spot, source));
        }
    }
    draft.plan.pad = place_pad(draft);
    posts.extend(draft.plan.pad.map(|pad| (pad, plot.controller)));
    draft.plan.cut_off = (plot.sources.len() + 1 - posts.len()) as u32;
    draft.plan.mineral_spot = plot.mineral.and_then(|mineral| place_spot(draft, mineral));

    // The longest way is paved first, for the others to share.
    posts.sort_by_key(|&(post, _)| std::cmp::Reverse(draft.distance(post).unwrap_or(0)));
    let mut linked = posts.clone();
    linked.sort_by_key(|&(post, work)| std::cmp::Reverse(link_gain(draft, post, work)));
    posts.iter().for_each(|&(post, _)| draft.connect(post));
    if let (Some(mineral), Some(spot)) = (plot.mineral, draft.plan.mineral_spot) {
        draft.build(StructureType::Extractor, mineral);
        draft.survey();
        draft.serve(spot, Tile::COUNT);
    }
    keep_exits(draft);
    linked.iter().for_each(|&(post, work)| place_link(draft, post, work));
    draft.survey();
}

/// The hauling that a link would spare. The few links of RCL5 and RCL6 go where that is most.
fn link_gain(draft: &Draft, post: Tile, work: Tile) -> u32 {
    let flows = if work == draft.plot.controller { CONTROLLER_FLOWS } else { 1 };
    flows * draft.distance(post).unwrap_or(0).saturating_sub(LINK_TOLL)
}

fn has_container(draft: &Draft, tile: Tile) -> bool {
    draft.plot.stands(StructureType::Container, tile)
        || draft.plot.leftovers.contains(&(StructureType::Container, tile))
}

fn can_be_post(draft: &Draft, tile: Tile) -> bool {
    !matches!(draft.uses[tile], Use::Solid | Use::Post) && draft.distance(tile).is_some()
}

fn post_container(draft: &mut Draft, tile: Tile) {
    if draft.wanted(StructureType::Container) > 0 {
        draft.build(StructureType::Container, tile);
    }
    if draft.uses[tile] != Use::Lane {
        draft.uses[tile] = Use::Post;
    }
}

/// The nearest tile beside a source or mineral, unless it leaves no room for both a lane and a link, or is in the way.
fn place_spot(draft: &mut Draft, work: Tile) -> Option<Tile> {
    let spot = work.neighbours().filter(|&tile| can_be_post(draft, tile)).min_by_key(|&tile| {
        let cramped = tile.neighbours().filter(|&next| draft.is_walkable(next)).count() < 2;
        let linkless = !tile.neighbours().any(|next| draft.is_walkable(next) && serves_only(draft, next, work));
        // A creep cannot walk along an exit, so the strip beside one has no way round.
        let bars_exit = draft.plot.exit_range[tile] < 2 && is_passage(draft, tile);
        let penalty = 30 * (u32::from(cramped) + u32::from(linkless) + u32::from(draft.uses[tile] == Use::Lane))
            + BARS_EXIT_COST * u32::from(bars_exit)
            + STRANDS_COST * u32::from(strands_another(draft, tile, work));
        BASE_COST + draft.distance(tile).unwrap_or(0) + penalty - STANDING_WORTH * u32::from(has_container(draft, tile))
    })?;
    post_container(draft, spot);
    Some(spot)
}

/// Whether this is the last tile from which another source or the mineral, still without a post, could be worked.
fn strands_another(draft: &Draft, tile: Tile, work: Tile) -> bool {
    let others = draft.plot.sources.iter().copied().chain(draft.plot.mineral);
    others.filter(|&other| other != work && other.range(tile) == 1).any(|other| {
        draft.plan.harvest_spot(other).is_none()
            && other.neighbours().all(|seat| seat == tile || !can_be_post(draft, seat))
    })
}

/// Where an upgrader can stand and reach both `centre` and the controller.
pub fn seats<'a>(draft: &'a Draft, centre: Tile) -> impl Iterator<Item = Tile> + use<'a> {
    let plot = draft.plot;
    centre.neighbours().filter(move |&tile| {
        matches!(draft.uses[tile], Use::Free | Use::Open | Use::Seat)
            && tile.range(plot.controller) <= UPGRADE_RANGE
            && plot.sources.iter().all(|&source| source.range(tile) > 1)
    })
}

fn place_pad(draft: &mut Draft) -> Option<Tile> {
    let plot = draft.plot;
    let places = plot.controller.within(UPGRADE_RANGE).filter(|&tile| can_be_post(draft, tile));
    let pad = places.min_by_key(|&tile| {
        // By a source it would be taken for that source's container.
        let misplaced = plot.sources.iter().any(|&source| source.range(tile) <= 2) || draft.uses[tile] == Use::Lane;
        let worth = SEAT_WORTH * seats(draft, tile).count() as u32
            + STANDING_WORTH * u32::from(has_container(draft, tile) && !misplaced);
        BASE_COST + draft.distance(tile).unwrap_or(0) + 3 * SEAT_WORTH * u32::from(misplaced) - worth
    })?;
    post_container(draft, pad);
    pad.neighbours().for_each(|tile| draft.keep(tile, Use::Seat));
    Some(pad)
}

/// Keeps a way open to each stretch of exit, for the roads to other rooms.
fn keep_exits(draft: &mut Draft) {
    let terrain = &draft.plot.terrain;
    let sides: [fn(i32) -> Option<Tile>; 4] =
        [|at| Tile::new(at, 0), |at| Tile::new(at, 49), |at| Tile::new(0, at), |at| Tile::new(49, at)];
    for side in sides {
        let border: Vec<Tile> = (0..Tile::SIDE).filter_map(side).collect();
        for stretch in border.split(|&tile| terrain.is_wall(tile)) {
            let approach = |exit: Tile| exit.neighbours().filter_map(|tile| draft.distance(tile)).min();
            if let Some((_, exit)) = stretch.iter().filter_map(|&exit| Some((approach(exit)?, exit))).min() {
                draft.keep_way(exit);
            }
        }
    }
}

fn place_link(draft: &mut Draft, post: Tile, work: Tile) {
    let (plot, hub) = (draft.plot, draft.plan.hub);
    let is_controller = work == plot.controller;
    let reach = if is_controller { UPGRADE_RANGE } else { LINK_REACH };
    let unclaimed = |tile: Tile| !draft.plan.has(StructureType::Link, tile);
    // Of two that stand, the one that no other source could use is taken.
    let shared = |tile: Tile| plot.sources.iter().any(|&other| other != work && other.range(tile) <= LINK_REACH);
    let standing = plot.standing_of(StructureType::Link).filter(|&tile| unclaimed(tile) && tile.range(work) <= reach);
    let standing = standing.min_by_key(|&tile| (tile.range(post), shared(tile)));
    let legal = |tile: Tile| {
        let spare = match draft.uses[tile] {
            Use::Free | Use::Seat => {
                !plot.stands(StructureType::Road, tile) && !plot.stands(StructureType::Container, tile)
            }
            _ => false,
        };
        spare && plot.exit_range[tile] >= 2 && serves_only(draft, tile, work) && !is_passage(draft, tile)
    };
    let new = post.neighbours().filter(|&tile| tile.range(work) <= reach && legal(tile)).min_by_key(|&tile| {
        // Upgraders gather round their link; a harvester's link should take no other harvester's seat.
        let crowding = match is_controller {
            true => 8 - seats(draft, tile).count() as u32,
            false => u32::from(tile.range(work) == 1),
        };
        (crowding, tile.range(hub))
    });
    if let Some(tile) = standing.or(new).filter(|_| draft.wanted(StructureType::Link) > 0) {
        draft.build(StructureType::Link, tile);
        if is_controller {
            tile.neighbours().filter(|&seat| seat.range(work) <= reach).for_each(|seat| draft.keep(seat, Use::Seat));
        }
    }
}

/// Links are told apart by what they are near, and one that is near two kinds of place goes unused.
fn serves_only(draft: &Draft, link: Tile, work: Tile) -> bool {
    let plot = draft.plot;
    let is_clear = match work == plot.controller {
        true => plot.sources.iter().all(|&source| link.range(source) > LINK_REACH),
        false => link.range(plot.controller) > UPGRADE_RANGE,
    };
    is_clear && link.range(draft.plan.hub) > LINK_REACH
}

pub fn is_passage(draft: &Draft, tile: Tile) -> bool {
    tile.is_passage(&|next| draft.is_walkable(next))
}
