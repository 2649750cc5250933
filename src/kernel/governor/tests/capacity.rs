use super::*;

#[test]
fn the_horizon_turns_at_its_two_runways() {
    let target = |runway| Horizon::of(runway, &GovernorSettings::GROWTH).target();
    assert_eq!([Some(249), Some(250), Some(999), Some(1000), None].map(target), [0, 1, 1, 4, 4]);
}

#[test]
fn the_runway_ends_at_5000() {
    assert_eq!([trend::runway(9000, 4.0), trend::runway(9000, 0.0)], [Some(1000), None]);
}

#[test]
fn a_lasting_drain_shortens_the_horizon_but_one_costly_tick_does_not() {
    let mut rig = Rig::start(10_000);
    rig.charge(LIMIT + 200, 1);
    assert!((0..100).all(|_| rig.charge(5, 1).horizon() == Horizon::Extended));
    assert_eq!(rig.charge(LIMIT + 10, 150).horizon(), Horizon::Moderate);
    assert_eq!(rig.charge(LIMIT + 10, 150).horizon(), Horizon::Brief);
    assert_eq!(rig.governor.posture(), Posture::Open);
}

#[test]
fn proof_rises_one_level_in_100_ticks_up_to_the_target() {
    let mut rig = Rig::reopened();
    for level in 0..4 {
        assert_eq!(rig.hold(99).proven(), level);
        assert_eq!(rig.hold(1).proven(), level + 1);
    }
    assert_eq!(rig.hold(1000).proven(), 4);
}

#[test]
fn a_gap_in_the_ticks_proves_one_level_at_most() {
    let mut rig = Rig::reopened();
    rig.now += 5000;
    assert_eq!(rig.hold(100).proven(), 1);
}

#[test]
fn proof_is_0_outside_open_posture() {
    let mut rig = Rig::start(10_000);
    assert_eq!(rig.tick_at(5000).proven(), 0);
    rig.tick_at(8999);
    assert_eq!(rig.hold(500).proven(), 0);
}

#[test]
fn each_level_steps_back_after_losing_more_than_100_from_its_own_peak() {
    let mut rig = Rig::start(9500);
    let proven = [10_000, 9900, 9899, 9799, 9798].map(|bucket| rig.tick_at(bucket).proven());
    assert_eq!(proven, [4, 4, 3, 3, 2]);
}

#[test]
fn the_cost_of_a_start_fails_no_level_and_any_other_loss_still_does() {
    let mut rig = Rig::start(10_000);
    for _ in 0..10 {
        rig.governor.excuse_start();
        rig.charge(250, 1);
        assert_eq!(rig.charge(5, 19).proven(), 4);
    }
    assert_eq!(rig.charge(250, 1).proven(), 3);
}

#[test]
fn the_cap_is_the_lesser_of_proof_and_target() {
    let mut rig = Rig::start(9500);
    rig.settings.extended_runway = 100_000;
    let governor = rig.charge(LIMIT + 1, 50);
    assert_eq!((governor.proven(), governor.target(), governor.capacity()), (4, 1, 1));
    assert_eq!(governor.tier(), Tier::Healthy);
}

#[test]
fn an_override_is_at_most_6_and_always_ends() {
    let mut governor = Rig::start(10_000).governor;
    let before = governor.clone();
    for (target, ticks) in [(7, 100), (6, 0), (6, 20_001)] {
        assert!(governor.set_override(target, ticks).is_err());
        assert_eq!(governor, before);
    }
    assert_eq!([governor.set_override(6, 20_000), governor.set_override(0, 1)], [Ok(()), Ok(())]);
}

#[test]
fn proof_above_4_is_earned_and_ends_with_the_override() {
    let mut rig = Rig::start(10_000);
    rig.governor.set_override(6, 300).unwrap();
    assert_eq!([99, 1, 100, 100].map(|ticks| rig.hold(ticks).capacity()), [4, 5, 6, 6]);
    let governor = rig.hold(1);
    assert_eq!((governor.proven(), governor.active_override()), (4, None));
}

#[test]
fn an_override_changes_neither_tier_nor_posture() {
    let mut rig = Rig::start(10_000);
    rig.governor.set_override(0, 500).unwrap();
    let governor = rig.hold(200);
    assert_eq!((governor.capacity(), governor.tier()), (0, Tier::Abundant));

    rig.governor.set_override(6, 500).unwrap();
    rig.tick_at(4000);
    let governor = rig.hold(200);
    assert_eq!((governor.capacity(), governor.posture()), (0, Posture::Recovery));
}
