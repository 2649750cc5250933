//! What goods are worth in energy where the market sets no price: raw goods by what it takes to get them, and
//! products by their inputs. So making something never looks like a gain unless somebody pays for it.

use crate::kernel::game::Resource::{self, *};
use crate::kernel::world::World;

pub(super) fn worth(world: &World, resource: Resource, power: f32, price: &dyn Fn(Resource) -> f32) -> f32 {
    match resource {
        Energy => 1.0,
        Hydrogen | Oxygen | Utrium | Lemergium | Keanium | Zynthium => 1.5,
        Catalyst | Ops => 4.0,
        Silicon | Metal | Biomass | Mist => 10.0,
        Power => power,
        _ => match (resource.reaction_components(), world.host().recipe(resource)) {
            (Some(inputs), _) => inputs.into_iter().map(price).sum(),
            (_, Some(recipe)) => {
                let inputs = recipe.inputs.iter().map(|&(input, amount)| price(input) * amount as f32);
                inputs.sum::<f32>() / recipe.amount.max(1) as f32
            }
            _ => 0.0,
        },
    }
}
