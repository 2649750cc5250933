//! Giving up an attempt, or a colony: its goods go to another, and only then is its controller let go.

use serde::{Deserialize, Serialize};

use super::remains::Remains;
use super::{Colonizing, has_spawn};
use crate::colony::bodies;
use crate::colony::hauling::HaulRequest;
use crate::colony::industry::{Readiness, emptying, transfer_cost};
use crate::colony::roles::HAULER;
use crate::kernel::game::{RoomName, Tick, room_distance};
use crate::kernel::reasons::reasons;
use crate::kernel::world::{Intent, Room, World};
use crate::services::alerts::AlertSettings;
use crate::services::roster::{Roster, SpawnPriority, SpawnRequest};

/// An evacuation in which nothing leaves for this long is called off, since the colony decays meanwhile.
const PATIENCE: u32 = 5000;
/// The farthest colony that goods are hauled to, in rooms.
const HAULING_RANGE: u32 = 4;
/// The leaving colony spawns haulers until its heir has this many.
const HEIRS_HAULERS: usize = 14;

reasons! {
    pub enum AbandonError {
        Unknown { room: RoomName } => "{room} is neither a colony nor being colonised", "debug.colonies() lists both";
        LastColony { room: RoomName } => "{room} is the last colony that has a spawn", "respawn from the game's own menu instead";
        NoOutlet { room: RoomName, remains: Remains } =>
            "{room} holds {remains}, and neither its terminal nor haulers can take that to another colony",
            "sell or use it first, or lose it with debug.abandon(room, \"discard\")";
        Stuck { remains: Remains, ticks: u32 } =>
            "next to nothing has left it for {ticks} ticks, and it still holds {remains}",
            "abandon it again once that can leave, or lose it with debug.abandon(room, \"discard\")";
        NotLeaving { room: RoomName } => "{room} is not being evacuated", "debug.colonies() lists those that are";
    }
}

/// The way by which a colony's goods reach another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlet {
    Terminal(RoomName),
    Haulers(RoomName),
}

impl Outlet {
    pub fn by_terminal(self) -> Option<RoomName> {
        if let Outlet::Terminal(heir) = self { Some(heir) } else { None }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Evacuation {
    pub room: RoomName,
    /// Where its goods go, as of the last review.
    pub(super) heir: Option<RoomName>,
    #[serde(default)]
    by_terminal: bool,
    /// It is called off then, unless more has left.
    pub until: Tick,
    /// The operator has said that its goods may be lost.
    #[serde(default)]
    discards: bool,
    /// The least that it has held.
    #[serde(skip)]
    least: Option<u32>,
    #[serde(skip)]
    requests: Vec<HaulRequest>,
}

impl Evacuation {
    fn hauled_to(&self) -> Option<RoomName> {
        self.heir.filter(|_| !self.by_terminal)
    }

    /// Takes in where the goods go now and how many are left. Tells whether anything changed that is saved.
    fn follow(&mut self, now: Tick, outlet: Option<Outlet>, left: u32) -> bool {
        let before = (self.heir, self.by_terminal, self.until);
        self.heir = outlet.map(|(Outlet::Terminal(heir) | Outlet::Haulers(heir))| heir);
        self.by_terminal = outlet.and_then(Outlet::by_terminal).is_some();
        let least = self.least.get_or_insert(left);
        if left < *least {
            (*least, self.until) = (left, self.until.max(now + PATIENCE));
        }
        before != (self.heir, self.by_terminal, self.until)
    }
}

impl Colonizing {
    pub fn evacuations(&self) -> &[Evacuation] {
        &self.evacuations
    }

    pub fn is_abandoned(&self, room: RoomName) -> bool {
        self.evacuations.iter().any(|evacuation| evacuation.room == room)
    }

    fn heirs<'a>(&'a self, world: &'a World, room: RoomName) -> impl Iterator<Item = &'a Room> {
        world.colonies().filter(move |other| other.name != room && has_spawn(other) && !self.is_abandoned(other.name))
    }

    /// The nearest terminal that has room, if the colony has one too. Else the nearest Storage in reach of haulers.
    pub fn outlet(&self, world: &World, room: &Room) -> Option<Outlet> {
        let terminals = self.heirs(world, room.name).filter_map(|it| Some((it.name, Readiness::of(world, it)?)));
        let by_terminal = Readiness::of(world, room).and_then(|_| {
            terminals.min_by_key(|&(heir, it)| (!it.is_roomy(), transfer_cost(world, 1000, room.name, heir)))
        });
        by_terminal.map(|(heir, _)| Outlet::Terminal(heir)).or_else(|| {
            let storages = self.heirs(world, room.name).filter(|other| other.storage().is_some());
            let nearest = storages.map(|other| (room_distance(room.name, other.name), other.name)).min();
            nearest.filter(|&(rooms, _)| rooms <= HAULING_RANGE).map(|(_, heir)| Outlet::Haulers(heir))
        })
    }

    /// Whether a room can be abandoned, and with `discards` whatever it holds.
    pub fn foresee(&self, world: &World, roster: &Roster, room: RoomName, discards: bool) -> Result<(), AbandonError> {
        let Some(colony) = world.room(room).filter(|_| world.is_colony(room)) else {
            let is_attempted = self.ventures.iter().any(|venture| venture.target == room);
            return if is_attempted { Ok(()) } else { Err(AbandonError::Unknown { room }) };
        };
        self.heirs(world, room).next().ok_or(AbandonError::LastColony { room })?;
        let remains = Remains::of(world, colony, roster);
        if !discards && remains.is_valuable() && self.outlet(world, colony).is_none() {
            return Err(AbandonError::NoOutlet { room, remains });
        }
        Ok(())
    }

    pub fn abandon(
        &mut self,
        world: &World,
        roster: &Roster,
        room: RoomName,
        discards: bool,
    ) -> Result<(), AbandonError> {
        self.foresee(world, roster, room, discards)?;
        self.ventures.retain(|venture| venture.target != room && venture.parent != room);
        self.evacuations.retain(|evacuation| evacuation.room != room);
        match world.room(room).filter(|_| world.is_colony(room)) {
            Some(colony) => {
                let (until, requests) = (world.time + PATIENCE, Vec::new());
                let mut evacuation =
                    Evacuation { room, heir: None, by_terminal: false, until, discards, least: None, requests };
                evacuation.follow(world.time, self.outlet(world, colony), Remains::of(world, colony, roster).bulk());
                self.evacuations.push(evacuation);
            }
            None => self.shun(room, world.time),
        }
        self.dirty.mark();
        Ok(())
    }

    /// Or expansion would choose the room again at once.
    pub(super) fn shun(&mut self, room: RoomName, now: Tick) {
        self.failures.push((room, now, "you abandoned it".into()));
        self.dirty.mark();
    }

    /// Ends an evacuation and keeps the colony. What has left stays where it is.
    pub fn keep(&mut self, room: RoomName) -> Result<(), AbandonError> {
        let index = self.evacuations.iter().position(|evacuation| evacuation.room == room);
        self.evacuations.remove(index.ok_or(AbandonError::NotLeaving { room })?);
        self.dirty.mark();
        Ok(())
    }

    /// Keeps a leaving colony's goods moving, and unclaims it once nothing of value is left.
    pub fn evacuate(&mut self, world: &World, room: &Room, roster: &mut Roster, alerts: &AlertSettings) {
        let Some(index) = self.evacuations.iter().position(|evacuation| evacuation.room == room.name) else { return };
        if self.heirs(world, room.name).next().is_none() {
            return self.call_off(world, alerts, room.name, AbandonError::LastColony { room: room.name });
        }
        let (outlet, remains) = (self.outlet(world, room), Remains::of(world, room, roster));
        let evacuation = &mut self.evacuations[index];
        if evacuation.follow(world.time, outlet, remains.bulk()) {
            self.dirty.mark();
        }
        evacuation.requests.clear();
        if evacuation.discards || !remains.is_valuable() {
            self.unclaim(world, room, &remains);
        } else if world.time >= evacuation.until {
            self.call_off(world, alerts, room.name, AbandonError::Stuck { remains, ticks: PATIENCE });
        } else if let Some(heir) = evacuation.hauled_to() {
            evacuation.requests = emptying(world, room, |_| true);
            hand_over_haulers(world, roster, room.name, heir);
        }
    }

    fn unclaim(&mut self, world: &World, room: &Room, remains: &Remains) {
        let controller = room.controller().map(|controller| controller.handle).unwrap_or_default();
        if world.act(Intent::Unclaim { controller }).is_ok() {
            // They would hold the account's quota for ever.
            for site in room.my_sites() {
                let _ = world.act(Intent::RemoveSite { site: site.handle });
            }
            log::warn!("{} is abandoned, with {remains} left in its stores", room.name);
            self.shun(room.name, world.time);
        }
    }

    /// The operator may have stopped watching long ago, and believe the colony gone.
    fn call_off(&mut self, world: &World, alerts: &AlertSettings, room: RoomName, cause: AbandonError) {
        let news = format!("{room} is kept, and its evacuation is called off, since {cause}");
        log::warn!("{news}");
        if alerts.notify {
            world.host().notify(&news);
        }
        self.called_off.push((world.time, news));
        let _ = self.keep(room);
    }

    /// What an heir's haulers should fetch.
    pub fn inheritance(&self, heir: RoomName) -> impl Iterator<Item = HaulRequest> {
        self.evacuations.iter().filter(move |it| it.heir == Some(heir)).flat_map(|it| it.requests.iter().copied())
    }

    /// All that a leaving colony still spawns. `None` for any other.
    pub fn last_workers(&self, world: &World, room: &Room, roster: &Roster) -> Option<SpawnRequest> {
        let evacuation = self.evacuations.iter().find(|evacuation| evacuation.room == room.name)?;
        let is_staffed = |heir| roster.of_role(world, heir, HAULER).count() >= HEIRS_HAULERS;
        let has_enough = !evacuation.by_terminal && evacuation.heir.is_none_or(is_staffed);
        let (bodies, template) = (if has_enough { 1 } else { 2 }, bodies::hauler(false));
        let each = template.best(u32::MAX, room.energy_capacity()).map_or(1, |body| body.count(HAULER.key_part));
        let is_first = roster.of_role(world, room.name, HAULER).next().is_none();
        let rank = if is_first { SpawnPriority::Recovery } else { SpawnPriority::Income };
        Some(SpawnRequest { rank, bodies: (bodies, bodies), ..SpawnRequest::floor(HAULER, template, bodies * each) })
    }
}

/// One stays to fill the spawns.
fn hand_over_haulers(world: &World, roster: &mut Roster, room: RoomName, heir: RoomName) {
    let spare = roster.of_role(world, room, HAULER).skip(1).filter(|creep| !creep.spawning);
    let names: Vec<String> = spare.map(|creep| creep.name.clone()).collect();
    names.iter().for_each(|name| roster.set_home(name, heir));
    roster.sync(world);
}
