//! Named cases of traffic, each drawn as a picture.

use std::rc::Rc;

use crate::kernel::game::{Body, Pos, StructureType, Tile};
use crate::kernel::world::fake::{FakeHost, room};
use crate::kernel::world::{Handle, World};
use crate::services::movement::{Claim, Goal, Movement};

/// Where a picture's top left lies, in x and y.
const CORNER: i32 = 10;

fn at(x: i32, y: i32) -> Pos {
    Pos::new(room("W1N1"), Tile::new(CORNER + x, CORNER + y).unwrap())
}

struct Street {
    host: Rc<FakeHost>,
    world: World,
    movement: Movement,
    picture: &'static [&'static str],
    /// A creep without one is idle.
    goals: Vec<(char, Goal, Claim)>,
    spawn: Option<Pos>,
}

impl Street {
    /// `#` is a wall, `S` a spawn whose creep is about to leave, and a small letter a creep of that name.
    fn new(picture: &'static [&'static str]) -> Street {
        let (host, mut spawn) = (Rc::new(FakeHost::default()), None);
        host.scene().add_empty_room(at(0, 0).room);
        host.scene().paint(at(0, 0), picture);
        for (pos, mark) in marks(picture).into_iter().flatten() {
            match mark {
                'S' => _ = host.scene().add_structure(StructureType::Spawn, *spawn.insert(pos), 0),
                'a'..='z' => _ = host.scene().add_creep(&mark.to_string(), Body::worker(2, 0, 1), pos),
                _ => {}
            }
        }
        Street {
            world: World::new(host.clone()),
            host,
            movement: Movement::default(),
            picture,
            goals: Vec::new(),
            spawn,
        }
    }

    fn send(mut self, name: char, (x, y): (i32, i32), range: u32, claim: Claim) -> Street {
        self.goals.push((name, Goal::new(at(x, y), range), claim));
        self
    }

    fn creep(&self, name: char) -> Handle {
        self.host.scene().creeps(&name.to_string())[0]
    }

    /// Plays a tick, and draws the outcome.
    fn tick(&mut self) -> Vec<String> {
        self.world.begin_tick();
        self.world.see_room(0);
        self.world.see_creeps();
        self.movement.begin_tick(&self.world, false);
        for &(name, goal, claim) in &self.goals {
            let creep = self.world.creep(self.creep(name)).unwrap();
            self.movement.go(&self.world, creep, goal, claim);
        }
        self.spawn.into_iter().for_each(|spawn| self.movement.keep_exit(spawn));
        self.movement.settle(&self.world);
        self.host.end_tick();
        self.draw()
    }

    fn draw(&self) -> Vec<String> {
        let scene = self.host.scene();
        let draw = |(pos, mark): (Pos, char)| {
            let creep = scene.objects.values().filter(|object| object.pos == pos).find_map(|object| object.creep());
            creep.and_then(|it| it.name.chars().next()).unwrap_or(if mark.is_lowercase() { '.' } else { mark })
        };
        marks(self.picture).into_iter().map(|row| row.into_iter().map(draw).collect()).collect()
    }

    fn steps(&self) -> usize {
        self.host.record().intents.len()
    }
}

fn marks(picture: &[&str]) -> Vec<Vec<(Pos, char)>> {
    (0..).zip(picture).map(|(y, row)| (0..).zip(row.chars()).map(|(x, mark)| (at(x, y), mark)).collect()).collect()
}

#[test]
fn oncoming_creeps_swap_in_a_corridor() {
    let street = Street::new(&["########", "#..ab..#", "########"]);
    let mut street = street.send('a', (6, 1), 0, Claim::Normal).send('b', (1, 1), 0, Claim::Normal);
    assert_eq!(street.tick()[1], "#..ba..#");
    assert_eq!(street.tick()[1], "#.b..a.#");
}

#[test]
fn a_queue_advances_as_one() {
    let street = Street::new(&["########", "#abc...#", "########"]);
    let mut street = "abc".chars().fold(street, |street, name| street.send(name, (6, 1), 0, Claim::Normal));
    assert_eq!(street.tick()[1], "#.abc..#");
    assert_eq!(street.tick()[1], "#..abc.#");
}

#[test]
fn a_queue_waits_behind_a_tired_creep_and_pays_for_no_step() {
    let street = Street::new(&["########", "#abc...#", "########"]);
    let mut street = "abc".chars().fold(street, |street, name| street.send(name, (6, 1), 0, Claim::Normal));
    let front = street.creep('c');
    street.host.scene().creep(front).fatigue = 2;
    assert_eq!((street.tick()[1].as_str(), street.steps()), ("#abc...#", 0));
}

#[test]
fn the_idle_are_pushed_out_of_the_way() {
    let mut street = Street::new(&["######", "#ai..#", "######"]).send('a', (4, 1), 0, Claim::Weak);
    assert_eq!([(); 3].map(|()| street.tick().remove(1)), ["#.ai.#", "#..ai#", "#..ia#"]);
}

#[test]
fn the_idle_are_left_alone_where_a_free_tile_serves_as_well() {
    let mut street = Street::new(&["######", "#ai..#", "#....#", "######"]).send('a', (4, 1), 0, Claim::Normal);
    assert_eq!(street.tick()[1..3], ["#.i..#", "#.a..#"]);
}

#[test]
fn a_worker_is_pushed_only_to_where_it_still_reaches_its_work() {
    let street = Street::new(&["######", "#aw..#", "######"]);
    let mut street = street.send('a', (4, 1), 0, Claim::Normal).send('w', (1, 2), 1, Claim::Weak);
    assert_eq!(street.tick()[1], "#wa..#");
}

#[test]
fn the_stronger_claim_gets_a_tile_that_two_want() {
    for (claim, outcome) in [(Claim::Weak, "#.ab#"), (Claim::Post, "#ab.#")] {
        let street = Street::new(&["#####", "#a.b#", "#####"]);
        let mut street = street.send('a', (2, 1), 0, Claim::Normal).send('b', (2, 1), 0, claim);
        assert_eq!(street.tick()[1], outcome);
    }
}

#[test]
fn a_spawns_only_exit_is_cleared() {
    let mut street = Street::new(&["#####", "#Si.#", "#####"]);
    assert_eq!(street.tick()[1], "#S.i#");
}

#[test]
fn nobody_steps_onto_a_spawns_only_exit() {
    let mut street = Street::new(&["#####", "#S.a#", "#####"]).send('a', (1, 1), 1, Claim::Delivery);
    assert_eq!(street.tick()[1], "#S.a#");
    street.spawn = None;
    assert_eq!(street.tick()[1], "#Sa.#");
}
