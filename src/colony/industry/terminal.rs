//! The terminal is loaded for what is about to leave. What arrives stays in it until it is needed or in the way.

use super::facilities::{Facilities, Store, working};
use super::settings::IndustrySettings;
use super::{IndustryBlocker, Task};
use crate::kernel::game::constants::TERMINAL_CAPACITY;
use crate::kernel::game::{Resource, RoomName, Stock, StructureType};
use crate::kernel::world::{Intent, Property, Room, World};

/// The most that leaves in one send or deal.
pub(super) const MOST_AT_ONCE: u32 = 10_000;
/// It is cleared below this much free space, until there is twice as much.
const LEAST_SPACE: u32 = 2 * MOST_AT_ONCE;
/// Energy beyond its buffer and what is about to leave goes to the Storage from this much.
const ENERGY_SLACK: u32 = 2000;

/// What a terminal publishes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Readiness {
    pub cooldown: u32,
    pub energy: u32,
    pub space: u32,
}

impl Readiness {
    pub fn of(world: &World, room: &Room) -> Option<Readiness> {
        let terminal = working(world, room, StructureType::Terminal).next()?.handle;
        let (stock, cooldown) = (world.stock(terminal), world.property(terminal, Property::Cooldown));
        Some(Readiness { cooldown, energy: stock.energy(), space: TERMINAL_CAPACITY.saturating_sub(stock.total()) })
    }

    /// Whether it can take a send and still have room for its own colony's trade.
    pub fn is_roomy(self) -> bool {
        self.space >= LEAST_SPACE
    }
}

/// Rooms between two terminals. The world wraps round for them.
pub fn span(world: &World, from: RoomName, to: RoomName) -> u32 {
    let wrapped = |apart: u32| apart.min(world.account().world_size.abs_diff(apart));
    wrapped(from.x_coord().abs_diff(to.x_coord())).max(wrapped(from.y_coord().abs_diff(to.y_coord())))
}

/// The energy that it takes to move `amount` between two terminals.
pub fn transfer_cost(world: &World, amount: u32, from: RoomName, to: RoomName) -> u32 {
    (f64::from(amount) * (1.0 - (-f64::from(span(world, from, to)) / 30.0).exp())).ceil() as u32
}

impl Facilities<'_> {
    /// Has the terminal loaded with goods and a fee, and returns it once they are there and it can act.
    pub fn stage(&mut self, resource: Resource, amount: u32, fee: u32) -> Result<Store, IndustryBlocker> {
        let terminal = self.terminal.clone().ok_or(self.missing(StructureType::Terminal))?;
        if self.unbacked.energy() > 0 && self.pool().energy() < fee {
            return Err(self.lack_of(Resource::Energy, fee));
        }
        self.staged.add(Some(resource), amount);
        self.staged.add(Some(Resource::Energy), fee);
        let energy = fee + if resource == Resource::Energy { amount } else { 0 };
        if terminal.stock.get(resource) < amount || terminal.stock.energy() < energy {
            return Err(self.unready(StructureType::Terminal));
        }
        match self.inputs.world.property(terminal.handle, Property::Cooldown) {
            0 => Ok(terminal),
            ticks => Err(IndustryBlocker::Cooling { ticks }),
        }
    }

    /// Returns the amount sent and its fee.
    pub fn send(&mut self, task: &Task, to: RoomName) -> Result<(u32, u32), IndustryBlocker> {
        let (world, amount) = (self.inputs.world, task.left.min(MOST_AT_ONCE));
        let receiver = world.room(to).and_then(|room| Readiness::of(world, room));
        let space = receiver.ok_or(IndustryBlocker::Missing { room: to, kind: StructureType::Terminal })?.space;
        let fee = transfer_cost(world, amount, self.inputs.room.name, to);
        let terminal = self.stage(task.resource, amount, fee)?.handle;
        if space < amount {
            return Err(IndustryBlocker::Full { room: to, kind: StructureType::Terminal });
        }
        world.act(Intent::Send { terminal, resource: task.resource, amount, to })?;
        Ok((amount, fee))
    }

    /// The operator's reserve waits in the terminal, as far as that leaves room for the colony's own trade.
    pub fn stage_reserve(&mut self, kept: &Stock) {
        let taken = self.staged.total() + self.inputs.settings.of::<IndustrySettings>().terminal_energy;
        let mut space = (TERMINAL_CAPACITY - 2 * LEAST_SPACE).saturating_sub(taken);
        for (resource, amount) in kept.iter() {
            self.staged.add(Some(resource), amount.min(space));
            space -= amount.min(space);
        }
    }

    /// Runs last in a pass, when all that is wanted in and of the terminal is known.
    pub fn tend_terminal(&mut self) {
        let Some(terminal) = self.terminal.clone() else { return };
        let (mut space, staged) = (self.terminal_space(), self.staged.clone());
        let buffer = self.inputs.settings.of::<IndustrySettings>().terminal_energy;
        let mut excess = if space < LEAST_SPACE { 2 * LEAST_SPACE - space } else { 0 };
        for (resource, held) in terminal.stock.iter() {
            let spare = held.saturating_sub(staged.get(resource));
            let taken = match resource {
                Resource::Energy if spare >= buffer + ENERGY_SLACK => spare - buffer,
                Resource::Energy => 0,
                _ => spare.min(excess.max(self.shortage(resource))),
            };
            excess = excess.saturating_sub(taken);
            self.clear(&terminal, resource, taken);
        }
        let reserves = self.inputs.assessment.reserves;
        let is_topped_up =
            reserves.stock >= reserves.target && terminal.stock.energy() < buffer / 2 && self.unbacked.energy() == 0;
        let energy = staged.energy().max(if is_topped_up { buffer } else { 0 });
        for &(resource, wanted) in [(Resource::Energy, energy)].iter().chain(staged.others()) {
            // An order of the account's that the terminal cannot fill has the first claim on what is brought.
            let owed = if wanted > 0 { self.unbacked.get(resource) } else { 0 };
            let amount = (wanted.saturating_sub(terminal.stock.get(resource)) + owed).min(space);
            space -= amount;
            self.bring(&terminal, resource, amount);
        }
    }
}

pub fn has_terminal(world: &World, room: RoomName) -> bool {
    world.room(room).is_some_and(|room| working(world, room, StructureType::Terminal).next().is_some())
}
