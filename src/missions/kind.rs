//! What a kind of mission does in a tick. The hooks stand in the order in which the schedule calls them, and a kind
//! writes only those that it needs.

use super::bid::Verdict;
use super::home::Home;
use super::mission::Mission;
use crate::colony::crew::{Activity, Shift, Turn};
use crate::colony::defense::Defense;
use crate::colony::hauling::ColonyHauling;
use crate::colony::industry::Industry;
use crate::colony::industry::StockRequest;
use crate::kernel::feature::{Context, Feature, Outcome, Text};
use crate::kernel::game::Pos;
use crate::kernel::game::RoomName;
use crate::kernel::governor::{Class, Lease, LeaseRequest};
use crate::kernel::settings::Settings;
use crate::kernel::world::{Creep, Room, World};
use crate::services::intel::Intel;
use crate::services::movement::Paths;
use crate::services::roster::{Employer, Member, Roster, SpawnRequest};

pub trait MissionKind: Feature {
    /// Its name, and the roles and slots whose creeps it owns.
    fn employer(&self) -> &'static Employer;

    fn missions(&self, home: RoomName) -> Vec<Mission<'_>>;

    /// Ends the one of its missions with that id, and says what follows from that.
    fn cancel(&mut self, cx: &mut Context, home: RoomName, id: &str, out: &mut Text) -> Outcome;

    /// Gives the operator's approval, and returns the mission's home. `None` if the id is not its own.
    fn approve(&mut self, _cx: &Context, _id: &str) -> Option<Outcome<RoomName>> {
        None
    }

    /// In every tick, once the dossiers are current.
    fn observe(&mut self, _world: &World) {}

    /// In every tick, with the colony's defense. It runs even while hauling or the other missions are set aside.
    fn watch(&mut self, _watch: &mut Watch) {}

    /// Brings its missions and their bids up to date, before each round of the allocator.
    fn review(&mut self, _home: Home, _paths: &mut Paths) {}

    /// Takes the answer to each of its bids, in the order of [`MissionKind::missions`].
    fn apply(&mut self, _home: Home, _paths: &mut Paths, _verdicts: &[Verdict]) {}

    /// After a round, but never in the tick after a global reset. `curiosity` is that of all the other kinds.
    fn look_ahead(&mut self, _home: Home, _paths: &mut Paths, _curiosity: &dyn Fn() -> Curiosity) {}

    /// In every tick: gives the colony's own features what they need of it, and takes what they have for it.
    fn liaise(&mut self, _colony: &mut Liaison) {}

    /// The creeps that it wants, most valuable first.
    fn staffing(&self, _world: &World, _home: &Room) -> Vec<SpawnRequest> {
        Vec::new()
    }

    /// The fighters that it wants. They are asked for in every tick, and the colony's own need of a role goes first.
    fn fighters(&self, _home: &Room) -> Vec<SpawnRequest> {
        Vec::new()
    }

    /// The turn of a worker that it owns. With `None` the creep plays its role's `at_home`.
    fn work(&mut self, _turn: &mut Turn, _industry: &mut Industry) -> Option<Activity> {
        None
    }

    /// The turn of a fighter that it owns. With `None` the creep defends its home.
    fn fight(&mut self, _shift: &mut Shift, _creep: &Creep, _member: &Member) -> Option<Activity> {
        None
    }

    /// The lease under which it develops.
    fn lease_class(&self) -> Class {
        Class::RemoteDevelopment
    }

    /// Its optional work. Tells whether it learned something that the allocator should know.
    fn develop(&mut self, _home: Home, _paths: &mut Paths, _lease: &Lease) -> bool {
        false
    }

    fn lease_request(&self, _world: &World, _roster: &Roster) -> Option<LeaseRequest> {
        None
    }

    /// The rooms in which its creeps should be protected.
    fn guarded_rooms(&self, _home: RoomName) -> Vec<Stake> {
        Vec::new()
    }

    /// Whether it would clear a room of its foes.
    fn relieves(&self, _home: RoomName, _room: RoomName) -> bool {
        false
    }

    /// The boosts that the colony should hold for it, asked in each of the allocator's rounds. Any colony's labs make them.
    fn boosts(&self, _home: RoomName) -> Vec<StockRequest> {
        Vec::new()
    }

    /// Disbands the squads that are back in their colony, and gives their creeps. It is asked in each round.
    fn discharge<'w>(&mut self, _world: &'w World, _home: RoomName) -> Vec<&'w Creep> {
        Vec::new()
    }

    /// Adds what it wants seen.
    fn wonder(&self, _home: Home, _curiosity: &mut Curiosity) {}
}

/// A room in which a mission's creeps work.
#[derive(Clone, Copy, Debug)]
pub struct Stake {
    pub room: RoomName,
    /// The energy a tick that it nets.
    pub income: f32,
}

/// What missions want of scouts.
#[derive(Default)]
pub struct Curiosity {
    /// Rooms whose stale dossiers hold a mission back.
    pub rooms: Vec<RoomName>,
    /// Those of them that the operator's order waits for, which takes no lease.
    pub ordered: Vec<RoomName>,
    /// How many rooms from the colony highways should be searched.
    pub highway_range: u32,
    /// How many rooms from it even a young colony has use for.
    pub early_range: u32,
    /// The walls that missions wait to have broken.
    pub walled: Vec<Walled>,
    /// The rooms whose raiders are too strong for guards.
    pub overrun: Vec<Overrun>,
}

#[derive(Clone, Copy, Debug)]
pub struct Overrun {
    pub room: RoomName,
    /// The energy that driving them off would save.
    pub worth: f32,
}

/// A place that walls shut off.
#[derive(Clone, Copy, Debug)]
pub struct Walled {
    pub place: Pos,
    /// The first wall on the way there.
    pub wall: Pos,
    /// The energy that getting there would bring. `None` when the operator has ordered it.
    pub worth: Option<f32>,
}

impl Curiosity {
    pub fn add(&mut self, room: RoomName, is_ordered: bool) {
        self.rooms.push(room);
        self.ordered.extend(is_ordered.then_some(room));
    }
}

pub struct Watch<'a> {
    pub world: &'a World,
    pub room: &'a Room,
    pub settings: &'a Settings,
    pub intel: &'a Intel,
    pub roster: &'a mut Roster,
    pub defense: &'a mut Defense,
    /// The other kinds' [`MissionKind::guarded_rooms`].
    pub guarded: &'a dyn Fn() -> Vec<Stake>,
}

pub struct Liaison<'a> {
    pub world: &'a World,
    pub room: &'a Room,
    pub settings: &'a Settings,
    pub industry: &'a Industry,
    pub roster: &'a mut Roster,
    pub hauling: &'a mut ColonyHauling,
    pub paths: &'a mut Paths,
    /// The allocator has run in this tick.
    pub is_round: bool,
}
