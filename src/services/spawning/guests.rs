//! The creeps that a spawn has invited to be renewed, and their renewal.

use crate::kernel::game::constants::CREEP_LIFE_TIME;
use crate::kernel::game::formulas::renewal;
use crate::kernel::game::{Pos, Tick};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Action, Creep, Handle, Intent, Room, World};

/// A guest may be this late.
pub(super) const GRACE: u32 = 3;

/// A creep that a spawn renews, or will next.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub(super) creep: Handle,
    pub spawn: Handle,
    pub pos: Pos,
    /// It is called off unless the creep is renewed by this tick.
    pub(super) until: Tick,
}

#[derive(Debug, Default)]
pub(super) struct Guests {
    /// In their order: at most the present one and the next.
    pub visits: Vec<Visit>,
    pub missed: Cadence,
}

impl Guests {
    pub fn visit(&self, creep: &Creep, now: Tick) -> Option<Visit> {
        self.visits.iter().find(|visit| visit.creep == creep.handle && now <= visit.until).copied()
    }

    /// Renews the first guest. Returns the energy spent, which is 0 while the spawn waits for it.
    pub fn serve(&mut self, world: &World, room: &Room) -> Option<u32> {
        let now = world.time;
        while let Some(visit) = self.visits.first_mut() {
            let guest = world.creep(visit.creep).filter(|&creep| ticks_to_renew(creep, now) > 0);
            let intent = Intent::Do { actor: visit.spawn, action: Action::Renew, target: visit.creep };
            match guest.map(|creep| (creep, renewal(creep.abilities.parts).1)) {
                Some(_) if now > visit.until => self.missed.stamp(now),
                Some((creep, _)) if !creep.pos.reaches(visit.pos, 1) => return Some(0),
                Some((_, cost)) if cost <= room.energy_available() && world.act(intent).is_ok() => {
                    visit.until = now + GRACE;
                    return Some(cost);
                }
                _ => {}
            }
            self.visits.remove(0);
        }
        None
    }
}

pub(super) fn ticks_to_renew(creep: &Creep, now: Tick) -> u32 {
    CREEP_LIFE_TIME.saturating_sub(creep.life_left(now)) / renewal(creep.abilities.parts).0
}
