//! How members keep together: four in a square wherever it fits, and all others, and those four in a gap, in file.

use super::band::Band;
use super::scene::fits;
use crate::colony::crew::Shift;
use crate::kernel::game::{Pos, Tick, Tile};
use crate::kernel::world::{Creep, Room, World};
use crate::services::movement::{Answer, Claim, Gait, Goal, Journey, Trip};

/// A square that had to break up goes in file at least this long, and one that does not form in this time gives up.
const FILE_TICKS: u32 = 4;
const FORMING_TICKS: u32 = 15;
/// A file whose members block each other for this long is sorted out by its leader going on.
const JAM_TICKS: u32 = 3;
/// In a colony a square would jam the lanes, so it forms only this near the border.
const DOORSTEP: u32 = 5;

/// Where the squad goes next, by its guide's place.
#[derive(Clone, Copy)]
pub enum Course<'a> {
    /// It stays, with its weapons towards this tile.
    Hold(Option<Tile>),
    Step(Tile),
    Trip(Trip<'a>),
}

#[derive(Debug, Default)]
pub struct Drill {
    in_file_until: Tick,
    /// The top left tile of the square that is being formed, and since when.
    forming: Option<(Pos, Tick)>,
    /// The last tick in which they stood in a square.
    squared: Tick,
    /// Where the members stand, and since when none has moved or been tired.
    still: (Vec<Pos>, Tick),
}

fn is_taken(room: &Room, tile: Tile) -> bool {
    room.foreign_creeps().iter().any(|stranger| stranger.pos.tile == tile)
}

/// The top left tiles of the squares that take in a tile.
pub fn corners_around(tile: Tile) -> impl Iterator<Item = Tile> {
    tile.offset(-1, -1).into_iter().flat_map(Tile::square)
}

pub fn gait(band: &Band) -> Gait {
    if band.is_quad() { Gait::Block } else { Gait::Even }
}

impl Course<'_> {
    fn steps(self, shift: &mut Shift, from: Pos) -> Answer<Vec<Tile>> {
        match self {
            Course::Hold(_) => Answer::Found(Vec::new()),
            Course::Step(tile) => Answer::Found(vec![tile]),
            Course::Trip(trip) => shift.movement.paths.steps(shift.world, from, trip, Gait::Block),
        }
    }
}

impl Drill {
    /// In a hurry, no time is spent on forming a square.
    pub fn advance(&mut self, shift: &mut Shift, band: &Band, course: Course, is_hurried: bool) -> Journey {
        let now = shift.world.time;
        band.creeps
            .iter()
            .for_each(|it| shift.movement.stay(it, Goal::new(it.pos, 0), Goal::new(it.pos, 0), Claim::Post));
        if band.is_quad() && now >= self.in_file_until {
            if let Some(corner) = band.corner() {
                (self.forming, self.squared) = (None, now);
                if let Some(journey) = as_square(shift, band, corner, course) {
                    return journey;
                }
                self.in_file_until = now + FILE_TICKS;
            } else if self.squared + 1 == now && band.is_at_ease() {
                // It has run into a creep that does not give way, and would again.
                self.in_file_until = now + 2 * FILE_TICKS;
            } else if !is_hurried && self.form(shift, band, course) {
                return Journey::Going;
            }
        }
        in_file(shift, band, course, self.is_jammed(band, now))
    }

    fn is_jammed(&mut self, band: &Band, now: Tick) -> bool {
        let places: Vec<Pos> = band.creeps.iter().map(|creep| creep.pos).collect();
        if places != self.still.0 || !band.creeps.iter().all(|creep| creep.can_move()) {
            self.still = (places, now);
        }
        now >= self.still.1 + JAM_TICKS
    }

    /// Tells whether the tick goes on forming a square.
    fn form(&mut self, shift: &mut Shift, band: &Band, course: Course) -> bool {
        let now = shift.world.time;
        self.forming = self.forming.or_else(|| Some((parade_ground(shift, band, course)?, now)));
        match self.forming {
            Some((corner, since)) if now < since + FORMING_TICKS => take_places(shift, band, corner, None),
            Some(_) => (self.forming, self.in_file_until) = (None, now + FORMING_TICKS),
            None => {}
        }
        self.forming.is_some()
    }
}

/// Where a file can become a square: its tail is out of the gap, and there is no other just ahead.
fn parade_ground(shift: &mut Shift, band: &Band, course: Course) -> Option<Pos> {
    let at = band.leader().pos;
    let room = shift.world.room(at.room).filter(|room| room.level() == 0 || at.tile.edge_distance() <= DOORSTEP)?;
    let is_free = |corner: Tile| fits(room, corner) && !corner.square().any(|cell| is_taken(room, cell));
    let has_room = |it: &&Creep| it.pos.range(at) <= 3 && corners_around(it.pos.tile).any(|corner| fits(room, corner));
    let is_halted = matches!(course, Course::Hold(_));
    if !band.is_inside(at.room) || !(is_halted || band.creeps.iter().all(has_room)) {
        return None;
    }
    // The leader's own tile comes first, since that is where the way was found from.
    let corners: Vec<Tile> = corners_around(at.tile).filter(|&corner| is_free(corner)).collect();
    let corner = room.pos(corners.last().copied()?);
    let goes_on = |steps: Vec<Tile>| steps.iter().any(|&step| fits(room, step) || step.edge_distance() <= 1);
    (is_halted || course.steps(shift, corner).found().is_some_and(goes_on)).then_some(corner)
}

/// Sends each member to a tile of the square, by the fewest steps that bring those who strike at close range beside
/// `facing`.
fn take_places(shift: &mut Shift, band: &Band, corner: Pos, facing: Option<Tile>) {
    let cells: Vec<Tile> = corner.tile.square().collect();
    let price = |creep: &Creep, cell: Tile| {
        let is_misplaced =
            creep.abilities.attack + creep.abilities.dismantle > 0 && facing.is_some_and(|it| it.range(cell) > 1);
        creep.pos.range(Pos::new(corner.room, cell)).pow(2) + 100 * u32::from(is_misplaced)
    };
    // Two bits for each member's place.
    let places = |code: usize| [0, 2, 4, 6].map(|shift| code >> shift & 3);
    let seatings =
        (0..256).map(places).filter(|places| (0..4).all(|place| places.contains(&place)) && cells.len() == 4);
    let total = |places: &[usize; 4]| band.creeps.iter().zip(places).map(|(it, &at)| price(it, cells[at])).sum::<u32>();
    for (creep, place) in band.creeps.iter().zip(seatings.min_by_key(total).into_iter().flatten()) {
        let cell = Pos::new(corner.room, cells[place]);
        match creep.pos.reaches(cell, 1) && creep.pos != cell {
            true => shift.movement.step(shift.world, creep, cell.tile, Claim::Post),
            false => shift.movement.go(shift.world, creep, Goal::new(cell, 0), Claim::Post),
        };
    }
}

/// All take the same step, or none does. `None` where the square does not fit.
fn as_square(shift: &mut Shift, band: &Band, corner: &Creep, course: Course) -> Option<Journey> {
    let world = shift.world;
    if let Course::Hold(facing) = course {
        if facing.is_some() && band.creeps.iter().any(|it| it.abilities.attack + it.abilities.dismantle > 0) {
            take_places(shift, band, corner.pos, facing);
        }
        return Some(Journey::Arrived);
    }
    let steps = match course.steps(shift, corner.pos) {
        Answer::NoWay => return Some(Journey::NoWay),
        answer => answer.found().unwrap_or_default(),
    };
    // A member on a border is carried to and fro, and can step on only from the right side.
    let mut must_wait = steps.is_empty() || !band.creeps.iter().all(|creep| creep.can_move());
    let is_tired = must_wait;
    for step in steps.into_iter().filter(|_| !is_tired) {
        let (dx, dy) = (step.x() - corner.pos.tile.x(), step.y() - corner.pos.tile.y());
        let tiles: Option<Vec<Tile>> = band.creeps.iter().map(|creep| creep.pos.tile.offset(dx, dy)).collect();
        must_wait |= tiles.is_none();
        let moves = || band.creeps.iter().zip(tiles.iter().flatten().copied());
        if tiles.is_some() && moves().all(|(creep, tile)| is_open(world, creep, tile)) {
            moves().for_each(|(creep, tile)| _ = shift.movement.step(world, creep, tile, Claim::Post));
            return Some(Journey::Going);
        }
    }
    if must_wait {
        band.creeps.iter().for_each(|creep| shift.movement.stand_still(creep));
    }
    must_wait.then_some(Journey::Going)
}

fn is_open(world: &World, creep: &Creep, tile: Tile) -> bool {
    world.room(creep.pos.room).is_some_and(|room| room.is_walkable(tile) && !is_taken(room, tile))
}

/// The tile onto which a follower steps when the one before it moves on. `None` if it has fallen behind.
fn footprint(before: &Creep, follower: &Creep) -> Option<Tile> {
    let place = if before.pos.room == follower.pos.room { before.pos } else { before.pos.across_border()? };
    follower.pos.reaches(place, 1).then_some(place.tile)
}

/// The leader waits for whoever is tired or has fallen behind, except on a border, where nobody can wait.
fn in_file(shift: &mut Shift, band: &Band, course: Course, is_jammed: bool) -> Journey {
    let (world, leader) = (shift.world, band.leader());
    let links = || band.creeps.iter().zip(&band.creeps[1..]);
    let is_closed =
        || links().all(|(before, it)| footprint(before, it).is_some() && it.can_move()) && leader.can_move();
    let sets_off = !matches!(course, Course::Hold(_)) && (leader.pos.tile.is_edge() || is_jammed || is_closed());
    let journey = match course {
        Course::Hold(_) => Journey::Arrived,
        _ if !sets_off => Journey::Going,
        // The step may have been chosen for another corner of the square.
        Course::Step(tile) if leader.pos.tile.range(tile) > 1 => {
            shift.movement.go(world, leader, Goal::new(Pos::new(leader.pos.room, tile), 0), Claim::Post)
        }
        Course::Step(tile) => shift.movement.step(world, leader, tile, Claim::Post),
        Course::Trip(trip) => shift.movement.travel_as(world, leader, trip, Some(gait(band)), Claim::Post),
    };
    let mut is_moving = sets_off && journey == Journey::Going;
    for (before, follower) in links() {
        // A border tile on this side of the border would lead back.
        let step = footprint(before, follower).filter(|tile| !tile.is_edge() || before.pos.room != follower.pos.room);
        is_moving &= step.is_some();
        let beside = Goal::new(before.pos, 1);
        match step {
            Some(tile) if is_moving => _ = shift.movement.step(world, follower, tile, Claim::Delivery),
            _ if footprint(before, follower).is_some() => {
                shift.movement.stay(follower, beside, beside, Claim::Delivery)
            }
            _ => _ = shift.movement.go(world, follower, beside, Claim::Delivery),
        }
    }
    journey
}
