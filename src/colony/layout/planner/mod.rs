//! Draws a base. It is pure: the same plot always gives the same plan.
//!
//! The core and the labs are tried in each rotation and mirror image, and labs are reserved before extensions. A former
//! owner's walls do not shape the plan. Only a harvester may stand in the way to an exit, and only where its source
//! leaves it no other tile.

mod anchors;
mod candidates;
mod core;
mod draft;
mod finish;
mod labs;
mod plot;
mod pods;
mod stamps;
mod towers;

pub use plot::Plot;
pub(super) use plot::REACH;
pub(super) use stamps::{LAB_TURNS, in_core, lab_cells};

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use candidates::Candidate;
use draft::Draft;

use super::Plan;
use crate::kernel::game::{Grid, Tile};
use crate::kernel::world::Room;

/// A search in steps. All of it is saved, so it ends however often the bot is reset.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Search {
    /// Empty until the first step.
    candidates: Vec<Candidate>,
    tried: usize,
    best: Option<Candidate>,
    score: f32,
}

pub(super) enum Step {
    More,
    Done(Option<Box<Plan>>),
}

impl Search {
    /// Lists the candidates, or draws one of them.
    pub fn step(&mut self, plot: &Plot) -> Step {
        if self.candidates.is_empty() {
            self.candidates = candidates::shortlist(plot);
            return if self.candidates.is_empty() { Step::Done(None) } else { Step::More };
        }
        let Some(&candidate) = self.candidates.get(self.tried) else {
            let Some(best) = self.best else { return Step::Done(None) };
            if let Some(plan) = draw(plot, best, &[]) {
                return Step::Done(Some(Box::new(plan)));
            }
            // The room has changed under the winner.
            *self = Search::default();
            return Step::More;
        };
        self.tried += 1;
        let score = draw(plot, candidate, &[]).map(|plan| plan.score.total());
        if let Some(score) = score.filter(|&score| self.best.is_none() || score > self.score) {
            (self.best, self.score) = (Some(candidate), score);
        }
        Step::More
    }

    /// Whether all candidates are drawn, and one has won.
    pub fn is_decided(&self) -> bool {
        self.best.is_some() && self.tried >= self.candidates.len()
    }

    /// The winner, with its towers placed for a line of ramparts. `None` if the room has changed under it.
    pub fn draw_best(&self, plot: &Plot, line: &[Tile]) -> Option<Plan> {
        draw(plot, self.best?, line)
    }

    pub fn progress(&self) -> (usize, usize) {
        (self.tried, self.candidates.len())
    }
}

/// A line that stands was dear, so the base stays behind it if it fits there.
fn draw(plot: &Plot, candidate: Candidate, line: &[Tile]) -> Option<Plan> {
    if plot.hub.is_some_and(|hub| hub != candidate.hub) {
        return None;
    }
    let sheltered = plot.hub.and_then(|hub| plot.sheltered(hub));
    let within = sheltered.and_then(|bounds| draw_within(plot, candidate, line, Some(bounds)));
    within.filter(Plan::is_whole).or_else(|| draw_within(plot, candidate, line, None))
}

/// Each part is placed around those before it, so the order is that of their claim on good ground.
fn draw_within(plot: &Plot, candidate: Candidate, line: &[Tile], bounds: Option<Grid<bool>>) -> Option<Plan> {
    let mut draft = Draft::new(plot, candidate.hub);
    draft.bounds = bounds.map(Rc::new);
    core::place(&mut draft, candidate.turn())?;
    labs::place_chosen(&mut draft);
    anchors::place(&mut draft);
    core::complete(&mut draft);
    labs::place(&mut draft);
    pods::place(&mut draft);
    towers::place(&mut draft, line);
    Some(finish::finish(draft))
}

/// A good tile for a spawn at a fraction of a search's cost, for a colony that cannot wait for its plan.
pub fn first_spawn_tile(room: &Room) -> Option<Tile> {
    let plot = Plot::of(room)?;
    candidates::shortlist(&plot).into_iter().find_map(|candidate| draw(&plot, candidate, &[])?.first_spawn)
}
