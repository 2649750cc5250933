use super::Posture::*;
use super::*;

/// The posture after a first start at the first bucket and a tick at each of the others.
fn after(buckets: &[u32]) -> Posture {
    let mut rig = Rig::start(buckets[0]);
    buckets[1..].iter().fold(rig.governor.posture(), |_, &bucket| rig.tick_at(bucket).posture())
}

#[test]
fn open_turns_to_recovery_at_5000() {
    assert_eq!([after(&[10_000, 5001]), after(&[10_000, 5000])], [Open, Recovery]);
}

#[test]
fn any_posture_turns_to_emergency_at_1500() {
    for start in [10_000, 4000] {
        assert_eq!([after(&[start, 1501]), after(&[start, 1500])], [Recovery, Emergency]);
    }
}

#[test]
fn emergency_turns_to_recovery_at_3000() {
    assert_eq!([after(&[0, 2999]), after(&[0, 3000])], [Emergency, Recovery]);
}

#[test]
fn recovery_turns_to_open_at_9000() {
    assert_eq!([after(&[4000, 8999]), after(&[4000, 9000])], [Recovery, Open]);
}

#[test]
fn emergency_passes_through_recovery() {
    assert_eq!([after(&[0, 10_000]), after(&[0, 10_000, 10_000])], [Recovery, Open]);
}

#[test]
fn a_first_start_reads_the_bucket_alone() {
    let first = |bucket| {
        let governor = Rig::start(bucket).governor;
        (governor.posture(), governor.capacity())
    };
    assert_eq!([9000, 8999, 1501, 1500].map(first), [(Open, 4), (Recovery, 0), (Recovery, 0), (Emergency, 0)]);
}

#[test]
fn a_server_without_cpu_limits_is_abundant() {
    assert_eq!(Rig::start(u32::MAX).governor.tier(), Tier::Abundant);
}

#[test]
fn the_tier_follows_capacity_when_open_and_the_grade_only_in_recovery() {
    use Tier::*;
    for grade in [Grade::Sustainable, Grade::Overdrawn] {
        let tiers = [0, 1, 3, 4].map(|capacity| Tier::of(Open, capacity, grade));
        assert_eq!(tiers, [Constrained, Healthy, Healthy, Abundant]);
        assert_eq!(Tier::of(Emergency, 0, grade), Critical);
    }
    assert_eq!(Tier::of(Recovery, 0, Grade::Sustainable), Constrained);
    assert_eq!(Tier::of(Recovery, 0, Grade::Overdrawn), Critical);
}

#[test]
fn austerity_caps_a_home_and_staggers_its_creeps() {
    let caps = Some(HomeCaps { builders: 1, upgraders: 1, haulers: 3 });
    let tiers = [Tier::Abundant, Tier::Healthy, Tier::Constrained, Tier::Critical];
    assert_eq!(tiers.map(Tier::home_caps), [None, None, caps, caps]);
    assert_eq!(tiers.map(|tier| (0..8).filter(|&now| tier.is_turn(now, 5)).count()), [8, 8, 2, 1]);
    assert_eq!(tiers.map(|tier| (0..8).filter(|&creep| tier.is_turn(5, creep)).count()), [8, 8, 2, 1]);
}

#[test]
fn enhancement_slots_need_every_condition() {
    use {Horizon::*, Pressure as Memory, Tier::*};
    let slots = tier::enhancement_slots;
    assert_eq!(slots(Open, Extended, Abundant, Memory::Elevated), 2);
    assert_eq!(slots(Open, Extended, Healthy, Memory::Healthy), 1);
    assert_eq!(slots(Open, Moderate, Healthy, Memory::Healthy), 1);
    assert_eq!(slots(Open, Moderate, Abundant, Memory::Healthy), 1);
    assert_eq!(slots(Open, Extended, Abundant, Memory::Critical), 0);
    assert_eq!(slots(Open, Extended, Constrained, Memory::Healthy), 0);
    assert_eq!(slots(Open, Brief, Abundant, Memory::Healthy), 0);
    assert_eq!(slots(Recovery, Extended, Abundant, Memory::Healthy), 0);
}
