//! Remote sources. Operations name them, and the colony's one fleet serves them like its own.

use super::{Colony, Leg, Producer};
use crate::game::Pos;
use crate::movement::Paths;
use crate::workforce::{Role, Roster};
use crate::world::{Creep, Room, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outpost {
    pub source: Pos,
    pub spot: Pos,
    /// It is meant to be reserved, which doubles its yield.
    pub is_reserved: bool,
    /// False while creeps must keep away.
    pub is_open: bool,
}

impl Colony {
    pub fn follow(&mut self, world: &World, room: &Room, paths: &mut Paths, roster: &Roster, outposts: &[Outpost]) {
        if self.depots.outposts == outposts {
            return;
        }
        self.depots.set_outposts(room, outposts);
        self.depots.read_rates(world, room, roster, self.assessment.builds_first());
        self.depots.measure(world, room, paths);
        let is_served = |pos: Pos| pos.room == room.name || outposts.iter().any(|it| it.is_open && it.source == pos);
        self.jobs.retain(|job| !matches!(job.leg, Leg::Collect(_)) || is_served(job.node.pos));
    }

    /// Energy a tick that reaches the colony from its remote sources.
    pub fn remote_income(&self) -> f32 {
        let abroad = self.depots.producers.iter().filter(|producer| producer.is_remote);
        abroad.map(Producer::hauled_flow).sum()
    }

    /// The last hauler that works in the colony stays there.
    pub(super) fn may_leave(&self, world: &World, room: &Room, roster: &Roster, creep: &Creep) -> bool {
        let is_bound_out =
            |other: &Creep| self.jobs.iter().any(|job| job.creep == other.handle && job.node.pos.room != room.name);
        let stays = |other: &Creep| {
            other.handle != creep.handle && other.pos.room == room.name && !other.spawning && !is_bound_out(other)
        };
        creep.pos.room != room.name || roster.of_role(world, room.name, Role::Hauler).any(stays)
    }
}
