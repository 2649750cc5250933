//! The population plan, and the spawns that execute it.
//!
//! Owners ask for key parts: CARRY for haulers, and WORK for most others. The plan applies the tier's caps and the
//! leases, and spreads the parts over the fewest bodies. A replacement is ordered ahead by its spawning and walking
//! time.

mod commands;
mod guests;
mod line;
mod preempt;
mod queue;
mod reach;
mod refusal;
mod renewal;
mod settings;
mod spawn;
mod stats;

pub use guests::Visit;
pub use line::Line;
pub use refusal::SpawnBlocker;
pub use renewal::RENEWAL_DUE;
pub use settings::SpawnSettings;
pub use spawn::clear_exits;

use serde::{Deserialize, Serialize};

use queue::SpawnQueue;

use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{PerRoom, Pos, RoomName};
use crate::kernel::governor::{Class, Launch, LeaseRequest, Tier, Urgency};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::{Settings, declare};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Creep, Room, World};
use crate::services::movement::Paths;
use crate::services::roster::{Group, Roster, SpawnRequest};

/// A colony with this many creeps of one role is short of spawn time.
const LARGE_FLEET: u32 = 6;
/// Ticks for which a plan holds while nobody is born or dies.
const PLAN_PERIOD: u32 = 10;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Population {
    colonies: PerRoom<SpawnQueue>,
    #[serde(skip)]
    dirty: Dirty,
}

/// What a colony's plan is made from.
pub struct Terms<'a> {
    pub demand: &'a [SpawnRequest],
    /// Posts that need no replacement, since one is on its way from elsewhere.
    pub relieved: &'a [Pos],
    pub hub: Option<Pos>,
    pub settings: &'a Settings,
    pub tier: Tier,
    pub launch: &'a Launch,
    /// Most of the CPU limit is in use.
    pub cpu_is_scarce: bool,
}

impl Section for Population {
    const NAME: &'static str = "population";
    const EXPENDABLE: bool = true;

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Population {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Spawning",
            settings: &[declare::<SpawnSettings>],
            commands: commands::ALL,
            why: &[commands::WHY],
            room_stats: &[stats::POPULATION],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn forget_lost(&mut self, world: &World) {
        if self.colonies.retain(|room, _| world.is_colony(room)) {
            self.dirty.mark();
        }
    }
}

impl Population {
    pub fn is_due(&mut self, world: &World, room: &Room, roster: &Roster, launch: &Launch) -> bool {
        let colony = self.colonies.entry(room.name);
        let made_for = (roster.revision(), room.energy_capacity());
        let lease_changed = |line: &Line| line.asks.is_some_and(|class| launch.lease(class).is_some() != line.leased);
        colony.planned.take_staggered(world.time, PLAN_PERIOD, room.stagger())
            | (std::mem::replace(&mut colony.made_for, made_for) != made_for)
            || colony.lines.iter().any(lease_changed)
    }

    /// Owners' demand, cut down by the CPU's caps and the leases, and set against who lives. Among equal ranks, spawns
    /// serve it in the order given.
    pub fn plan(&mut self, world: &World, room: &Room, roster: &Roster, paths: &mut Paths, inputs: &Terms) {
        let colony = self.colonies.entry(room.name);
        let before = colony.approved.clone();
        colony.lines.clear();
        for &wanted in inputs.demand {
            let mut line = colony.admit(world, room, roster, wanted, inputs);
            line.order.take_if(|_| wanted.post.is_some_and(|post| inputs.relieved.contains(&post)));
            if let Some(hub) = inputs.hub.filter(|_| line.order.is_some() || line.asks.is_some())
                && let Err(block) = colony.reach.check(world, (room, hub), paths, &wanted)
            {
                (line.order, line.asks, line.held) = (None, None, Some(block));
            }
            // An owner that names a size has set that against the CPU already.
            let has_cpu = wanted.each.is_some() || !inputs.cpu_is_scarce;
            line.may_shrink = wanted.role.may_shrink && line.staying >= LARGE_FLEET && has_cpu;
            colony.lines.push(line);
        }
        colony.lines.sort_by_key(|line| line.rank);
        if colony.approved != before {
            self.dirty.mark();
        }
    }

    /// Lets each group go of which no body is on order, held back, in a spawn or waiting for a boost.
    pub fn release_groups(&self, world: &World, home: RoomName, roster: &mut Roster) {
        // Without a plan, as after a global reset, nothing is known of what is still to come.
        let is_planned = !self.lines(home).is_empty();
        let is_whole = |&group: &Group| {
            let is_ordered =
                |line: &Line| line.request.group == Some(group) && (line.order.is_some() || line.held.is_some());
            let mut members = roster.crew(world, home).filter(|(_, member)| member.group == Some(group));
            is_planned
                && !self.lines(home).iter().any(is_ordered)
                && members.all(|(creep, it)| !creep.spawning && !it.awaits_boosts)
        };
        let groups = roster.crew(world, home).filter_map(|(_, member)| member.group);
        for group in groups.filter(is_whole).collect::<Vec<_>>() {
            roster.release_group(group);
        }
        roster.sync(world);
    }

    /// Withdraws a colony's plan until the next is made.
    pub fn suspend(&mut self, room: RoomName) {
        let colony = self.colonies.entry(room);
        (colony.lines, colony.planned) = (Vec::new(), Cadence::default());
    }

    /// The spawn that a creep is called to, to be renewed.
    pub fn visit(&self, world: &World, home: RoomName, creep: &Creep) -> Option<Visit> {
        self.colonies.get(home)?.guests.visit(creep, world.time)
    }

    pub fn lines(&self, room: RoomName) -> &[Line] {
        self.colonies.get(room).map_or(&[], |colony| &colony.lines)
    }

    /// Whether a protected floor is unmet. Optional demand never counts, nor does any for another colony.
    pub fn is_recovering(&self, room: RoomName) -> bool {
        let is_own = |line: &Line| line.request.post.is_none_or(|post| post.room == room);
        self.lines(room).iter().any(|line| line.request.protected && line.alive == 0 && is_own(line))
    }

    /// Asks for a lease while there is demand to raise.
    pub fn request(&self, class: Class) -> Option<LeaseRequest> {
        let asks = self.colonies.iter().flat_map(|(_, colony)| &colony.lines).any(|line| line.asks == Some(class));
        asks.then_some(LeaseRequest { urgency: Urgency::Normal, reason: "workers to add", extra: false })
    }
}
