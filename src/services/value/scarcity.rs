//! The price of CPU. Nobody sells it, so it is bid up while the bot uses more than it may and has run through
//! its savings, until enough work has
//! ceased to pay, and it sinks while there is some to spare.

use crate::kernel::governor::{Governor, RECOVERY_UNTIL};

/// Energy for one CPU: about what a pixel fetches, and more than any optional work brings.
pub(super) const CPU_PRICE: (f32, f32) = (0.1, 60.0);
/// Ticks between two steps.
pub(super) const PERIOD: u32 = 50;
/// The shares of the limit between which the price rests.
const BAND: (f32, f32) = (0.86, 0.94);
/// Hardly any work brings less than this, so a rise begins here.
const FIRST_BITE: f32 = 2.0;
/// Work that was shed goes on until its creeps die, so the steps are small.
const RISE: f32 = 1.1;
const FALL: f32 = 0.96;

/// A rise begins from `bid`, below which it would shed nothing.
pub(super) fn next_cpu_price(price: f32, bid: f32, governor: &Governor, limit: u32) -> f32 {
    let load = governor.lasting_charge() / limit.max(1) as f32;
    let has_savings = governor.bucket() >= RECOVERY_UNTIL || governor.is_refilling();
    let is_falling = !has_savings && governor.drain() > 0.0;
    let next = match load {
        _ if !has_savings && load > if is_falling { BAND.0 } else { BAND.1 } => (price.max(bid) * RISE).max(FIRST_BITE),
        _ if load < BAND.0 / 2.0 => price * FALL * FALL * FALL,
        _ if load < BAND.1 && has_savings => price * FALL,
        _ => price,
    };
    next.clamp(CPU_PRICE.0, CPU_PRICE.1)
}
