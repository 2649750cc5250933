//! Who stands on a tile and whether it is booked for the end of the tick, in one flat table for all rooms.

use crate::kernel::game::Pos;
use crate::kernel::world::{Creep, World};

#[derive(Clone, Copy, Default)]
struct Square {
    /// The packed position plus one; 0 for a place not in use.
    key: u32,
    /// An index into [`World::creeps`], plus one.
    holder: u16,
    booked: bool,
}

#[derive(Default)]
pub struct Board(Vec<Square>);

impl Board {
    pub fn lay_out(&mut self, world: &World) {
        let rooms = || world.rooms_in_sight();
        let foreign_creeps: usize = rooms().map(|room| room.foreign_creeps().len()).sum();
        // A creep uses its own tile, and books at most one that nobody holds. Half the table stays empty.
        let size = (4 * world.creeps().len() + 2 * foreign_creeps + 32).next_power_of_two();
        self.0.clear();
        self.0.resize(size, Square::default());
        for (creep, number) in world.creeps().iter().zip(1..).filter(|(creep, _)| !creep.spawning) {
            self.square(creep.pos).holder = number;
        }
        for foreign in rooms().flat_map(|room| room.foreign_creeps()) {
            self.book(foreign.pos);
        }
    }

    fn place(&self, pos: Pos) -> usize {
        let (key, mask) = (pos.packed() + 1, self.0.len() - 1);
        let start = (key.wrapping_mul(0x9e37_79b1) >> 16) as usize;
        let mut places = (start..start + self.0.len()).map(|place| place & mask);
        places.find(|&place| self.0[place].key == key || self.0[place].key == 0).unwrap_or(start & mask)
    }

    fn square(&mut self, pos: Pos) -> &mut Square {
        let place = self.place(pos);
        self.0[place].key = pos.packed() + 1;
        &mut self.0[place]
    }

    pub fn holder<'a>(&self, world: &'a World, pos: Pos) -> Option<&'a Creep> {
        world.creeps().get(usize::from(self.0[self.place(pos)].holder).checked_sub(1)?)
    }

    /// False if it is booked already.
    pub fn book(&mut self, pos: Pos) -> bool {
        !std::mem::replace(&mut self.square(pos).booked, true)
    }

    pub fn release(&mut self, pos: Pos) {
        self.square(pos).booked = false;
    }
}
