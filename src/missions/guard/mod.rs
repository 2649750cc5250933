//! Guards keep the rooms that other missions work in clear of invaders, enemies and invader cores.

mod account;
mod commands;
mod errand;
mod force;
mod kind;
mod lookout;
mod reckoning;
mod review;
mod settings;
mod share;
mod stats;
#[cfg(test)]
mod tests;
mod zone;

use account::Accounts;
use serde::{Deserialize, Serialize};

use crate::services::intel::Guarding;
use settings::GuardSettings;
use zone::Zone;

use crate::colony::defense::{Defense, DefenseSettings};
use crate::colony::roles::GUARD;
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{PerRoom, RoomName, Tick};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::declare;
use crate::kernel::signals::Cadence;
use crate::kernel::world::World;
use crate::missions::{Stake, Watch};
use crate::services::roster::{Employer, Roster};

/// Ticks between two reviews of a zone while no dossier changes: when it is quiet, and while it has calls.
const REVIEW_PERIOD: (u32, u32) = (25, 3);

const SHARE_PERIOD: u32 = 25;

/// A guard with less life left is not sent to another zone.
const LEAST_LIFE_TO_MOVE: u32 = 400;

/// It has no role of its own: a colony's fighters answer its calls while their home can do without them.
const GUARDING: Employer =
    Employer { takes: |slot, _| slot.role.fights() && slot.post.is_none(), ..Employer::new("guard", &[]) };

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Guards {
    /// The rooms whose calls the operator cancelled, and until when.
    cancelled: PerRoom<Tick>,
    accounts: Accounts,
    #[serde(skip)]
    zones: PerRoom<Zone>,
    #[serde(skip)]
    shared: Cadence,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Guards {
    const NAME: &'static str = "guards";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Guards {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            settings: &[declare::<GuardSettings>],
            addenda: &[commands::ZONE],
            room_stats: &[stats::ZONE],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn forget_lost(&mut self, world: &World) {
        self.zones.retain(|room, _| world.is_colony(room));
        if self.cancelled.retain(|_, &until| world.time < until) {
            self.dirty.mark();
        }
    }
}

impl Guards {
    /// What workers should make of the strangers in each room.
    pub fn guarding(&self) -> PerRoom<Guarding> {
        let mut all = PerRoom::<Guarding>::default();
        for &(room, guarding) in self.zones.iter().flat_map(|(_, zone)| &zone.guarding) {
            // Of two colonies that work a room, the one whose guards hold it speaks for both.
            if guarding.is_checked || all.get(room).is_none() {
                all.insert(room, guarding);
            }
        }
        for (room, concession) in self.accounts.concessions() {
            all.entry(room).conceded_until = Some(concession.until);
        }
        all
    }

    fn watch_zone(&mut self, watch: &mut Watch) {
        let Watch { world, room: home, settings, intel, .. } = *watch;
        let zone = self.zones.entry(home.name);
        for room in
            world.rooms_in_sight().filter(|room| room.foreign_creep_count() > 0 && zone.stake(room.name).is_some())
        {
            watch.defense.note_aggressors(world, room, settings.of());
        }
        let period = if zone.calls.is_empty() && zone.guarding.is_empty() { REVIEW_PERIOD.0 } else { REVIEW_PERIOD.1 };

        let is_due = zone.reviewed.take_staggered(world.time, period, home.stagger())
            | (std::mem::replace(&mut zone.intel_revision, intel.revision()) != intel.revision());
        if is_due {
            let mut remotes = (watch.guarded)();
            for (room, concession) in self.accounts.concessions().filter(|(_, it)| it.home == home.name) {
                if remotes.iter().all(|stake| stake.room != room) {
                    remotes.push(Stake { room, income: concession.income });
                }
            }
            zone.set_remotes(remotes);
        }
        let had_foes = !zone.skirmishes.is_empty();
        zone.watch(world, home.name, watch.defense, settings.of::<DefenseSettings>().trespassers);
        zone.count_losses(world, &mut self.accounts);
        if is_due || (!had_foes && !zone.skirmishes.is_empty()) {
            self.review_zone(watch);
        }
    }

    fn review_zone(&mut self, watch: &Watch) {
        let Watch { world, room: home, settings, intel, .. } = *watch;
        self.reopen_cleared(watch);
        let zone = self.zones.entry(home.name);
        zone.reckon(watch, &mut self.accounts);
        let (roster, defense, cancelled, accounts) = (&*watch.roster, &*watch.defense, &self.cancelled, &self.accounts);
        zone.review(&zone::Outlook { world, home, roster, intel, defense, settings, cancelled, accounts });
        self.concede(world, intel, home.name);
        // After a global reset the zones that come later have not yet named their remotes.
        let is_guarded = |room| {
            self.zones.len() < world.colony_names().len()
                || self.zones.iter().any(|(_, zone)| zone.stake(room).is_some())
        };
        if self.accounts.close(world.time, is_guarded) {
            self.dirty.mark_evidence();
        }
    }

    /// Moves guards between zones. A zone that has just asked for more is looked at at once, before its spawn obliges.
    fn share_guards(&mut self, world: &World, defense: &Defense, roster: &mut Roster) {
        let is_asking = self.zones.iter().any(|(_, zone)| zone.demand[0].is_some());
        if self.zones.len() < 2 || !(self.shared.take(world.time, SHARE_PERIOD) || is_asking) {
            return;
        }
        let claimant = |(home, zone): (RoomName, &Zone)| {
            // Nobody is taken from a colony that is fighting.
            let held = roster.strength(world, home, GUARD);
            let need = zone.need.max(if defense.is_fighting(home) { held } else { 0 });
            share::Claimant { home, need, weight: zone.weight() }
        };
        let zones: Vec<_> = self.zones.iter().map(claimant).collect();
        let members = world.creeps().iter().filter_map(|creep| Some((creep, *roster.member(creep)?)));
        let members: Vec<_> = members.filter(|(_, member)| member.role == GUARD).collect();
        let guards = members.iter().map(|(creep, member)| share::Guard {
            home: member.home,
            parts: GUARD.strength(&creep.abilities),
            may_move: !member.pinned && creep.life_left(world.time) >= LEAST_LIFE_TO_MOVE,
        });
        let mut guards: Vec<_> = guards.collect();
        share::share(&zones, &mut guards);
        for ((creep, _), guard) in members.iter().zip(guards).filter(|((_, member), guard)| member.home != guard.home) {
            roster.set_home(&creep.name, guard.home);
        }
        roster.sync(world);
    }
}
