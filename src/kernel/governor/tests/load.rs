//! The observer of charged CPU, and the refill after a pixel.

use super::*;

/// The ticks for which the average speaks for the other grade before the grade follows it.
fn ticks_to_turn(observer: &mut Observer, charged: f32) -> Option<u32> {
    let grade = observer.grade();
    observer.rest();
    observer.measure(charged);
    (0..1000).find(|&now| {
        observer.judge(now, 100, &GovernorSettings::GROWTH);
        observer.grade() != grade
    })
}

#[test]
fn the_grade_worsens_after_20_ticks_and_recovers_after_50() {
    let mut observer = Observer::default();
    let turns = [95.0, 95.1, 75.1, 75.0].map(|charged| ticks_to_turn(&mut observer, charged));
    assert_eq!(turns, [None, Some(20), None, Some(50)]);
}

#[test]
fn a_recovery_that_does_not_refill_becomes_critical() {
    let mut rig = Rig::start(4000);
    assert_eq!(rig.charge(10, 100).tier(), Tier::Constrained);
    assert_eq!(rig.charge(21, 100).tier(), Tier::Critical);
    assert_eq!(rig.charge(10, 100).tier(), Tier::Constrained);
}

#[test]
fn the_offset_is_learned_from_the_bucket_and_applied_when_it_is_full() {
    let mut rig = Rig::start(8000);
    let mut run = |reported: f64, charged: u32| {
        for _ in 0..300 {
            rig.governor.end_tick(reported);
            rig.charge(charged, 1);
        }
        (rig.bucket, (rig.governor.charged() * 10.0).round() / 10.0)
    };
    assert_eq!(run(14.5, 16), (9200, 16.0));
    assert_eq!(run(2.5, 4), (10_000, 4.0));
    assert_eq!(run(6.0, 8), (10_000, 7.5));
}

fn after_pixel() -> Rig {
    let mut rig = Rig::start(10_000);
    rig.governor.plan_refill();
    rig.tick_at(0);
    rig
}

#[test]
fn only_a_full_and_abundant_bucket_can_be_spared() {
    assert!(Rig::start(10_000).governor.can_spare_bucket());
    assert!(!Rig::start(9999).governor.can_spare_bucket());
    assert!(!Rig::reopened().governor.can_spare_bucket());
}

#[test]
fn pixel_after_pixel_brings_no_austerity_while_the_bucket_rises() {
    for cpu in [1, 7, 19] {
        let mut rig = after_pixel();
        while rig.governor.pixels() < 4 {
            let governor = rig.charge(cpu, 1);
            assert_eq!((governor.posture(), governor.tier()), (Posture::Open, Tier::Abundant));
            assert!(governor.drain() <= 0.0);
            if governor.can_spare_bucket() {
                rig.governor.plan_refill();
                rig.bucket = 0;
            }
        }
    }
}

#[test]
fn a_refill_that_stalls_is_an_emergency_after_all() {
    let mut rig = after_pixel();
    rig.charge(10, 99);
    assert_eq!(rig.hold(29).posture(), Posture::Open);
    assert_eq!(rig.hold(1).posture(), Posture::Emergency);
}

#[test]
fn so_is_one_that_loses_more_than_100() {
    let mut rig = after_pixel();
    rig.charge(10, 99);
    assert_eq!([890, 889].map(|bucket| rig.tick_at(bucket).posture()), [Posture::Open, Posture::Emergency]);
}
