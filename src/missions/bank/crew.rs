//! The orders of a raid's pairs.

use super::PORTER;
use super::forecast::usable;
use super::raid::Raid;
use crate::colony::squads::Orders;
use crate::kernel::game::StructureType;
use crate::kernel::world::{Property, Room, Structure, World};
use crate::services::movement::Goal;
use crate::services::roster::Roster;

/// A relief waits this far from the bank for its seat, beyond the porters.
const WAITING_RANGE: u32 = 5;
/// The last blows wait for the porters while the bank has at most this many ticks' damage left.
const LAST_TICKS: u32 = 3;
/// They wait no longer once the bank or an attacker has only this many ticks to live.
const LAST_CHANCE: u32 = 20;
/// A porter this near is there before a pile has lost much.
const PORTER_RANGE: u32 = 15;

impl Raid {
    /// For the pair at that place among its squads.
    pub fn orders(&self, world: &World, roster: &Roster, place: usize) -> Orders {
        if place >= usable(self.bank.seats) as usize {
            return Orders::march(Goal::new(self.pos, WAITING_RANGE), self.home);
        }
        let room = world.room(self.pos.room);
        let mark = room.and_then(|room| room.structure_at(StructureType::PowerBank, self.pos.tile)).copied();
        let holds_fire = room.zip(mark).is_some_and(|(room, bank)| self.awaits_porters(world, roster, room, bank));
        Orders { mark, holds_fire, ..Orders::march(Goal::new(self.pos, 1), self.home) }
    }

    /// Power on the ground decays, and is anybody's.
    fn awaits_porters(&self, world: &World, roster: &Roster, room: &Room, bank: Structure) -> bool {
        let near = || world.creeps().iter().filter(|creep| creep.pos.reaches(room.pos(bank.tile), 1));
        let damage: u32 = near().map(|creep| creep.abilities.attack).sum();
        if world.property(bank.handle, Property::Hits) > LAST_TICKS * damage || self.bank.rivals > 0 {
            return false;
        }
        let porters =
            roster.in_slot(world, self.home, PORTER.at(self.pos)).filter(|it| it.pos.range(self.pos) <= PORTER_RANGE);
        let life = self.squads.iter().map(|squad| squad.life_left(world)).max().unwrap_or(0);
        porters.map(|porter| porter.free_space()).sum::<u32>() < self.bank.power
            && life.min(self.bank.decays.saturating_sub(world.time)) > LAST_CHANCE
    }
}
