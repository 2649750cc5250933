//! What a lot of a commodity takes, from the deposit's yield up, less the stages that are there already.

use super::chain::{Recipes, Step};
use crate::kernel::game::Resource::{self, *};
use crate::kernel::game::Stock;

/// A deposit's yield, and what is made of it at each factory level. Each takes only those before it and the common ones.
pub(super) type Family = [Resource; 7];
pub(super) const FAMILIES: [Family; 4] = [
    [Silicon, Wire, Switch, Transistor, Microchip, Circuit, Device],
    [Metal, Alloy, Tube, Fixtures, Frame, Hydraulics, Machine],
    [Biomass, Cell, Phlegm, Tissue, Muscle, Organoid, Organism],
    [Mist, Condensate, Concentrate, Extract, Spirit, Emanation, Essence],
];
/// Made of bars alone, but only in a factory of their level.
pub(super) const COMMON: [Resource; 3] = [Composite, Crystal, Liquid];

/// Whether it is a link of some chain, and so goes from colony to colony. Bars are made where they are used.
pub(super) fn is_stage(resource: Resource) -> bool {
    FAMILIES.as_flattened().contains(&resource) || COMMON.contains(&resource)
}

#[derive(Debug, Default)]
pub(super) struct Bill {
    /// The last first.
    pub steps: Vec<Step>,
    /// Stages that are there, and the deposit's yield whether or not it is.
    pub drawn: Stock,
    /// Bars and energy.
    pub supplies: Stock,
}

impl Bill {
    /// `None` if `recipes` lacks one that it takes.
    pub fn of(family: &Family, goal: Resource, runs: u32, held: &Stock, recipes: Recipes) -> Option<Bill> {
        let mut bill = Bill::default();
        let mut wanted = Stock::of(goal, runs * recipes(goal)?.amount);
        for &stage in family[1..].iter().rev().chain(&COMMON) {
            let units = wanted.take(stage, u32::MAX);
            let there = if stage == goal { 0 } else { units.min(held.get(stage)) };
            bill.drawn.add(Some(stage), there);
            if units > there {
                let step = Step::of(stage, units - there, recipes).ok()?;
                step.inputs().for_each(|(input, amount)| wanted.add(Some(input), amount));
                bill.steps.push(step);
            }
        }
        bill.drawn.add(Some(family[0]), wanted.take(family[0], u32::MAX));
        Some(Bill { supplies: wanted, ..bill })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::world::fake::recipe as recipes;

    #[test]
    fn a_stage_that_two_steps_take_is_made_once_and_what_is_there_is_not() {
        let bill = Bill::of(&FAMILIES[0], Microchip, 1, &Stock::of(Switch, 3), &recipes).unwrap();
        let steps: Vec<_> = bill.steps.iter().map(|step| (step.product, step.runs)).collect();
        assert_eq!(steps, [(Microchip, 1), (Transistor, 2), (Switch, 1), (Wire, 10), (Composite, 3)]);
        assert_eq!((bill.drawn.get(Switch), bill.drawn.get(Silicon)), (3, 1000));
    }

    #[test]
    fn every_chain_ends_in_bars_and_energy_and_needs_each_of_its_levels() {
        for family in &FAMILIES {
            let bill = Bill::of(family, family[6], 1, &Stock::default(), &recipes).unwrap();
            assert!(bill.supplies.iter().all(|(it, _)| !is_stage(it)), "{bill:?}");
            let without_second = &|it| recipes(it).filter(|recipe| recipe.level != 2);
            assert!(Bill::of(family, family[6], 1, &Stock::default(), without_second).is_none());
        }
    }
}
