//! Travel policies, between two rooms that a direct way and a way round join.

use std::rc::Rc;

use super::*;
use crate::kernel::game::RoomName;
use crate::kernel::world::fake::{FakeHost, pos, room};

fn crossed(paths: &mut Paths, world: &World, policy: TravelPolicy) -> Option<Vec<RoomName>> {
    let (from, goal) = (pos("W1N1:25,25"), Goal::new(pos("W3N1:25,25"), 1));
    paths.begin_tick(world);
    let mut rooms: Vec<_> = paths.field(world, from, goal.under(policy), Gait::Light).found()?.line_from(from);
    rooms.dedup_by_key(|pos| pos.room);
    Some(rooms.into_iter().map(|pos| pos.room).collect())
}

#[test]
fn each_trip_keeps_out_of_what_its_own_policy_names() {
    let host = Rc::new(FakeHost::default());
    ["W1N1", "W2N1", "W3N1", "W1N2", "W2N2", "W3N2"]
        .into_iter()
        .for_each(|name| host.scene().add_empty_room(room(name)));
    let (mut world, mut paths) = (World::new(host), Paths::default());
    world.begin_tick();
    paths.set_threats(vec![(room("W2N1"), Threats::INVADERS)]);
    let bold = TravelPolicy::avoiding(Threats::ALL.except(Threats::INVADERS));
    let mut goes_round = |policy| crossed(&mut paths, &world, policy).map(|rooms| rooms.contains(&room("W2N2")));
    assert_eq!(
        [goes_round(bold), goes_round(TravelPolicy::CAUTIOUS), goes_round(bold)],
        [Some(false), Some(true), Some(false)]
    );
    let (direct, round) = ([room("W2N1")], [room("W2N2")]);
    assert_eq!(goes_round(TravelPolicy { rooms: &direct, ..bold }), Some(true));
    assert_eq!(goes_round(TravelPolicy { rooms: &round, ..TravelPolicy::CAUTIOUS }), None);
}

#[test]
fn planning_that_uses_up_its_allowance_leaves_a_creep_its_way() {
    let host = Rc::new(FakeHost::default());
    host.scene().add_empty_room(room("W1N1"));
    let (mut world, mut paths) = (World::new(host), Paths::default());
    world.begin_tick();
    paths.begin_tick(&world);
    let far = |x, y| Goal::new(pos(&format!("W1N1:{x},{y}")), 0);
    let mut goals = (40..48).flat_map(|x| (40..48).map(move |y| far(x, y)));
    assert!(goals.any(|goal| paths.ticks(&world, pos("W1N1:2,2"), goal, Gait::Even) == Answer::Pending));
    let (from, trip) = (pos("W1N1:20,20"), far(25, 25).cautiously());
    assert_eq!(paths.trip_ticks(&world, from, trip, Gait::Even), Answer::Pending);
    assert!(paths.walkway(&world, from, trip, Gait::Even).found().is_some());
}
