//! Energy that this tick's intents have taken or brought, which the game shows only in the next.

use super::Job;
use crate::kernel::world::{Handle, World};

/// A deed of transport, with its amount, for the network to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Collected(Job, u32),
    Delivered(Job, u32),
    Abandoned(Job),
    /// One hauler gave its load to another.
    Handed(Handle, Handle),
    /// By this link, before its loss.
    Sent(Handle, u32),
}

#[derive(Debug, Default)]
pub struct Tally {
    taken: Vec<(Handle, u32)>,
    brought: Vec<(Handle, u32)>,
    pub journal: Vec<Entry>,
}

fn sum(entries: &[(Handle, u32)], holder: Handle) -> u32 {
    entries.iter().filter(|&&(handle, _)| handle == holder).map(|&(_, amount)| amount).sum()
}

impl Tally {
    pub fn clear(&mut self) {
        self.taken.clear();
        self.brought.clear();
        self.journal.clear();
    }

    pub fn record(&mut self, entry: Entry) {
        if !matches!(entry, Entry::Collected(_, 0) | Entry::Delivered(_, 0)) {
            self.journal.push(entry);
        }
    }

    pub fn take(&mut self, holder: Handle, amount: u32) {
        self.taken.push((holder, amount));
    }

    pub fn bring(&mut self, holder: Handle, amount: u32) {
        self.brought.push((holder, amount));
    }

    /// What can still be taken of `amount`. Goods brought in this tick cannot.
    pub fn left_of(&self, holder: Handle, amount: u32) -> u32 {
        amount.saturating_sub(sum(&self.taken, holder))
    }

    pub fn energy(&self, world: &World, store: Handle) -> u32 {
        self.left_of(store, world.energy(store))
    }

    /// What can still be put into a store that has room for `capacity` of energy.
    pub fn space(&self, world: &World, store: Handle, capacity: u32) -> u32 {
        capacity.saturating_sub(world.energy(store) + sum(&self.brought, store))
    }
}
