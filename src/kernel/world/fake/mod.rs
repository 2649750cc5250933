//! A `Host` for native tests. A test stages rooms and objects, and reads back what the bot asked,
//! ordered and saved.
//!
//! It is no game engine: creeps walk, carry, work and are spawned, and nothing fights, tires or decays. What the bot
//! achieves is shown on the official engine.

mod answers;
mod effects;
mod record;
mod scene;
mod sight;
mod staging;
mod walking;

pub use record::Record;
pub use scene::{FakeController, FakeCreep, Kind, Object, Scene, US, id_of};

use super::Recipe;
use crate::kernel::game::Resource;
use std::cell::{Ref, RefCell, RefMut};

use super::Intent;
use crate::kernel::game::{Pos, RoomName};

#[derive(Default)]
pub struct FakeHost {
    scene: RefCell<Scene>,
    record: RefCell<Record>,
    /// Accepted in this tick, and not yet carried out.
    pending: RefCell<Vec<Intent<'static>>>,
}

impl FakeHost {
    /// The game's state, to stage or to look at.
    pub fn scene(&self) -> RefMut<'_, Scene> {
        self.scene.borrow_mut()
    }

    /// All that the bot has left behind.
    pub fn record(&self) -> Ref<'_, Record> {
        self.record.borrow()
    }

    pub fn record_mut(&self) -> RefMut<'_, Record> {
        self.record.borrow_mut()
    }

    /// Carries out the tick's intents, and begins the next tick.
    pub fn end_tick(&self) {
        let (mut scene, intents) = (self.scene(), self.pending.take());
        intents.iter().for_each(|intent| effects::apply(&mut scene, intent));
        walking::settle(&mut scene, &intents);
        effects::pass_time(&mut scene);
        self.record_mut().intents = intents;
    }
}

/// Reads `W7N3:25,25`.
pub fn pos(text: &str) -> Pos {
    text.parse().unwrap()
}

pub fn room(name: &str) -> RoomName {
    name.parse().unwrap()
}

/// From the game's own table.
pub fn recipe(product: Resource) -> Option<Recipe> {
    let recipe = product.commodity_recipe()?;
    let (amount, cooldown, level) = (recipe.amount, recipe.cooldown, recipe.level.unwrap_or(0));
    Some(Recipe { amount, cooldown, level, inputs: recipe.components.into_iter().collect() })
}
