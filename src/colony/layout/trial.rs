//! Tries a room that is not ours for a base, one candidate at a time.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::planner::{Plot, Search, Step};
use crate::kernel::game::{Terrain, Tile};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Trial(Search);

impl Trial {
    /// `None` until it has ended. Then the plan's score, or 0 where no whole base fits.
    pub fn step(
        &mut self,
        terrain: Rc<Terrain>,
        controller: Tile,
        sources: Vec<Tile>,
        mineral: Option<Tile>,
    ) -> Option<u32> {
        match self.0.step(&Plot::new(terrain, controller, sources, mineral, &[])) {
            Step::More => None,
            Step::Done(plan) => Some(plan.filter(|plan| plan.is_whole()).map_or(0, |plan| plan.score().total() as u32)),
        }
    }
}
