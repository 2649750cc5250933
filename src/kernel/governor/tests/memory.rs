use super::*;

fn sampled(bytes: u32) -> Rig {
    let mut rig = Rig::start(10_000);
    rig.governor.sample_memory(bytes);
    rig
}

#[test]
fn memory_is_sampled_every_250_ticks() {
    let Rig { governor, now, .. } = sampled(1000);
    assert_eq!([249, 250].map(|ticks| governor.memory.is_due(now + ticks)), [false, true]);
}

#[test]
fn pressure_is_elevated_from_1_500_000_and_critical_from_1_800_000() {
    use Pressure::*;
    let pressures = [1_499_999, 1_500_000, 1_799_999, 1_800_000].map(|bytes| sampled(bytes).governor.memory.pressure());
    assert_eq!(pressures, [Healthy, Elevated, Elevated, Critical]);
}

#[test]
fn growth_is_smoothed_by_a_fifth() {
    let mut rig = sampled(1000);
    for bytes in [3500, 8500] {
        rig.hold(250);
        rig.governor.sample_memory(bytes);
    }
    let memory = rig.governor.memory();
    assert_eq!((memory.bytes_per_tick, memory.growth.get()), (20.0, Some(12.0)));
}

#[test]
fn the_reclaim_budget_follows_pressure_and_never_cpu() {
    for bucket in [10_000, 0] {
        let budget = |bytes| {
            let mut rig = Rig::start(bucket);
            rig.governor.sample_memory(bytes);
            rig.governor.reclaim_budget().map(|budget| (budget.inspect, budget.drop, budget.min_age))
        };
        assert_eq!([1_499_999, 1_500_000, 1_800_000].map(budget), [None, Some((4, 4, 5000)), Some((8, 8, 1000))]);
    }
}

#[test]
fn a_sample_gives_one_budget_and_its_use_is_counted() {
    let mut rig = sampled(1_900_000);
    for _ in 0..2 {
        rig.governor.record_reclaim(Reclaimed { inspected: 8, dropped: 3 });
    }
    let governor = rig.hold(1);
    assert_eq!(governor.reclaim_budget(), None);
    assert_eq!((governor.memory.reclaims, governor.memory.reclaimed), (2, Reclaimed { inspected: 16, dropped: 6 }));
}
