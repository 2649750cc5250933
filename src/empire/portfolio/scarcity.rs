//! CPU belongs to the whole empire, so grown colonies pool their shares of it and the missions that make the most of it
//! get it, wherever they are. What is refused for want of CPU or spawn time sets the price of each.

use super::allocator::{Contender, Grants};
use crate::kernel::governor::Tier;
use crate::missions::{Budget, Budgets, Denial, Standing};

/// A newcomer takes CPU from another colony's mission that makes less than this share of it.
const WEAKER: f32 = 0.8;
/// A price stays this far below what the weakest admitted mission makes, which therefore still pays.
const BELOW_WEAKEST: f32 = 0.9;

/// The ticks between two changes of the windfall, and the share of the slack by which it changes. That is small, since a
/// mission that begins or ends shows in the load only after many hundreds of ticks.
pub const WINDFALL_PERIOD: u32 = 50;
const WINDFALL_GAIN: f32 = 0.04;
/// Its largest rise, its fall in austerity, and its most either way, as shares of the CPU limit.
const WINDFALL_STEPS: (f32, f32) = (0.008, 0.012);
const MOST_WINDFALL: f32 = 0.4;

/// A colony's part in the pool, as of its last round.
#[derive(Debug, Default)]
pub struct Stake {
    /// The CPU that it puts in.
    pub spare: f32,
    /// The CPU that each of its missions holds, with the energy that it makes of one.
    pub held: Vec<(f32, f32)>,
    /// The most that a mission which found no CPU would have made of one.
    pub refused: f32,
}

impl Stake {
    pub fn of(spare: f32, is_pooled: bool, bids: &[Contender], grants: &Grants) -> Stake {
        let holding = |(bid, grant): (&Contender, &Result<Budgets, Denial>)| match grant {
            Ok(grant) => Some((grant[Budget::Cpu], bid.gain_per_cpu())),
            Err(_) => (bid.standing == Standing::Interrupted).then_some((bid.cpu, bid.gain_per_cpu())),
        };
        let held: Vec<(f32, f32)> = bids.iter().zip(grants).filter_map(holding).collect();
        if !is_pooled {
            // What it refuses is what it would soon take, so only a colony that lacks nothing lends the rest.
            let is_short = refused(bids, grants, Budget::Cpu).next().is_some();
            let left = spare - held.iter().map(|&(cpu, _)| cpu).sum::<f32>();
            return Stake { spare: if is_short { left.min(0.0) } else { left }, ..Stake::default() };
        }
        let refused = refused(bids, grants, Budget::Cpu).map(Contender::gain_per_cpu).fold(0.0, f32::max);
        Stake { spare, held, refused }
    }
}

/// The windfall is the share of the CPU limit that is planned for creeps and not used, since settled ones often stand
/// still. Where colonies need more than their plan it is negative, which sheds the missions that make the least of their
/// CPU. `slack` is the share that may be used, less the load.
pub fn next_windfall(windfall: f32, slack: f32, tier: Tier, stakes: &[&Stake]) -> f32 {
    let can_shed = stakes.iter().any(|stake| !stake.held.is_empty());
    let is_wanted = windfall < 0.0 || stakes.iter().any(|stake| stake.refused > 0.0);
    let next = match () {
        // Austerity hides the load. It may follow a mere reset, so it takes back only what was given.
        _ if tier.is_austere() && slack >= 0.0 => (windfall - WINDFALL_STEPS.1).max(windfall.min(0.0)),
        _ if slack < 0.0 && (can_shed || windfall > 0.0) => windfall + WINDFALL_GAIN * slack,
        _ if slack > 0.0 && is_wanted => windfall + (WINDFALL_GAIN * slack).min(WINDFALL_STEPS.0),
        _ => windfall,
    };
    next.clamp(-MOST_WINDFALL, MOST_WINDFALL)
}

/// The CPU that a colony has for missions, if those of the others that make less of it than `floor` gave way.
fn cpu_above(floor: f32, spare: f32, others: &[&Stake]) -> f32 {
    let left = |stake: &&Stake| stake.spare - stake.held.iter().filter(|it| it.1 >= floor).map(|it| it.0).sum::<f32>();
    (spare + others.iter().map(left).sum::<f32>()).max(0.0)
}

pub fn cpu_envelope(spare: f32, others: &[&Stake]) -> f32 {
    cpu_above(0.0, spare, others)
}

pub fn cpu_limit(bid: &Contender, spare: f32, others: &[&Stake]) -> f32 {
    cpu_above(bid.gain_per_cpu() * if bid.standing == Standing::Incumbent { 1.0 } else { WEAKER }, spare, others)
}

pub fn cpu_price(stakes: &[&Stake]) -> f32 {
    let weakest = stakes.iter().flat_map(|stake| &stake.held).map(|it| it.1).fold(f32::MAX, f32::min);
    price(stakes.iter().map(|stake| stake.refused).fold(0.0, f32::max), weakest)
}

pub fn spawn_price(bids: &[Contender], grants: &Grants, cpu_price: f32) -> f32 {
    let gain = |bid: &Contender| (bid.gain - bid.cpu * cpu_price) / bid.spawn_time.max(0.001);
    let admitted = bids.iter().zip(grants).filter(|(bid, grant)| grant.is_ok() && bid.gain > 0.0);
    let weakest = admitted.map(|(bid, _)| gain(bid)).fold(f32::MAX, f32::min);
    price(refused(bids, grants, Budget::SpawnTime).map(gain).fold(0.0, f32::max), weakest)
}

fn price(best_refused: f32, weakest_admitted: f32) -> f32 {
    (best_refused * WEAKER).min(weakest_admitted * BELOW_WEAKEST)
}

/// The gainful bids that found too little of a budget.
fn refused<'a>(bids: &'a [Contender], grants: &'a Grants, lacking: Budget) -> impl Iterator<Item = &'a Contender> {
    let lacks =
        move |grant: &Result<_, Denial>| matches!(grant, Err(Denial::NoRoom { budget, .. }) if *budget == lacking);
    bids.iter().zip(grants).filter(move |(bid, grant)| bid.gain > 0.0 && lacks(grant)).map(|(bid, _)| bid)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cpu_goes_to_whichever_colony_makes_more_of_it() {
        let other = Stake { spare: 1.0, held: vec![(1.0, 10.0), (1.0, 4.0)], refused: 0.0 };
        let left = |floor| cpu_above(floor, 1.0, &[&other]);
        assert_eq!([left(3.0), left(5.0), left(11.0)], [0.0, 1.0, 2.0]);
    }

    #[test]
    fn the_windfall_grows_only_while_cpu_is_both_unused_and_wanted() {
        let step = |slack, tier, is_wanted: bool| {
            let stake = Stake { refused: is_wanted.into(), held: vec![(1.0, 10.0)], spare: 0.0 };
            next_windfall(0.1, slack, tier, &[&stake]).total_cmp(&0.1) as i32
        };
        assert_eq!(
            [step(0.2, Tier::Abundant, true), step(0.2, Tier::Abundant, false), step(0.0, Tier::Abundant, true)],
            [1, 0, 0]
        );
        assert_eq!([step(-0.1, Tier::Abundant, true), step(0.2, Tier::Constrained, true)], [-1, -1]);
    }

    #[test]
    fn a_load_above_the_plan_sheds_missions_while_there_are_any_and_gives_their_cpu_back_afterwards() {
        let (busy, bare) = (Stake { held: vec![(1.0, 10.0)], ..Stake::default() }, Stake::default());
        assert!(next_windfall(0.0, -0.1, Tier::Abundant, &[&busy]) < 0.0);
        assert_eq!(next_windfall(-0.1, -0.1, Tier::Constrained, &[&bare]), -0.1);
        assert_eq!(next_windfall(0.0, 0.3, Tier::Constrained, &[&busy]), 0.0);
        assert!(next_windfall(-0.1, 0.1, Tier::Abundant, &[&bare]) > -0.1);
    }

    #[test]
    fn the_price_follows_what_is_refused_and_sheds_nothing_that_is_admitted() {
        let price = |refused| cpu_price(&[&Stake { spare: 1.0, held: vec![(1.0, 10.0)], refused }]);
        assert_eq!([price(0.0), price(5.0), price(50.0)], [0.0, 4.0, 9.0]);
    }
}
