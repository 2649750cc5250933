use crate::app::rig::{HOME, Rig, assert_match};
use crate::kernel::game::Resource::{Ghodium, Power};
use crate::kernel::game::StructureType::{Nuker, PowerSpawn, Storage, Terminal};
use crate::kernel::game::{Resource, Stock, StructureType};
use crate::kernel::world::fake::{pos, room};
use crate::kernel::world::{Handle, Intent};

const WHY: &str = r#"why("surplus")"#;

fn add(rig: &Rig, kind: StructureType, place: &str, energy: u32, goods: &[(Resource, u32)]) -> Handle {
    let handle = rig.scene().add_structure(kind, pos(place), energy);
    goods.iter().for_each(|&(resource, amount)| rig.scene().object(handle).store.merge(&Stock::of(resource, amount)));
    handle
}

fn grown(energy: u32) -> Rig {
    let rig = Rig::rich_colony(8);
    add(&rig, Storage, "W7N3:25,21", energy, &[]);
    rig
}

fn processes(rig: &Rig) -> bool {
    rig.intents().iter().any(|intent| matches!(intent, Intent::ProcessPower { .. }))
}

#[test]
fn without_a_market_or_power_every_use_says_why_it_is_closed() {
    let mut rig = grown(400_000);
    add(&rig, PowerSpawn, "W7N3:27,21", 0, &[]);
    rig.ask_until(WHY, r"controller +100000 +is served", 150);
    for line in ["funnel .* no colony below RCL8", "power .* there is no power", "sales .* no market price"] {
        assert_match(&rig.ask(WHY), line);
    }
    rig.next_stats();
    assert_eq!(rig.stat(&format!("rooms.{HOME}.value.energy")), 0.0);
    assert_match(&rig.ask(r#"why("prices")"#), r"no market price here(?s).*\nG +6.00 +standard prices");
}

#[test]
fn power_is_processed_while_it_pays_is_allowed_and_has_a_lease() {
    let mut rig = grown(400_000);
    add(&rig, PowerSpawn, "W7N3:27,21", 5000, &[(Power, 100)]);
    rig.until(150, |rig| processes(rig));
    assert_match(&rig.ask(r#"why("value")"#), r"power .* is served: 3399 energy = \+4000 GPL -600 power -1 CPU");
    for (key, off, on, reason) in [
        ("value.power", "300", "30", "power .* does not pay: -2001 energy"),
        ("authority.power", r#""manual""#, r#""autonomous""#, "authority.power is manual"),
    ] {
        rig.set(key, off);
        rig.until(150, |rig| !processes(rig));
        assert_match(&rig.ask(WHY), reason);
        rig.set(key, on);
        rig.until(150, |rig| processes(rig));
    }
    rig.end_leases();
    rig.until(550, |rig| !processes(rig));
    assert_match(&rig.ask(WHY), "waits for CPU");
}

#[test]
fn the_funnel_serves_one_colony_until_that_has_risen() {
    let mut rig = grown(400_000);
    add(&rig, Terminal, "W7N3:27,21", 0, &[]);
    for (name, level) in [("W5N3", 7), ("W4N3", 6)] {
        rig.scene().add_colony(room(name), level);
        add(&rig, Storage, &format!("{name}:25,21"), 100_000, &[]);
        add(&rig, Terminal, &format!("{name}:27,21"), 0, &[]);
    }
    rig.ask_until(WHY, "W4N3 gets the surplus", 50);
    assert_match(&rig.ask(WHY), r"funnel .* is served: 904 energy = \+1000 control points -96 fee");
    rig.scene().set_level(room("W5N3"), 5);
    rig.reset();
    rig.run(10);
    assert!(!rig.ask(WHY).contains("W5N3 gets"));
    rig.scene().set_level(room("W4N3"), 7);
    rig.ask_until(WHY, "W5N3 gets the surplus", 110);
}

#[test]
fn a_nuker_is_filled_only_above_the_last_mark() {
    for (energy, is_filled) in [(290_000, false), (320_000, true)] {
        let mut rig = grown(energy);
        let nuker = add(&rig, Nuker, "W7N3:27,21", 0, &[]);
        rig.scene().add_creep(
            "hauler-W7N3-1",
            crate::colony::bodies::hauler(false).best(10, 1000).unwrap(),
            pos("W7N3:26,22"),
        );
        rig.run(120);
        assert_eq!(rig.scene().object(nuker).store.energy() > 0, is_filled);
        assert_eq!(rig.scene().object(nuker).store.get(Ghodium), 0);
    }
}
