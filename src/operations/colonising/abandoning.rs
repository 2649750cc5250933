//! Giving up an attempt, or a colony: its goods are hauled to a neighbour, and then its controller is let go.

use serde::{Deserialize, Serialize};

use super::{Colonising, has_spawn};
use crate::game::{Kind, RoomName, Tick, room_distance};
use crate::logistics::HaulRequest;
use crate::reasons::reasons;
use crate::workforce::{Design, Rank, Role, Roster, WorkerRequest};
use crate::world::{Intent, Room, World};

/// What is still there after this long is left behind.
const EVACUATION_TICKS: u32 = 15_000;
/// The farthest colony that goods are hauled to, in rooms.
const HAULING_RANGE: u32 = 4;
/// The leaving colony spawns haulers until its heir has this many.
const HEIRS_HAULERS: usize = 14;
/// Less than this is not worth waiting for.
const DREGS: u32 = 1000;

reasons! {
    pub enum AbandonError {
        Unknown { room: RoomName } => "{room} is neither a colony nor being colonised", "debug.colonies() lists both";
        LastColony { room: RoomName } => "{room} is the last colony that has a spawn", "respawn from the game's own menu instead";
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Evacuation {
    pub room: RoomName,
    /// Where its goods go. `None` when no colony with a Storage is in reach.
    pub heir: Option<RoomName>,
    pub until: Tick,
    #[serde(skip)]
    requests: Vec<HaulRequest>,
}

impl Colonising {
    pub fn evacuations(&self) -> &[Evacuation] {
        &self.evacuations
    }

    pub fn is_abandoned(&self, room: RoomName) -> bool {
        self.evacuations.iter().any(|evacuation| evacuation.room == room)
    }

    /// What abandoning a room would mean. `None`: only an attempt is cancelled.
    pub fn foresee(&self, world: &World, room: RoomName) -> Result<Option<Evacuation>, AbandonError> {
        if !world.is_colony(room) {
            let is_attempted = self.ventures.iter().any(|venture| venture.target == room);
            return if is_attempted { Ok(None) } else { Err(AbandonError::Unknown { room }) };
        }
        let others = || {
            world.colonies().filter(|other| other.name != room && has_spawn(other) && !self.is_abandoned(other.name))
        };
        others().next().ok_or(AbandonError::LastColony { room })?;
        let heirs = others().filter(|other| other.storage().is_some()).map(|other| other.name);
        let heir = heirs
            .filter(|&other| room_distance(room, other) <= HAULING_RANGE)
            .min_by_key(|&other| room_distance(room, other));
        Ok(Some(Evacuation { room, heir, until: world.time + EVACUATION_TICKS, requests: Vec::new() }))
    }

    pub fn abandon(&mut self, world: &World, room: RoomName) -> Result<(), AbandonError> {
        let evacuation = self.foresee(world, room)?.filter(|_| !self.is_abandoned(room));
        self.evacuations.extend(evacuation);
        self.ventures.retain(|venture| venture.target != room && venture.parent != room);
        // Or expansion would choose it again at once.
        self.failures.push((room, world.time, "the operator abandoned it".into()));
        self.dirty.mark();
        Ok(())
    }

    /// Hands the colony's haulers to its heir, and unclaims it once it is empty or the time is up.
    pub fn evacuate(&mut self, world: &World, room: &Room, roster: &mut Roster) {
        let Some(evacuation) = self.evacuations.iter_mut().find(|evacuation| evacuation.room == room.name) else {
            return;
        };
        let heir = evacuation.heir.filter(|&heir| world.is_colony(heir));
        let stores = room.storage().into_iter().chain(room.mine(Kind::Terminal));
        evacuation.requests =
            stores.flat_map(|store| HaulRequest::to_empty(world, room.pos(store.tile), store.handle)).collect();
        let left: u32 = evacuation.requests.iter().map(|request| request.amount).sum();
        match heir.filter(|_| left >= DREGS && world.time < evacuation.until) {
            Some(heir) => {
                // One stays to fill the spawns.
                let spare = roster.of_role(world, room.name, Role::Hauler).skip(1).filter(|creep| !creep.spawning);
                spare
                    .map(|creep| creep.name.clone())
                    .collect::<Vec<_>>()
                    .iter()
                    .for_each(|name| roster.set_home(name, heir));
                roster.sync(world);
            }
            None => {
                let controller = room.controller().map(|controller| controller.handle).unwrap_or_default();
                if world.act(Intent::Unclaim { controller }).is_ok() {
                    log::warn!("{} is abandoned, with {left} left in its stores", room.name);
                }
            }
        }
    }

    /// What an heir's haulers should fetch.
    pub fn inheritance(&self, heir: RoomName) -> impl Iterator<Item = HaulRequest> {
        self.evacuations.iter().filter(move |it| it.heir == Some(heir)).flat_map(|it| it.requests.iter().copied())
    }

    /// All that a leaving colony still spawns. `None` for any other.
    pub fn last_workers(&self, world: &World, room: &Room, roster: &Roster) -> Option<WorkerRequest> {
        let heir = self.evacuations.iter().find(|evacuation| evacuation.room == room.name)?.heir;
        let has_enough = heir.is_none_or(|heir| roster.of_role(world, heir, Role::Hauler).count() >= HEIRS_HAULERS);
        let (bodies, design) = (if has_enough { 1 } else { 2 }, Design::Hauler { paved: false });
        let each = design.best(u32::MAX, room.energy_capacity()).map_or(1, |body| body.count(Role::Hauler.key_part()));
        let is_first = roster.of_role(world, room.name, Role::Hauler).next().is_none();
        let rank = if is_first { Rank::Recovery } else { Rank::Income };
        Some(WorkerRequest {
            rank,
            bodies: (bodies, bodies),
            ..WorkerRequest::floor(Role::Hauler, design, bodies * each)
        })
    }
}
