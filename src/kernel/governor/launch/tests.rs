use super::Class::*;
use super::Urgency::*;
use super::*;

/// Launch Control under a given capacity, with requests that are published after every tick.
#[derive(Default)]
struct Rig {
    launch: Launch,
    now: Tick,
    capacity: u32,
    slots: u32,
    requests: EnumMap<Class, Option<LeaseRequest>>,
}

impl Rig {
    fn new(capacity: u32, slots: u32, asking: &[Class]) -> Rig {
        let mut rig = Rig { capacity, slots, ..Rig::default() };
        asking.iter().for_each(|&class| rig.ask(class, Normal, true));
        rig
    }

    fn ask(&mut self, class: Class, urgency: Urgency, extra: bool) {
        self.requests[class] = Some(LeaseRequest { urgency, reason: "work", extra });
        self.launch.publish(class, self.requests[class]);
    }

    fn withdraw(&mut self, class: Class) {
        self.requests[class] = None;
        self.launch.publish(class, None);
    }

    fn run_unheard(&mut self, ticks: u32) -> &mut Rig {
        for _ in 0..ticks {
            self.now += 1;
            self.launch.allocate(self.capacity, self.slots, self.now);
        }
        self
    }

    fn run(&mut self, ticks: u32) -> &mut Rig {
        for _ in 0..ticks {
            self.run_unheard(1);
            self.requests.into_iter().for_each(|(class, request)| self.launch.publish(class, request));
        }
        self
    }

    fn leased(&self) -> Vec<Class> {
        Class::ALL.iter().filter_map(|&class| self.launch.lease(class)).map(Lease::class).collect()
    }

    fn enhanced(&self) -> Vec<Class> {
        self.leased().into_iter().filter(|&class| self.launch.lease(class).unwrap().enhancement().is_some()).collect()
    }
}

#[test]
fn classes_rank_in_three_bands() {
    assert_eq!(Class::ALL.iter().map(|class| class.priority()).collect::<Vec<_>>(), [3, 3, 2, 2, 2, 1]);
    let mut rig = Rig::new(1, 0, &[Infrastructure]);
    rig.ask(Scouting, High, false);
    assert_eq!(rig.run(1).leased(), [Infrastructure]);
    rig = Rig::new(1, 0, &[Scouting]);
    rig.ask(MineralDevelopment, High, false);
    assert_eq!(rig.run(1).leased(), [MineralDevelopment]);
}

#[test]
fn a_lease_lasts_25_ticks_even_against_a_higher_class() {
    let mut rig = Rig::new(1, 0, &[Scouting]);
    rig.run(1).ask(Logistics, High, false);
    assert_eq!(rig.run(24).leased(), [Scouting]);
    assert_eq!(rig.run(1).leased(), [Logistics]);
}

#[test]
fn a_lease_is_renewed_without_a_gap_and_ends_at_once_with_its_request() {
    let mut rig = Rig::new(1, 0, &[Scouting]);
    assert!((0..200).all(|_| rig.run(1).leased() == [Scouting]));
    rig.withdraw(Scouting);
    assert_eq!(rig.leased(), []);
}

#[test]
fn a_fall_in_capacity_takes_effect_at_once() {
    let mut rig = Rig::new(4, 0, Class::ALL);
    assert_eq!(rig.run(3).leased().len(), 4);
    rig.capacity = 1;
    assert_eq!(rig.run(1).leased(), [Logistics]);
}

#[test]
fn at_capacity_1_a_peer_takes_over_after_100_ticks_and_a_lower_class_never() {
    let mut rig = Rig::new(1, 0, &[Logistics, Infrastructure, Scouting]);
    assert!((0..100).all(|_| rig.run(1).leased() == [Logistics]));
    assert_eq!(rig.run(1).leased(), [Infrastructure]);
    assert!((0..1000).all(|_| rig.run(1).leased() != [Scouting]));
}

#[test]
fn a_wait_of_99_ticks_at_the_end_of_a_term_is_not_enough() {
    let mut rig = Rig::new(1, 0, &[Logistics]);
    rig.run(1).ask(Infrastructure, Normal, false);
    assert_eq!(rig.run(100).launch.standing(Infrastructure).waited, 99);
    assert_eq!(rig.leased(), [Logistics]);
    assert_eq!(rig.run(25).leased(), [Infrastructure]);
}

#[test]
fn a_wait_stands_still_while_no_lease_can_be_given() {
    let mut rig = Rig::new(1, 0, &[Logistics, Infrastructure]);
    rig.run(40).capacity = 0;
    assert_eq!(rig.run(500).launch.standing(Infrastructure).waited, 40);
    assert_eq!(rig.launch.standing(Logistics).waited, 0);
}

#[test]
fn at_capacity_2_one_lane_rotates_and_the_other_goes_by_priority() {
    let mut rig = Rig::new(2, 0, &[Logistics, Scouting, Intelligence, RemoteDevelopment]);
    let terms: Vec<_> = (0..6).map(|_| rig.run(25).leased()).collect();
    let turns = [Scouting, Intelligence, RemoteDevelopment, Scouting, Intelligence, RemoteDevelopment];
    assert_eq!(terms, turns.map(|class| [Logistics, class]));
}

#[test]
fn the_never_admitted_go_before_the_longest_waiting() {
    let mut rig = Rig::new(2, 0, &[Logistics, Scouting, Intelligence]);
    rig.run(49).ask(RemoteDevelopment, Low, false);
    assert_eq!(rig.run(2).leased(), [Logistics, RemoteDevelopment]);
}

#[test]
fn a_request_that_is_no_longer_heard_lapses_after_a_term_whatever_the_resets() {
    let mut rig = Rig::new(1, 0, &[Scouting]);
    rig.run(1).run_unheard(2);
    let mut after_reset = || {
        rig.launch = serde_json::from_str(&serde_json::to_string(&rig.launch).unwrap()).unwrap();
        rig.run_unheard(1).leased().len()
    };
    assert_eq!((0..23).map(|_| after_reset()).sum::<usize>(), 23);
    assert_eq!(after_reset(), 0);
}

#[test]
fn an_enhancement_needs_a_request_at_most_one_tick_old() {
    let mut rig = Rig::new(1, 1, &[Logistics]);
    assert_eq!(rig.run(1).run_unheard(1).enhanced(), [Logistics]);
    assert_eq!(rig.run_unheard(1).enhanced(), []);
    assert_eq!(rig.leased(), [Logistics]);
}

#[test]
fn an_enhancement_ends_at_once_with_its_lease_its_work_or_its_slot() {
    let endings: [fn(&mut Rig); 4] = [
        |rig| rig.withdraw(Logistics),
        |rig| rig.ask(Logistics, Normal, false),
        |rig| rig.capacity = 0,
        |rig| rig.slots = 0,
    ];
    for (index, end) in endings.into_iter().enumerate() {
        let mut rig = Rig::new(1, 1, &[Logistics]);
        end(rig.run(5));
        // Capacity and slots are read at the start of a tick.
        assert_eq!(rig.run(u32::from(index >= 2)).enhanced(), []);
        assert_eq!(rig.launch.enhancement_totals(), (1, 1));
    }
}

#[test]
fn an_enhancement_lasts_25_ticks_and_then_goes_to_the_peer_that_waited() {
    let mut rig = Rig::new(4, 1, &[Logistics, Infrastructure, Scouting]);
    assert_eq!([25, 1, 24, 1].map(|ticks| rig.run(ticks).enhanced()[0] == Logistics), [true, false, false, true]);
    assert!((0..500).all(|_| rig.run(1).enhanced() != [Scouting]));
    assert_eq!(rig.launch.enhancement_totals(), (23, 0));
}

#[test]
fn enhancements_go_by_priority_then_urgency_then_class_order() {
    let mut rig = Rig::new(4, 2, &[Scouting, Intelligence, MineralDevelopment]);
    rig.ask(Infrastructure, Low, true);
    assert_eq!(rig.run(1).enhanced(), [Infrastructure, Scouting]);
    rig.ask(MineralDevelopment, High, true);
    assert_eq!(rig.run(25).enhanced(), [Infrastructure, MineralDevelopment]);
}

#[test]
fn among_equal_waits_the_least_recently_enhanced_goes_first() {
    let mut rig = Rig::new(4, 1, &[Logistics]);
    rig.run(1).slots = 0;
    rig.ask(Infrastructure, Normal, true);
    rig.run(5).slots = 1;
    assert_eq!(rig.run(1).enhanced(), [Infrastructure]);
}
