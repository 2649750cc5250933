//! Each colony's gains and losses by cause. Entries are what accepted intents will do; a census of the real
//! stocks shows what they leave unexplained.
//!
//! Energy from a remote counts from when a hauler loads it, so cargo that is lost abroad shows as unexplained.

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::journal::{Journal, Page};
use super::{Yield, census};
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::constants::SPAWN_ENERGY_CAPACITY;
use crate::kernel::game::formulas::pile_decay;
use crate::kernel::game::{PerRoom, Resource, RoomName, Stock, StructureType, Tick};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::reasons::{Named, named};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{LootKind, Room, Source, World};
use crate::services::roster::Roster;

const CENSUS_PERIOD: u32 = 100;
const DECAY_PERIOD: u32 = 7;
const RATE_ALPHA: f32 = 0.2;

named! {
    /// Totals are saved by position, so a new cause goes last.
    pub enum Cause {
        Sources = "sources",
        Remotes = "remotes",
        /// A spawn refills itself while its room is nearly empty.
        Regeneration = "regeneration",
        Spawn = "spawn",
        Build = "build",
        Repair = "repair",
        Upgrade = "upgrade",
        Towers = "towers",
        LinkLoss = "linkLoss",
        Decay = "decay",
        Trade = "trade",
        Unexplained = "unexplained",
        Minerals = "minerals",
        /// Labs, the factory and boosts.
        Industry = "industry",
 /// What the power spawn processes.
 Power = "power",
 Nuke = "nuke",
    }
}

/// One resource of one colony. Gains are positive and losses negative.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Book {
    pub resource: Resource,
    /// At the last census.
    pub stock: u32,
    totals: Vec<i64>,
    /// Smoothed, in hundredths a tick.
    rates: Vec<i64>,
    /// Entries since the last census.
    #[serde(skip)]
    open: EnumMap<Cause, i32>,
    /// The sum of this tick's entries, which the stocks do not show yet.
    #[serde(skip)]
    pending: (Tick, i32),
}

impl Book {
    pub fn total(&self, cause: Cause) -> i64 {
        self.totals.get(cause as usize).copied().unwrap_or(0) + i64::from(self.open[cause])
    }

    pub fn rate(&self, cause: Cause) -> f32 {
        self.rates.get(cause as usize).map_or(0.0, |&rate| rate as f32 / 100.0)
    }

    pub fn net_rate(&self) -> f32 {
        Cause::ALL.iter().map(|&cause| self.rate(cause)).sum()
    }

    /// `ticks` is `None` for the first census, which only sets the base for the next.
    fn close(&mut self, now: Tick, counted: u32, ticks: Option<u32>) {
        let pending = if self.pending.0 == now { self.pending.1 } else { 0 };
        let stock = counted.saturating_add_signed(pending);
        if ticks.is_some() {
            self.open[Cause::Unexplained] = stock as i32 - self.stock as i32 - self.open.values().sum::<i32>();
        }
        let alpha = if self.rates.iter().all(|&rate| rate == 0) { 1.0 } else { RATE_ALPHA };
        self.totals.resize(self.open.len(), 0);
        self.rates.resize(self.open.len(), 0);
        for (index, amount) in std::mem::take(&mut self.open).into_values().enumerate() {
            self.totals[index] += i64::from(amount);
            if let Some(ticks) = ticks {
                let (old, new) = (self.rates[index] as f32, amount as f32 * 100.0 / ticks.max(1) as f32);
                self.rates[index] = (old + alpha * (new - old)) as i64;
            }
        }
        self.stock = stock;
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct ColonyLedger {
    books: Vec<Book>,
    yields: Vec<Yield>,
    counted: Cadence,
    /// When piles were last weighed for their decay, and when this instance last added to what the sources could give.
    #[serde(skip)]
    weighed: Cadence,
    #[serde(skip)]
    expected: Cadence,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ledger {
    colonies: PerRoom<ColonyLedger>,
    #[serde(skip)]
    now: Tick,
    #[serde(skip)]
    journal: Journal,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Ledger {
    const NAME: &'static str = "ledger";
    const EXPENDABLE: bool = true;

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Ledger {
    fn hooks(&self) -> &'static Hooks {
        &Hooks::NONE
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn member(&self, index: usize) -> Option<&dyn Feature> {
        (index == 0).then_some(&self.journal)
    }

    fn member_mut(&mut self, index: usize) -> Option<&mut dyn Feature> {
        (index == 0).then_some(&mut self.journal)
    }

    fn forget_lost(&mut self, world: &World) {
        if self.colonies.retain(|room, _| world.is_colony(room)) {
            self.dirty.mark();
        }
    }
}

impl Ledger {
    pub fn begin_tick(&mut self, now: Tick) {
        self.now = now;
        for Page(room, weighed, entries) in self.journal.take_saved() {
            let colony = self.colonies.entry(room);
            colony.weighed = weighed;
            for (resource, cause, amount) in entries {
                Cause::ALL.get(cause).into_iter().for_each(|&cause| colony.book(resource).open[cause] = amount);
            }
        }
    }

    /// Puts the entries since the last census into the journal, if a global reset would lose too many of them.
    pub fn checkpoint(&mut self) {
        if self.journal.is_due() {
            self.journal.write(self.colonies.iter().map(|(room, colony)| colony.page(room)).collect());
        }
    }

    pub fn books(&self, room: RoomName) -> &[Book] {
        self.colonies.get(room).map_or(&[], |colony| &colony.books)
    }

    pub fn book(&self, room: RoomName, resource: Resource) -> Option<&Book> {
        self.books(room).iter().find(|book| book.resource == resource)
    }

    pub fn yields(&self, room: RoomName) -> &[Yield] {
        self.colonies.get(room).map_or(&[], |colony| &colony.yields)
    }

    pub fn gain(&mut self, room: RoomName, cause: Cause, energy: u32) {
        self.post(room, cause, Resource::Energy, energy as i32);
    }

    pub fn spend(&mut self, room: RoomName, cause: Cause, energy: u32) {
        self.post(room, cause, Resource::Energy, -(energy as i32));
    }

    pub fn post(&mut self, room: RoomName, cause: Cause, resource: Resource, amount: i32) {
        let book = self.colonies.entry(room).book(resource);
        book.open[cause] += amount;
        self.journal.count(resource, amount);
        book.pending = (self.now, amount + if book.pending.0 == self.now { book.pending.1 } else { 0 });
    }

    /// What a source still holds after the harvests of this tick so far.
    pub fn left_in(&mut self, world: &World, home: RoomName, source: &Source) -> u32 {
        let (tick, taken) = self.colonies.entry(home).yield_of(source).taken;
        world.energy(source.handle).saturating_sub(if tick == self.now { taken } else { 0 })
    }

    /// Records a harvest intent: the energy that it will bring, or `None` if the game refused it.
    pub fn record_harvest(&mut self, home: RoomName, source: &Source, energy: Option<u32>) {
        let record = self.colonies.entry(home).yield_of(source);
        record.attempts += 1;
        record.refused += u64::from(energy.is_none());
        let energy = energy.unwrap_or(0);
        record.harvested += u64::from(energy);
        record.taken = (self.now, energy + if record.taken.0 == self.now { record.taken.1 } else { 0 });
    }

    /// Posts what happens by itself.
    pub fn accrue(&mut self, room: &Room) {
        if room.energy_available() < SPAWN_ENERGY_CAPACITY {
            self.gain(room.name, Cause::Regeneration, room.mine(StructureType::Spawn).count() as u32);
        }
        let colony = self.colonies.entry(room.name);
        if let Some(ticks) = elapsed(&mut colony.weighed, self.now, DECAY_PERIOD, room).flatten() {
            let piles = room.loot().iter().filter(|loot| loot.kind == LootKind::Pile);
            for (resource, amount) in piles.flat_map(|pile| pile.stock.iter()) {
                colony.book(resource).open[Cause::Decay] -= (pile_decay(amount) * ticks.min(CENSUS_PERIOD)) as i32;
            }
        }
        if let Some(ticks) = elapsed(&mut colony.expected, self.now, DECAY_PERIOD, room).flatten() {
            room.sources().iter().for_each(|source| colony.yield_of(source).accrue(source, ticks));
            self.dirty.mark_evidence();
        }
    }

    /// Takes a census when one is due. Tells whether it did.
    pub fn audit(&mut self, world: &World, room: &Room, roster: &Roster) -> bool {
        let colony = self.colonies.entry(room.name);
        let Some(ticks) = elapsed(&mut colony.counted, self.now, CENSUS_PERIOD, room) else { return false };
        colony.close(self.now, &census::count(world, room, roster), ticks);
        // The entries have moved from the journal to the totals, so the two are saved together.
        self.dirty.mark();
        self.journal.outdate();
        true
    }
}

/// `Some` on the cadence's turn, with the ticks since the last one, if there was one.
fn elapsed(cadence: &mut Cadence, now: Tick, period: u32, room: &Room) -> Option<Option<u32>> {
    let last = cadence.last();
    cadence.take_staggered(now, period, room.stagger()).then(|| now.checked_sub(last?))
}

impl ColonyLedger {
    fn page(&self, room: RoomName) -> Page {
        let entries = self
            .books
            .iter()
            .flat_map(|book| book.open.iter().map(|(cause, &amount)| (book.resource, cause as usize, amount)));
        Page(room, self.weighed, entries.filter(|&(.., amount)| amount != 0).collect())
    }

    fn book(&mut self, resource: Resource) -> &mut Book {
        let index = self.books.iter().position(|book| book.resource == resource).unwrap_or_else(|| {
            let open = EnumMap::default();
            self.books.push(Book { resource, stock: 0, totals: Vec::new(), rates: Vec::new(), open, pending: (0, 0) });
            self.books.len() - 1
        });
        &mut self.books[index]
    }

    fn yield_of(&mut self, source: &Source) -> &mut Yield {
        let index = self.yields.iter().position(|record| record.id == source.id).unwrap_or_else(|| {
            self.yields.push(Yield::new(source));
            self.yields.len() - 1
        });
        &mut self.yields[index]
    }

    fn close(&mut self, now: Tick, counted: &Stock, ticks: Option<u32>) {
        for (resource, _) in counted.iter() {
            self.book(resource);
        }
        self.books.iter_mut().for_each(|book| book.close(now, counted.get(book.resource), ticks));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_census_books_only_what_the_entries_leave_unexplained() {
        let (mut ledger, room) = (Ledger::default(), "W1N1".parse().unwrap());
        let census = |ledger: &mut Ledger, stock, ticks| {
            ledger.colonies.entry(room).close(ledger.now, &Stock::of(Resource::Energy, stock), ticks)
        };
        census(&mut ledger, 1000, None);
        ledger.begin_tick(50);
        ledger.gain(room, Cause::Sources, 500);
        ledger.begin_tick(100);
        // A tower fired earlier in this tick, which the stocks do not show yet.
        ledger.spend(room, Cause::Towers, 10);
        census(&mut ledger, 1493, Some(100));
        let book = ledger.book(room, Resource::Energy).unwrap();
        assert_eq!((book.total(Cause::Unexplained), book.stock, book.rate(Cause::Sources)), (-7, 1483, 5.0));
    }
}
