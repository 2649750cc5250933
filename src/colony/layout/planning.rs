//! All that leads to a plan, in steps: the search for a base, and then the trial of lines for its towers to face.

use serde::{Deserialize, Serialize};

use super::Plan;
use super::perimeter::Cutting;
use super::planner::{Plot, Search, Step};
use crate::kernel::game::{StructureType, Tile};

/// Each trial cuts a line on which towers at the hub would deal at least this. The first is the cheapest.
const FLOORS: [u32; 3] = [0, 1500, 2200];
/// The damage on the weakest tile that is worth one more rampart to build and keep up.
const RAMPART_WORTH: i32 = 25;
/// Damage up to this counts twice, since below it even unboosted healers keep up.
const SOUND_FIRE: u32 = 1800;

/// The trials so far. All of it is saved, so they end however often the bot is reset.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Lines {
    tried: usize,
    cutting: Cutting,
    /// Cut, and not yet weighed.
    pending: Option<Vec<Tile>>,
    best: Option<(i32, Vec<Tile>)>,
}

/// Takes the next step of the search, or of the trials once that is decided.
pub(super) fn step(search: &mut Search, lines: &mut Option<Lines>, plot: &Plot) -> Step {
    if !search.is_decided() {
        *lines = None;
        return search.step(plot);
    }
    let step = lines.get_or_insert_default().step(search, plot);
    if !matches!(step, Some(Step::More)) {
        (*search, *lines) = (Search::default(), None);
    }
    step.unwrap_or(Step::More)
}

impl Lines {
    /// `None` if the room has changed under the winner.
    fn step(&mut self, search: &Search, plot: &Plot) -> Option<Step> {
        if let Some(line) = self.pending.take() {
            let is_new =
                |&&tile: &&Tile| !plot.stands(StructureType::Rampart, tile) && !plot.stands(StructureType::Wall, tile);
            let fire = search.draw_best(plot, &line)?.weakest_fire(&line);
            let merit =
                (fire + fire.min(SOUND_FIRE)) as i32 - RAMPART_WORTH * line.iter().filter(is_new).count() as i32;
            if self.best.as_ref().is_none_or(|&(best, _)| merit > best) {
                self.best = Some((merit, line));
            }
        } else if let Some(&firepower) = FLOORS.get(self.tried) {
            self.cut(plot, &Plan { firepower, ..with_towers_at_hub(plot, search.draw_best(plot, &[])?) });
        } else {
            let (_, line) = self.best.as_ref()?;
            let plan = search.draw_best(plot, line)?;
            return Some(Step::Done(Some(Box::new(Plan { firepower: plan.weakest_fire(line), ..plan }))));
        }
        Some(Step::More)
    }

    fn cut(&mut self, plot: &Plot, plan: &Plan) {
        let Some(line) = self.cutting.step(plot, plan).map(|perimeter| perimeter.line) else { return };
        // A floor that this line meets would only give it again.
        let met = FLOORS.iter().filter(|&&floor| floor <= plan.weakest_fire(&line)).count();
        (self.tried, self.cutting, self.pending) = (met.max(self.tried + 1), Cutting::default(), Some(line));
    }
}

/// Those that are not built could go anywhere, so a trial favours no side.
fn with_towers_at_hub(plot: &Plot, mut plan: Plan) -> Plan {
    let unbuilt =
        plan.slots.iter_mut().filter(|slot| slot.kind == StructureType::Tower && !plot.stands(slot.kind, slot.tile));
    unbuilt.for_each(|slot| slot.tile = plan.hub);
    plan
}

/// All steps in one call, for use outside the game.
pub(super) fn plan_at_once(plot: &Plot) -> Option<Plan> {
    let (mut search, mut lines) = (Search::default(), None);
    loop {
        if let Step::Done(plan) = step(&mut search, &mut lines, plot) {
            return plan.map(|plan| *plan);
        }
    }
}
