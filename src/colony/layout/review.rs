//! Holds a saved plan against the room as it is now.

use super::plan::{BEFORE_SIEGE, VERSION};
use super::planner::{LAB_TURNS, lab_cells};
use super::{Anchor, ColonyLayout, Flaw, Plan, TOP_LEVEL, can_share};
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::reasons::reasons;
use crate::kernel::world::{Owner, Room};

const MOST_BLOCKERS: usize = 8;

reasons! {
    pub enum LabSiteError {
        NoPlan => "the colony has no plan yet", "wait until debug.plan(room) shows one";
        Unbuildable { tile: Tile } => "the labs would cover {tile}, where nothing can be built",
            "give the top left corner of 4 by 4 open tiles";
        OverlapsCore { tile: Tile } => "the labs would overlap the core or a workplace at {tile}",
            "give the top left corner of 4 by 4 tiles that hold only labs, extensions and roads";
    }
}

/// A plan is made again only for a new version, anchor or lab site.
pub(super) fn is_outdated(plan: &Plan, room: &Room, lab_site: Option<Tile>) -> bool {
    let foreseen = |tile| plan.first_spawn == Some(tile) || plan.has(StructureType::Spawn, tile);
    let moved = match room.storage() {
        Some(storage) => storage.tile != plan.hub,
        None => {
            room.mine(StructureType::Spawn).next().is_some()
                && !room.mine(StructureType::Spawn).any(|spawn| foreseen(spawn.tile))
        }
    };
    let is_old = if plan.version == BEFORE_SIEGE { nears_next_level(room) } else { plan.version != VERSION };
    moved || is_old || plan.lab_site != lab_site
}

/// A plan whose towers crowd the core serves until more may be built, and a Storage holds the base in its place.
fn nears_next_level(room: &Room) -> bool {
    let control = room.control();
    room.storage().is_some() && room.level() < TOP_LEVEL && control.progress >= control.progress_total / 10 * 9
}

/// Notes the anchor's fate and what blocks the plan. Tells whether saved state changed.
pub(super) fn review(colony: &mut ColonyLayout, room: &Room) -> bool {
    let Some(plan) = &mut colony.plan else { return false };
    let before = (plan.anchor, plan.leftovers.len(), plan.to_relocate);
    plan.anchor = match plan.anchor {
        _ if room.storage().is_some() => Anchor::Storage,
        Anchor::Storage => {
            log::warn!("{}: {}", room.name, Flaw::AnchorLost { hub: plan.hub });
            Anchor::Lost
        }
        Anchor::Open if room.mine(StructureType::Spawn).next().is_some() => Anchor::Spawn,
        same => same,
    };
    // What is built on such a tile later is ours.
    plan.leftovers.retain(|slot| room.structure_at(slot.kind, slot.tile).is_some());
    if plan.to_relocate > 0 {
        let strays = room.mine(StructureType::Lab).filter(|lab| !plan.has(StructureType::Lab, lab.tile));
        let in_the_way = room
            .mine(StructureType::Extension)
            .filter(|old| plan.has(StructureType::Lab, old.tile) || plan.is_lane(old.tile));
        plan.to_relocate = (strays.count() + in_the_way.count()) as u32;
    }
    colony.blockers = blockers(plan, room);
    before != (plan.anchor, plan.leftovers.len(), plan.to_relocate)
}

fn blockers(plan: &Plan, room: &Room) -> Vec<Flaw> {
    let ours = room.structures().iter().filter(|s| !plan.is_foreign(s));
    let blocked = ours.filter(|s| plan.is_reserved(s.tile)).filter_map(|s| {
        let slot = plan
            .slots
            .iter()
            .find(|slot| slot.tile == s.tile && slot.kind != s.kind && !can_share(slot.kind, s.kind))?;
        Some(Flaw::Blocked { kind: slot.kind, tile: s.tile, by: s.kind })
    });
    blocked.take(MOST_BLOCKERS).collect()
}

/// A site is valid when the footprint, in some turn, covers only what may give way to it.
pub(super) fn check_lab_site(plan: Option<&Plan>, room: &Room, corner: Tile) -> Result<(), LabSiteError> {
    let plan = plan.ok_or(LabSiteError::NoPlan)?;
    let yields = |kind| {
        matches!(kind, StructureType::Lab | StructureType::Extension | StructureType::Road | StructureType::Rampart)
    };
    let check_tile = |tile: Tile| {
        let planned = plan.slots.iter().any(|slot| slot.tile == tile && !yields(slot.kind));
        let stands = room.structures().iter().any(|s| s.tile == tile && s.owner != Owner::Other && !yields(s.kind));
        if room.terrain.is_wall(tile) || tile.edge_distance() < 2 {
            Err(LabSiteError::Unbuildable { tile })
        } else if planned || stands || plan.filler == Some(tile) || super::planner::in_core(plan, tile) {
            Err(LabSiteError::OverlapsCore { tile })
        } else {
            Ok(())
        }
    };
    let check_turn = |turn| match lab_cells(corner, turn) {
        Some(cells) => cells.iter().try_for_each(|&(_, tile)| check_tile(tile)),
        None => Err(LabSiteError::Unbuildable { tile: corner }),
    };
    LAB_TURNS.iter().map(|&turn| check_turn(turn)).reduce(Result::or).unwrap_or(Ok(()))
}
