//! Families of bodies. Each is a function of one number, its count of key parts.

use crate::kernel::game::constants::MAX_CREEP_SIZE;
use crate::kernel::game::{Body, Part};

/// An upgrader walks once, so it gets just the legs to arrive within this many ticks, at this least and most ticks a step.
const LONGEST_COMMUTE: u32 = 80;
const UPGRADER_PACE: (u32, u32) = (3, 7);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyTemplate {
    /// Stands at a source. It needs CARRY only to load a link or to mend its container.
    Harvester {
        carries: bool,
    },
    Hauler {
        paved: bool,
    },
    /// Stands at the controller and is fed. `walk` is its way there, in ticks at full speed.
    Upgrader {
        walk: u32,
    },
    /// A builder that haulers feed.
    FedBuilder,
    /// Fetches its own energy.
    Worker,
    /// A harvester that walks far.
    Miner {
        carries: bool,
    },
    Scout,
    Reserver,
    Claimer,
    /// A worker that walks at full speed loaded, off the road.
    Pioneer,
    /// Has this many CARRY parts for four WORK, and walks at full speed loaded.
    Prospector {
        carry_quarters: u32,
    },
    Defender {
        paved: bool,
    },
    /// Keeps pace off the road, and heals once it is large enough.
    Guard,
}

impl BodyTemplate {
    /// The largest body of at most `parts` key parts that `energy` buys.
    pub fn best(self, parts: u32, energy: u32) -> Option<Body> {
        let (mut best, mut least, mut most) = (None, 1, parts.min(MAX_CREEP_SIZE));
        // A body only grows with its key parts, so halving finds the last that fits.
        while least <= most {
            let size = least.midpoint(most);
            match self.within(size, energy) {
                None => most = size - 1,
                fitting => (best, least) = (fitting, size + 1),
            }
        }
        best
    }

    fn within(self, size: u32, energy: u32) -> Option<Body> {
        let half = size.div_ceil(2);
        let body = match self {
            BodyTemplate::Harvester { carries } => {
                // It walks once in its life, so legs are the first thing to save on.
                let carry = if carries { (size / 2).max(1) } else { 0 };
                let trimmed = (1..=half).rev().map(|moves| Body::worker(size, carry, moves));
                return trimmed.chain([Body::worker(size, carry.min(1), 1)]).find(|body| body.fits(energy));
            }
            BodyTemplate::Hauler { paved } => Body::worker(0, size, if paved { half } else { size }),
            BodyTemplate::Upgrader { walk } => {
                let pace = (LONGEST_COMMUTE / walk.max(1)).clamp(UPGRADER_PACE.0, UPGRADER_PACE.1);
                Body::worker(size, (size / 5).max(1), size.div_ceil(pace))
            }
            BodyTemplate::FedBuilder => Body::worker(size, half, half),
            BodyTemplate::Worker => Body::worker(size, size, size),
            BodyTemplate::Miner { carries } => Body::worker(size, carries.into(), half),
            // Five MOVE parts cross a swamp at full speed.
            BodyTemplate::Claimer => {
                return (1..=5)
                    .rev()
                    .map(|moves| Body::worker(0, 0, moves).with(Part::Claim, size))
                    .find(|body| body.fits(energy));
            }
            BodyTemplate::Pioneer => Body::worker(size, size, 2 * size),
            BodyTemplate::Scout => Body::worker(0, 0, size),
            BodyTemplate::Reserver => Body::worker(0, 0, size).with(Part::Claim, size),
            BodyTemplate::Prospector { carry_quarters } => {
                let carry = (size * carry_quarters).div_ceil(4);
                Body::worker(size, carry, size + carry)
            }
            BodyTemplate::Defender { paved } => {
                Body::worker(0, 0, if paved { half } else { size }).with(Part::Attack, size)
            }
            BodyTemplate::Guard => {
                Body::worker(0, 0, size + size / 4).with(Part::RangedAttack, size).with(Part::Heal, size / 4)
            }
        };
        body.fits(energy).then_some(body)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_comes_before_legs_in_a_harvester() {
        let best = |energy| BodyTemplate::Harvester { carries: false }.best(5, energy);
        assert_eq!(best(149), None);
        assert_eq!(best(300), Some(Body::worker(2, 0, 1)));
        assert_eq!(best(550), Some(Body::worker(5, 0, 1)));
        assert_eq!(best(5000), Some(Body::worker(5, 0, 3)));
    }

    #[test]
    fn the_best_body_is_the_largest_that_fits() {
        use BodyTemplate::*;
        let flagged = [false, true].into_iter().flat_map(|is| {
            [Harvester { carries: is }, Hauler { paved: is }, Miner { carries: is }, Defender { paved: is }]
        });
        let others = [Upgrader { walk: 20 }, Prospector { carry_quarters: 3 }, FedBuilder, Worker, Scout, Reserver];
        for template in flagged.chain(others).chain([Claimer, Pioneer, Guard]) {
            for (parts, energy) in [0, 1, 7, 99].into_iter().flat_map(|n| (0..260).map(move |step| (n, step * 50))) {
                let largest = (1..=parts).rev().find_map(|size| template.within(size, energy));
                assert_eq!(template.best(parts, energy), largest, "{template:?} {parts} {energy}");
            }
        }
    }

    #[test]
    fn no_body_passes_fifty_parts_or_its_budget() {
        let designs = [BodyTemplate::Hauler { paved: true }, BodyTemplate::Upgrader { walk: 30 }, BodyTemplate::Worker];
        for (template, energy) in designs.into_iter().zip([12_900, 2300, 12_900]) {
            let body = template.best(200, energy).unwrap();
            assert!(body.size() <= 50 && body.cost() <= energy && body.size() > 25, "{body}");
        }
    }
}
