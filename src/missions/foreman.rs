//! Hands each creep's turn to its owner.

use super::list::Missions;
use crate::colony::crew::{Activity, Overseer, Shift, Turn};
use crate::colony::hauling::Hauling;
use crate::colony::industry::Industry;
use crate::colony::roles::COLONY;
use crate::kernel::world::Creep;
use crate::services::movement::Goal;
use crate::services::roster::Member;

pub struct Foreman<'a> {
    pub missions: &'a mut Missions,
    pub industry: &'a mut Industry,
}

impl Overseer for Foreman<'_> {
    fn errand(&self, hauling: &Hauling, creep: &Creep, member: &Member) -> Option<Goal> {
        self.industry.errand(hauling, member.home, creep)
    }

    fn work(&mut self, turn: &mut Turn) -> Option<Activity> {
        match turn.member.owner == COLONY.name {
            true => self.industry.work(turn),
            false => self.missions.named(turn.member.owner)?.work(turn, self.industry),
        }
    }

    fn fight(&mut self, shift: &mut Shift, creep: &Creep, member: &Member) -> Option<Activity> {
        self.missions.named(member.owner)?.fight(shift, creep, member)
    }
}
