use super::Class::*;
use super::*;

const WORK: Option<LeaseRequest> = Some(LeaseRequest { urgency: Urgency::Normal, reason: "work", extra: false });

/// Why the last of the asking classes has no lease after some ticks.
fn refusal(mut rig: Rig, asking: &[Class], ticks: u32) -> Option<LeaseBlocker> {
    let mut launch = Launch::default();
    for _ in 0..ticks {
        rig.hold(1);
        launch.update(&rig.governor, rig.now);
        asking.iter().for_each(|&class| launch.publish(class, WORK));
    }
    launch.refusal(*asking.last().unwrap_or(&Scouting), &rig.governor, rig.now)
}

fn capped(target: u32) -> Rig {
    let mut rig = Rig::start(10_000);
    rig.governor.set_override(target, 500).unwrap();
    rig
}

#[test]
fn the_governor_names_what_holds_capacity_at_0() {
    use LeaseBlocker::*;
    let why = |rig| refusal(rig, &[Logistics], 10).unwrap();
    assert_eq!(why(Rig::start(1200)), Emergency { bucket: 1200, recovery: 3000, open: 9000 });
    assert_eq!(why(Rig::start(7000)), Recovery { bucket: 7000, open: 9000 });
    assert_eq!(why(capped(0)), Overridden { ticks: 490 });
    assert_eq!(why(Rig::reopened()), Unproven { ticks: 90 });

    let mut draining = Rig::start(10_000);
    draining.charge(LIMIT + 30, 100);
    assert!(matches!(why(draining), BriefHorizon { bucket: 7000, runway: 0..250, .. }));
}

#[test]
fn launch_control_names_who_holds_the_lanes() {
    use LeaseBlocker::*;
    assert_eq!(refusal(capped(4), &[], 10), Some(NoRequest));
    assert_eq!(refusal(capped(4), &[Scouting], 1), Some(JustAsked));
    assert_eq!(refusal(capped(4), &[Scouting], 2), None);
    assert_eq!(refusal(capped(1), &[Logistics, Scouting], 12), Some(Outranked { holder: Logistics }));
    let peer = PeerHolds { holder: Logistics, waited: 10, overdue: 100 };
    assert_eq!(refusal(capped(1), &[Logistics, Infrastructure], 12), Some(peer));
    let full = LanesFull { capacity: 2, waited: 10, ticks: 15 };
    assert_eq!(refusal(capped(2), &[Logistics, Infrastructure, Scouting], 12), Some(full));
}
