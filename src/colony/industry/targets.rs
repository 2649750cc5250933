//! What each colony should hold, and the shipments that bring it there. Targets never order production.

use super::balance::{Holding, Transfer, balance};
use super::facilities::working;
use super::terminal::span;
use super::{BASE_MINERALS, Industry, Origin, Task, Work};
use crate::colony::economy::Economy;
use crate::kernel::game::{Pos, Resource, RoomName, StructureType, room_distance};
use crate::kernel::settings::Settings;
use crate::kernel::world::{Room, World};

/// The farthest that a convoy goes, in rooms. Goods get further in legs, from one colony to the next.
const CONVOY_REACH: u32 = 4;
/// A room on foot counts as this many by terminal.
const CONVOY_WEIGHT: u32 = 3;

pub(super) type Targets = Vec<(Resource, u32)>;

/// One resource across the colonies that have a Storage and are not being abandoned.
pub struct Spread {
    pub storages: Vec<Pos>,
    pub holdings: Vec<Holding>,
    nearness: Vec<f32>,
    lot: u32,
}

impl Spread {
    pub fn plan(&self) -> Vec<Transfer> {
        balance(&self.holdings, &self.nearness, self.lot)
    }
}

/// The target that the operator gave: a colony's own, else the default.
pub(super) fn ordered(own: &[(Resource, u32)], defaults: &[(Resource, u32)], resource: Resource) -> Option<u32> {
    own.iter().chain(defaults).find(|&&(listed, _)| listed == resource).map(|&(_, amount)| amount)
}

fn has_terminal(world: &World, room: RoomName) -> bool {
    world.room(room).is_some_and(|room| working(world, room, StructureType::Terminal).next().is_some())
}

fn nearness(world: &World, from: RoomName, to: RoomName) -> f32 {
    let distance = match (has_terminal(world, from), has_terminal(world, to)) {
        (true, true) => span(world, from, to),
        (_, false) if room_distance(from, to) <= CONVOY_REACH => CONVOY_WEIGHT * room_distance(from, to),
        _ => 0,
    };
    if distance == 0 { 0.0 } else { 1.0 / distance as f32 }
}

impl Industry {
    /// Sets a colony's own target, or with no room the default. `None` removes it.
    pub fn set_target(&mut self, room: Option<RoomName>, resource: Resource, amount: Option<u32>) {
        let targets = match room {
            Some(room) => &mut self.colonies.entry(room).targets,
            None => &mut self.defaults,
        };
        targets.retain(|&(listed, _)| listed != resource);
        targets.extend(amount.map(|amount| (resource, amount)));
        self.balanced = Default::default();
        self.dirty.mark();
    }

    /// Its own, else the operator's default, else the settings'.
    pub fn target(
        &self,
        world: &World,
        room: &Room,
        (settings, economy): (&Settings, &Economy),
        resource: Resource,
    ) -> u32 {
        let own = self.colonies.get(room.name).map_or(&[][..], |colony| &colony.targets);
        match ordered(own, &self.defaults, resource) {
            Some(amount) => amount,
            None if resource == Resource::Energy && settings.industry.share_energy => {
                economy.assessment(room.name).map_or(0, |assessment| assessment.reserves.target)
            }
            None if BASE_MINERALS.contains(&resource) && has_terminal(world, room.name) => {
                settings.industry.mineral_target
            }
            None => 0,
        }
    }

    /// Every resource that some colony may have a target for.
    pub fn targeted(&self) -> Vec<Resource> {
        let mut resources: Vec<Resource> = [Resource::Energy].into_iter().chain(BASE_MINERALS).collect();
        for &(resource, _) in self.colonies.iter().flat_map(|(_, colony)| &colony.targets).chain(&self.defaults) {
            if !resources.contains(&resource) {
                resources.push(resource);
            }
        }
        resources
    }

    /// As of each colony's last pass: what no order has claimed, and what is on its way there.
    pub fn spread(&self, world: &World, rules: (&Settings, &Economy), resource: Resource) -> Spread {
        let (mut storages, mut holdings, is_energy) = (Vec::new(), Vec::new(), resource == Resource::Energy);
        let staying = world.colonies().filter(|room| !self.is_leaving(room.name));
        for (room, storage) in staying.filter_map(|room| Some((room, room.storage()?))) {
            let (free, reserved) =
                self.colony(room.name).map_or((0, 0), |it| (it.free.get(resource), it.reserved.get(resource)));
            let unsent: u32 = self.tasks(room.name).iter().filter(|it| it.ships(resource)).map(|it| it.left).sum();
            let shipments = self.colonies.iter().flat_map(|(_, colony)| &colony.tasks).filter(|it| it.ships(resource));
            let inbound = shipments.filter(|task| task.to.is_some_and(|to| to.room == room.name));
            let coming: u32 = inbound.map(|task| task.aboard).sum();
            // The pool leaves out the energy that the economy keeps back.
            let reserves = rules.1.assessment(room.name).filter(|_| is_energy).map(|it| it.reserves);
            let kept = reserved + reserves.map_or(0, |reserves| reserves.stock.min(reserves.safe_level()));
            // An order of the account's that the colony cannot fill would sell whatever came, and drain every other.
            let is_drained = world.promised(room.name).get(resource) > reserved;
            let target = if is_drained { 0 } else { self.target(world, room, rules, resource) };
            storages.push(room.pos(storage.tile));
            holdings.push(Holding { stock: free + unsent + kept + coming, target, keep: kept + coming });
        }
        let pairs = storages.iter().flat_map(|from| storages.iter().map(move |to| (from.room, to.room)));
        let is_needed = holdings.iter().any(|holding| holding.stock < holding.target);
        let nearness = pairs.filter(|_| is_needed).map(|(from, to)| nearness(world, from, to)).collect();
        let lot = if is_energy { rules.0.industry.energy_lot } else { rules.0.industry.lot };
        Spread { storages, holdings, nearness, lot }
    }

    /// What has not left yet is planned anew, so that a changed plan cancels a shipment and never answers it with another.
    pub(super) fn balance(&mut self, world: &World, rules: (&Settings, &Economy), resource: Resource) {
        let spread = self.spread(world, rules, resource);
        for (_, colony) in self.colonies.iter_mut() {
            for task in colony.tasks.iter_mut().filter(|task| task.ships(resource)) {
                (task.left, colony.next_pass) = (0, 0);
                self.dirty.mark();
            }
        }
        for Transfer { from, to, amount } in spread.plan() {
            let (from, to) = (spread.storages[from], spread.storages[to]);
            let is_bound = |task: &Task, to: Pos| task.ships(resource) && task.to == Some(to);
            if self.tasks(to.room).iter().any(|task| is_bound(task, from) && task.aboard > 0) {
                continue;
            }
            let work = if has_terminal(world, to.room) { Work::Send } else { Work::Convoy };
            let new = Task { to: Some(to), ..Task::new(work, Origin::Balance, resource, amount) };
            match self.colonies.entry(from.room).tasks.iter_mut().find(|task| is_bound(task, to)) {
                Some(task) => task.left = amount,
                // With a full queue it waits for the next plan.
                None => drop(self.add(world, from.room, new)),
            }
        }
    }
}
