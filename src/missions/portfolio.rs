//! Runs the allocator for each colony, and keeps its cooldown.

use serde::{Deserialize, Serialize};

use super::allocator::{self, Bid, Budgets, COOLDOWN, Cut, Denial, Grants, Standing, Terms};
use super::{Home, envelope};
use crate::kernel::game::{PerRoom, RoomName};
use crate::kernel::memory::{Dirty, Section};
use crate::kernel::settings::{Preset, Settings};
use crate::kernel::signals::Cadence;
use crate::kernel::world::World;

const PERIOD: u32 = 25;
const PILOT: Settings = Settings::of(Preset::Pilot);

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct ColonyPortfolio {
    /// The start of the last cooldown.
    changed: Cadence,
    admissions: u32,
    displacements: u32,
    #[serde(skip)]
    allocated: Cadence,
    #[serde(skip)]
    intel_revision: u32,
    #[serde(skip)]
    wants_lease: bool,
    /// The envelope, and what is granted of it.
    #[serde(skip)]
    shares: Option<(Result<Budgets, Cut>, Budgets)>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Portfolio {
    colonies: PerRoom<ColonyPortfolio>,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Portfolio {
    const NAME: &'static str = "portfolio";
    const EXPENDABLE: bool = true;

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Portfolio {
    /// On its turn, when a lease that it asked for has come, and at once on news, which may be of danger.
    pub(super) fn is_due(&mut self, home: Home, leased: bool) -> bool {
        let colony = self.colonies.entry(home.room.name);
        let has_news = std::mem::replace(&mut colony.intel_revision, home.intel.revision()) != home.intel.revision();
        colony.allocated.take_staggered(home.world.time, PERIOD, home.room.stagger())
            || has_news
            || (leased && colony.wants_lease)
    }

    pub fn has_run(&self, home: RoomName, now: crate::kernel::game::Tick) -> bool {
        self.colonies.get(home).is_some_and(|colony| colony.allocated.last() == Some(now))
    }

    pub(super) fn hasten(&mut self, home: RoomName) {
        self.colonies.entry(home).allocated = Cadence::default();
    }

    pub(super) fn wants_lease(&self) -> bool {
        self.colonies.iter().any(|(_, colony)| colony.wants_lease)
    }

    pub(super) fn allocate(&mut self, home: Home, bids: &[Bid], deposits_elsewhere: u32, leased: bool) -> Grants {
        let (now, settings, colony) = (home.world.time, home.settings, self.colonies.entry(home.room.name));
        let counts = if home.tier.is_austere() { &PILOT } else { settings };
        let deposits = settings.deposits.operations.min(counts.deposits.operations);
        let terms = Terms {
            envelope: envelope::of(home, bids),
            limits: [settings.remotes.rooms.min(counts.remotes.rooms), deposits.saturating_sub(deposits_elsewhere)],
            leased,
            cooling: !colony.changed.is_due(now, COOLDOWN),
            always_cool_down: counts.allocator.always_cool_down,
        };
        let grants = allocator::allocate(bids, terms);
        let count = |holds: &dyn Fn(bool, &Result<Budgets, Denial>) -> bool| {
            bids.iter().zip(&grants).filter(|(bid, grant)| holds(bid.standing == Standing::Incumbent, grant)).count()
                as u32
        };
        let admitted = count(&|incumbent, grant| !incumbent && grant.is_ok());
        let displaced = count(&|incumbent, grant| incumbent && is_displaced(grant, home));
        if admitted + displaced > 0 {
            (colony.admissions, colony.displacements) =
                (colony.admissions + admitted, colony.displacements + displaced);
            if admitted > 0 && (displaced > 0 || terms.always_cool_down) {
                colony.changed.stamp(now);
            }
            self.dirty.mark();
        }
        colony.wants_lease = grants.contains(&Err(Denial::NeedsLease));
        colony.shares =
            Some((terms.envelope, grants.iter().flatten().fold(Budgets::default(), |sum, &grant| sum + grant)));
        grants
    }

    /// The envelope, and what is granted of it.
    pub fn shares(&self, home: RoomName) -> Option<(Result<Budgets, Cut>, Budgets)> {
        self.colonies.get(home)?.shares
    }

    /// Admissions and displacements, in all.
    pub fn changes(&self, home: RoomName) -> (u32, u32) {
        self.colonies.get(home).map_or((0, 0), |colony| (colony.admissions, colony.displacements))
    }

    pub(super) fn forget_lost(&mut self, world: &World) {
        if self.colonies.retain(|room, _| world.is_colony(room)) {
            self.dirty.mark();
        }
    }
}

/// Whether an incumbent has lost its place. A zero envelope, a blocker or austerity only pauses it.
pub(super) fn is_displaced(grant: &Result<Budgets, Denial>, home: Home) -> bool {
    matches!(grant, Err(Denial::NoRoom { .. } | Denial::Limit { .. })) && !home.tier.is_austere()
}
