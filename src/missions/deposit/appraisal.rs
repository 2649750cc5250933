//! What one harvester's life at a deposit would bring. It is advice: the gates decide.

use crate::kernel::game::constants::{
    CARRY_CAPACITY, CREEP_LIFE_TIME, DEPOSIT_EXHAUST_MULTIPLY, DEPOSIT_EXHAUST_POW, HARVEST_DEPOSIT_POWER,
};
use crate::kernel::game::{Body, Part, Resource, StructureType};
use crate::missions::Home;
use crate::services::roster::{BodyTemplate, Share};

/// Ticks of life kept in hand for the last walk home.
pub const HOMEWARD_MARGIN: u32 = 40;
/// The longest walks that count as short and as standard.
const ROUTE_CLASSES: (u32, u32) = (100, 200);
/// What an order waits for is worth this much more.
const LACKING_FACTOR: f32 = 1.5;

/// What industry knows of a resource. Each part reads as unknown until it says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Market {
    /// The energy that the bot's own sale of a unit would buy. `None` where the market sets no price.
    pub price: Option<f32>,
    /// A factory order waits for it.
    pub is_lacking: bool,
    pub stock: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Appraisal {
    pub body: Body,
    /// Units brought home in one life.
    pub units: u32,
    /// Their worth in energy.
    pub worth: f32,
}

/// The longer the way, the more of the body is hold.
pub fn template_for(travel: u32) -> BodyTemplate {
    let carry_quarters = match travel {
        _ if travel <= ROUTE_CLASSES.0 => 2,
        _ if travel <= ROUTE_CLASSES.1 => 3,
        _ => 5,
    };
    // It walks at full speed loaded.
    BodyTemplate::of(Part::Work)
        .with(Part::Carry, Share::Per(carry_quarters, 4))
        .with(Part::Move, Share::Per(4 + carry_quarters, 4))
}

impl Market {
    pub fn of(home: Home, resource: Resource) -> Market {
        let stores = home.room.storage().into_iter().chain(home.room.mine(StructureType::Terminal));
        let colony = home.industry.colony(home.room.name);
        Market {
            stock: stores.map(|store| home.world.stock(store.handle).get(resource)).sum(),
            price: colony.and_then(|colony| colony.worth(resource)),
            is_lacking: colony.is_some_and(|colony| colony.lacks.get(resource) > 0),
        }
    }
}

impl Appraisal {
    /// `cooldown` is the deposit's last, and `lifetime` the ticks until it decays if nobody harvests it.
    pub fn of(
        travel: u32,
        (cooldown, lifetime): (u32, u32),
        energy: u32,
        market: Market,
        default_value: f32,
    ) -> Appraisal {
        let body = template_for(travel).best(u32::MAX, energy).unwrap_or_default();
        let units = if lifetime > body.spawn_time() + travel { life_yield(body, travel, cooldown) } else { 0 };
        let price = market.price.unwrap_or(default_value);
        // What the factory will use needs no buyer.
        let value = if market.is_lacking { price.max(default_value) * LACKING_FACTOR } else { price };
        Appraisal { body, units, worth: units as f32 * value }
    }

    /// How many times it pays for its body.
    pub fn return_on_cost(&self) -> f32 {
        self.worth / self.body.cost().max(1) as f32
    }

    /// From 0 to 100.
    pub fn score(&self) -> f32 {
        (100.0 * (1.0 - 1.0 / self.return_on_cost().max(0.01))).max(0.0)
    }
}

/// Plays one life through: each harvest lengthens the pause after the next.
fn life_yield(body: Body, travel: u32, cooldown: u32) -> u32 {
    let (power, hold) = (body.count(Part::Work) * HARVEST_DEPOSIT_POWER, body.count(Part::Carry) * CARRY_CAPACITY);
    let taken = (cooldown.saturating_sub(1) as f32 / DEPOSIT_EXHAUST_MULTIPLY).powf(1.0 / DEPOSIT_EXHAUST_POW);
    let (mut tick, mut units) = (travel, 0);
    while power > 0 && tick + travel + HOMEWARD_MARGIN < CREEP_LIFE_TIME {
        let loads = units / hold.max(1);
        units += power;
        tick += ((DEPOSIT_EXHAUST_MULTIPLY * (taken + units as f32).powf(DEPOSIT_EXHAUST_POW)).ceil() as u32).max(1);
        tick += if units / hold.max(1) > loads { 2 * travel } else { 0 };
    }
    units
}

#[cfg(test)]
mod tests {
    use super::*;

    fn appraise(travel: u32, cooldown: u32, market: Market) -> Appraisal {
        Appraisal::of(travel, (cooldown, 50_000), 2300, market, 10.0)
    }

    #[test]
    fn a_fresh_near_deposit_repays_and_a_spent_or_distant_one_does_not() {
        let returns = |travel, cooldown| appraise(travel, cooldown, Market::default()).return_on_cost();
        assert!(returns(120, 0) > 4.0 && returns(120, 100) < 1.0 && returns(750, 0) == 0.0);
        assert_eq!(Appraisal::of(120, (0, 150), 2300, Market::default(), 10.0).units, 0);
    }

    #[test]
    fn there_are_three_bodies_and_the_longest_way_has_the_largest_hold() {
        let holds = [60, 150, 300].map(|travel| appraise(travel, 0, Market::default()).body.count(Part::Carry));
        assert!(holds[0] < holds[1] && holds[1] < holds[2], "{holds:?}");
    }

    #[test]
    fn a_price_replaces_the_default_and_what_an_order_lacks_needs_no_buyer() {
        let worth = |price, is_lacking| appraise(120, 0, Market { price, is_lacking, stock: 0 }).worth;
        assert_eq!(
            [worth(Some(20.0), false), worth(None, true), worth(Some(0.0), false), worth(Some(0.0), true)],
            [2.0, 1.5, 0.0, 1.5].map(|factor| factor * worth(None, false))
        );
    }
}
