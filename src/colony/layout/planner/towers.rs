//! Moves the towers that are not built yet to where they hit the weakest tile of a line hardest.
//!
//! They begin in the core. Each tile that one leaves there goes to an extension, so a tower can take an extension's.

use std::cmp::Reverse;

use super::anchors::is_passage;
use super::draft::{Draft, Use};
use crate::colony::layout::firepower::Falloff;
use crate::colony::layout::{Slot, TOP_LEVEL};
use crate::kernel::game::{StructureType, Tile};

/// Two tiles at this range are never both under one nuke.
const APART: u32 = 5;
/// The longest walk from the gate, in fifths of a step. From there one hauler still keeps up with a tower that fires.
const LONGEST_WALK: u32 = 75;
/// The damage on the weakest tile is worth this many times the mean damage, and that as much as a fifth of a step.
const WEAKEST_WORTH: u32 = 6;
/// Each round weighs every tower's place anew, given the others.
const ROUNDS: usize = 4;

pub fn place(draft: &mut Draft, line: &[Tile]) {
    replace_extensions(draft);
    let before = draft.plan.towers();
    let (fixed, movable): (Vec<Tile>, Vec<Tile>) = before.iter().partition(|&&tile| is_fixed(draft, tile, before[0]));
    if line.is_empty() || movable.is_empty() {
        return;
    }
    draft.survey();
    let sites = sites(draft, line, &movable);
    if sites.len() >= movable.len() {
        let mut chosen = choose(&sites, line, &fixed, &movable);
        if !are_apart(&fixed, &chosen)
            && let Some(packed) = pack(&sites, &fixed, movable.len())
        {
            chosen = choose(&sites, line, &fixed, &packed);
        }
        // The nearest are built first, while hauling is dear.
        chosen.sort_by_key(|&tile| walk(draft, tile));
        draft.attempt(&|draft| relocate(draft, &movable, &chosen));
    }
}

/// The towers that found no place in the core begin on the nearest tiles of extensions.
fn replace_extensions(draft: &mut Draft) {
    while draft.wanted(StructureType::Tower) > 0
        && let Some(first) = draft.plan.slots.iter().position(|slot| is_unbuilt_extension(draft, slot))
    {
        let tile = draft.plan.slots.remove(first).tile;
        draft.build(StructureType::Tower, tile);
    }
}

/// The first tower guards the spawn before there is a line, and the filler serves the one beside the Storage.
fn is_fixed(draft: &Draft, tower: Tile, first: Tile) -> bool {
    tower == first || tower.range(draft.plan.hub) == 1 || draft.plot.stands(StructureType::Tower, tower)
}

fn walk(draft: &Draft, tile: Tile) -> Option<u32> {
    tile.neighbours().filter_map(|next| draft.distance(next)).min()
}

/// The tiles that a tower could have, out of bow range from beyond the line, each with the walk to it.
fn sites(draft: &Draft, line: &[Tile], movable: &[Tile]) -> Vec<(Tile, u32)> {
    let under_fire = draft.plot.under_fire(&draft.plot.outside(line));
    let pods = draft.plan.slots_of(StructureType::Extension).map(|slot| slot.tile);
    let unbuilt = pods.filter(|&tile| !draft.plot.stands(StructureType::Extension, tile));
    let is_near = |tile| draft.distance(tile).is_some_and(|walk| walk <= LONGEST_WALK);
    let free = Tile::all()
        .filter(|&tile| is_near(tile) && !under_fire[tile] && draft.is_free(tile) && !is_passage(draft, tile));
    let tiles = movable.iter().copied().chain(unbuilt).chain(free).filter(|&tile| !under_fire[tile]);
    tiles.filter_map(|tile| Some((tile, walk(draft, tile)?))).collect()
}

fn are_apart(fixed: &[Tile], moved: &[Tile]) -> bool {
    let is_alone = |(index, &tower): (usize, &Tile)| crowd(fixed, tower) + crowd(&moved[..index], tower) == 0;
    moved.iter().enumerate().all(is_alone)
}

/// How many of the towers could share a blast with one on `tile`.
fn crowd(towers: &[Tile], tile: Tile) -> usize {
    towers.iter().filter(|tower| tower.range(tile) < APART).count()
}

/// In a narrow base the best sites leave the last tower none apart. Taking them from one end wastes less space.
fn pack(sites: &[(Tile, u32)], fixed: &[Tile], count: usize) -> Option<Vec<Tile>> {
    [(1, 50), (50, 1), (-1, -50), (-50, -1)].into_iter().find_map(|(across, down)| {
        let mut towers = fixed.to_vec();
        for _ in 0..count {
            let apart = sites.iter().map(|&(tile, _)| tile).filter(|&tile| crowd(&towers, tile) == 0);
            towers.push(apart.min_by_key(|tile| across * tile.x() + down * tile.y())?);
        }
        Some(towers.split_off(fixed.len()))
    })
}

/// While they still crowd the core, a tower keeps apart only from those that have had their turn.
fn choose(sites: &[(Tile, u32)], line: &[Tile], fixed: &[Tile], movable: &[Tile]) -> Vec<Tile> {
    let (falloff, mut towers) = (Falloff::new(), [fixed, movable].concat());
    for round in 0..ROUNDS {
        let before = towers.clone();
        for index in fixed.len()..towers.len() {
            let others = [&towers[..index], &towers[index + 1..]].concat();
            let settled = if round == 0 && !are_apart(fixed, movable) { &others[..index] } else { &others[..] };
            towers[index] = best_site(&falloff, sites, line, &others, settled).unwrap_or(towers[index]);
        }
        if towers == before {
            break;
        }
    }
    towers.split_off(fixed.len())
}

/// Of the sites that share a blast with the fewest `settled` towers, the one that adds most to the `others`' fire.
fn best_site(
    falloff: &Falloff,
    sites: &[(Tile, u32)],
    line: &[Tile],
    others: &[Tile],
    settled: &[Tile],
) -> Option<Tile> {
    let open = || sites.iter().filter(|(tile, _)| !settled.contains(tile));
    let least = open().map(|&(tile, _)| crowd(settled, tile)).min()?;
    let fire: Vec<u32> = line.iter().map(|&at| falloff.volley(others, at)).collect();
    let worth = |&&(tile, walk): &&(Tile, u32)| {
        let volleys = line.iter().zip(&fire).map(|(&at, fire)| fire + falloff.shot(tile, at));
        let (weakest, sum) = volleys.fold((u32::MAX, 0), |(weakest, sum), volley| (weakest.min(volley), sum + volley));
        ((WEAKEST_WORTH * weakest + sum / line.len() as u32).saturating_sub(walk), Reverse(tile))
    };
    open().filter(|&&(tile, _)| crowd(settled, tile) == least).max_by_key(worth).map(|&(tile, _)| tile)
}

/// Tells whether each tower has a lane afterwards.
fn relocate(draft: &mut Draft, from: &[Tile], to: &[Tile]) -> bool {
    let extensions = draft.plan.slots_of(StructureType::Extension).count();
    draft.plan.slots.retain(|slot| !from.contains(&slot.tile) && !to.contains(&slot.tile));
    to.iter().for_each(|&tile| draft.build(StructureType::Tower, tile));
    for &tile in from.iter().filter(|tile| !to.contains(tile)) {
        if draft.plan.slots_of(StructureType::Extension).count() < extensions || drop_farther_extension(draft, tile) {
            let place = draft.plan.slots.iter().position(|slot| is_unbuilt_extension(draft, slot));
            let slot = Slot { kind: StructureType::Extension, tile, level: TOP_LEVEL };
            draft.plan.slots.insert(place.unwrap_or(draft.plan.slots.len()), slot);
        } else {
            draft.uses[tile] = Use::Open;
        }
    }
    to.iter().all(|&tile| draft.serve(tile, Tile::COUNT))
}

fn is_unbuilt_extension(draft: &Draft, slot: &Slot) -> bool {
    slot.kind == StructureType::Extension && !draft.plot.stands(slot.kind, slot.tile)
}

/// Tells whether a further extension may go on `tile`: one is lacking, or the last was farther out and is given up.
fn drop_farther_extension(draft: &mut Draft, tile: Tile) -> bool {
    if draft.wanted(StructureType::Extension) > 0 {
        return true;
    }
    let last = draft.plan.slots.iter().rposition(|slot| is_unbuilt_extension(draft, slot));
    let farther = last.filter(|&last| walk(draft, draft.plan.slots[last].tile) > walk(draft, tile));
    farther.map(|last| draft.uses[draft.plan.slots.remove(last).tile] = Use::Open).is_some()
}
