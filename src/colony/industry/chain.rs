//! Works out what an order still takes from what is there now. No step is saved, so none can go stale.

use super::IndustryBlocker;
use crate::kernel::game::constants::LAB_REACTION_AMOUNT;
use crate::kernel::game::{Resource, Stock, StructureType};
use crate::kernel::world::Recipe;

/// Deeper than any recipe of the game.
const MOST_DEPTH: u32 = 8;

/// What the ground gives. A chain never gets these by unpacking bars or batteries.
pub const BASE_MINERALS: [Resource; 7] = {
    use Resource::*;
    [Hydrogen, Oxygen, Utrium, Lemergium, Keanium, Zynthium, Catalyst]
};

/// The factory's table.
pub(super) type Recipes<'a> = &'a dyn Fn(Resource) -> Option<Recipe>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// A lab or the factory.
    pub plant: StructureType,
    pub product: Resource,
    pub recipe: Recipe,
    pub runs: u32,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Chain {
    /// In the order in which they must run.
    pub steps: Vec<Step>,
    pub lacks: Stock,
}

impl Step {
    pub(super) fn of(product: Resource, amount: u32, recipes: Recipes) -> Result<Step, IndustryBlocker> {
        let (plant, recipe) = match product.reaction_components().zip(product.reaction_time()) {
            Some((inputs, cooldown)) => {
                let inputs = inputs.map(|input| (input, LAB_REACTION_AMOUNT)).into();
                (StructureType::Lab, Recipe { amount: LAB_REACTION_AMOUNT, cooldown, level: 0, inputs })
            }
            None => (StructureType::Factory, recipes(product).ok_or(IndustryBlocker::NoRecipe { resource: product })?),
        };
        Ok(Step { plant, product, runs: amount.div_ceil(recipe.amount.max(1)), recipe })
    }

    /// What all of its runs use.
    pub(super) fn inputs(&self) -> impl Iterator<Item = (Resource, u32)> {
        self.recipe.inputs.iter().map(|&(input, amount)| (input, amount.saturating_mul(self.runs)))
    }
}

impl Chain {
    /// Takes all that the order will use out of `pool`.
    pub fn of(last: Step, pool: &mut Stock, recipes: Recipes) -> Chain {
        let mut chain = Chain::default();
        chain.add(last, pool, recipes, 0);
        chain
    }

    fn add(&mut self, step: Step, pool: &mut Stock, recipes: Recipes, depth: u32) {
        for (input, wanted) in step.inputs() {
            let lack = wanted - pool.take(input, wanted);
            let is_made =
                lack > 0 && depth < MOST_DEPTH && input != Resource::Energy && !BASE_MINERALS.contains(&input);
            match is_made.then(|| Step::of(input, lack, recipes).ok()).flatten() {
                Some(earlier) => self.add(earlier, pool, recipes, depth + 1),
                None => self.lacks.add(Some(input), lack),
            }
        }
        self.steps.push(step);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Resource::*;

    use crate::kernel::world::fake::recipe as recipes;

    fn chain(product: Resource, amount: u32, held: &[(Resource, u32)]) -> Chain {
        let mut pool = Stock::default();
        held.iter().for_each(|&(resource, amount)| pool.add(Some(resource), amount));
        Chain::of(Step::of(product, amount, &recipes).unwrap(), &mut pool, &recipes)
    }

    #[test]
    fn a_chain_makes_only_what_is_not_there_and_counts_a_shared_input_twice() {
        let chain =
            chain(CatalyzedGhodiumAcid, 298, &[(Ghodium, 300), (Hydroxide, 102), (Hydrogen, 400), (Oxygen, 900)]);
        let steps: Vec<_> = chain.steps.iter().map(|step| (step.product, step.runs)).collect();
        assert_eq!(steps, [(GhodiumHydride, 60), (Hydroxide, 40), (GhodiumAcid, 60), (CatalyzedGhodiumAcid, 60)]);
        assert_eq!((chain.lacks.get(Hydrogen), chain.lacks.get(Catalyst), chain.lacks.total()), (100, 300, 400));
    }

    #[test]
    fn bars_are_unpacked_only_on_order() {
        assert_eq!(chain(UtriumBar, 100, &[(UtriumBar, 900), (Energy, 200)]).lacks, Stock::of(Utrium, 500));
        assert_eq!(chain(Utrium, 500, &[(UtriumBar, 100), (Energy, 200)]).lacks.total(), 0);
        assert_eq!(chain(GhodiumMelt, 100, &[]).steps[0].plant, StructureType::Lab);

        assert_eq!(Step::of(Power, 1, &recipes), Err(IndustryBlocker::NoRecipe { resource: Power }));
    }
}
