//! Rules of the game that its constant tables leave as arithmetic.

use super::Body;
use super::constants::*;

/// The life that a spawn gives a creep in one tick of renewal, and the energy that it takes.
pub fn renewal(body: Body) -> (u32, u32) {
    let (percent, ticks) = ((SPAWN_RENEW_RATIO * 100.0).round() as u32, 100 * body.spawn_time().max(1));
    (percent * CREEP_LIFE_TIME / ticks, (percent * body.cost()).div_ceil(ticks))
}

/// Energy that a pile loses in one tick.
pub fn pile_decay(amount: u32) -> u32 {
    amount.div_ceil(ENERGY_DECAY)
}

/// Energy lost when a link sends `amount`.
pub fn link_loss(amount: u32) -> u32 {
    let percent = (LINK_LOSS_RATIO * 100.0).round() as u32;
    (amount * percent).div_ceil(100)
}

/// A tower's effect at `range`, given its power at best.
pub fn tower_effect(power: u32, range: u32) -> u32 {
    let (best, worst) = (u32::from(TOWER_OPTIMAL_RANGE), u32::from(TOWER_FALLOFF_RANGE));
    let falloff = TOWER_FALLOFF * f64::from(range.clamp(best, worst) - best) / f64::from(worst - best);
    (f64::from(power) * (1.0 - falloff)).round() as u32
}

/// What a nuke does to a tile at `range` from where it lands.
pub fn nuke_damage(range: u32) -> u32 {
    match range {
        0 => NUKE_DAMAGE_RANGE_0,
        1 | 2 => NUKE_DAMAGE_RANGE_2,
        _ => 0,
    }
}

/// WORK parts that empty a source of that capacity just as it refills.
pub fn work_to_drain(capacity: u32) -> u32 {
    capacity.div_ceil(ENERGY_REGEN_TIME * HARVEST_POWER)
}

/// CARRY parts that move `rate` a tick over a round trip of that many ticks.
pub fn carry_for(rate: f32, round_trip: u32) -> f32 {
    rate * round_trip as f32 / CARRY_CAPACITY as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_match_the_engine() {
        assert_eq!([pile_decay(1), pile_decay(1000), pile_decay(1001)], [1, 1, 2]);
        assert_eq!([link_loss(800), link_loss(1)], [24, 1]);
        assert_eq!([tower_effect(600, 5), tower_effect(600, 10), tower_effect(600, 30)], [600, 450, 150]);
        assert_eq!([work_to_drain(3000), work_to_drain(1500)], [5, 3]);
    }

    #[test]
    fn a_renewal_rounds_its_life_down_and_its_price_up() {
        let bodies = [Body::worker(0, 5, 5), Body::worker(0, 8, 8), Body::worker(6, 1, 3)];
        assert_eq!(bodies.map(renewal), [(60, 20), (37, 20), (60, 32)]);
    }
}
