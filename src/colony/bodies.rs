//! The bodies of a colony's own creeps.

use crate::kernel::game::Part::{Attack, Carry, Heal, Move, RangedAttack, Work};
use crate::services::roster::BodyTemplate;
use crate::services::roster::Share::{self, AtLeastOneIn, Fixed, Floor, Per};

/// An upgrader walks once, so it gets just the legs to arrive within this many ticks, at this least and most ticks a step.
/// A slower one is pushed back by haulers faster than it walks.
const LONGEST_COMMUTE: u32 = 80;
const UPGRADER_PACE: (u32, u32) = (3, 5);

/// From this level a harvester may get WORK to spare, and save intents. Below it a colony's spawn is scarcer than CPU.
pub const BURST_LEVEL: u32 = 6;

/// A builder that haulers feed.
pub const FED_BUILDER: BodyTemplate = BodyTemplate::of(Work).with(Carry, Per(1, 2)).with(Move, Per(1, 2));
/// Fetches its own energy.
pub const WORKER: BodyTemplate = BodyTemplate::of(Work).with(Carry, Per(1, 1)).with(Move, Per(1, 1));
/// Keeps pace off the road, and heals once it is large enough.
pub const GUARD: BodyTemplate = BodyTemplate::of(RangedAttack).with(Heal, Floor(1, 4)).with(Move, Floor(5, 4));

/// A harvester that can fill the spawn while no hauler lives.
pub const DELIVERING_HARVESTER: BodyTemplate = far_harvester(true).thrifty();

/// Stands at a source. It needs CARRY only to load a link or to mend its container.
pub const fn harvester(carries: bool) -> BodyTemplate {
    BodyTemplate::of(Work).with(Carry, if carries { AtLeastOneIn(2) } else { Fixed(0) }).with(Move, Per(1, 2)).thrifty()
}

/// A harvester that walks far, and so keeps its legs. With fewer it could not get away from a raid.
pub const fn far_harvester(carries: bool) -> BodyTemplate {
    BodyTemplate::of(Work).with(Carry, Fixed(carries as u8)).with(Move, Per(1, 2))
}

pub const fn hauler(paved: bool) -> BodyTemplate {
    BodyTemplate::of(Carry).with(Move, legs(paved))
}

/// Stands at the controller and is fed. `walk` is its way there, in ticks at full speed.
pub fn upgrader(walk: u32) -> BodyTemplate {
    upgrader_with(walk, AtLeastOneIn(5))
}

/// The same with the least hold, which saves spawn time and costs intents. It must stand right beside its supply.
pub fn lean_upgrader(walk: u32) -> BodyTemplate {
    upgrader_with(walk, AtLeastOneIn(9))
}

fn upgrader_with(walk: u32, hold: Share) -> BodyTemplate {
    let pace = (LONGEST_COMMUTE / walk.max(1)).clamp(UPGRADER_PACE.0, UPGRADER_PACE.1);
    BodyTemplate::of(Work).with(Carry, hold).with(Move, Per(1, pace as u8))
}

pub const fn defender(paved: bool) -> BodyTemplate {
    BodyTemplate::of(Attack).with(Move, legs(paved))
}

const fn legs(paved: bool) -> Share {
    Per(1, if paved { 2 } else { 1 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::game::Body;
    use crate::kernel::game::Part;

    #[test]
    fn work_comes_before_legs_in_a_harvester() {
        let best = |energy| harvester(false).best(5, energy);
        assert_eq!(best(149), None);
        assert_eq!(best(300), Some(Body::worker(2, 0, 1)));
        assert_eq!(best(550), Some(Body::worker(5, 0, 1)));
        assert_eq!(best(5000), Some(Body::worker(5, 0, 3)));
    }

    #[test]
    fn the_best_body_is_the_largest_that_fits() {
        let flagged =
            [false, true].into_iter().flat_map(|is| [harvester(is), hauler(is), far_harvester(is), defender(is)]);
        let fixed_legs = BodyTemplate::of(Part::Claim).with(Move, Fixed(5)).thrifty();
        for template in flagged.chain([
            upgrader(20),
            lean_upgrader(20),
            FED_BUILDER,
            WORKER,
            GUARD,
            fixed_legs,
            BodyTemplate::of(Move),
        ]) {
            for (parts, energy) in [0, 1, 7, 99].into_iter().flat_map(|n| (0..260).map(move |step| (n, step * 50))) {
                let largest = (1..=parts).rev().find_map(|size| template.within(size, energy));
                assert_eq!(template.best(parts, energy), largest, "{template:?} {parts} {energy}");
            }
        }
    }

    #[test]
    fn no_body_passes_fifty_parts_or_its_budget() {
        let designs = [hauler(true), upgrader(30), WORKER];
        for (template, energy) in designs.into_iter().zip([12_900, 2300, 12_900]) {
            let body = template.best(200, energy).unwrap();
            assert!(body.size() <= 50 && body.cost() <= energy && body.size() > 25, "{body}");
        }
    }
}
