//! What the console and the stats tell of the CPU governor.

use super::started;
use crate::app::rig::{Rig, assert_match, capture};

const WHY: &str = r#"why("lease")"#;

fn posture(rig: &Rig) -> &'static str {
    ["open", "recovery", "emergency"][rig.stat("governor.posture") as usize]
}

#[test]
fn the_posture_follows_the_bucket_with_and_without_resets() {
    for resets in [false, true] {
        let mut rig = started(Rig::colony(1));
        let seen = [10_000, 4800, 8500, 1300, 2600, 3300, 9500].map(|bucket| {
            if resets {
                rig.reset();
            }
            rig.scene().cpu.bucket = bucket;
            rig.tick();
            let at_once = posture(&rig);
            rig.next_stats();
            assert_eq!((posture(&rig), rig.stat("cpu.bucket")), (at_once, bucket.into()));
            at_once
        });
        assert_eq!(seen, ["open", "recovery", "recovery", "emergency", "emergency", "recovery", "open"]);
    }
}

#[test]
fn why_lease_names_the_true_blocker_with_its_figures() {
    let mut rig = started(Rig::colony(1));
    let why = |rig: &mut Rig, bucket, ticks: u32| {
        rig.scene().cpu.bucket = bucket;
        rig.run(ticks - 1);
        rig.ask(WHY)
    };
    rig.ask("override(0, 50)");
    let overridden = r#"override pauses all optional work for 40 more ticks\. Remedy: debug\.override\("off"\)"#;
    assert_match(&why(&mut rig, 10_000, 10), overridden);
    rig.ask(r#"override("off")"#);
    assert_match(&why(&mut rig, 10_000, 1), r"(?s)^Leases: \d of 4 .*scouting +it has no work waiting");
    assert_match(&why(&mut rig, 4800, 2), "the bucket refills: it is 4800 and must reach 9000");
    let emergency = "nearly empty at 1300; the emergency ends at 3000, and optional work resumes at 9000";
    assert_match(&why(&mut rig, 1300, 2), emergency);
    assert_match(&why(&mut rig, 10_000, 32), "optional work resumes in 70 ticks");
    let draining = (0..100).map(|tick| why(&mut rig, 10_000 - 30 * tick, 1)).collect::<Vec<_>>();
    assert_match(
        &draining[99],
        r"CPU is running out: the bucket of 70\d\d drains by 2\d\.\d a tick and reaches 5000 in \d\d ",
    );
}

#[test]
fn an_override_ends_by_itself() {
    let mut rig = started(Rig::colony(1));
    rig.ask("override(1, 25)");
    let seen: String = (0..26).map(|_| capture(&rig.ask("governor()"), r"capacity +(\d)").unwrap().remove(0)).collect();
    assert_eq!(seen, "1".repeat(25) + "4");
}

#[test]
fn why_lease_names_the_class_that_holds_the_only_lease() {
    let mut rig = started(Rig::first_start(3));
    rig.ask("override(1, 500)");
    let holder = rig.ask_until(WHY, r"one kind of optional work, and (?:it is the turn of )?(\w+)", 200).remove(0);
    assert_match(&rig.command(WHY), &format!(r"(?s)^Leases: 1 of 1 .*\n{holder} +runs for \d+ more ticks"));
}
