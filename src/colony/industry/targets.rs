//! What each colony should hold. Targets never order production.

use super::settings::IndustrySettings;
use super::terminal::has_terminal;
use super::{BASE_MINERALS, Industry, war_stock};
use crate::colony::economy::Economy;
use crate::kernel::game::{Resource, RoomName, Tick};
use crate::kernel::settings::Settings;
use crate::kernel::world::{Room, World};

/// A colony under siege aims for this many times its reserve of energy.
const SIEGE_RESERVES: u32 = 2;

pub type Targets = Vec<(Resource, u32)>;

/// `None` removes the entry.
pub(super) fn put(targets: &mut Targets, resource: Resource, amount: Option<u32>) {
    targets.retain(|&(listed, _)| listed != resource);
    targets.extend(amount.map(|amount| (resource, amount)));
}

/// The target that the operator gave: a colony's own, else the default.
pub(super) fn ordered(own: &[(Resource, u32)], defaults: &[(Resource, u32)], resource: Resource) -> Option<u32> {
    own.iter().chain(defaults).find(|&&(listed, _)| listed == resource).map(|&(_, amount)| amount)
}

impl Industry {
    /// Sets a colony's own target, or with no room the default. `None` removes it.
    pub fn set_target(&mut self, room: Option<RoomName>, resource: Resource, amount: Option<u32>) {
        let targets = match room {
            Some(room) => self.colonies.get_mut(room).map_or_else(|| self.absent.entry(room), |it| &mut it.targets),
            None => &mut self.defaults,
        };
        put(targets, resource, amount);
        self.dirty.mark();
    }

    /// The operator's targets: the default ones, and those of each room.
    pub fn ordered_targets(&self) -> impl Iterator<Item = (Option<RoomName>, &Targets)> {
        let rooms = self.colonies.iter().map(|(room, colony)| (room, &colony.targets)).chain(self.absent.iter());
        [(None, &self.defaults)].into_iter().chain(rooms.map(|(room, targets)| (Some(room), targets)))
    }

    /// The operator's word on a room outlasts its loss, and waits for its claim.
    pub(super) fn follow_colonies(&mut self, world: &World) {
        let Industry { colonies, absent, dirty, .. } = self;
        for (room, colony) in colonies.iter_mut().filter(|(room, _)| !world.is_colony(*room)) {
            absent.entry(room).append(&mut colony.targets);
        }
        let has_changed = absent.retain(|room, targets| {
            if world.is_colony(room) {
                targets
                    .iter()
                    .for_each(|&(resource, amount)| put(&mut colonies.entry(room).targets, resource, Some(amount)));
            }
            !world.is_colony(room) && !targets.is_empty()
        });
        if has_changed {
            dirty.mark();
        }
    }

    /// Its own, else the operator's default, else the settings'.
    pub fn target(
        &self,
        world: &World,
        room: &Room,
        (settings, economy): (&Settings, &Economy),
        resource: Resource,
    ) -> u32 {
        let settings = settings.at(room.name);
        let own = self.colonies.get(room.name).map_or(&[][..], |colony| &colony.targets);
        let held = |resource| self.free_in_all(resource);
        let besieged = self.colonies.get(room.name).filter(|colony| colony.is_besieged);
        let is_shared =
            || !self.has_siege() && has_terminal(world, room.name) && self.all_requested().get(resource) == 0;
        let in_peace = Some(war_stock::peace_target(settings.of(), room, resource)).filter(|&it| it > 0 && is_shared());
        let requested = self.colonies.get(room.name).map_or(0, |colony| colony.requested().get(resource));
        let for_war = besieged.map_or(in_peace.unwrap_or(0), |_| match resource {
            Resource::Energy => economy.assessment(room.name).map_or(0, |it| SIEGE_RESERVES * it.reserves.target),
            _ => war_stock::siege_target(settings.of(), room, &held, resource),
        });
        let usual = match ordered(own, &self.defaults, resource) {
            Some(amount) => amount,
            None if resource == Resource::Energy && settings.of::<IndustrySettings>().share_energy => {
                economy.assessment(room.name).map_or(0, |assessment| assessment.reserves.target)
            }
            None if BASE_MINERALS.contains(&resource) && has_terminal(world, room.name) => {
                settings.of::<IndustrySettings>().mineral_target
            }
            None => 0,
        };
        (usual + requested + self.colony(room.name).map_or(0, |colony| colony.sinks.wanted.get(resource))).max(for_war)
    }

    /// Makes a colony's pass due, so that its stocks are true at the end of this tick.
    pub fn recount(&mut self, room: RoomName) {
        self.colonies.entry(room).next_pass = 0;
    }

    /// Whether every colony was counted in this tick. Goods that left in it are in neither terminal's count.
    pub fn is_counted(&self, now: Tick) -> bool {
        self.colonies.iter().all(|(_, colony)| colony.counted == now || colony.is_leaving)
    }

    pub fn has_siege(&self) -> bool {
        self.colonies.iter().any(|(_, colony)| colony.is_besieged)
    }

    /// Every resource that some colony may have a target for, the most pressing first.
    pub fn targeted(&self) -> Vec<Resource> {
        let mut resources: Vec<Resource> = [Resource::Energy].into_iter().chain(BASE_MINERALS).collect();
        if self.has_siege() {
            resources.splice(..0, war_stock::compounds());
        }
        let shared = war_stock::highest_tiers().into_iter().filter(|&it| self.free_in_all(it) > 0);
        for resource in self.all_requested().iter().map(|it| it.0).chain(shared) {
            if !resources.contains(&resource) {
                resources.push(resource);
            }
        }
        for &(resource, _) in self
            .colonies
            .iter()
            .flat_map(|(_, it)| it.targets.iter().chain(it.sinks.wanted.others()))
            .chain(&self.defaults)
        {
            if !resources.contains(&resource) {
                resources.push(resource);
            }
        }
        resources
    }
}
