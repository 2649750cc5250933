//! Sends that are asked for, to any terminal. The game accepts one to a room that has none, or a full one, and then
//! sends nothing or less. So only what its record shows in the next tick counts as sent.

use screeps::constants::TERMINAL_COOLDOWN;

use super::blocker::IndustryBlocker;
use super::pass::Pass;
use super::task::{Origin, Task};
use super::terminal::{MOST_AT_ONCE, transfer_cost};
use crate::colony::economy::Cause;
use crate::colony::routes::Method;
use crate::kernel::game::{Resource, RoomName};
use crate::kernel::world::{Intent, Property};

/// Ticks between two tries at a terminal that took nothing.
const RETRY_TICKS: u32 = 100;

impl Task {
    pub(super) fn is_parcel(&self) -> bool {
        matches!(self.origin, Origin::Operator | Origin::Ally)
    }
}

impl Pass<'_, '_> {
    pub(super) fn send_parcel(&mut self, task: &mut Task) -> Result<(), IndustryBlocker> {
        let (world, home) = (self.facilities.inputs.world, self.facilities.inputs.room.name);
        let Some(to) = task.to.map(|to| to.room) else { return Ok(()) };
        if let Some(sent) = task.sent.filter(|&sent| sent != world.time) {
            self.settle_parcel(task, to, sent);
        }
        let held = self.pool.take(task.resource, task.left);
        // An ally gets what can be spared now, and asks again.
        task.left = if task.origin == Origin::Ally { held } else { task.left };
        let (amount, fee) = (task.left.min(MOST_AT_ONCE), |amount| transfer_cost(world, amount, home, to));
        if amount == 0 || task.sent.is_some() {
            return Ok(());
        } else if world.time < task.retry {
            return Err(IndustryBlocker::NotTaken { room: to });
        } else if held < amount {
            return Err(self.facilities.lack_of(task.resource, task.left - held));
        } else if let lack @ 1.. = fee(amount) - self.pool.take(Resource::Energy, fee(amount)) {
            return Err(self.facilities.lack_of(Resource::Energy, lack));
        }
        let terminal = self.facilities.stage(task.resource, amount, fee(amount))?.handle;
        world.act(Intent::Send { terminal, resource: task.resource, amount, to })?;
        (task.sent, self.rest) = (Some(world.time), 1);
        Ok(())
    }

    fn settle_parcel(&mut self, task: &mut Task, to: RoomName, sent: u32) {
        let (world, home) = (self.facilities.inputs.world, self.facilities.inputs.room.name);
        let record = world.host().parcels(sent).into_iter().find(|it| (it.time, it.from, it.to) == (sent, home, to));
        let is_idle =
            self.facilities.terminal.as_ref().is_some_and(|it| world.property(it.handle, Property::Cooldown) == 0);
        let arrived = match record {
            Some(parcel) => parcel.amount.min(task.left),
            None if is_idle && world.time.wrapping_sub(sent) < TERMINAL_COOLDOWN => 0,
            // The record can be unreadable or overwritten, and nothing may be sent twice.
            None => task.left.min(MOST_AT_ONCE),
        };
        task.sent = None;
        if arrived == 0 {
            task.retry = world.time + RETRY_TICKS;
            return;
        }
        task.advance(world.time, arrived);
        self.post(Cause::Trade, Resource::Energy, -(transfer_cost(world, arrived, home, to) as i32));
        match world.is_colony(to) {
            true => self.books.record_shipment(world, (home, to), Method::Terminal, task.resource, arrived),
            false => self.post(Cause::Trade, task.resource, -(arrived as i32)),
        }
    }
}
