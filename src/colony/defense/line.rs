//! The barrier that is being struck, and the repairers that hold it.
//!
//! A dismantler stands beside three ramparts and works on one, so only the loss of hits tells which.

use super::armory::{self, Armory};
use super::foes::Foe;
use crate::colony::bodies;
use crate::colony::roles::{BUILDER, REPAIRER};
use crate::kernel::game::constants::REPAIR_POWER;
use crate::kernel::game::{Part, Pos, StructureType, Tick, Tile};
use crate::kernel::world::{Handle, Room, Structure, World};
use crate::services::roster::{Roster, SpawnPriority, SpawnRequest};

/// A barrier counts as struck for this long after it last lost hits, since repairs can hide the blows.
const STRUCK_TICKS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Struck {
    pub barrier: Structure,
    pub hits: u32,
    /// What the foes in reach can do to it in a tick.
    pub damage: u32,
}

struct Watched {
    barrier: Handle,
    /// When a foe first came in reach, and now.
    hits: (u32, u32),
    fell: Option<Tick>,
}

#[derive(Default)]
pub(super) struct Line(Vec<Watched>);

impl Line {
    /// Of the barriers that have lost hits, the one that would fall first.
    pub fn watch(&mut self, world: &World, room: &Room, pressed: &[Tile], foes: &[Foe]) -> Option<Struck> {
        let barrier_at = |&tile: &Tile| {
            [StructureType::Rampart, StructureType::Wall].into_iter().find_map(|it| room.structure_at(it, tile))
        };
        let barriers: Vec<&Structure> = pressed.iter().filter_map(barrier_at).collect();
        let readings = world.host().hits_of(&barriers.iter().map(|it| it.handle).collect::<Vec<_>>());
        let struck =
            barriers.into_iter().zip(readings).filter(|&(barrier, hits)| self.note(world.time, barrier.handle, hits));
        let damage = |tile: Tile| foes.iter().map(|foe| foe.siege_damage(foe.tile.range(tile))).sum();
        struck
            .map(|(&barrier, hits)| Struck { barrier, hits, damage: damage(barrier.tile) })
            .min_by_key(Struck::ticks_left)
    }

    /// Tells whether it counts as struck.
    fn note(&mut self, now: Tick, barrier: Handle, hits: u32) -> bool {
        let Some(watched) = self.0.iter_mut().find(|it| it.barrier == barrier) else {
            self.0.push(Watched { barrier, hits: (hits, hits), fell: None });
            return false;
        };
        if hits < std::mem::replace(&mut watched.hits.1, hits) {
            watched.fell = Some(now);
        }
        watched.fell.is_some_and(|fell| now - fell <= STRUCK_TICKS || hits < watched.hits.0)
    }
}

impl Struck {
    /// If nobody repairs it.
    pub fn ticks_left(&self) -> u32 {
        self.hits / self.damage.max(1)
    }

    /// The repairers that it takes beyond the colony's own, in at most `most` bodies. They are boosted if plain ones
    /// could not keep up. Their post is the hub, which sets them apart from those that need a lease.
    pub(super) fn repairers(
        &self,
        world: &World,
        (room, hub): (&Room, Pos),
        roster: &Roster,
        armory: &Armory,
        most: u32,
    ) -> Option<SpawnRequest> {
        let own: u32 = [REPAIRER, BUILDER]
            .into_iter()
            .flat_map(|role| roster.in_slot(world, room.name, role.at(None)))
            .map(|it| it.abilities.work())
            .sum();
        // Half of their time goes on fetching energy.
        let lack = (2 * self.damage).div_ceil(REPAIR_POWER).saturating_sub(own);
        let each = bodies::WORKER.best(lack, room.energy_capacity())?.count(Part::Work);
        let boost = armory.best(armory::REPAIR, each).filter(|_| lack > most * each);
        Some(SpawnRequest {
            post: Some(hub),
            rank: SpawnPriority::Defense,
            bodies: (1, most),
            each: Some(each),
            boosts: boost.map(|tier| armory::REPAIR[tier]).into_iter().collect(),
            ..SpawnRequest::optional(REPAIRER, bodies::WORKER, lack.min(most * each))
        })
    }
}
