//! Plans a room outside the game, for `qm plan`. `deploy/plan/planner.ts` holds the other side of both formats.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::perimeter::cut_at_once;
use super::planner::Plot;
use super::planning::plan_at_once;
use super::{BUILDABLE, Flaw, Plan, Score, Slot};
use crate::kernel::game::{StructureType, Terrain, Tile};
use crate::kernel::reasons::Reason;
use crate::kernel::world::{Handle, Owner, Structure};

#[derive(Deserialize)]
struct Request {
    terrain: String,
    controller: Tile,
    sources: Vec<Tile>,
    #[serde(default)]
    mineral: Option<Tile>,
    /// Type, tile, whether it is ours if it has an owner, and its most hits.
    structures: Vec<(String, Tile, Option<bool>, u32)>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Preview {
    /// Type, tile and first level.
    slots: Vec<(String, Tile, u32)>,
    first_spawn: Option<Tile>,
    filler: Option<Tile>,
    perimeter: Vec<Tile>,
    cover: Vec<Tile>,
    /// What the towers deal on the perimeter's weakest tile.
    firepower: u32,
    controller_ring: Vec<Tile>,
    /// A former owner's walls that are in the way.
    cleared: Vec<Tile>,
    whole: bool,
    score: Score,
    total: f32,
    /// Code and text.
    flaws: Vec<(&'static str, String)>,
}

/// `None` when the request is not a room.
pub fn preview(request: &str) -> Option<String> {
    let Request { terrain, controller, sources, mineral, structures } = serde_json::from_str(request).ok()?;
    let structures: Vec<Structure> = structures.iter().map(structure).collect::<Option<_>>()?;
    let plot = Plot::new(Rc::new(Terrain::from_masks(terrain.as_bytes())?), controller, sources, mineral, &structures);
    let plan = plan_at_once(&plot).map(|plan| cut_at_once(&plot, plan));
    let flaws = plan.as_ref().map_or(vec![Flaw::NoPlace], Plan::flaws);
    let flaws = flaws.iter().map(|flaw| (flaw.code(), flaw.to_string())).collect();
    serde_json::to_string(&Preview { flaws, ..plan.as_ref().map(describe).unwrap_or_default() }).ok()
}

fn structure(&(ref name, tile, ours, hits_max): &(String, Tile, Option<bool>, u32)) -> Option<Structure> {
    let kind = BUILDABLE.into_iter().find(|kind| kind.to_string() == *name)?;
    let owner = ours.map_or(Owner::Nobody, |ours| if ours { Owner::Us } else { Owner::Other });
    Some(Structure { handle: Handle::default(), kind, tile, owner, hits_max })
}

fn describe(plan: &Plan) -> Preview {
    Preview {
        slots: plan.slots.iter().map(|&Slot { kind, tile, level }| (kind.to_string(), tile, level)).collect(),
        first_spawn: plan.first_spawn,
        filler: plan.filler,
        perimeter: plan.perimeter().map(|perimeter| perimeter.line.clone()).unwrap_or_default(),
        cover: plan.perimeter().map(|perimeter| perimeter.cover.clone()).unwrap_or_default(),
        firepower: plan.perimeter().map_or(0, |perimeter| plan.weakest_fire(&perimeter.line)),
        controller_ring: plan.controller_ring.clone(),
        cleared: plan.leftovers.iter().filter(|slot| slot.kind == StructureType::Wall).map(|slot| slot.tile).collect(),
        whole: plan.is_whole(),
        score: plan.score,
        total: plan.score.total(),
        flaws: Vec::new(),
    }
}
