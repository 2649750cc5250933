//! The codecs, on seeded random records and on garbage.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value as Json, json};

use super::blocker::{CODES, Code};
use super::codec::read_tiles;
use super::log::{LOG_LENGTH, Tuple};
use super::performance::{EventKind, Performance};
use super::traffic::{HEAVIEST, MOST_TILES};
use super::*;
use crate::colony::hauling::NodeKind;
use crate::kernel::game::{Pos, Resource};
use crate::kernel::reasons::Named;

const HOME: &str = "W17N23";
/// About the age of the oldest official shard.
const EPOCH: Tick = 70_000_000;

fn pos() -> impl Strategy<Value = Pos> {
    (select(vec![HOME, HOME, HOME, "E0S0"]), 0..50, 0..50).prop_map(|(r, x, y)| format!("{r}:{x},{y}").parse().unwrap())
}

fn code() -> impl Strategy<Value = Code> {
    (0..CODES.len()).prop_map(Code)
}

fn sample() -> impl Strategy<Value = Sample> {
    (any::<u32>(), select(State::ALL), any::<u32>(), any::<u32>(), code())
        .prop_map(|(tick, state, moved, shortfall, reason)| Sample { tick, state, moved, shortfall, reason })
}

fn event() -> impl Strategy<Value = Event> {
    (any::<u32>(), select(EventKind::ALL), code(), any::<u32>()).prop_map(|(tick, kind, reason, figure)| Event {
        tick,
        kind,
        reason,
        figure,
    })
}

fn key() -> impl Strategy<Value = Key> {
    let place = prop_oneof![
        pos().prop_map(Place::Source),
        select(NodeKind::ALL).prop_map(Place::Local),
        pos().prop_map(|pos| Place::Colony(pos.room))
    ];
    let resource = select(vec![Resource::Energy, Resource::Hydrogen, Resource::CatalyzedGhodiumAcid]);
    (place, any::<bool>(), select(Method::ALL), resource).prop_map(|(place, inbound, method, resource)| Key {
        place,
        inbound,
        method,
        resource,
    })
}

/// Runs of steps, with leaps between them.
fn path() -> impl Strategy<Value = Vec<(Pos, bool)>> {
    vec((pos(), vec((-1..=1, -1..=1, any::<bool>()), 0..20)), 0..4).prop_map(|runs| {
        let walk = |(mut at, steps): (Pos, Vec<(i32, i32, bool)>)| {
            steps.into_iter().map(move |(x, y, stood)| {
                at.tile = at.tile.offset(x, y).unwrap_or(at.tile);
                (at, stood)
            })
        };
        runs.into_iter().flat_map(walk).collect()
    })
}

fn garbage() -> impl Strategy<Value = Json> {
    let leaf = prop_oneof![
        Just(Json::Null),
        (-1..12i64).prop_map(Json::from),
        any::<u64>().prop_map(Json::from),
        any::<f64>().prop_map(Json::from),
        any::<String>().prop_map(Json::from),
        "!W1N1 [ -~é]{0,12}".prop_map(Json::from),
    ];
    leaf.prop_recursive(2, 40, 13, |inner| vec(inner, 0..13).prop_map(Json::from))
}

/// A route with every log and list full, and figures as large as a long life makes them.
fn full_route(key: Key, is_walked: bool) -> Route {
    let mut route = Route { delivered: 12_345_678, ends: 999_999, used: EPOCH + 900_000, ..Route::new(key, EPOCH) };
    route.performance = Performance { observed: 999, rate: 12.34, troubled: 0.25, trip: 45.0 };
    let (tick, reason) = (EPOCH + 900_000, Code(10));
    for _ in 0..2 * LOG_LENGTH {
        route.samples.push(&Sample { tick, state: State::Starved, moved: 1600, shortfall: 1200, reason }, EPOCH);
        route.note(tick, EventKind::CargoLost, 1600);
        if matches!(key.place, Place::Source(_) | Place::Local(NodeKind::Controller)) {
            route.note(tick, EventKind::Blocked, 0);
        }
    }
    let line = (1..45).filter(|_| is_walked).map(|x| format!("{HOME}:{x},10").parse::<Pos>().unwrap());
    route.arterial.tiles = line.map(|pos| (pos, true)).collect();
    route.traffic.0 = route.arterial.tiles().take(MOST_TILES).map(|pos| (pos, HEAVIEST)).collect();
    route
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_route_reads_back_as_it_was_saved(
        key in key(),
        epoch in any::<u32>(),
        samples in vec(sample(), 0..=LOG_LENGTH),
        events in vec(event(), 0..=LOG_LENGTH),
        path in path(),
        traffic in vec((pos(), 1..=HEAVIEST), 0..=MOST_TILES),
        (delivered, hundredths) in (0..1u64 << 53, 0..100u8),
    ) {
        let mut route = Route { delivered, ..Route::new(key, epoch) };
        route.performance.troubled = f32::from(hundredths) / 100.0;
        samples.iter().for_each(|sample| route.samples.push(sample, epoch));
        events.iter().for_each(|event| route.events.push(event, epoch));
        (route.arterial.tiles, route.traffic.0) = (path, traffic);
        let read = Route::decode(&serde_json::from_str(&route.encode().to_string()).unwrap()).unwrap();
        prop_assert_eq!((read.key, read.delivered, read.performance), (key, delivered, route.performance));
        prop_assert_eq!((read.samples(), read.events()), (samples, events));
        prop_assert_eq!((read.arterial, read.traffic), (route.arterial, route.traffic));
    }

    #[test]
    fn garbage_in_one_field_costs_that_route_at_most(field in 0..8usize, junk in garbage(), path in any::<bool>()) {
        let [spoiled, sound] = [true, false].map(|inbound| full_route(Key::hauled(Place::Local(NodeKind::Link), inbound), true));
        let mut saved = spoiled.encode();
        saved[field] = junk.clone();
        let colony: ColonyRoutes = serde_json::from_value(json!([junk, saved, sound.encode()])).unwrap();
        prop_assert_eq!(colony.route(sound.key).unwrap().encode(), sound.encode());
        prop_assert!(field < 3 || colony.route(spoiled.key).unwrap().samples().len() <= LOG_LENGTH);
        let tiles = read_tiles(junk.as_str().unwrap_or(""), path).unwrap_or_default();
        prop_assert!(tiles.iter().all(|&(_, number)| number <= HEAVIEST));
    }
}

#[test]
fn a_tuple_of_another_version_or_length_is_lost_alone() {
    let mut saved = full_route(Key::hauled(Place::Local(NodeKind::Supply), false), false).encode();
    saved[3] = json!([[2, 25, 2, 100, 0, 0], [1, 50, 2, 200, 0, 0], [1, 75, 2, 300, 0]]);
    let route = Route::decode(&saved).unwrap();
    assert_eq!(route.samples().iter().map(|s| (s.tick, s.moved)).collect::<Vec<_>>(), [(EPOCH + 50, 200)]);
    assert_eq!(route.anomalies().len(), LOG_LENGTH);
}

/// Against the same record on its own, with the names that `debug.route` prints.
#[test]
fn tuples_take_at_most_a_third_of_named_json() {
    let route = full_route(Key::hauled(Place::Source(format!("{HOME}:12,30").parse().unwrap()), true), true);
    let (sample, event) = (route.samples()[0], route.anomalies()[0]);
    let named_sample = json!({
        "version": 1, "tick": sample.tick, "state": sample.state, "requested": sample.requested(),
        "moved": sample.moved, "shortfall": sample.shortfall, "reason": sample.reason.name(),
    });
    let named_event = json!({
        "version": 1, "tick": event.tick, "event": event.kind, "reason": event.reason.name(), "figure": event.figure,
    });
    for (tuple, named) in [(sample.encode(EPOCH), named_sample), (event.encode(EPOCH), named_event)] {
        let (short, long) = (json!(tuple).to_string().len(), named.to_string().len());
        assert!(short * 3 <= long, "{short} against {long}");
    }
}

#[test]
fn the_fullest_room_without_remotes_stays_under_6000_characters() {
    use NodeKind::*;
    let sources = ["12,30", "40,41"].map(|tile| Place::Source(format!("{HOME}:{tile}").parse().unwrap()));
    let walked =
        [Key::hauled(sources[0], true), Key::hauled(sources[1], true), Key::hauled(Place::Local(Controller), false)];
    let out = [Supply, Tower, Works, Link, Request].map(|kind| Key::hauled(Place::Local(kind), false));
    let home = [Link, Salvage, Request].map(|kind| Key::hauled(Place::Local(kind), true));
    let passing = (0..40).map(|n| Key {
        resource: Resource::CatalyzedGhodiumAcid,
        ..Key::hauled(Place::Colony(format!("W{}N10", 10 + n).parse().unwrap()), false)
    });
    let keys = walked.into_iter().chain(walked.map(Key::by_link)).chain(out).chain(home).chain(passing);
    let mut colony = ColonyRoutes {
        routes: keys.map(|key| full_route(key, walked.contains(&key))).collect(),
        ..ColonyRoutes::default()
    };
    colony.retire(EPOCH + 900_000);
    let size = serde_json::to_string(&colony).unwrap().len();
    assert!(size < 5800, "{size} characters leave too few for the fleet's own section");
}
