//! The first start on an account that another bot or its player has built up. What cannot be undone waits, so that
//! the player has time to say what they want.

use serde::{Deserialize, Serialize};

use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::Tick;
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::reasons::reasons;
use crate::kernel::world::{Creep, World};
use crate::services::roster::Roster;

const HOLD_TICKS: u32 = 30_000;
/// A lone colony below this level has nothing that a hold would protect.
const ESTABLISHED_LEVEL: u32 = 3;

reasons! {
    #[derive(Copy)]
    pub enum TakeoverHold {
        Running { until: Tick } =>
            "Quartermaster has taken over this empire, and until tick {until} it claims no room, sells nothing and clears no structure unasked",
            "debug.takeOver() ends that wait";
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Takeover {
    /// Memory held nothing of ours, and the account has not been looked at yet.
    is_first_start: bool,
    until: Option<Tick>,
    /// The old bot's creeps that fit no role. One that the player spawns later is theirs, and is left alone.
    leftovers: Vec<String>,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Takeover {
    const NAME: &'static str = "takeover";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Takeover {
    fn hooks(&self) -> &'static Hooks {
        &Hooks::NONE
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }
}

impl Takeover {
    pub fn begin(&mut self) {
        self.is_first_start = true;
        self.dirty.mark();
    }

    pub fn update(&mut self, world: &World, roster: &Roster) {
        if std::mem::take(&mut self.is_first_start) {
            let useless =
                world.creeps().iter().filter(|creep| !creep.is_power_creep() && roster.role_of(creep).is_none());
            self.leftovers = useless.map(|creep| creep.name.clone()).collect();
            self.until = is_established(world).then_some(world.time + HOLD_TICKS);
            self.hold().iter().for_each(|hold| log::warn!("{hold}"));
            self.dirty.mark();
        }
        // A respawn leaves nothing to protect, and a far deadline is from another world's Memory.
        let is_over =
            |until: Tick| !(1..=HOLD_TICKS).contains(&until.wrapping_sub(world.time)) || !is_established(world);
        if self.until.is_some_and(is_over) {
            log::info!("the wait after the takeover is over");
            self.end_hold();
        }
        let before = self.leftovers.len();
        self.leftovers.retain(|name| world.creeps().iter().any(|creep| creep.name == *name));
        if self.leftovers.len() != before {
            self.dirty.mark();
        }
    }

    pub fn hold(&self) -> Option<TakeoverHold> {
        self.until.map(|until| TakeoverHold::Running { until })
    }

    /// Tells whether there was one.
    pub fn end_hold(&mut self) -> bool {
        self.dirty.mark();
        self.until.take().is_some()
    }

    pub fn is_leftover(&self, creep: &Creep) -> bool {
        self.leftovers.contains(&creep.name) && !creep.is_power_creep()
    }
}

fn is_established(world: &World) -> bool {
    world.colony_names().len() > 1 || world.top_level() >= ESTABLISHED_LEVEL
}
