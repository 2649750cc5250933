//! The factory holds the inputs of one step, for a few runs ahead, and nothing else for long.

use super::IndustryBlocker;
use super::chain::{Chain, Step};
use super::facilities::Facilities;
use crate::kernel::game::{Resource, Stock, StructureType};
use crate::kernel::world::{Intent, Property};

/// Inputs are brought for this many runs, once they are down to half of that.
const RUNS_AHEAD: u32 = 6;
/// The product is taken away from this much.
const BATCH: u32 = 1000;

/// A power creep is called this many ticks before the factory has cooled down.
const CALL_TICKS: u32 = 20;

impl Facilities<'_> {
    /// What making that much takes, out of `pool`. What needs a factory of another level counts as lacking.
    pub fn chain(&self, product: Resource, amount: u32, pool: &mut Stock) -> Result<Chain, IndustryBlocker> {
        let last = Step::of(product, amount, &|it| self.inputs.world.host().recipe(it))?;
        if last.recipe.level > 0 && last.recipe.level != self.factory_level() {
            return Err(IndustryBlocker::FactoryLevel { resource: product, level: last.recipe.level });
        }
        let chain = Chain::of(last, pool, &|it| self.recipe(it));
        chain.steps.iter().try_for_each(|step| self.check(step.plant))?;
        Ok(chain)
    }

    pub fn clear_factory(&mut self, step: Option<&Step>) {
        let Some(factory) = self.factory.clone() else { return };
        for (resource, amount) in factory.stock.iter() {
            let kept = step.map_or(0, |step| match step.inputs().find(|&(input, _)| input == resource) {
                Some((_, wanted)) => wanted,
                None if resource == step.product && amount < BATCH => amount,
                None => 0,
            });
            self.clear(&factory, resource, amount.saturating_sub(kept));
        }
    }

    /// Returns the units made, and the cooldown that held the factory back.
    pub fn produce(&mut self, step: &Step) -> Result<(u32, u32), IndustryBlocker> {
        let (world, factory) = (self.inputs.world, self.factory.clone().ok_or(self.missing(StructureType::Factory))?);
        let mut is_loaded = true;
        for &(input, each) in &step.recipe.inputs {
            let held = factory.stock.get(input);
            is_loaded &= held >= each;
            if held < each * RUNS_AHEAD / 2 {
                self.bring(&factory, input, (each * step.runs.min(RUNS_AHEAD)).saturating_sub(held));
            }
        }
        if !is_loaded {
            return Err(self.unready(StructureType::Factory));
        }
        let cooling = world.property(factory.handle, Property::Cooldown);
        let level = step.recipe.level;
        self.plants.loaded_level = if cooling <= CALL_TICKS { level } else { 0 };
        if cooling > 0 {
            return Ok((0, cooling));
        } else if level > 0 && world.property(factory.handle, Property::EffectLevel) != level {
            return Err(IndustryBlocker::NotOperated { level });
        }
        world.act(Intent::Produce { factory: factory.handle, resource: step.product })?;
        self.plants.loaded_level = 0;
        Ok((step.recipe.amount, 0))
    }
}
