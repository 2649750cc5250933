//! Where one resource lies, and where it should.

use super::affinity::{Holding, Transfer, balance};
use super::settings::BalancingSettings;
use crate::colony::economy::Economy;
use crate::colony::industry::{Industry, has_terminal, span};
use crate::kernel::game::{Pos, Resource, RoomName, room_distance};
use crate::kernel::settings::Settings;
use crate::kernel::world::World;

/// The farthest that a convoy goes, in rooms. Goods get further in legs, from one colony to the next.
const CONVOY_REACH: u32 = 4;

/// A room on foot counts as this many by terminal.
const CONVOY_WEIGHT: u32 = 3;

/// One resource across the colonies that have a Storage and are not being abandoned.
pub struct Spread {
    pub storages: Vec<Pos>,
    pub holdings: Vec<Holding>,
    nearness: Vec<f32>,
    lot: u32,
}

impl Spread {
    /// As of each colony's last pass: what no order has claimed, and what is on its way there.
    pub fn of(industry: &Industry, world: &World, rules: (&Settings, &Economy), resource: Resource) -> Spread {
        let (mut storages, mut holdings, is_energy) = (Vec::new(), Vec::new(), resource == Resource::Energy);
        let staying = world.colonies().filter(|room| !industry.is_leaving(room.name));
        for (room, storage) in staying.filter_map(|room| Some((room, room.storage()?))) {
            let (free, reserved) =
                industry.colony(room.name).map_or((0, 0), |it| (it.free.get(resource), it.reserved.get(resource)));
            let unsent: u32 = industry.tasks(room.name).iter().filter(|it| it.ships(resource)).map(|it| it.left).sum();
            let shipments =
                world.colony_names().iter().flat_map(|&home| industry.tasks(home)).filter(|it| it.ships(resource));
            let inbound = shipments.filter(|task| task.to.is_some_and(|to| to.room == room.name));
            let coming: u32 = inbound.map(|task| task.aboard).sum();
            // The pool leaves out the energy that the economy keeps back.
            let reserves = rules.1.assessment(room.name).filter(|_| is_energy).map(|it| it.reserves);
            let kept = reserved + reserves.map_or(0, |reserves| reserves.stock.min(reserves.safe_level()));
            // An order of the account's that the colony cannot fill would sell whatever came, and drain every other.
            let is_drained = world.promised(room.name).get(resource) > reserved;
            let target = if is_drained { 0 } else { industry.target(world, room, rules, resource) };
            storages.push(room.pos(storage.tile));
            holdings.push(Holding { stock: free + unsent + kept + coming, target, keep: kept + coming });
        }
        let pairs = storages.iter().flat_map(|from| storages.iter().map(move |to| (from.room, to.room)));
        let is_needed = holdings.iter().any(|holding| holding.stock < holding.target);
        let nearness = pairs.filter(|_| is_needed).map(|(from, to)| nearness(world, from, to)).collect();
        let lot = if is_energy {
            rules.0.of::<BalancingSettings>().energy_lot
        } else {
            rules.0.of::<BalancingSettings>().lot
        };
        Spread { storages, holdings, nearness, lot }
    }

    pub fn plan(&self) -> Vec<Transfer> {
        balance(&self.holdings, &self.nearness, self.lot)
    }
}

fn nearness(world: &World, from: RoomName, to: RoomName) -> f32 {
    let distance = match (has_terminal(world, from), has_terminal(world, to)) {
        (true, true) => span(world, from, to),
        (_, false) if room_distance(from, to) <= CONVOY_REACH => CONVOY_WEIGHT * room_distance(from, to),
        _ => 0,
    };
    if distance == 0 { 0.0 } else { 1.0 / distance as f32 }
}
