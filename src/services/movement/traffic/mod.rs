//! Settles all wishes together. A creep that wants a taken tile has its holder placed first, so that lines
//! advance, oncoming creeps swap, and the idle are pushed aside.

mod board;
#[cfg(test)]
mod tests;

use board::Board;

use super::gait::is_rested;
use super::{Claim, Goal};
use crate::kernel::game::constants::MOVE_COST_ROAD;
use crate::kernel::game::{Pos, Tile};
use crate::kernel::reasons::Named;
use crate::kernel::world::{Creep, Intent, Room, World};

/// The longest chain of creeps that one step may set moving.
const LONGEST_CHAIN: u32 = 12;
/// With more free tiles than this round a spawn, traffic is unlikely to take them all.
const EXITS_TO_SPARE: usize = 2;

/// A few adjacent tiles, best first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steps {
    tiles: [Tile; 8],
    count: usize,
}

impl Steps {
    /// The same steps, those that end nearest to `goal` first.
    pub fn towards(mut self, goal: Tile) -> Steps {
        self.tiles[..self.count].sort_by_key(|tile| tile.x().abs_diff(goal.x()) + tile.y().abs_diff(goal.y()));
        self
    }

    pub fn one(tile: Tile) -> Steps {
        Steps { tiles: [tile; 8], count: 1 }
    }

    pub fn push(&mut self, tile: Tile) {
        if let Some(place) = self.tiles.get_mut(self.count) {
            *place = tile;
            self.count += 1;
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Tile> {
        self.tiles.into_iter().take(self.count)
    }
}

#[derive(Clone, Copy, Default)]
pub enum Wish {
    #[default]
    None,
    Stay(Goal, Goal),
    Go {
        steps: Steps,
        goal: Goal,
        /// Ticks for which it has failed to leave its tile.
        blocked: u32,
    },
}

#[derive(Clone, Copy)]
struct Seat {
    wish: Wish,
    claim: Claim,
    /// Where it is sent. Set on trial while the tile's holder is being placed.
    to: Option<Tile>,
    /// The attempt in which it last proved unable to move.
    failed: u32,
}

const EMPTY_SEAT: Seat = Seat { wish: Wish::None, claim: Claim::Weak, to: None, failed: 0 };

#[derive(Default)]
pub struct Traffic {
    /// By the creep's slot.
    seats: Vec<Seat>,
    exits: Vec<Pos>,
    board: Board,
    attempt: u32,
    has_movers: bool,
}

impl Traffic {
    pub fn clear(&mut self) {
        self.seats.clear();
        self.exits.clear();
        (self.attempt, self.has_movers) = (0, false);
    }

    pub fn wish(&mut self, creep: &Creep, wish: Wish, claim: Claim) {
        self.has_movers |= matches!(wish, Wish::Go { .. });
        *self.seat(creep) = Seat { wish, claim, ..EMPTY_SEAT };
    }

    pub fn keep_exit(&mut self, spawn: Pos) {
        self.exits.push(spawn);
    }

    fn seat(&mut self, creep: &Creep) -> &mut Seat {
        if self.seats.len() <= creep.slot {
            self.seats.resize(creep.slot + 1, EMPTY_SEAT);
        }
        &mut self.seats[creep.slot]
    }

    pub fn settle(&mut self, world: &World) {
        if !self.has_movers && self.exits.is_empty() && !world.creeps().iter().any(|creep| must_leave(world, creep)) {
            return;
        }
        self.board.lay_out(world);
        while let Some(spawn) = self.exits.pop() {
            self.clear_exit(world, spawn);
        }
        for &claim in Claim::ALL.iter().rev() {
            for creep in world.creeps() {
                let seat = *self.seat(creep);
                if seat.claim == claim && seat.to.is_none() {
                    self.serve(world, creep, seat);
                }
            }
        }
        for creep in world.creeps() {
            if let Some(direction) = self.seat(creep).to.and_then(|to| creep.pos.tile.direction_to(to)) {
                let _ = world.act(Intent::Move { creep: creep.handle, direction });
            }
        }
    }

    fn serve(&mut self, world: &World, creep: &Creep, seat: Seat) {
        self.attempt += 1;
        let Wish::Go { steps, goal, blocked } = seat.wish else {
            if must_leave(world, creep) && !self.place(world, creep, false, 0) {
                self.attempt += 1;
                self.place(world, creep, true, 0);
            }
            return;
        };
        if self.place(world, creep, false, 0) {
            return;
        }
        // As a last resort a worker is put out of its range. Equals never fight over a place where both would stay.
        for tile in steps.iter() {
            let pos = Pos::new(creep.pos.room, tile);
            let Some(holder) = self.board.holder(world, pos) else { continue };
            let held = *self.seat(holder);
            let yields = match held.wish {
                // Jostling in a queue only puts those in front off their way.
                Wish::Go { goal: ahead, .. } if ahead == goal && held.claim == seat.claim => false,
                Wish::Go { .. } => held.claim < seat.claim || (blocked > 0 && held.claim == seat.claim),
                _ => held.claim < seat.claim || (!goal.holds(pos) && blocked > 0),
            };
            self.attempt += 1;
            if yields && self.take(world, creep, tile, true, 0) {
                return;
            }
        }
    }

    /// Finds `creep` another tile. If `forced`, any will do.
    fn place(&mut self, world: &World, creep: &Creep, forced: bool, depth: u32) -> bool {
        let seat = *self.seat(creep);
        if seat.failed == self.attempt || depth > LONGEST_CHAIN {
            return false;
        }
        let Some(room) = world.room(creep.pos.room) else { return false };
        let options = match seat.wish {
            Wish::Go { steps, .. } if !forced => steps,
            _ if !is_rested(world, creep) => Steps::default(),
            // The player runs it.
            Wish::None if creep.is_power_creep() => Steps::default(),
            Wish::Stay(first, second) if !forced => aside(room, creep, &|pos| first.holds(pos) && second.holds(pos)),
            // A walker gives way by trading places with whoever took its tile, who is then past it.
            Wish::Go { .. } => match world.creeps().iter().find(|other| self.is_taking(other, creep.pos)) {
                Some(taker) if !taker.pos.tile.is_edge() && room.is_walkable(taker.pos.tile) => {
                    Steps::one(taker.pos.tile)
                }
                _ => aside(room, creep, &|_| true),
            },
            _ => aside(room, creep, &|_| true),
        };
        self.seat(creep).failed = self.attempt;
        // A tile that is free, or is being left anyway, costs no second intent.
        [false, true].into_iter().any(|pushing| {
            options.iter().any(|tile| {
                let holder = self.board.holder(world, room.pos(tile)).map(|holder| *self.seat(holder));
                let stands = holder.is_some_and(|seat| seat.to.is_none() && !matches!(seat.wish, Wish::Go { .. }));
                stands == pushing && self.take(world, creep, tile, false, depth)
            })
        })
    }

    fn is_taking(&self, creep: &Creep, pos: Pos) -> bool {
        creep.pos.room == pos.room && self.seats.get(creep.slot).is_some_and(|seat| seat.to == Some(pos.tile))
    }

    /// Gives `tile` to `creep`, if its holder leaves or can be made to.
    fn take(&mut self, world: &World, creep: &Creep, tile: Tile, forced: bool, depth: u32) -> bool {
        let pos = Pos::new(creep.pos.room, tile);
        if !self.board.book(pos) {
            return false;
        }
        self.seat(creep).to = Some(tile);
        let holder = self.board.holder(world, pos);
        if holder.is_none_or(|holder| self.seat(holder).to.is_some() || self.place(world, holder, forced, depth + 1)) {
            return true;
        }
        self.seat(creep).to = None;
        self.board.release(pos);
        false
    }

    /// A creep is born only onto a tile that is free both before and after the tick's moves.
    fn clear_exit(&mut self, world: &World, spawn: Pos) {
        let Some(room) = world.room(spawn.room) else { return };
        let ring = || spawn.tile.neighbours().filter(|&tile| room.is_walkable(tile)).map(|tile| room.pos(tile));
        let free: Vec<Pos> = ring().filter(|&pos| self.board.holder(world, pos).is_none()).collect();
        if free.len() > EXITS_TO_SPARE || free.iter().any(|&pos| self.board.book(pos)) {
            return;
        }
        for (forced, pos) in [false, true].into_iter().flat_map(|forced| ring().map(move |pos| (forced, pos))) {
            let Some(holder) = self.board.holder(world, pos).filter(|_| self.board.book(pos)) else { continue };
            self.attempt += 1;
            if self.seat(holder).to.is_some() || self.place(world, holder, forced, 0) {
                return;
            }
            self.board.release(pos);
        }
    }
}

/// On a border it would be carried away, and on a site it would keep that from being built.
fn must_leave(world: &World, creep: &Creep) -> bool {
    let is_barred = || world.remembered(creep.pos.room).is_some_and(|room| !room.is_walkable(creep.pos.tile));
    !creep.spawning && (creep.pos.tile.is_edge() || is_barred())
}

/// Where a creep may be pushed to, tiles off the road first.
fn aside(room: &Room, creep: &Creep, allowed: &dyn Fn(Pos) -> bool) -> Steps {
    let mut steps = Steps::default();
    for on_road in [false, true] {
        for tile in room.seats(creep.pos.tile) {
            if (u32::from(room.costs()[tile]) == MOVE_COST_ROAD) == on_road && allowed(room.pos(tile)) {
                steps.push(tile);
            }
        }
    }
    steps
}
