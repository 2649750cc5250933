//! A colony's industrial structures with what they hold, read once for a pass, and what the pass asks of haulers.

use super::plants::Plants;
use super::{IndustryBlocker, Inputs};
use crate::colony::hauling::HaulRequest;
use crate::colony::roles::{CARRIER, HAULER, WARDEN};
use crate::kernel::game::constants::{STORAGE_CAPACITY, TERMINAL_CAPACITY};
use crate::kernel::game::{Pos, Resource, Stock, StructureType};
use crate::kernel::world::{Handle, Property, Recipe, Room, Structure, World};

/// Nothing is taken out of a structure unless the Storage has this much room left, so that no hauler is stuck with it.
const STORAGE_SLACK: u32 = 5000;

#[derive(Clone, Debug)]
pub(super) struct Store {
    pub handle: Handle,
    pub pos: Pos,
    pub stock: Stock,
}

pub(super) struct Facilities<'a> {
    pub inputs: &'a Inputs<'a>,
    pub storage: Store,
    /// Its stock leaves out what is `offered`, so that nothing takes that.
    pub terminal: Option<Store>,
    /// What the account's own orders offer: the part that is in the terminal, and the rest.
    offered: Stock,
    pub unbacked: Stock,
    pub factory: Option<Store>,
    /// The two inputs first, if they can feed any other.
    pub labs: Vec<Store>,
    /// How many of the labs after the inputs are within reach of both.
    pub outputs: usize,
    /// In haulers, and lying about.
    carried: Stock,
    pub requests: Vec<HaulRequest>,
    /// What the terminal should hold for the sends and deals that are due.
    pub staged: Stock,
    pub plants: Plants,
}

/// Ours of a kind that the room's level lets work. Asking is slow, so it is done only after a downgrade.
pub fn working<'a>(world: &'a World, room: &'a Room, kind: StructureType) -> impl Iterator<Item = &'a Structure> {
    let has_excess = room.mine(kind).count() > kind.controller_structures(room.level()) as usize;
    room.mine(kind).filter(move |it| !has_excess || world.property(it.handle, Property::Active) == 1)
}

/// Takes a reserve out of a pool, and returns as much of it as was there.
pub(super) fn hold_back(pool: &mut Stock, reserve: &Stock) -> Stock {
    let mut kept = Stock::default();
    reserve.iter().for_each(|(resource, amount)| kept.add(Some(resource), pool.take(resource, amount)));
    kept
}

/// Takes what the account's own orders offer out of a terminal's stock. Returns that, and what they offer beyond it.
pub(super) fn set_aside(world: &World, terminal: &mut Store) -> (Stock, Stock) {
    let (mut offered, mut unbacked) = (Stock::default(), Stock::default());
    for (resource, promised) in world.promised(terminal.pos.room).iter() {
        let there = terminal.stock.take(resource, promised);
        offered.add(Some(resource), there);
        unbacked.add(Some(resource), promised - there);
    }
    (offered, unbacked)
}

impl Store {
    pub fn of(world: &World, room: &Room, structure: &Structure) -> Store {
        Store { handle: structure.handle, pos: room.pos(structure.tile), stock: world.stock(structure.handle) }
    }

    pub fn request(&self, resource: Resource, amount: u32, inbound: bool) -> HaulRequest {
        HaulRequest { handle: self.handle, pos: self.pos, resource, amount, inbound, is_urgent: false }
    }
}

impl<'a> Facilities<'a> {
    pub fn read(inputs: &'a Inputs<'a>) -> Result<Facilities<'a>, IndustryBlocker> {
        let Inputs { world, room, roster, .. } = *inputs;
        let store = |it: &Structure| Store::of(world, room, it);
        let one = |kind| working(world, room, kind).next().map(store);
        let storage = one(StructureType::Storage)
            .ok_or(IndustryBlocker::Missing { room: room.name, kind: StructureType::Storage })?;
        let mut labs: Vec<Store> = working(world, room, StructureType::Lab).map(store).collect();
        let (outputs, mut carried) = (arrange(&mut labs), Stock::default());
        for (creep, member) in roster.crew(world, room.name) {
            if member.role == HAULER || member.role == WARDEN || (member.role == CARRIER && !inputs.is_convoying) {
                carried.merge(&creep.cargo());
            }
        }
        room.loot().iter().for_each(|loot| carried.merge(&loot.stock));
        let (mut terminal, factory, staged) =
            (one(StructureType::Terminal), one(StructureType::Factory), Stock::default());
        let (offered, unbacked) = terminal.as_mut().map(|it| set_aside(world, it)).unwrap_or_default();
        let requests = Vec::new();
        Ok(Facilities {
            inputs,
            storage,
            terminal,
            offered,
            unbacked,
            factory,
            labs,
            outputs,
            carried,
            requests,
            staged,
            plants: Plants::default(),
        })
    }

    /// All that the bot's own orders can draw on.
    pub fn pool(&self) -> Stock {
        let mut pool = self.operators_pool();
        hold_back(&mut pool, &self.inputs.reserve);
        pool
    }

    /// The same with the operator's reserve.
    pub fn operators_pool(&self) -> Stock {
        let mut pool = self.unoffered();
        self.unbacked.iter().for_each(|(resource, amount)| _ = pool.take(resource, amount));
        pool
    }

    /// What the colony holds for the account's own orders on the market.
    pub fn reserved(&self) -> Stock {
        let mut reserved = self.offered.clone();
        for (resource, amount) in self.unbacked.iter() {
            reserved.add(Some(resource), amount.min(self.unoffered().get(resource)));
        }
        reserved
    }

    /// Whether those orders offer more than the colony holds, so that they would take whatever came.
    pub fn is_overpromised(&self, resource: Resource) -> bool {
        self.unbacked.get(resource) > self.unoffered().get(resource)
    }

    /// Why that much is not to be had.
    pub fn lack_of(&self, resource: Resource, amount: u32) -> IndustryBlocker {
        match self.offered.get(resource) + self.unbacked.get(resource) {
            0 => IndustryBlocker::Lacks { resource, amount },
            promised => IndustryBlocker::Promised { resource, amount, promised },
        }
    }

    /// Of the Storage's energy this has only what the economy can spare.
    fn unoffered(&self) -> Stock {
        let mut pool = self.storage.stock.clone();
        let (energy, reserves) = (pool.energy(), self.inputs.assessment.reserves);
        pool.take(Resource::Energy, if self.inputs.assessment.may_spend() { reserves.safe_level() } else { energy });
        pool.merge(&self.carried);
        self.terminal.iter().chain(&self.factory).for_each(|store| pool.merge(&store.stock));
        for &(resource, amount) in self.labs.iter().flat_map(|lab| lab.stock.others()) {
            pool.add(Some(resource), amount);
        }
        pool
    }

    pub fn missing(&self, kind: StructureType) -> IndustryBlocker {
        IndustryBlocker::Missing { room: self.inputs.room.name, kind }
    }

    /// Whether the colony has what a step of that kind runs in.
    pub fn check(&self, plant: StructureType) -> Result<(), IndustryBlocker> {
        match plant {
            StructureType::Lab if self.outputs == 0 => Err(IndustryBlocker::FewLabs { room: self.inputs.room.name }),
            StructureType::Factory if self.factory.is_none() => Err(self.missing(plant)),
            StructureType::Terminal if self.terminal.is_none() => Err(self.missing(plant)),
            _ => Ok(()),
        }
    }

    /// The level of the recipes that the factory can run besides those of no level: its own, or the one that it would get.
    pub fn factory_level(&self) -> u32 {
        let own = self.factory.as_ref().map(|it| self.inputs.world.property(it.handle, Property::Level));
        own.map_or(0, |own| if own > 0 { own } else { self.inputs.operable })
    }

    /// A recipe that this factory's level allows.
    pub fn recipe(&self, product: Resource) -> Option<Recipe> {
        self.inputs.world.host().recipe(product).filter(|it| it.level == 0 || it.level == self.factory_level())
    }

    pub fn terminal_space(&self) -> u32 {
        self.terminal.as_ref().map_or(0, |it| TERMINAL_CAPACITY.saturating_sub(it.stock.total() + self.offered.total()))
    }

    pub fn bring(&mut self, store: &Store, resource: Resource, amount: u32) {
        if amount > 0 {
            self.requests.push(store.request(resource, amount, true));
        }
    }

    pub fn clear(&mut self, store: &Store, resource: Resource, amount: u32) {
        if amount > 0 && !self.is_storage_full() {
            self.requests.push(store.request(resource, amount, false));
        }
    }

    fn is_storage_full(&self) -> bool {
        self.storage.stock.total() + STORAGE_SLACK > STORAGE_CAPACITY
    }

    /// Why a structure is not ready for its work.
    pub fn unready(&self, kind: StructureType) -> IndustryBlocker {
        match self.is_storage_full() {
            true => IndustryBlocker::Full { room: self.inputs.room.name, kind: StructureType::Storage },
            false => IndustryBlocker::Loading { kind },
        }
    }

    /// What haulers are asked to bring to labs and the factory, and will not find in the Storage.
    pub fn shortage(&self, resource: Resource) -> u32 {
        let wanted = self.requests.iter().filter(|request| request.inbound && request.resource == resource);
        let at_hand = self.storage.stock.get(resource) + self.carried.get(resource);
        wanted.map(|request| request.amount).sum::<u32>().saturating_sub(at_hand)
    }
}

const LAB_REACH: u32 = 2;

/// Puts first the pair that can feed the most labs, and next those labs. Returns how many they are.
fn arrange(labs: &mut [Store]) -> usize {
    let feeds =
        |pair: [&Store; 2], lab: &Store| pair.iter().all(|it| it.pos != lab.pos && it.pos.reaches(lab.pos, LAB_REACH));
    let mut best = (0, 0, 0);
    for (a, b) in (0..labs.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let fed = labs.iter().filter(|lab| feeds([&labs[a], &labs[b]], lab)).count();
        best = if fed > best.0 { (fed, a, b) } else { best };
    }
    if let (1.., a, b) = best {
        let pair = [labs[a].clone(), labs[b].clone()];
        let is_input = |lab: &Store| pair.iter().any(|input| input.pos == lab.pos);
        labs.sort_by_key(|lab| if is_input(lab) { 0 } else { 1 + u32::from(!feeds(pair.each_ref(), lab)) });
    }
    best.0
}
