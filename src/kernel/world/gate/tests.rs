use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;

use super::*;
use crate::kernel::game::{Body, Direction, Resource, StructureType};
use crate::kernel::world::fake::{FakeHost, pos, room};
use crate::kernel::world::{Handle, World};

/// `tests/engine/simultaneous.test.ts` holds the same table to the engine.
const TABLE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/simultaneous-actions.json"));

#[derive(Deserialize)]
struct Actor {
    orders: Vec<String>,
    conflicts: Vec<String>,
}

/// The intent for a method of the game.
fn order(method: &str, actor: Handle) -> Intent<'static> {
    let (target, resource, amount) = (Handle(99), Resource::Energy, 1);
    let action = |action| Intent::Do { actor, action, target };
    match method {
        "harvest" => action(Action::Harvest),
        "attack" => action(Action::Attack),
        "heal" => action(Action::Heal),
        "build" => action(Action::Build),
        "repair" => action(Action::Repair),
        "rangedAttack" => action(Action::Shoot),
        "rangedMassAttack" => action(Action::ShootAround),
        "rangedHeal" => action(Action::HealFar),
        "dismantle" => action(Action::Dismantle),
        "upgradeController" => action(Action::Upgrade),
        "pickup" => action(Action::Pickup),
        "claimController" => action(Action::Claim),
        "reserveController" => action(Action::Reserve),
        "attackController" => action(Action::AttackController),
        "generateSafeMode" => action(Action::GenerateSafeMode),
        "spawning.cancel" => action(Action::CancelSpawning),
        "boostCreep" => action(Action::Boost),
        "recycleCreep" => action(Action::Recycle),
        "renewCreep" => action(Action::Renew),
        "move" => Intent::Move { creep: actor, direction: Direction::Top },
        "transfer" => Intent::Transfer { creep: actor, to: target, resource, amount },
        "withdraw" => Intent::Withdraw { creep: actor, from: target, resource, amount },
        "drop" => Intent::Drop { creep: actor, resource, amount },
        "suicide" => Intent::Retire { creep: actor },
        "runReaction" => Intent::React { lab: actor, inputs: [target; 2] },
        "spawnCreep" => Intent::Spawn { spawn: actor, name: "new", body: Body::worker(1, 1, 1) },
        "send" => Intent::Send { terminal: actor, resource, amount, to: room("W1N1") },
        "deal" => Intent::Deal { terminal: actor, order: "id", amount, room: room("W1N1") },
        "unclaim" => Intent::Unclaim { controller: actor },
        "activateSafeMode" => Intent::SafeMode { controller: actor },
        _ => panic!("no intent stands for {method}"),
    }
}

fn conflict(first: Intent, second: Intent, by_creep: bool) -> bool {
    let mut gate = Gate::default();
    assert_eq!(gate.pass(&first, by_creep, || 0), Ok(()));
    gate.pass(&second, by_creep, || 0) == Err(Refused::Conflict)
}

#[test]
fn two_orders_conflict_exactly_where_the_engine_drops_one() {
    let table: BTreeMap<String, Actor> = serde_json::from_str(TABLE).unwrap();
    for (name, Actor { orders, conflicts }) in &table {
        let by_creep = ["worker", "claimer", "contester", "warden", "soldier", "retiree"].contains(&name.as_str());
        for (a, b) in orders.iter().flat_map(|a| orders.iter().map(move |b| (a, b))) {
            let is_listed =
                a == b || conflicts.contains(&format!("{a} {b}")) || conflicts.contains(&format!("{b} {a}"));
            assert_eq!(conflict(order(a, Handle(1)), order(b, Handle(1)), by_creep), is_listed, "{name}: {a}, {b}");
        }
    }
}

#[test]
fn only_safe_mode_is_shared_between_actors() {
    let is_shared = |method| conflict(order(method, Handle(1)), order(method, Handle(2)), true);
    assert_eq!(["build", "move", "unclaim", "activateSafeMode"].map(is_shared), [false, false, false, true]);
}

#[test]
fn a_tile_takes_one_site_a_tick() {
    let site = |at, kind| Intent::PlaceSite { pos: pos(at), kind };
    let road = site("W1N1:5,5", StructureType::Road);
    assert!(conflict(road, site("W1N1:5,5", StructureType::Rampart), false));
    assert!(!conflict(road, site("W2N1:5,5", StructureType::Road), false));
}

#[test]
fn a_refused_order_takes_no_pipeline() {
    let mut gate = Gate::default();
    let mut pass = |method, code| gate.pass(&order(method, Handle(1)), true, || code);
    assert_eq!(pass("repair", -9), Err(Refused::Game(-9)));
    assert_eq!(pass("rangedAttack", 0), Ok(()));
    assert_eq!(pass("build", 0), Err(Refused::Conflict));
    assert_eq!(pass("attack", 0), Ok(()));
    assert_eq!(gate.accepted, 2);
}

#[test]
fn moving_nothing_never_reaches_the_game() {
    let intent = Intent::Drop { creep: Handle(1), resource: Resource::Energy, amount: 0 };
    assert_eq!(Gate::default().pass(&intent, true, || panic!("sent")), Err(Refused::Pointless));
}

#[test]
fn a_conflict_never_reaches_the_game_and_ends_with_the_tick() {
    let host = Rc::new(FakeHost::default());
    let actor = host.scene().add_creep("soldier", Body::worker(1, 1, 1), pos("W1N1:5,5"));
    let target = host.scene().add_site(StructureType::Road, pos("W1N1:5,6"));
    let mut world = World::new(host.clone());
    for (first, second) in [(Action::Shoot, Action::Repair), (Action::Repair, Action::Shoot)] {
        world.begin_tick();
        world.see_creeps();
        let outcomes = [first, second].map(|action| world.act(Intent::Do { actor, action, target }));
        assert_eq!((outcomes, host.record().calls["act"]), ([Ok(()), Err(Refused::Conflict)], 1));
        host.end_tick();
    }
}
