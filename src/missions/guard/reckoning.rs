//! Keeps the accounts of a zone's rooms, and gives up those that players have made too dear.

use super::Guards;
use super::account::Accounts;
use super::zone::{Call, GuardBlocker, Zone};
use crate::colony::roles::GUARD;
use crate::kernel::game::RoomName;
use crate::kernel::game::constants::CREEP_LIFE_TIME;
use crate::kernel::world::{Creep, World};
use crate::missions::Watch;
use crate::services::intel::Intel;

/// Foes who have killed nothing may be passing through until they have been seen for this long.
const PASSAGE_TICKS: u32 = 100;

fn upkeep(creep: &Creep) -> f32 {
    creep.abilities.parts.cost() as f32 / CREEP_LIFE_TIME as f32
}

impl Zone {
    fn has_player_quarry(&self, room: RoomName) -> bool {
        self.lookouts.get(room).is_some_and(|lookout| lookout.quarry().any(|it| !it.is_npc()))
    }

    /// In every tick. A creep that is gone was killed, or was about to die and so is worth nothing.
    pub(super) fn count_losses(&mut self, world: &World, accounts: &mut Accounts) {
        for (_, room, worth) in self.exposed.drain(..).filter(|&(creep, ..)| world.creep(creep).is_none()) {
            accounts.charge(room, worth);
        }
        for skirmish in self.skirmishes.iter().filter(|it| it.foes.iter().any(|foe| !foe.is_npc)) {
            let worth = |creep: &Creep| upkeep(creep) * creep.life_left(world.time) as f32;
            let ours = world.creeps().iter().filter(|creep| creep.pos.room == skirmish.room);
            self.exposed.extend(ours.map(|creep| (creep.handle, skirmish.room, worth(creep))));
        }
    }

    /// Guards' time is charged to the room that they serve, and a room that is open pays its debt off.
    pub(super) fn reckon(&mut self, watch: &Watch, accounts: &mut Accounts) {
        let now = watch.world.time;
        let elapsed = self.reckoned.replace(now).map_or(0, |last| now.saturating_sub(last));
        if let Some(call) = self.errand(GUARD).filter(|call| self.has_player_quarry(call.room)) {
            let guards: f32 = watch.roster.of_role(watch.world, watch.room.name, GUARD).map(upkeep).sum();
            accounts.charge(call.room, guards * elapsed as f32);
        }
        for stake in &self.remotes {
            if accounts.of(stake.room).debt > 0.0 && !is_closed(watch.intel, stake.room, watch.world) {
                accounts.repay(stake.room, stake.income * elapsed as f32);
            }
        }
    }
}

fn is_closed(intel: &Intel, room: RoomName, world: &World) -> bool {
    intel.dossier(room).is_some_and(|it| it.menace(world.time).is_some() || it.present_holder(world.time).is_some())
}

impl Guards {
    /// A room that was given up is worked again once a squad has cleared it.
    pub(super) fn reopen_cleared(&mut self, watch: &Watch) {
        let (world, now) = (watch.world, watch.world.time);
        for (soldier, _) in watch.roster.crew(world, watch.room.name).filter(|(_, member)| member.role.is_soldier) {
            let is_clear = watch.intel.dossier(soldier.pos.room).is_some_and(|it| it.present_hostiles(now).is_none());
            if is_clear && self.accounts.reopen(soldier.pos.room, now) {
                self.dirty.mark();
            }
        }
    }

    /// Workers would otherwise walk back in, one by one, each time that the room's dossier grows old.
    pub(super) fn concede(&mut self, world: &World, intel: &Intel, home: RoomName) {
        let Some(zone) = self.zones.get(home) else { return };
        let is_refused =
            |call: &&Call| matches!(call.blocker, Some(GuardBlocker::Outmatched { .. } | GuardBlocker::TooDear { .. }));
        for Call { room, until, .. } in zone.calls.iter().filter(is_refused) {
            let (room, account) = (*room, self.accounts.of(*room));
            let has_stayed = zone.lookouts.get(room).is_some_and(|it| it.quarry().any(|it| it.stay() >= PASSAGE_TICKS));
            let is_lasting = has_stayed || account.debt > 0.0 || account.concession.is_some();
            let mut calls = self.zones.iter().flat_map(|(_, other)| &other.calls);
            let is_relieved = calls.any(|call| call.room == room && call.is_answered());
            if let Some((stake, until)) = zone.stake(room).zip(*until)
                && (zone.has_player_quarry(room) && is_closed(intel, room, world) && is_lasting && !is_relieved)
            {
                log::warn!("{home}: giving up {room} for now, since it cannot be held for what it yields");
                self.accounts.concede(room, home, stake.income, (world.time, until));
                self.dirty.mark();
            }
        }
    }
}
