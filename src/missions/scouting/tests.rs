//! Scouting, in a row of rooms that runs east from the colony.

use crate::app::rig::{Rig, assert_match};
use crate::kernel::game::Body;
use crate::kernel::world::fake::{pos, room};

const ROW: [&str; 2] = ["W6N3", "W5N3"];

/// From RCL4 a colony looks further than its remotes.
fn colony_with_neighbours() -> Rig {
    let mut rig = Rig::rich_colony(4);
    ROW.iter().for_each(|name| rig.scene().add_room(room(name)));
    rig.set("remotes.rooms", "0");
    rig
}

fn knows(rig: &mut Rig, name: &str) -> bool {
    rig.command(&format!("intel({name:?})")).starts_with(&format!("{name}: seen"))
}

#[test]
fn a_scout_is_spawned_and_looks_at_every_room_of_the_frontier() {
    let mut rig = colony_with_neighbours();
    rig.ask_until("scouting()", "2 of the 2 rooms around it want a look", 30);
    rig.until(600, |rig| ROW.iter().all(|name| knows(rig, name)));
    assert_match(&rig.ask(r#"intel("W5N3")"#), "(?s)source +12,12.*source +38,12.*controller +25,40");
    rig.ask_until("scouting()", "(?s)0 of the 2 rooms.*scout-W7N3-.* no errand", 30);
    rig.run(60);
    rig.reset();
    rig.tick();
    assert!(knows(&mut rig, "W6N3"));
}

#[test]
fn the_frontier_ends_at_its_depth() {
    let mut rig = Rig::rich_colony(4);
    ROW.iter().for_each(|name| rig.scene().add_room(room(name)));
    rig.set("scouting.depth", "1");
    rig.ask_until("scouting()", "1 of the 1 rooms around it want a look", 30);
}

#[test]
fn at_depth_0_no_scout_is_spawned() {
    let mut rig = Rig::rich_colony(4);
    rig.scene().add_room(room("W6N3"));
    rig.set("scouting.depth", "0");
    rig.run(300);
    assert!(rig.creeps("").len() > 4 && rig.creeps("scout").is_empty());
}

#[test]
fn two_scouts_never_share_a_target() {
    let mut rig = colony_with_neighbours();
    for (name, at) in [("scout-W7N3-1", "W7N3:30,20"), ("scout-W7N3-2", "W7N3:30,22")] {
        rig.scene().add_creep(name, Body::worker(0, 0, 1), pos(at));
    }
    let mut targets = rig.ask_until("scouting()", r"to (\w+) by tick \d+\n.*to (\w+) by tick", 30);
    targets.sort();
    assert_eq!(targets, ["W5N3", "W6N3"]);
}

#[test]
fn a_room_on_whose_way_a_scout_is_killed_is_left_alone_across_resets() {
    let mut rig = colony_with_neighbours();
    let scout = rig.scene().add_creep("scout-W7N3-1", Body::worker(0, 0, 1), pos("W7N3:5,20"));
    rig.ask_until("scouting()", "to W6N3 by tick", 30);
    rig.scene().remove(scout);
    rig.tick();
    rig.reset();
    rig.tick();
    assert_match(&rig.ask("scouting()"), r"W6N3 could not be reached, and is left until tick 50\d\d");
}

#[test]
fn an_errand_is_a_mission_that_can_be_cancelled() {
    let mut rig = colony_with_neighbours();
    rig.scene().add_creep("scout-W7N3-1", Body::worker(0, 0, 1), pos("W7N3:5,20"));
    rig.ask_until("missions()", r"scouting:W7N3:W6N3 +active +W6N3:25,25 +\d+ +scout-W7N3-1", 30);
    assert_match(&rig.ask(r#"cancel("scouting:W7N3:W6N3")"#), "No scout goes to W6N3 for 5000 ticks");
    assert_match(&rig.ask("scouting()"), "W6N3 could not be reached");
}
