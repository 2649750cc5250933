//! Spreads one resource by affinity: lots move along the steepest slope for as long as that evens things out.
//!
//! A colony at or under its target has the affinity 1 - stock / target. One over it has minus the mean of those. The
//! slope is the difference of affinity over the distance.

/// Lots shifted in one plan. The next plan goes on from there.
const MOST_SHIFTS: u32 = 32;
/// Less than this share of a lot is not worth sending.
const LEAST_SHARE: u32 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holding {
    /// With what is on its way.
    pub stock: u32,
    pub target: u32,
    /// It never gives what would take it below this.
    pub keep: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transfer {
    pub from: usize,
    pub to: usize,
    pub amount: u32,
}

impl Holding {
    /// `None` for one that is over its target, or exempt.
    fn affinity(self) -> Option<f32> {
        (self.target > 0 && self.stock <= self.target).then(|| 1.0 - self.stock as f32 / self.target as f32)
    }

    /// A shift between two that are short narrows their affinities exactly when it lowers the sum of this.
    /// Holding every shift to that is what makes a plan end.
    fn strain(self, stock: u32) -> f64 {
        f64::from(self.target.saturating_sub(stock)).powi(2) / f64::from(self.target.max(1))
    }
}

/// `nearness` has a row for each sender: 1 / distance to each receiver, or 0 where nothing can go.
pub fn balance(holdings: &[Holding], nearness: &[f32], lot: u32) -> Vec<Transfer> {
    let (mut holdings, mut transfers) = (holdings.to_vec(), Vec::<Transfer>::new());
    let mut affinities = vec![0.0; holdings.len()];
    for _ in 0..MOST_SHIFTS {
        let (count, sum) =
            holdings.iter().filter_map(|it| it.affinity()).fold((0.0, 0.0), |(n, sum), a| (n + 1.0, sum + a));
        for (affinity, holding) in affinities.iter_mut().zip(&holdings) {
            *affinity = holding.affinity().unwrap_or(-sum / f32::max(count, 1.0));
        }
        let Some(shift @ Transfer { from, to, amount }) = steepest(&holdings, &affinities, nearness, lot) else {
            break;
        };
        holdings[from].stock -= amount;
        holdings[to].stock += amount;
        net(&mut transfers, shift, &|from, to| {
            if from == to { 0.0 } else { 1.0 / nearness[from * holdings.len() + to] }
        });
    }
    transfers.retain(|transfer| transfer.amount > 0);
    transfers
}

/// Adds a shift. Goods that would pass through a colony go straight, unless that is farther, and those that would
/// come back stay.
fn net(transfers: &mut Vec<Transfer>, mut shift: Transfer, distance: &dyn Fn(usize, usize) -> f32) {
    for index in 0..transfers.len() {
        let leg = transfers[index];
        let (first, second) = if leg.to == shift.from { (leg, shift) } else { (shift, leg) };
        let amount = leg.amount.min(shift.amount);
        let is_shorter = || {
            distance(first.from, second.to) <= distance(first.from, first.to) + distance(second.from, second.to) + 0.01
        };
        if amount > 0 && first.to == second.from && is_shorter() {
            (transfers[index].amount, shift.amount) = (leg.amount - amount, shift.amount - amount);
            if first.from != second.to {
                net(transfers, Transfer { from: first.from, to: second.to, amount }, distance);
            }
        }
    }
    match transfers.iter_mut().find(|it| (it.from, it.to) == (shift.from, shift.to)) {
        Some(same) => same.amount += shift.amount,
        None => transfers.push(shift),
    }
}

fn steepest(holdings: &[Holding], affinities: &[f32], nearness: &[f32], lot: u32) -> Option<Transfer> {
    let (mut best, mut most) = (None, 0.0);
    for (from, (giver, row)) in holdings.iter().zip(nearness.chunks(holdings.len().max(1))).enumerate() {
        let (spare, own) = (giver.stock.saturating_sub(giver.keep).min(lot), affinities[from]);
        if spare * LEAST_SHARE < lot {
            continue;
        }
        for (to, (near, affinity)) in row.iter().zip(affinities).enumerate() {
            let slope = (affinity - own) * near;
            if slope > most {
                let taker = holdings[to];
                let amount = spare.min(taker.target.saturating_sub(taker.stock));
                let relief = taker.strain(taker.stock) - taker.strain(taker.stock + amount);
                if amount * LEAST_SHARE >= lot
                    && relief > giver.strain(giver.stock - amount) - giver.strain(giver.stock) + 1e-6
                {
                    (best, most) = (Some(Transfer { from, to, amount }), slope);
                }
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const LOT: u32 = 1000;

    fn in_a_row(count: usize) -> Vec<f32> {
        (0..count * count)
            .map(|at| (at / count).abs_diff(at % count))
            .map(|d| if d == 0 { 0.0 } else { 1.0 / d as f32 })
            .collect()
    }

    fn plan(pairs: &[(u32, u32)]) -> Vec<(usize, usize, u32)> {
        let holdings: Vec<_> = pairs.iter().map(|&(stock, target)| Holding { stock, target, keep: 0 }).collect();
        balance(&holdings, &in_a_row(pairs.len()), LOT).iter().map(|it| (it.from, it.to, it.amount)).collect()
    }

    #[test]
    fn the_nearest_surplus_gives_and_scarcity_is_shared_by_target() {
        assert_eq!(plan(&[(9000, 0), (0, 0), (9000, 0), (500, 3000)]), [(2, 3, 2500)]);
        assert_eq!(plan(&[(6000, 10_000), (0, 20_000)]), [(0, 1, 4000)]);
        assert_eq!(plan(&[(9000, 100), (5000, 0), (0, 0)]), []);
    }

    #[test]
    fn goods_go_in_legs_where_no_way_is_direct() {
        let holdings = [(9000, 0), (2000, 2000), (0, 2000)].map(|(stock, target)| Holding { stock, target, keep: 0 });
        let nearness = [0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 0.0];
        let mut legs: Vec<_> =
            balance(&holdings, &nearness, LOT).iter().map(|it| (it.from, it.to, it.amount)).collect();
        legs.sort_unstable();
        // A second lot would only move the lack from the last colony to the middle one.
        assert_eq!(legs, [(0, 1, 1000), (1, 2, 1000)]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

        #[test]
        fn balancing_ends_conserves_goods_and_never_sends_both_ways(
            mut holdings in vec((0..30_000u32, prop_oneof![Just(0), 0..20_000u32], 0..2000u32), 1..20)
                .prop_map(|all| all.into_iter().map(|(stock, target, keep)| Holding { stock, target, keep }).collect::<Vec<_>>()),
        ) {
            let (start, nearness) = (holdings.clone(), in_a_row(holdings.len()));
            for round in 0.. {
                let transfers = balance(&holdings, &nearness, LOT);
                if transfers.is_empty() {
                    break;
                }
                prop_assert!(round < 50, "it never settles");
                prop_assert!(transfers.iter().all(|a| transfers.iter().all(|b| a.to != b.from)));
                transfers.iter().for_each(|it| holdings[it.to].stock += it.amount);
                transfers.iter().for_each(|it| holdings[it.from].stock -= it.amount);
            }
            let total = |all: &[Holding]| all.iter().map(|it| it.stock).sum::<u32>();
            prop_assert_eq!(total(&holdings), total(&start));
            prop_assert!(holdings.iter().zip(&start).all(|(now, then)| now.stock >= then.stock.min(then.keep)));
            let is_short = holdings.iter().any(|it| it.stock + LOT <= it.target);
            prop_assert!(!is_short || holdings.iter().all(|it| it.stock < it.target.max(it.keep) + LOT));
        }
    }
}
