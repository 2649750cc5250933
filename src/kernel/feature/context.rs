//! How commands, stats and visuals reach the features, which the kernel does not know by name.

use std::any::{Any, type_name};

use super::{Feature, Hooks};
use crate::kernel::settings::{Config, Settings};
use crate::kernel::world::World;

/// Every feature, found by its type. Whoever has only `&Context` can change none of them.
pub struct Context<'a> {
    pub world: &'a World,
    features: Vec<&'a mut dyn Feature>,
}

/// A feature can name only those of its own and lower groups, which are all registered. A test runs every hook.
#[expect(clippy::panic)]
fn unregistered<T>() -> ! {
    panic!("{} is not registered, or is lent out", type_name::<T>())
}

fn is<T: Any>(feature: &dyn Feature) -> bool {
    (feature as &dyn Any).is::<T>()
}

impl<'a> Context<'a> {
    pub fn new(world: &'a World, features: Vec<&'a mut dyn Feature>) -> Context<'a> {
        Context { world, features }
    }

    pub fn features(&self) -> impl Iterator<Item = &dyn Feature> {
        self.features.iter().flat_map(|feature| feature.with_members())
    }

    pub fn hooks(&self) -> impl Iterator<Item = &'static Hooks> {
        self.features().map(Feature::hooks)
    }

    pub fn settings(&self) -> &Settings {
        self.get::<Config>().settings()
    }

    pub fn get<T: Any>(&self) -> &T {
        let found = self.features().find_map(|feature| (feature as &dyn Any).downcast_ref());
        found.unwrap_or_else(|| unregistered::<T>())
    }

    pub fn get_mut<T: Any>(&mut self) -> &mut T {
        let found = self.features.iter_mut().find_map(|feature| find_mut(&mut **feature));
        found.unwrap_or_else(|| unregistered::<T>())
    }

    /// Changes one feature while the others stay at hand.
    pub fn lend<T: Any, R>(&mut self, work: impl FnOnce(&mut T, &mut Context<'a>) -> R) -> R {
        let holds = |feature: &&mut dyn Feature| feature.with_members().any(is::<T>);
        let index = self.features.iter().position(holds).unwrap_or_else(|| unregistered::<T>());
        let holder = self.features.remove(index);
        let result = work(find_mut(holder).unwrap_or_else(|| unregistered::<T>()), self);
        self.features.insert(index, holder);
        result
    }
}

fn find_mut<T: Any>(holder: &mut dyn Feature) -> Option<&mut T> {
    let place = holder.with_members().position(is::<T>)?;
    let feature = if place == 0 { holder } else { holder.member_mut(place - 1)? };
    (feature as &mut dyn Any).downcast_mut()
}
