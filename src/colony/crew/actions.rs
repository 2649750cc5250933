//! Single deeds. Each works out what its intent will do, and tells the ledger and logistics.

use super::Turn;
use crate::colony::economy::Cause;
use crate::colony::hauling::{Holder, Stop};
use crate::colony::layout::TOP_LEVEL;
use crate::colony::roles::HARVESTER;
use crate::kernel::game::constants::{BUILD_POWER, CONTROLLER_MAX_UPGRADE_PER_TICK, REPAIR_POWER};
use crate::kernel::game::{Pos, Resource, RoomName};
use crate::kernel::world::{Action, Handle, Intent, Property, Site, Source};
use crate::services::movement::{Claim, Goal, Journey, TravelPolicy};

/// How far building, repairing and upgrading reach.
pub const WORK_RANGE: u32 = 3;

impl Turn<'_> {
    pub fn go(&mut self, pos: Pos, range: u32, claim: Claim) -> Journey {
        self.go_to(Goal::new(pos, range), claim)
    }

    pub fn go_to(&mut self, goal: Goal, claim: Claim) -> Journey {
        if self.is_shut_in() && self.lies_outside(goal) {
            return Journey::NoWay;
        }
        let policy = TravelPolicy::avoiding(self.member.role.avoids);
        self.movement.travel(self.world, self.creep, goal.under(policy), claim)
    }

    /// Whether it is behind the ramparts of a colony under siege, which nobody leaves.
    pub fn is_shut_in(&self) -> bool {
        let at = self.creep.pos;
        self.defense.battle(at.room, self.world.time).is_some_and(|it| it.is_siege && it.shelter.is_inside(at.tile))
    }

    fn lies_outside(&self, Goal { pos, range }: Goal) -> bool {
        let battle = self.defense.battle(pos.room, self.world.time).filter(|_| pos.room == self.creep.pos.room);
        let Some((battle, room)) = battle.zip(self.world.room(pos.room)) else { return true };
        !pos.tile.within(range).any(|tile| room.is_walkable(tile) && battle.shelter.is_inside(tile))
    }

    /// Whether a room holds a threat that its role avoids.
    pub fn is_dangerous(&self, room: RoomName) -> bool {
        self.movement.paths.threatens(room, self.member.role.avoids)
    }

    pub fn reaches(&self, pos: Pos, range: u32) -> bool {
        self.creep.pos.reaches(pos, range)
    }

    fn action(&self, action: Action, target: Handle) -> bool {
        self.world.act(Intent::Do { actor: self.creep.handle, action, target }).is_ok()
    }

    /// A number of a target as it will be after the intents of this tick so far.
    pub fn expected(&self, target: Handle, property: Property) -> u32 {
        self.world.property(target, property) + self.added(target)
    }

    fn added(&self, target: Handle) -> u32 {
        self.shared.added.iter().filter(|&&(handle, _)| handle == target).map(|&(_, amount)| amount).sum()
    }

    /// Returns the energy harvested.
    pub fn harvest(&mut self, source: &Source) -> u32 {
        let home = self.zone.name;
        if self.creep.pos.room != home {
            return self.harvest_abroad(source);
        }
        let amount = self.ledger.left_in(self.world, home, source).min(self.creep.abilities.harvest);
        if amount == 0 {
            return 0;
        }
        let harvested = self.action(Action::Harvest, source.handle).then_some(amount);
        self.ledger.record_harvest(home, source, harvested);
        self.ledger.gain(home, Cause::Sources, harvested.unwrap_or(0));
        harvested.unwrap_or(0)
    }

    /// What is harvested abroad becomes the colony's only when it is fetched.
    fn harvest_abroad(&mut self, source: &Source) -> u32 {
        let amount = self.world.energy(source.handle).min(self.creep.abilities.harvest);
        if amount == 0 {
            return 0;
        }
        let amount = if self.action(Action::Harvest, source.handle) { amount } else { 0 };
        let takings = self.hauling.takings_at(Pos::new(self.creep.pos.room, source.tile));
        takings.attempts += 1;
        takings.refused += u32::from(amount == 0);
        takings.harvested += amount;
        amount
    }

    /// Books energy that was taken at `source`, if that lies abroad.
    pub fn book_import(&mut self, source: Pos, energy: u32) {
        if source.room != self.zone.name && energy > 0 {
            self.ledger.gain(self.zone.name, Cause::Remotes, energy);
            self.hauling.takings_at(source).collected += energy;
        }
    }

    /// Returns the amount taken. From a pile the game takes all that fits.
    pub fn take(&mut self, stop: Stop, resource: Resource, most: u32) -> u32 {
        let there = self.hauling.available(self.world, stop, resource).min(self.creep.free_space());
        let amount = match stop.holder {
            Holder::Pile(pile) if there > 0 && self.action(Action::Pickup, pile) => there,
            Holder::Store(from) => {
                let amount = there.min(most);
                let intent = Intent::Withdraw { creep: self.creep.handle, from, resource, amount };
                self.world.act(intent).map_or(0, |()| amount)
            }
            _ => 0,
        };
        self.hauling.record_taken(stop, resource, amount);
        // The game fills a hold before it does the work, so a deed that was short of energy gets the rest.
        if let Some((_, cause, lack)) = self.shared.short.take_if(|(creep, ..)| *creep == self.creep.handle) {
            self.ledger.spend(self.zone.name, cause, lack.min(amount));
        }
        amount
    }

    /// Returns the amount given.
    pub fn give(&mut self, stop: Stop, resource: Resource, most: u32) -> u32 {
        let (creep, amount) = (self.creep.handle, self.creep.cargo().get(resource).min(most));
        let intent = match stop.holder {
            Holder::Store(to) => Intent::Transfer { creep, to, resource, amount },
            _ => Intent::Drop { creep, resource, amount },
        };
        let given = self.world.act(intent).map_or(0, |()| amount);
        self.hauling.record_brought(stop, given);
        given
    }

    /// Returns the energy spent, as do the next two.
    pub fn build(&mut self, site: &Site) -> u32 {
        let left = site.total.saturating_sub(self.expected(site.handle, Property::Progress));
        self.work(Action::Build, site.handle, left.min(self.creep.abilities.work() * BUILD_POWER), (Cause::Build, 1))
    }

    pub fn repair(&mut self, structure: Handle, hits_max: u32) -> u32 {
        let left = hits_max.saturating_sub(self.expected(structure, Property::Hits)).div_ceil(REPAIR_POWER);
        self.work(Action::Repair, structure, left.min(self.creep.abilities.work()), (Cause::Repair, REPAIR_POWER))
    }

    pub fn upgrade(&mut self, controller: Handle) -> u32 {
        let most = if self.zone.level() == TOP_LEVEL { CONTROLLER_MAX_UPGRADE_PER_TICK } else { u32::MAX };
        let left = most.saturating_sub(self.added(controller));
        self.work(Action::Upgrade, controller, left.min(self.creep.abilities.work()), (Cause::Upgrade, 1))
    }

    fn work(&mut self, action: Action, target: Handle, most: u32, (cause, effect): (Cause, u32)) -> u32 {
        let energy = most.min(self.creep.energy());
        if energy == 0 || !self.action(action, target) {
            return 0;
        }
        self.shared.added.push((target, energy * effect));
        if self.member.role != HARVESTER || self.creep.pos.room == self.zone.name {
            self.ledger.spend(self.zone.name, cause, energy);
            self.shared.short = (energy < most).then_some((self.creep.handle, cause, most - energy));
        }
        energy
    }
}
