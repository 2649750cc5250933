//! Shares a colony's envelope among its missions: greedily by rank, in whole requests. It searches no paths.

use super::rank::Rank;
use crate::kernel::game::RoomName;
use crate::kernel::reasons::Named;
use crate::missions::{Bid, Budget, Budgets, Cut, Denial, Mission, NEWCOMER_SHARE, Quota, Standing};
use crate::services::value::Value;

/// Ticks after an admission, or a displacement, before the next.
pub const COOLDOWN: u32 = 100;
/// A newcomer must outrank an incumbent by this much to take its place.
const PREEMPTION_MARGIN: f32 = 4.0;
/// A mission as the allocator weighs it.
#[derive(Clone, Copy, Debug)]
pub struct Contender {
    pub kind: &'static str,
    pub quota: Quota,
    pub room: RoomName,
    /// A digest of its id, which breaks ties.
    pub key: u32,
    pub standing: Standing,
    pub rank: f32,
    pub needs: Budgets,
    /// Charged to the first of its room's objectives alone.
    pub shared: Budgets,
    pub works: f32,
    /// It yields in proportion to the creeps that it gets.
    pub is_divisible: bool,
    /// Energy a tick that it brings, and the CPU and the ticks of a spawn that it takes for that.
    pub gain: f32,
    pub cpu: f32,
    pub spawn_time: f32,
    /// The CPU of its colony's envelope, and what it could take over from weaker missions of other colonies.
    pub cpu_limit: Option<f32>,
}

impl Contender {
    pub fn of(mission: &Mission, value: &Value) -> Option<Contender> {
        let bid @ Bid { key, standing, needs, shared, works, quota, .. } = mission.bid?;
        let (kind, room, rank) = (mission.kind, mission.place.room, Rank::of(bid.priced(value, mission.home)).total());
        let (gain, cpu, spawn_time) = (bid.gain(value, mission.home), bid.cpu(), bid.spawn_time());
        Some(Contender {
            kind,
            quota,
            room,
            key,
            standing,
            rank,
            needs,
            shared,
            works,
            is_divisible: bid.is_persistent,
            gain,
            cpu,
            spawn_time,
            cpu_limit: None,
        })
    }

    /// Energy for one CPU. A mission that is not for gain, such as a war, yields to none that is.
    pub fn gain_per_cpu(&self) -> f32 {
        if self.gain > 0.0 { self.gain / self.cpu.max(0.01) } else { f32::MAX }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub envelope: Result<Budgets, Cut>,

    pub leased: bool,
    pub cooling: bool,
    pub always_cool_down: bool,
    /// Energy for one CPU.
    pub cpu_price: f32,
}

/// What each bid gets, in the order of the bids.
pub type Grants = Vec<Result<Budgets, Denial>>;

fn by_rank(bids: &[Contender], terms: Terms) -> Vec<usize> {
    let mut order: Vec<usize> = (0..bids.len()).collect();
    order.sort_by_key(|&index| bids[index].key);
    order.sort_by_key(|&index| {
        // In the cooldown nobody is displaced.
        let bias = if terms.cooling { 200.0 } else { PREEMPTION_MARGIN };
        let bias = if matches!(bids[index].standing, Standing::Incumbent | Standing::Interrupted) { bias } else { 0.0 };
        u32::MAX - ((bids[index].rank + bias) * 100.0) as u32
    });
    order
}

pub fn allocate(bids: &[Contender], terms: Terms) -> Grants {
    let mut grants: Grants = vec![Err(Denial::Blocked); bids.len()];
    let mut tally = Tally { cooling: terms.cooling, ..Tally::default() };
    for index in by_rank(bids, terms) {
        grants[index] = tally.consider(&bids[index], terms);
    }
    grants
}

/// Adds to the grants as much of their sites as fits the construction budget, and tells each bid why the rest waits.
pub fn allot_works(bids: &[Contender], terms: Terms, grants: &mut Grants) -> Vec<Option<Denial>> {
    let begun: f32 = grants.iter().flatten().map(|grant| grant[Budget::Construction]).sum();
    let mut left = (terms.envelope.unwrap_or_default()[Budget::Construction] - begun).max(0.0);
    let mut denials = vec![None; bids.len()];
    for index in by_rank(bids, terms) {
        let (Ok(grant), need) = (&mut grants[index], bids[index].works) else { continue };
        denials[index] = (need > left).then_some(Denial::WorksWait { need, left });
        grant[Budget::Construction] += need.min(left);
        left -= need.min(left);
    }
    denials
}

#[derive(Default)]
struct Tally {
    spent: Budgets,
    served: Vec<(&'static str, RoomName)>,
    cooling: bool,
}

impl Tally {
    fn consider(&mut self, bid: &Contender, terms: Terms) -> Result<Budgets, Denial> {
        if bid.standing == Standing::Blocked {
            return Err(Denial::Blocked);
        }
        let envelope = terms.envelope.map_err(|cause| Denial::Cut { cause })?;
        let has_sibling = bid.quota.is_per_room && self.served.contains(&(bid.kind, bid.room));
        let needs = if has_sibling { bid.needs } else { bid.needs + bid.shared };
        if bid.standing == Standing::Interrupted {
            self.book(bid, needs, has_sibling);
            return Err(Denial::Blocked);
        }
        let Quota { most, setting, .. } = bid.quota;
        if !has_sibling && self.served.iter().filter(|(kind, _)| *kind == bid.kind).count() as u32 >= most {
            return Err(Denial::Limit { kind: bid.kind, most, setting });
        }
        // A newcomer needs a margin, or each step of the price would start or end something.
        let cost = bid.cpu * terms.cpu_price / if bid.standing == Standing::Incumbent { 1.0 } else { NEWCOMER_SHARE };
        if bid.standing != Standing::Unready && bid.gain > 0.0 && bid.gain < cost {
            return Err(Denial::Outbid { gain: bid.gain, cost });
        }
        for &budget in Budget::ALL {
            // The number of reservations does not drift, and needs no margin.
            let is_exact = bid.standing == Standing::Incumbent || budget == Budget::Reservation;
            let share = if is_exact { 1.0 } else { NEWCOMER_SHARE };
            let limit = bid.cpu_limit.filter(|_| budget == Budget::Cpu).unwrap_or(envelope[budget]);
            let (need, left) = (needs[budget], (limit * share - self.spent[budget]).max(0.0));
            // A spawn that is short of time leaves the farthest source partly unfetched, which beats idling beside it.
            let must_fit = if budget == Budget::SpawnTime && bid.is_divisible { need / 2.0 } else { need };
            if must_fit > left {
                return Err(Denial::NoRoom { budget, need, left });
            }
        }
        match bid.standing {
            Standing::Incumbent => {}
            Standing::Unready => return Err(Denial::WouldFit),
            _ if self.cooling && terms.always_cool_down => return Err(Denial::Cooldown),
            Standing::Candidate if !terms.leased => return Err(Denial::NeedsLease),
            _ => self.cooling = true,
        }
        self.book(bid, needs, has_sibling);
        Ok(needs)
    }

    fn book(&mut self, bid: &Contender, needs: Budgets, has_sibling: bool) {
        self.spent = self.spent + needs;
        self.served.extend((!has_sibling).then_some((bid.kind, bid.room)));
    }
}

#[cfg(test)]
mod tests {
    use enum_map::EnumMap;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const ROOMS: &str = "counted by room";
    const SINGLE: &str = "counted singly";

    fn limited(bids: &[Contender], limits: [u32; 2]) -> Vec<Contender> {
        let quota = |bid: &Contender| Quota {
            most: limits[usize::from(bid.kind == SINGLE)],
            is_per_room: bid.kind == ROOMS,
            ..bid.quota
        };
        bids.iter().map(|bid| Contender { quota: quota(bid), ..*bid }).collect()
    }

    fn each(amount: f32) -> Budgets {
        Budgets(EnumMap::from_fn(|_| amount))
    }

    const STANDINGS: [Standing; 5] =
        [Standing::Incumbent, Standing::Candidate, Standing::Ordered, Standing::Unready, Standing::Blocked];

    fn bid(key: u32, standing: Standing, rank: f32, need: f32) -> Contender {
        let room = format!("W{key}N1").parse().unwrap();
        Contender {
            kind: ROOMS,
            quota: Quota { most: 9, is_per_room: true, setting: "" },
            room,
            key,
            standing,
            rank,
            needs: each(need),
            shared: Budgets::default(),
            works: 0.0,
            is_divisible: false,
            gain: 5.0,
            cpu: 1.0,
            spawn_time: 0.1,
            cpu_limit: None,
        }
    }

    fn terms(size: f32) -> Terms {
        Terms { envelope: Ok(each(size)), leased: true, cooling: false, always_cool_down: false, cpu_price: 0.1 }
    }

    fn winners(bids: &[Contender], terms: Terms) -> Vec<u32> {
        bids.iter().zip(allocate(bids, terms)).filter(|(_, grant)| grant.is_ok()).map(|(bid, _)| bid.key).collect()
    }

    #[test]
    fn a_rising_price_of_cpu_sheds_the_least_valuable_first() {
        let bids = [(1, 9.0), (2, 3.0), (3, 6.0)]
            .map(|(key, gain)| Contender { gain, ..bid(key, Standing::Incumbent, 50.0, 1.0) });
        let kept = |cpu_price| winners(&bids, Terms { cpu_price, ..terms(10.0) });
        assert_eq!([kept(2.0), kept(4.0), kept(7.0), kept(10.0)], [vec![1, 2, 3], vec![1, 3], vec![1], vec![]]);
    }

    #[test]
    fn an_incumbent_yields_only_to_a_clearly_better_bid_and_never_in_the_cooldown() {
        let against = |rank| [bid(1, Standing::Incumbent, 50.0, 6.0), bid(2, Standing::Candidate, rank, 6.0)];
        assert_eq!(winners(&against(53.9), terms(10.0)), [1]);
        assert_eq!(winners(&against(54.1), terms(10.0)), [2]);
        assert_eq!(winners(&against(99.0), Terms { cooling: true, ..terms(10.0) }), [1]);
        assert_eq!(winners(&against(99.0), Terms { leased: false, ..terms(10.0) }), [1]);
    }

    #[test]
    fn the_cautious_doctrine_admits_one_at_a_time() {
        let bids = [bid(1, Standing::Candidate, 50.0, 1.0), bid(2, Standing::Candidate, 60.0, 1.0)];
        assert_eq!(winners(&bids, Terms { cooling: true, ..terms(10.0) }), [1, 2]);
        assert_eq!(winners(&bids, Terms { always_cool_down: true, ..terms(10.0) }), [2]);
        assert_eq!(winners(&bids, Terms { always_cool_down: true, cooling: true, ..terms(10.0) }), [0; 0]);
    }

    #[test]
    fn a_source_of_which_half_fits_the_spawn_gets_the_rest_and_leaves_none_for_a_worse_one() {
        let source = |key, rank, parts| {
            let mut needs = Budgets::default();
            needs[Budget::SpawnTime] = parts;
            Contender { needs, is_divisible: true, ..bid(key, Standing::Incumbent, rank, 0.0) }
        };
        let with = |parts| [source(1, 90.0, 60.0), source(2, 50.0, parts), source(3, 20.0, 30.0)];
        assert_eq!([70.0, 90.0].map(|parts| winners(&with(parts), terms(100.0))), [[1, 2], [1, 3]]);
    }

    #[test]
    fn a_reservation_is_charged_once_a_room() {
        let first = Contender { shared: each(3.0), ..bid(1, Standing::Incumbent, 50.0, 2.0) };
        let grants = allocate(&limited(&[first, Contender { key: 2, ..first }], [1, 0]), terms(7.0));
        assert_eq!(grants, [Ok(each(5.0)), Ok(each(2.0))]);
    }

    fn any_bids() -> impl Strategy<Value = Vec<Contender>> {
        let one = (0..6u32, 0..5usize, 0.0..100f32, prop::array::uniform7(0.0..5f32), 0.0..2f32, any::<bool>());
        prop::collection::vec(one, 0..20).prop_map(|all| {
            let bids =
                all.into_iter().zip(0..).map(|((room, standing, rank, needs, shared, is_single), key)| Contender {
                    kind: if is_single { SINGLE } else { ROOMS },
                    key,
                    needs: Budgets(EnumMap::from_array(needs)),
                    shared: each(shared),
                    ..bid(room, STANDINGS[standing], rank, 0.0)
                });
            limited(&bids.collect::<Vec<_>>(), [9, 9])
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_budget_or_limit_is_overspent(bids in any_bids(), size in 0.0..30f32, limits in [0..4u32, 0..3u32], cooling: bool) {
            let grants = allocate(&limited(&bids, limits), Terms { cooling, ..terms(size) });
            let spent = grants.iter().flatten().fold(Budgets::default(), |sum, &grant| sum + grant);
            prop_assert!(spent.0.values().all(|&spent| spent <= size + 1e-3));
            let funded = || bids.iter().zip(&grants).filter(|(_, grant)| grant.is_ok()).map(|(bid, _)| bid);
            prop_assert!(funded().all(|bid| !matches!(bid.standing, Standing::Blocked | Standing::Unready)));
            prop_assert!(funded().filter(|bid| bid.kind == SINGLE).count() as u32 <= limits[1]);
            let rooms: std::collections::BTreeSet<_> = funded().filter(|b| b.kind == ROOMS).map(|b| b.room).collect();
            prop_assert!(rooms.len() as u32 <= limits[0]);
        }

        #[test]
        fn the_order_of_the_bids_changes_nothing(bids in any_bids(), size in 0.0..30f32) {
            let reversed: Vec<Contender> = bids.iter().rev().copied().collect();
            let mut other = winners(&reversed, terms(size));
            other.reverse();
            prop_assert_eq!(winners(&bids, terms(size)), other);
        }

        #[test]
        fn in_an_unchanging_world_the_choice_comes_to_rest(mut bids in any_bids(), size in 0.0..30f32) {
            let mut history = Vec::new();
            for _ in 0..12 {
                let chosen = winners(&bids, terms(size));
                for bid in bids.iter_mut().filter(|bid| !matches!(bid.standing, Standing::Blocked | Standing::Unready)) {
                    bid.standing = if chosen.contains(&bid.key) { Standing::Incumbent } else { Standing::Candidate };
                }
                history.push(chosen);
            }
            prop_assert_eq!(&history[10], &history[11]);
        }
    }
}
