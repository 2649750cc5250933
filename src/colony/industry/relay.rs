//! Shipments between colonies. Each leg is a task of the colony that it starts from, and what one leg delivers becomes
//! the next. Should a later leg fall through, its goods are stock like any other, and balancing plans for them anew.

use super::terminal::has_terminal;
use super::{Industry, Origin, Task, Work};
use crate::kernel::game::{Pos, Resource, RoomName};
use crate::kernel::world::World;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shipment {
    pub resource: Resource,
    pub amount: u32,
    /// The Storages on its way, from the sender's to the receiver's.
    pub stops: Vec<Pos>,
}

impl Task {
    /// What goes on from the end of this leg, once that much has arrived there.
    pub(super) fn sequel(&self, amount: u32) -> Option<Shipment> {
        let stops = || self.to.iter().chain(&self.onward).copied().collect();
        (amount > 0 && !self.onward.is_empty()).then(|| Shipment { resource: self.resource, amount, stops: stops() })
    }
}

impl Industry {
    /// Replaces what has not left yet, so that a changed plan cancels a shipment and never answers it with another.
    pub fn reship(&mut self, world: &World, resource: Resource, shipments: &[Shipment]) {
        for (_, colony) in self.colonies.iter_mut() {
            for task in colony.tasks.iter_mut().filter(|task| task.ships(resource) && !task.is_relay) {
                (task.left, colony.next_pass) = (0, 0);
                self.dirty.mark();
            }
        }
        for shipment in shipments {
            let [from, to, ..] = shipment.stops[..] else { continue };
            let comes_back = |task: &Task| task.ships(resource) && task.to == Some(from) && task.under_way() > 0;
            if !self.tasks(to.room).iter().any(comes_back) {
                self.queue_leg(world, shipment, false);
            }
        }
    }

    /// Goods go no further towards a colony that is lost or being abandoned.
    pub(super) fn relay(&mut self, world: &World, shipment: &Shipment) {
        if shipment.stops.iter().all(|stop| world.is_colony(stop.room) && !self.is_leaving(stop.room)) {
            self.queue_leg(world, shipment, true);
        }
    }

    pub(super) fn queue_leg(
        &mut self,
        world: &World,
        &Shipment { resource, amount, ref stops }: &Shipment,
        is_relay: bool,
    ) {
        let [from, to, ref onward @ ..] = stops[..] else { return };
        let work =
            if has_terminal(world, from.room) && has_terminal(world, to.room) { Work::Send } else { Work::Convoy };
        let is_same = |task: &&mut Task| {
            task.ships(resource)
                && (task.work, task.to, task.is_relay) == (work, Some(to), is_relay)
                && task.onward == onward
        };
        let colony = self.colonies.entry(from.room);
        if let Some(task) = colony.tasks.iter_mut().find(is_same) {
            task.left += amount;
            task.progressed = if is_relay { world.time } else { task.progressed };
            colony.next_pass = 0;
            self.dirty.mark();
        } else {
            let task = Task::new(work, Origin::Balance, resource, amount);
            // With a full queue it waits for the next plan.
            let _ = self.add(world, from.room, Task { to: Some(to), onward: onward.to_vec(), is_relay, ..task });
        }
    }

    /// Notes what the carrier has loaded for its convoy, and unloaded at the other end.
    pub fn record_convoy(&mut self, world: &World, room: RoomName, loaded: u32, unloaded: u32) {
        let colony = self.colonies.entry(room);
        let Some(task) =
            colony.tasks.iter_mut().find(|task| task.work == Work::Convoy).filter(|_| loaded + unloaded > 0)
        else {
            return;
        };
        task.advance(world.time, loaded);
        task.aboard = (task.aboard + loaded).saturating_sub(unloaded);
        let sequel = task.sequel(unloaded);
        colony.tasks.sort_by_key(Task::precedence);
        // The stocks that this tick's pass saw are out of date.
        (colony.next_pass, colony.counted) = (0, 0);
        self.dirty.mark();
        sequel.iter().for_each(|shipment| self.relay(world, shipment));
    }
}
