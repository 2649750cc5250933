use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use super::{Handle, Host, Property};
use crate::kernel::game::constants::{CREEP_CLAIM_LIFE_TIME, CREEP_HITS_PER_PART, CREEP_LIFE_TIME};
use crate::kernel::game::{Abilities, Pos, Stock, Tick};

/// Hits are read this seldom where no stranger, foreign tower or power bank is. Only a nuke hurts there.
const CHECKUP_PERIOD: u32 = 50;

/// One of our creeps. A tick reads its position; all else is read when it can have changed and is asked for.
pub struct Creep {
    pub handle: Handle,
    /// A small number that is its own for life; see [`PerCreep`].
    pub slot: usize,
    pub name: String,
    pub pos: Pos,
    pub spawning: bool,
    /// The tick of its death by age.
    pub expires: Tick,
    pub abilities: Abilities,
    pub hits: u32,
    pub hits_max: u32,
    pub(super) seen: Tick,
    is_power_creep: bool,
    host: Rc<dyn Host>,
    cargo: RefCell<Stock>,
    cargo_stale: Cell<bool>,
    /// An intent of this tick will change the cargo.
    pub(super) cargo_changing: Cell<bool>,
    /// It is being boosted in this tick.
    pub(super) body_changing: Cell<bool>,
    /// It is being renewed in this tick.
    pub(super) life_changing: Cell<bool>,
    /// Known to have no fatigue, which stays so until it moves.
    rested: Cell<bool>,
    /// A blow of the last tick shows only now, perhaps in the next room.
    was_in_danger: bool,
}

impl Creep {
    pub(super) fn new(host: Rc<dyn Host>, handle: Handle, slot: usize, pos: Pos) -> Creep {
        let body = host.body(handle);
        let is_power_creep = body.is_empty();
        Creep {
            handle,
            slot,
            name: host.name(handle),
            pos,
            spawning: true,
            expires: 0,
            abilities: Abilities::of(&body),
            hits: body.iter().map(|part| part.hits).sum(),
            hits_max: body.len() as u32 * CREEP_HITS_PER_PART,
            is_power_creep,
            seen: 0,
            host,
            cargo: RefCell::default(),
            cargo_stale: Cell::new(true),
            cargo_changing: Cell::new(false),
            body_changing: Cell::new(false),
            life_changing: Cell::new(false),
            rested: Cell::new(false),
            was_in_danger: false,
        }
    }

    pub(super) fn see(&mut self, pos: Pos, now: Tick, in_danger: bool) {
        if pos != self.pos {
            self.pos = pos;
            self.rested.set(false);
        }
        let checkup = (now + self.slot as u32).is_multiple_of(CHECKUP_PERIOD);
        if self.cargo_changing.take() || checkup || self.is_power_creep() {
            self.cargo_stale.set(true);
        }
        if self.spawning {
            self.spawning = self.host.property(self.handle, Property::Spawning) != 0;
            // The game sets a creep's age only in the tick after it leaves the spawn.
            let is_claimer = self.abilities.parts.count(crate::kernel::game::Part::Claim) > 0;
            self.expires = now + if is_claimer { CREEP_CLAIM_LIFE_TIME } else { CREEP_LIFE_TIME };
        }
        if !self.spawning && (self.life_changing.take() || self.seen == 0 || checkup) {
            match self.host.property(self.handle, Property::TicksToLive) {
                0 => {}
                left => self.expires = now + left,
            }
        }
        // Each new level adds hits.
        if self.is_power_creep && (self.seen == 0 || checkup) {
            self.hits_max = self.host.property(self.handle, Property::HitsMax);
        }
        if self.body_changing.take() {
            self.abilities = Abilities::of(&self.host.body(self.handle));
        }
        if std::mem::replace(&mut self.was_in_danger, in_danger) || in_danger || checkup || self.hits < self.hits_max {
            self.examine();
        }
        self.seen = now;
    }

    fn examine(&mut self) {
        let hits = self.host.property(self.handle, Property::Hits);
        if hits != self.hits {
            self.hits = hits;
            self.abilities = Abilities::of(&self.host.body(self.handle));
            self.cargo_stale.set(true);
        }
    }

    /// It has no body, and no role.
    pub fn is_power_creep(&self) -> bool {
        self.is_power_creep
    }

    /// What it held at the start of the tick.
    pub fn cargo(&self) -> Ref<'_, Stock> {
        if self.cargo_stale.take() && (self.abilities.capacity > 0 || self.is_power_creep()) {
            self.cargo.replace(self.host.stock(self.handle));
        }
        self.cargo.borrow()
    }

    pub fn energy(&self) -> u32 {
        self.cargo().energy()
    }

    pub fn free_space(&self) -> u32 {
        self.abilities.capacity.saturating_sub(self.cargo().total())
    }

    pub fn life_left(&self, now: Tick) -> u32 {
        self.expires.saturating_sub(now)
    }

    /// Whether a step ordered now would happen.
    pub fn can_move(&self) -> bool {
        if self.spawning || self.abilities.parts.count(crate::kernel::game::Part::Move) == 0 {
            return false;
        }
        if !self.rested.get() {
            self.rested.set(self.host.property(self.handle, Property::Fatigue) == 0);
        }
        self.rested.get()
    }
}

/// A value per living creep, found without a search. A newborn in a dead creep's slot starts afresh.
pub struct PerCreep<T>(Vec<Option<(Handle, T)>>);

impl<T> Default for PerCreep<T> {
    fn default() -> Self {
        PerCreep(Vec::new())
    }
}

impl<T> PerCreep<T> {
    pub fn get(&self, creep: &Creep) -> Option<&T> {
        self.0.get(creep.slot)?.as_ref().filter(|(handle, _)| *handle == creep.handle).map(|(_, value)| value)
    }

    pub fn get_or_insert_with(&mut self, creep: &Creep, make: impl FnOnce() -> T) -> &mut T {
        if self.0.len() <= creep.slot {
            self.0.resize_with(creep.slot + 1, || None);
        }
        let entry = &mut self.0[creep.slot];
        entry.take_if(|(handle, _)| *handle != creep.handle);
        &mut entry.get_or_insert_with(|| (creep.handle, make())).1
    }

    pub fn entry(&mut self, creep: &Creep) -> &mut T
    where
        T: Default,
    {
        self.get_or_insert_with(creep, T::default)
    }
}
