//! Where one resource lies, and where it should.

use super::Balancing;
use super::affinity::{Holding, Transfer, balance};
use super::legs::{Way, on_foot, split, ways_to};
use super::settings::BalancingSettings;
use crate::colony::economy::Economy;
use crate::colony::industry::{Industry, Shipment, has_terminal, span};
use crate::kernel::game::constants::STORAGE_CAPACITY;
use crate::kernel::game::{Pos, Resource, room_distance};
use crate::kernel::settings::Settings;
use crate::kernel::world::{Room, World};

/// One resource across the colonies that have a Storage and are not being abandoned.
pub struct Spread {
    resource: Resource,
    pub storages: Vec<Pos>,
    pub holdings: Vec<Holding>,
    /// For each receiver, the way from each sender. It is empty while no colony is short.
    ways: Vec<Vec<Option<Way>>>,
    lot: u32,
    /// For each colony, the stock above which it gives to the funnel, and that up to which it takes.
    marks: Vec<(Option<u32>, Option<u32>)>,
}

impl Spread {
    pub fn of(industry: &Industry, world: &World, rules: (&Settings, &Economy), resource: Resource) -> Spread {
        let settings = rules.0.of::<BalancingSettings>();
        let lot = if resource == Resource::Energy { settings.energy_lot } else { settings.lot };
        let (mut storages, mut holdings, mut rooms) = (Vec::new(), Vec::new(), Vec::new());
        // Where none takes part, it is made only to show what would be sent if all did.
        let is_preview = world.colony_names().iter().all(|&room| !Balancing::is_autonomous(rules.0, room));
        let takes_part = |room| is_preview || Balancing::is_autonomous(rules.0, room);
        let staying = world.colonies().filter(|room| !industry.is_leaving(room.name) && takes_part(room.name));
        for (room, storage) in staying.filter_map(|room| Some((room, room.storage()?))) {
            storages.push(room.pos(storage.tile));
            holdings.push(holding(industry, world, room, rules, resource));
            rooms.push(room);
        }
        let marks = |room: &&Room| {
            let sinks = industry.colony(room.name).map(|colony| &colony.sinks);
            let sinks = sinks.filter(|sinks| resource == Resource::Energy && world.time < sinks.until);
            sinks.map_or((None, None), |sinks| (sinks.gives_above, sinks.takes_up_to))
        };
        let marks: Vec<_> = rooms.iter().map(marks).collect();
        // What the funnel has brought would only come back, and pay its fee twice, unless another colony is in real need.
        if !industry.has_siege() && holdings.iter().all(|it| 2 * it.stock >= it.target) {
            holdings
                .iter_mut()
                .zip(&marks)
                .filter(|(_, marks)| marks.1.is_some())
                .for_each(|(it, _)| it.keep = it.stock);
        }
        let is_needed = holdings.iter().zip(&marks).any(|(it, marks)| it.stock < it.target.max(marks.1.unwrap_or(0)));
        let can_relay = |room: &Room| settings.legs && can_relay(industry, world, room, rules.1, (resource, lot));
        let ways = if is_needed { ways(world, &rooms, &holdings, &can_relay) } else { Vec::new() };
        Spread { resource, storages, holdings, ways, lot, marks }
    }

    pub fn plan(&self) -> Vec<Shipment> {
        let ways = (0..self.ways.len()).flat_map(|from| self.ways.iter().map(move |ways| &ways[from]));
        let nearness: Vec<f32> = ways.map(|way| way.as_ref().map_or(0.0, |way| 1.0 / way.length as f32)).collect();
        let via = |it: &Transfer| self.ways[it.to][it.from].as_ref().map(|way| way.via.clone()).unwrap_or_default();
        let shipment = |(stops, amount): (Vec<usize>, u32)| Shipment {
            resource: self.resource,
            amount,
            stops: stops.into_iter().map(|stop| self.storages[stop]).collect(),
        };
        let mut transfers = balance(&self.holdings, &nearness, self.lot);
        self.funnel(&mut transfers);
        split(&self.holdings, &transfers, &via).into_iter().map(shipment).collect()
    }

    /// Adds what is left over once every target is served, a lot from each colony that has one.
    fn funnel(&self, transfers: &mut Vec<Transfer>) {
        let Some((to, ways)) = self.ways.iter().enumerate().find(|&(to, _)| self.marks[to].1.is_some()) else { return };
        for (from, _) in ways.iter().enumerate().filter(|(_, way)| way.is_some()) {
            let planned = |end: &dyn Fn(&Transfer) -> bool| {
                transfers.iter().filter(|it| end(it)).map(|it| it.amount).sum::<u32>()
            };
            let (giver, taker) = (self.holdings[from], self.holdings[to]);
            let kept = self.marks[from].0.map_or(giver.stock, |mark| mark.max(giver.target).max(giver.keep));
            let spare = giver.stock.saturating_sub(kept + planned(&|it| it.from == from));
            let lack = self.marks[to].1.unwrap_or(0).saturating_sub(taker.stock + planned(&|it| it.to == to));
            let amount = spare.min(lack).min(self.lot);
            transfers.extend((amount >= self.lot / 4).then_some(Transfer { from, to, amount }));
        }
    }
}

/// As of the colony's last pass: what no order has claimed, and what is on its way there, on whichever leg.
pub fn holding(
    industry: &Industry,
    world: &World,
    room: &Room,
    rules: (&Settings, &Economy),
    resource: Resource,
) -> Holding {
    let (free, reserved) =
        industry.colony(room.name).map_or((0, 0), |it| (it.free.get(resource), it.reserved.get(resource)));
    let own = industry.tasks(room.name).iter().filter(|it| it.ships(resource) && !it.is_relay);
    let unsent: u32 = own.map(|it| it.left).sum();
    let shipments = world.colony_names().iter().flat_map(|&home| industry.tasks(home)).filter(|it| it.ships(resource));
    let coming: u32 = shipments.filter(|it| it.destination() == Some(room.name)).map(|it| it.under_way()).sum();
    // The pool leaves out the energy that the economy keeps back.
    let reserves = rules.1.assessment(room.name).filter(|_| resource == Resource::Energy).map(|it| it.reserves);
    let kept = reserved + reserves.map_or(0, |reserves| reserves.stock.min(reserves.safe_level()));
    let target =
        if is_drained(industry, world, room, resource) { 0 } else { industry.target(world, room, rules, resource) };
    Holding { stock: free + unsent + kept + coming, target, keep: kept + coming }
}

/// An order of the account's that the colony cannot fill would sell whatever came, and drain every other.
fn is_drained(industry: &Industry, world: &World, room: &Room, resource: Resource) -> bool {
    world.promised(room.name).get(resource) > industry.colony(room.name).map_or(0, |it| it.reserved.get(resource))
}

/// Whether a colony has room for a lot that is passing through, and would let it go again.
fn can_relay(
    industry: &Industry,
    world: &World,
    room: &Room,
    economy: &Economy,
    (resource, lot): (Resource, u32),
) -> bool {
    let spares_energy = || {
        economy.assessment(room.name).is_some_and(|it| it.may_spend() && it.reserves.stock >= it.reserves.safe_level())
    };
    (resource != Resource::Energy || spares_energy())
        && !is_drained(industry, world, room, resource)
        && room.storage().is_some_and(|storage| world.stock(storage.handle).total() + lot <= STORAGE_CAPACITY)
}

/// A colony with a terminal is supplied by terminal alone.
fn ways(
    world: &World,
    rooms: &[&Room],
    holdings: &[Holding],
    can_relay: &dyn Fn(&Room) -> bool,
) -> Vec<Vec<Option<Way>>> {
    let terminals: Vec<bool> = rooms.iter().map(|room| has_terminal(world, room.name)).collect();
    let by_terminal = |from: usize, to: usize| {
        (from != to && terminals[from] && terminals[to]).then(|| span(world, rooms[from].name, rooms[to].name).max(1))
    };
    let leg = |from, to| by_terminal(from, to).or_else(|| on_foot(room_distance(rooms[from].name, rooms[to].name)));
    let mut relays = None;
    let to_each = |to: usize| match terminals[to] || holdings[to].target == 0 {
        true => {
            (0..rooms.len()).map(|from| by_terminal(from, to).map(|length| Way { length, via: Vec::new() })).collect()
        }
        false => ways_to(
            to,
            relays.get_or_insert_with(|| rooms.iter().map(|room| can_relay(room)).collect::<Vec<_>>()),
            &leg,
        ),
    };
    (0..rooms.len()).map(to_each).collect()
}
