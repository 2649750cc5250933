//! A colony that is being abandoned runs no orders, and sends all that it has through its terminal.
//! Nothing of this is saved, so calling it off leaves nothing to undo.

use super::facilities::{Store, set_aside, working};
use super::terminal::{MOST_AT_ONCE, transfer_cost};
use super::{BASE_MINERALS, Books, Industry, IndustryBlocker, Inputs, Origin, Readiness, Task, Work};
use crate::colony::economy::Cause;
use crate::colony::hauling::HaulRequest;
use crate::colony::routes::Method;
use crate::kernel::game::{Pos, Resource, RoomName, Stock, StructureType};
use crate::kernel::world::{Intent, Room, World};
use crate::services::roster::Roster;

const PERIOD: u32 = 10;
/// Energy that stays for new haulers while any other goods are left.
const HAULERS_ENERGY: u32 = 3000;

/// The stores that creeps can empty. Only the first three hold energy that is worth the trouble.
const STORES: [StructureType; 6] = [
    StructureType::Storage,
    StructureType::Terminal,
    StructureType::Factory,
    StructureType::Lab,
    StructureType::PowerSpawn,
    StructureType::Container,
];

fn stores<'a>(world: &'a World, room: &'a Room) -> impl Iterator<Item = (StructureType, Store)> {
    STORES.into_iter().flat_map(|kind| room.mine(kind)).map(|structure| {
        let mut store = Store::of(world, room, structure);
        store.stock.take(Resource::Energy, if STORES[..3].contains(&structure.kind) { 0 } else { u32::MAX });
        (structure.kind, store)
    })
}

/// All that would be lost with a colony.
pub fn belongings(world: &World, room: &Room, roster: &Roster) -> Stock {
    let mut all = Stock::default();
    roster.crew(world, room.name).for_each(|(creep, _)| all.merge(&creep.cargo()));
    room.loot().iter().for_each(|loot| all.merge(&loot.stock));
    all.take(Resource::Energy, u32::MAX);
    for (_, store) in stores(world, room) {
        all.merge(&store.stock);
        all.add(None, store.stock.unknown());
    }
    all
}

/// Has haulers empty the stores of the kinds that `is_meant`, but for what the account's own orders offer.
pub fn emptying(world: &World, room: &Room, is_meant: fn(StructureType) -> bool) -> Vec<HaulRequest> {
    let mut requests = Vec::new();
    for (kind, mut store) in stores(world, room).filter(|&(kind, _)| is_meant(kind)) {
        if kind == StructureType::Terminal {
            set_aside(world, &mut store);
        }
        requests.extend(store.stock.iter().map(|(resource, amount)| store.request(resource, amount, false)));
    }
    requests
}

/// One pass's view of the goods and their way out.
struct Departure<'a> {
    world: &'a World,
    heir: RoomName,
    /// Without what the account's own orders offer.
    terminal: Store,
    readiness: Readiness,
    /// What is yet to be brought to the terminal.
    elsewhere: Stock,
    /// The energy that it takes to send all other goods.
    fees: u32,
    /// Those orders would sell any energy that came.
    is_energy_promised: bool,
}

impl Industry {
    pub fn is_leaving(&self, room: RoomName) -> bool {
        self.colony(room).is_some_and(|colony| colony.is_leaving)
    }

    /// The bot's own tasks in and for a colony end when it begins to leave. The operator's wait, in case it stays.
    pub fn set_leaving(&mut self, room: RoomName, is_leaving: bool) {
        if self.is_leaving(room) == is_leaving {
            return;
        }
        let colony = self.colonies.entry(room);
        (colony.is_leaving, colony.departing) = (is_leaving, None);
        for (home, colony) in self.colonies.iter_mut() {
            let concerns = |task: &&mut Task| home == room || task.to.is_some_and(|to| to.room == room);
            let tasks = colony.tasks.iter_mut().filter(|task| task.origin != Origin::Operator).filter(concerns);
            tasks.for_each(|task| task.left = 0);
            colony.next_pass = 0;
        }
        self.dirty.mark();
    }

    /// The pass of a leaving colony. `heir` is the colony that its terminal sends to, if there is one.
    pub fn clear_out(&mut self, inputs: &Inputs, heir: Option<RoomName>, books: &mut Books) {
        let (world, room) = (inputs.world, inputs.room);
        if self.purse.open.is_some_and(|deal| self.tasks(room.name).iter().any(|task| task.id == deal.0)) {
            return self.run(inputs, books);
        }
        self.follow_standing(inputs, books);
        let departure = heir.and_then(|heir| Departure::read(inputs, heir));
        let colony = self.colonies.entry(room.name);
        colony.tasks.iter_mut().for_each(|task| task.blocker = Some(IndustryBlocker::Leaving));
        (colony.mining, colony.selling) = (Some(Err(IndustryBlocker::Leaving)), Vec::new());
        (colony.requests, colony.departing, colony.next_pass) = (Vec::new(), None, world.time + PERIOD);
        if let Some(departure) = departure {
            colony.requests =
                emptying(world, room, |kind| !matches!(kind, StructureType::Storage | StructureType::Terminal));
            colony.requests.extend(departure.loading());
            colony.departing = departure.send(books).err();
            self.send_fees(world, departure.heir, departure.terminal.pos, departure.lack_of_fees());
        }
        self.close(world, room.name);
        books.routes.declare(room.name, Vec::new());
    }

    /// The one thing that is sent to a leaving colony.
    fn send_fees(&mut self, world: &World, heir: RoomName, to: Pos, amount: u32) {
        match self.colonies.entry(heir).tasks.iter_mut().find(|task| task.to == Some(to)) {
            Some(task) => task.left = amount,
            None if amount == 0 => {}
            // With a full queue it is tried again in the next pass.
            None => {
                let task = Task { to: Some(to), ..Task::new(Work::Send, Origin::Balance, Resource::Energy, amount) };
                let _ = self.add(world, heir, task);
            }
        }
    }
}

impl<'a> Departure<'a> {
    fn read(inputs: &Inputs<'a>, heir: RoomName) -> Option<Departure<'a>> {
        let Inputs { world, room, roster, .. } = *inputs;
        let mut terminal = Store::of(world, room, working(world, room, StructureType::Terminal).next()?);
        let mut elsewhere = belongings(world, room, roster);
        terminal.stock.iter().for_each(|(resource, amount)| _ = elsewhere.take(resource, amount));
        let (_, unbacked) = set_aside(world, &mut terminal);
        unbacked.iter().for_each(|(resource, amount)| _ = elsewhere.take(resource, amount));
        let goods = terminal.stock.others().iter().chain(elsewhere.others());
        let fees = goods.map(|&(_, amount)| transfer_cost(world, amount, room.name, heir)).sum();
        let (readiness, is_energy_promised) = (Readiness::of(world, room)?, unbacked.energy() > 0);
        Some(Departure { world, heir, terminal, readiness, elsewhere, fees, is_energy_promised })
    }

    fn lack_of_fees(&self) -> u32 {
        let lack = self.fees.saturating_sub(self.terminal.stock.energy() + self.elsewhere.energy());
        // Some more, since haulers are spawned from it too, and no more than a full terminal makes room for.
        if lack == 0 || self.is_energy_promised { 0 } else { (lack + HAULERS_ENERGY).min(MOST_AT_ONCE / 2) }
    }

    /// Fees first, then the goods, and energy as such only when no goods wait.
    fn loading(&self) -> Vec<HaulRequest> {
        let (held, space) = (&self.terminal.stock, self.readiness.space);
        let unpaid = self.fees.min(MOST_AT_ONCE).saturating_sub(held.energy());
        let energy = if self.elsewhere.others().is_empty() { self.elsewhere.energy() } else { unpaid };
        let mut requests =
            vec![self.terminal.request(Resource::Energy, energy.min(self.elsewhere.energy()).min(space), true)];
        let mut left = space.saturating_sub(MOST_AT_ONCE);
        for &(resource, amount) in self.elsewhere.others() {
            requests.push(self.terminal.request(resource, amount.min(left), true));
            left -= amount.min(left);
        }
        // A terminal that is full of goods has no room for the energy to send them with.
        let bulkiest = held.others().iter().max_by_key(|&&(_, amount)| amount);
        let crowding = if unpaid > 0 { (MOST_AT_ONCE / 2).saturating_sub(space) } else { 0 };
        requests
            .extend(bulkiest.map(|&(resource, amount)| self.terminal.request(resource, amount.min(crowding), false)));
        requests.retain(|request| request.amount > 0);
        requests
    }

    /// What labs and factories have made goes before raw minerals, and energy last.
    fn next_lot(&self) -> (Resource, u32) {
        let held = &self.terminal.stock;
        let fee_of_most = transfer_cost(self.world, MOST_AT_ONCE, self.terminal.pos.room, self.heir);
        let paid_by = |energy: u32, per_most: u32| energy.min(per_most) * MOST_AT_ONCE / per_most.max(1);
        match held.others().iter().max_by_key(|&&(resource, amount)| (!BASE_MINERALS.contains(&resource), amount)) {
            Some(&(resource, amount)) => (resource, amount.min(paid_by(held.energy(), fee_of_most))),
            None => {
                let kept = if self.fees > 0 { self.fees + HAULERS_ENERGY } else { 0 };
                (Resource::Energy, paid_by(held.energy().saturating_sub(kept), MOST_AT_ONCE + fee_of_most))
            }
        }
    }

    fn send(&self, books: &mut Books) -> Result<(), IndustryBlocker> {
        let (world, home, to) = (self.world, self.terminal.pos.room, self.heir);
        let (resource, amount) = self.next_lot();
        let has_room = world.room(to).and_then(|room| Readiness::of(world, room)).is_some_and(Readiness::is_roomy);
        match (self.readiness.cooldown, self.lack_of_fees()) {
            _ if !has_room => return Err(IndustryBlocker::Full { room: to, kind: StructureType::Terminal }),
            (_, lack @ 1..) if amount == 0 => return Err(IndustryBlocker::NoFee { lack }),
            _ if amount == 0 => return Err(IndustryBlocker::Loading { kind: StructureType::Terminal }),
            (ticks @ 1.., _) => return Err(IndustryBlocker::Cooling { ticks }),
            _ => world.act(Intent::Send { terminal: self.terminal.handle, resource, amount, to })?,
        }
        books.ledger.post(home, Cause::Trade, Resource::Energy, -(transfer_cost(world, amount, home, to) as i32));
        books.record_shipment(world, (home, to), Method::Terminal, resource, amount);
        Ok(())
    }
}
