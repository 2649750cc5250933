//! The ledger's entries since its last census. A global reset comes without warning, so they are saved often, and
//! therefore apart from the ledger's much longer totals.

use serde::{Deserialize, Serialize};

use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{Resource, RoomName};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::signals::Cadence;

/// A reset loses at most one part in this many of the energy that its instance has booked. So a young instance saves
/// in every tick, and an old one seldom.
const AT_RISK: u64 = 300;

/// A colony, when its piles were last weighed, and each resource's sum for a cause, which is saved by position.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Page(pub RoomName, pub Cadence, pub Vec<(Resource, usize, i32)>);

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Journal {
    pages: Vec<Page>,
    #[serde(skip)]
    is_read: bool,
    #[serde(skip)]
    is_outdated: bool,
    /// The energy that this instance has booked, gained or lost, and the part of it since the last save.
    #[serde(skip)]
    booked: (u64, u64),
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Journal {
    const NAME: &'static str = "journal";
    const EXPENDABLE: bool = true;

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Journal {
    fn hooks(&self) -> &'static Hooks {
        &Hooks::NONE
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }
}

impl Journal {
    /// What the last instance left. It is given out once.
    pub fn take_saved(&mut self) -> Vec<Page> {
        if std::mem::replace(&mut self.is_read, true) { Vec::new() } else { std::mem::take(&mut self.pages) }
    }

    /// Other goods are too few, and too dear, to lose any entry of.
    pub fn count(&mut self, resource: Resource, amount: i32) {
        let amount = u64::from(amount.unsigned_abs());
        match resource {
            Resource::Energy => self.booked = (self.booked.0 + amount, self.booked.1 + amount),
            _ => self.is_outdated = true,
        }
    }

    pub fn outdate(&mut self) {
        self.is_outdated = true;
    }

    pub fn is_due(&self) -> bool {
        self.is_outdated || self.booked.1 * AT_RISK > self.booked.0
    }

    pub fn write(&mut self, pages: Vec<Page>) {
        (self.pages, self.is_outdated, self.booked.1) = (pages, false, 0);
        self.dirty.mark();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_older_instance_saves_less_often_and_never_risks_more_than_its_share() {
        let mut journal = Journal::default();
        let mut saves_in = |ticks: u32| {
            let saves = (0..ticks).filter(|_| {
                journal.count(Resource::Energy, -40);
                let is_saved = journal.is_due().then(|| journal.write(Vec::new())).is_some();
                assert!(journal.booked.1 * AT_RISK <= journal.booked.0);
                is_saved
            });
            saves.count()
        };
        assert_eq!(saves_in(200), 200);
        saves_in(5800);
        assert!(saves_in(1000) < 50);
    }
}
