//! Random histories of load, requests and overrides, from a fixed seed.

use std::cell::RefCell;
use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use proptest::{collection, option, sample};

use super::*;
use crate::kernel::memory::{MemoryBackend, Stored};
use crate::kernel::reasons::Named;

/// A stretch of ticks with one load and one set of requests.
#[derive(Clone, Debug)]
struct Phase {
    ticks: u32,
    cpu: u32,
    jump: Option<u32>,
    order: Option<(u32, u32)>,
    memory: Option<u32>,
    requests: [Option<LeaseRequest>; 6],
}

fn history() -> impl Strategy<Value = Vec<Phase>> {
    let request = (sample::select(Urgency::ALL), any::<bool>());
    let request = request.prop_map(|(urgency, extra)| LeaseRequest { urgency, reason: "", extra });
    let phase = (
        1..260u32,
        prop_oneof![4 => 0..LIMIT, 2 => LIMIT..24, 1 => 24..60u32],
        option::weighted(0.2, prop_oneof![0..=FULL_BUCKET, Just(FULL_BUCKET)]),
        option::weighted(0.2, (0..=6u32, 1..600u32)),
        option::weighted(0.1, 1_400_000..2_000_000u32),
        proptest::array::uniform6(option::weighted(0.8, request)),
    );
    let phase = phase.prop_map(|(ticks, cpu, jump, order, memory, requests)| Phase {
        ticks,
        cpu,
        jump,
        order,
        memory,
        requests,
    });
    collection::vec(phase, 1..14)
}

#[derive(Default)]
struct Memory(RefCell<HashMap<String, String>>);

impl MemoryBackend for Memory {
    fn read_section(&self, name: &str, _: bool) -> Option<String> {
        self.0.borrow().get(name).cloned()
    }

    fn write_section(&self, name: &str, text: &str) {
        self.0.borrow_mut().insert(name.into(), text.into());
    }

    fn set_aside(&self, name: &str, cause: &str) {
        panic!("{name} is unreadable: {cause}");
    }
}

/// All that was decided in one tick.
#[derive(Debug, PartialEq)]
struct Decisions {
    posture: Posture,
    readings: (Tier, Horizon, Grade, Pressure, u32),
    capacity: u32,
    slots: u32,
    classes: Vec<LeaseStanding>,
    /// Per class: whether it has a lease, and whether that is enhanced.
    leases: Vec<Option<bool>>,
    totals: (u32, u32),
}

fn decisions(governor: &Governor, launch: &Launch) -> Decisions {
    Decisions {
        posture: governor.posture(),
        readings: (
            governor.tier(),
            governor.horizon(),
            governor.grade(),
            governor.memory.pressure(),
            governor.proven(),
        ),
        capacity: governor.capacity(),
        slots: governor.enhancement_slots(),
        classes: Class::ALL.iter().map(|&class| launch.standing(class)).collect(),
        leases: Class::ALL.iter().map(|&class| Some(launch.lease(class)?.enhancement().is_some())).collect(),
        totals: launch.enhancement_totals(),
    }
}

/// Plays as the bot does, saving only what says that it is due, with a global reset after the ticks that `reset` picks.
fn play(history: &[Phase], reset: impl Fn(Tick) -> bool) -> Vec<Decisions> {
    let (mut rig, mut launch, memory) = (Rig::start(FULL_BUCKET), Launch::default(), Memory::default());
    let mut log = Vec::new();
    for phase in history {
        rig.bucket = phase.jump.unwrap_or(rig.bucket);
        for tick in 0..phase.ticks {
            rig.charge(phase.cpu, 1);
            if let (0, Some(bytes)) = (tick, phase.memory) {
                rig.governor.sample_memory(bytes);
            }
            launch.update(&rig.governor, rig.now);
            log.push(decisions(&rig.governor, &launch));
            Class::ALL.iter().zip(phase.requests).for_each(|(&class, request)| launch.publish(class, request));
            if let (0, Some((target, ticks))) = (tick, phase.order) {
                rig.governor.set_override(target, ticks).unwrap();
            }
            rig.governor.end_tick(f64::from(phase.cpu));
            rig.governor.save_if_due(&memory, rig.now, 0);
            launch.save_if_due(&memory, rig.now, 1);
            if reset(rig.now) {
                (rig.governor, launch) = Default::default();
                rig.governor.load(&memory);
                launch.load(&memory);
            }
        }
    }
    log
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn leases_fill_the_cap_and_never_pass_it(history in history()) {
        for tick in play(&history, |_| false) {
            let asking = tick.classes.iter().filter(|class| class.request.is_some()).count() as u32;
            prop_assert_eq!(tick.leases.iter().flatten().count() as u32, asking.min(tick.capacity));
        }
    }

    #[test]
    fn an_enhancement_has_a_base_lease_extra_work_and_a_slot(history in history()) {
        for tick in play(&history, |_| false) {
            let enhanced: Vec<_> = tick.classes.iter().filter(|class| class.enhancement.is_some()).collect();
            prop_assert!(enhanced.len() as u32 <= tick.slots);
            prop_assert_eq!(enhanced.len(), tick.leases.iter().filter(|&&lease| lease == Some(true)).count());
            prop_assert!(enhanced.iter().all(|class| class.lease.is_some() && class.request.is_some_and(|r| r.extra)));
        }
    }

    /// The bound is a term of the rotating lane for each other class, and one that was under way.
    #[test]
    fn from_capacity_2_no_class_waits_more_than_150_ticks(history in history()) {
        let mut waits = [0; 6];
        for tick in play(&history, |_| false) {
            for (wait, class) in waits.iter_mut().zip(&tick.classes) {
                let is_waiting = tick.capacity >= 2 && class.request.is_some() && class.lease.is_none();
                *wait = if is_waiting { *wait + 1 } else { 0 };
                prop_assert!(*wait <= 150);
            }
        }
    }

    #[test]
    fn no_wait_accrues_in_a_tick_without_capacity(history in history()) {
        for pair in play(&history, |_| false).windows(2) {
            prop_assert!(pair[0].posture == Posture::Open || pair[0].capacity == 0);
            if pair[0].capacity == 0 {
                prop_assert!(pair[0].classes.iter().zip(&pair[1].classes).all(|(then, now)| now.waited <= then.waited));
            }
        }
    }

    #[test]
    fn a_reload_at_any_tick_changes_no_decision(history in history(), period in prop_oneof![Just(1u32), 2..90u32]) {
        let reloaded = play(&history, |now| now.is_multiple_of(period));
        for (tick, (steady, reloaded)) in play(&history, |_| false).iter().zip(&reloaded).enumerate() {
            prop_assert_eq!(steady, reloaded, "tick {}", tick);
        }
    }
}
