//! Work beyond the home room: scouting, remote energy, deposits and the allocator that chooses among them, and colonising.

mod allocator;
mod colonize;
mod deposit;
mod envelope;
mod portfolio;
mod rank;
mod remote;
mod scouting;
mod view;

pub use allocator::{Budget, Budgets, Cut, Denial, MissionType};
pub use colonize::{Colonizing, Outlet, Remains};
pub use deposit::{Deposits, HOMEWARD_MARGIN, Market, Phase, Prospect};
pub use portfolio::Portfolio;
pub use remote::{Objective, Operation, Remotes, RoadState, Work};
pub use scouting::Scouting;
pub use view::{Entry, Lifecycle};

use crate::colony::economy::Assessment;
use crate::colony::hauling::Depots;
use crate::kernel::game::{Pos, RoomName};
use crate::kernel::governor::{Lease, LeaseRequest, Tier, Urgency};
use crate::kernel::reasons::reasons;
use crate::kernel::settings::Settings;
use crate::kernel::world::{Room, World};
use crate::services::intel::Intel;
use crate::services::movement::Paths;
use crate::services::roster::{Roster, SpawnRequest};
use crate::services::takeover::TakeoverHold;

#[derive(Debug, Default)]
pub struct Operations {
    pub scouting: Scouting,
    pub remotes: Remotes,
    pub deposits: Deposits,
    pub portfolio: Portfolio,
    pub colonising: Colonizing,
}

/// What other owners have decided about a colony.
#[derive(Clone, Copy)]
pub struct Home<'a> {
    pub world: &'a World,
    pub room: &'a Room,
    pub settings: &'a Settings,
    pub intel: &'a Intel,
    pub roster: &'a Roster,
    pub depots: &'a Depots,
    pub assessment: Option<Assessment>,
    pub tier: Tier,
    /// The CPU charged in a tick, smoothed.
    pub charged: f32,
    /// A protected floor of its workforce is unmet.
    pub is_recovering: bool,
    pub is_attacked: bool,
    pub takeover: Option<TakeoverHold>,
    /// This is the tick after a global reset.
    pub is_starting: bool,
    /// Guards would clear a room of its foes.
    pub is_relieved: &'a dyn Fn(RoomName) -> bool,
    pub market: &'a dyn Fn(crate::kernel::game::Resource) -> Market,
}

impl Home<'_> {
    fn hub(&self) -> Pos {
        self.depots.hub.unwrap_or(self.room.pos(crate::kernel::game::Tile::CENTRE))
    }
}

reasons! {
    pub enum ApprovalError {
        Unknown { id: String } => "nothing that waits for approval has the id {id:?}", "debug.operations() lists the ids";
        Vanished { room: RoomName } => "that deposit in {room} has decayed or is gone", "debug.deposits() lists those that are known";
        Ended { room: RoomName, ticks: u32 } => "the operation on that deposit in {room} has ended, and it is left alone for {ticks} more ticks", "";
        Rerouted { now: u32 } => "the road's line has changed since, and its fingerprint is now {now:06x}", "debug.remotes() shows the new id";
    }
}

impl Operations {
    /// The committed work, which needs no lease. New admissions do.
    pub fn review(&mut self, home: Home, paths: &mut Paths, lease: Option<&Lease>) {
        let is_due = self.portfolio.is_due(home, lease.is_some());
        if is_due {
            self.allocate(home, paths, lease);
        }
        if !home.is_starting && (is_due || !self.scouting.has_frontier(home.room.name)) {
            self.look_ahead(home, paths);
        }
    }

    fn allocate(&mut self, home: Home, paths: &mut Paths, lease: Option<&Lease>) {
        let name = home.room.name;
        self.remotes.review(home, paths);
        self.deposits.review(home);
        let (mut bids, deposit_bids) = (self.remotes.bids(home), self.deposits.bids(home));
        let remotes = bids.len();
        bids.extend(deposit_bids);
        let grants = self.portfolio.allocate(home, &bids, self.deposits.live_elsewhere(name), lease.is_some());
        self.remotes.apply(home, paths, &grants[..remotes]);
        self.deposits.apply(home, &grants[remotes..]);
        self.colonising.review(home, paths);
    }

    /// What wants scouting, and whether to expand. Nothing acts on either in the tick after a global reset.
    fn look_ahead(&mut self, home: Home, paths: &mut Paths) {
        let name = home.room.name;
        let wanted: Vec<RoomName> = self
            .remotes
            .stale_rooms(home)
            .chain(self.deposits.stale_rooms(name))
            .chain(self.colonising.unscouted(name))
            .collect();
        self.scouting.review(home, paths, &wanted);
        self.colonising.weigh_expansion(home, self.scouting.knows_surroundings(name));
    }

    /// Weighs candidates and places sites.
    pub fn develop(&mut self, home: Home, paths: &mut Paths, lease: &Lease) {
        let has_news = self.remotes.develop(home, paths, lease)
            | self.deposits.develop(home, paths, lease)
            | self.colonising.expand(home, paths, lease);
        if has_news {
            self.portfolio.hasten(home.room.name);
        }
    }

    pub fn development_request(&self, world: &World) -> Option<LeaseRequest> {
        let (urgency, reason) = match () {
            _ if self.portfolio.wants_lease() => (Urgency::High, "an objective to admit"),
            _ if self.deposits.has_unweighed() => (Urgency::Normal, "a deposit to assess"),
            _ if self.colonising.expansion.is_ready() => (Urgency::Normal, "a colony to choose"),
            _ => self.remotes.due_work(world.time)?,
        };
        Some(LeaseRequest { urgency, reason, extra: self.remotes.has_extra_work(world.time) })
    }

    /// The workers that a colony's operations ask for, most valuable first.
    pub fn staffing(&self, world: &World, home: &Room) -> Vec<SpawnRequest> {
        let mut requests = vec![self.scouting.staffing(home.name)];
        requests.extend(self.colonising.staffing(world, home.name));
        requests.extend(self.deposits.staffing(home.name));
        requests.extend(self.remotes.staffing(world, home));
        requests
    }

    /// Approves a remote source, its road or a deposit by its exact id.
    pub fn approve(&mut self, world: &World, intel: &Intel, id: &str) -> Result<(), ApprovalError> {
        let home = self.deposits.approve(world, intel, id).or_else(|| self.remotes.approve(id));
        let home = home.ok_or_else(|| ApprovalError::Unknown { id: id.chars().take(100).collect() })??;
        self.portfolio.hasten(home);
        Ok(())
    }

    pub fn forget_lost(&mut self, world: &World) {
        self.scouting.forget_lost(world);
        self.remotes.forget_lost(world);
        self.deposits.forget_lost(world);
        self.portfolio.forget_lost(world);
        self.colonising.forget_lost(world);
    }
}
