//! What we ask of friends, and what we give them: only what a colony holds beyond its target.

use serde::{Deserialize, Serialize};

use super::Inputs;
use super::protocol::Request;
use super::settings::AllySettings;
use crate::colony::industry::{MarketSettings, Origin, has_terminal, transfer_cost};
use crate::empire::balancing::{Holding, holding};
use crate::kernel::game::{Resource, RoomName, Tick};
use crate::kernel::settings::Settings;
use crate::kernel::world::Room;

/// Less than the first is not worth a terminal's cooldown, unless it is all that is asked. The second is one send.
const LOT: (u32, u32) = (100, 10_000);
/// A request is answered again only after its sender has had this long to count what came.
const ANSWER_TICKS: u32 = 300;
const MOST_ANSWERS: usize = 50;
/// The worth of a unit that has none by the market, so that no goods are free of the budget.
const LEAST_WORTH: f32 = 1.0;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Gifts {
    /// When the budget's day began, and the worth given since.
    day: (Tick, u32),
    pub total: u64,
    answered: Vec<(RoomName, Resource, Tick)>,
}

/// The colonies that can send and receive, each with what it holds of a resource.
fn holdings<'a>(inputs: &'a Inputs, resource: Resource) -> impl Iterator<Item = (&'a Room, Holding)> {
    let (world, industry) = (inputs.world, &*inputs.industry);
    let is_counted = |room| industry.colony(room).is_some_and(|it| it.mining.is_some());
    let trades = move |room: &&Room| {
        has_terminal(world, room.name)
            && room.storage().is_some()
            && is_counted(room.name)
            && !industry.is_leaving(room.name)
    };
    let rules = (inputs.settings, inputs.economy);
    world.colonies().filter(trades).map(move |room| (room, holding(industry, world, room, rules, resource)))
}

/// What the empire as a whole is short of its targets, asked for by the colony that is shortest.
pub(super) fn lacks(inputs: &Inputs) -> Vec<Request> {
    let lack_of = |resource| {
        let all: Vec<_> = holdings(inputs, resource).collect();
        let (stock, target) =
            all.iter().fold((0, 0), |(stock, target), (_, it)| (stock + it.stock, target + it.target));
        let (room, neediest) = all.iter().max_by_key(|(_, it)| it.target.saturating_sub(it.stock))?;
        let amount = neediest.target.saturating_sub(neediest.stock).min(u32::saturating_sub(target, stock));
        let weight = if inputs.defense.is_besieged(room.name) { 1.0 } else { 0.5 };
        let priority = weight * amount as f32 / neediest.target.max(1) as f32;
        (amount >= LOT.0).then_some(Request { room: room.name, resource, amount, priority })
    };
    inputs.industry.targeted().into_iter().filter_map(lack_of).collect()
}

impl Gifts {
    pub fn today(&self, now: Tick, settings: &Settings) -> u32 {
        if now.wrapping_sub(self.day.0) < settings.of::<MarketSettings>().day_ticks { self.day.1 } else { 0 }
    }

    /// Tells whether goods were ordered to be sent.
    pub fn answer(&mut self, inputs: &mut Inputs, friend: &str, request: &Request) -> bool {
        let (world, &Request { room: to, resource, .. }) = (inputs.world, request);
        let (now, given) = (world.time, self.today(world.time, inputs.settings));
        let left = inputs.settings.of::<AllySettings>().budget.saturating_sub(given);
        if left == 0 || world.is_colony(to) || !self.is_open(inputs, request) {
            return false;
        }
        let Some((from, spare)) = sender(inputs, request) else { return false };
        let fee = transfer_cost(world, LOT.1, from, to) as f32 / LOT.1 as f32;
        let cost = inputs.value.price(world, resource).max(LEAST_WORTH) + fee;
        let spare = if resource == Resource::Energy { (spare as f32 / cost) as u32 } else { spare };
        let amount = request.amount.min(spare).min(LOT.1).min((left as f32 / cost) as u32);
        if amount < request.amount.min(LOT.0) || !inputs.industry.give(world, (from, to), resource, amount) {
            return false;
        }
        log::info!("{from} sends {amount} {resource} to {to}, which your ally {friend:?} asks for.");
        let worth = ((amount as f32 * cost).ceil() as u32).min(left);
        self.day = (if given == 0 { now } else { self.day.0 }, given + worth);
        self.total += u64::from(worth);
        self.answered.push((to, resource, now));
        true
    }

    /// False while an answer to it is on its way, or was lately.
    fn is_open(&mut self, inputs: &Inputs, request: &Request) -> bool {
        let (world, now) = (inputs.world, inputs.world.time);
        for (to, resource, tick) in &mut self.answered {
            let mut tasks = world.colony_names().iter().flat_map(|&home| inputs.industry.tasks(home));
            if tasks.any(|it| (it.origin, it.resource, it.destination()) == (Origin::Ally, *resource, Some(*to))) {
                *tick = now;
            }
        }
        self.answered.retain(|&(.., tick)| now.wrapping_sub(tick) < ANSWER_TICKS);
        let is_answered = self.answered.iter().any(|it| (it.0, it.1) == (request.room, request.resource));
        !is_answered && self.answered.len() < MOST_ANSWERS
    }
}

/// The colony that can spare most, and how much. Nothing is spare that another of ours lacks.
fn sender(inputs: &Inputs, request: &Request) -> Option<(RoomName, u32)> {
    let all: Vec<_> = holdings(inputs, request.resource).collect();
    let lacking: u32 = all.iter().map(|(_, it)| it.target.saturating_sub(it.stock)).sum();
    // Its stock is counted anew only after a gift has left.
    let is_free = |room: RoomName| {
        inputs.industry.tasks(room).iter().all(|it| (it.origin, it.resource) != (Origin::Ally, request.resource))
    };
    let able = all.iter().filter(|(room, _)| is_free(room.name) && !inputs.defense.is_besieged(room.name));
    let spares = able.map(|(room, it)| (room.name, it.stock.saturating_sub(it.target.max(it.keep) + lacking)));
    spares.max_by_key(|&(_, spare)| spare)
}
