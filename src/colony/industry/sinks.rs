//! What industry does with a colony's surplus, once the empire has decided on it: it feeds and runs the power spawn,
//! fills the nuker, and takes on batteries and sales.

use super::facilities::{Facilities, Store, working};
use super::liquidation::Sale;
use super::pass::Pass;
use super::targets::ordered;
use super::{Industry, IndustryBlocker, Inputs, Origin, Task, Work};
use crate::colony::economy::{Cause, Ledger};
use crate::kernel::game::constants::*;
use crate::kernel::game::{Resource, RoomName, Stock, StructureType, Tick};
use crate::kernel::world::{Handle, Intent, World};

/// The power spawn is topped up at half, and looked at well before the other half is gone.
const POWER_PERIOD: u32 = 20;
/// The nuker is asked for no more than this at a time, so that it never takes a colony far below its mark.
const NUKER_LOAD: u32 = 5000;

/// The marks are amounts of energy in the Storage. Each use takes only what lies above its own.
#[derive(Clone, Debug, Default)]
pub struct Sinks {
    /// It all lapses then, unless a lease has renewed it.
    pub until: Tick,
    /// Above this mark energy goes to the colony that is funnelled to, which takes it up to the other.
    pub gives_above: Option<u32>,
    pub takes_up_to: Option<u32>,
    pub power_above: Option<u32>,
    pub nuker_above: Option<u32>,
    /// What the power spawn and the nuker must leave alone.
    pub kept: Stock,
    /// What balancing should bring, on top of the colony's targets.
    pub wanted: Stock,
    /// The power spawn, and the ticks that it can run on what it holds.
    pub charge: (Handle, u32),
}

impl Pass<'_, '_> {
    /// After all tasks, which have the first claim on goods.
    pub(super) fn feed(&mut self, sinks: &mut Sinks) {
        let (world, room) = (self.facilities.inputs.world, self.facilities.inputs.room);
        let store = |kind| working(world, room, kind).next().map(|it| Store::of(world, room, it));
        let is_valid = world.time < sinks.until;
        sinks.charge.1 = 0;
        if let Some(mark) = sinks.power_above.filter(|_| is_valid)
            && let Some(spawn) = store(StructureType::PowerSpawn)
        {
            let (power, energy) = (spawn.stock.get(Resource::Power), spawn.stock.energy());
            sinks.charge = (spawn.handle, power.min(energy / POWER_SPAWN_ENERGY_RATIO));
            let spare = self.spare_energy(mark);
            let lack = |held, most| if held <= most / 2 && spare > 0 { most - held } else { 0 };
            let coming = self.load(&spawn, Resource::Power, lack(power, POWER_SPAWN_POWER_CAPACITY), &sinks.kept);
            if power + coming > 0 {
                self.facilities.bring(&spawn, Resource::Energy, lack(energy, POWER_SPAWN_ENERGY_CAPACITY));
                self.rest = self.rest.min(POWER_PERIOD);
            }
        }
        if let Some(spare @ 1..) = sinks.nuker_above.filter(|_| is_valid).map(|mark| self.spare_energy(mark))
            && let Some(nuker) = store(StructureType::Nuker)
        {
            let lack = NUKER_ENERGY_CAPACITY.saturating_sub(nuker.stock.energy());
            self.facilities.bring(&nuker, Resource::Energy, lack.min(spare).min(NUKER_LOAD));
            // Ghodium cannot be taken out again either, so it goes in last.
            let ghodium = NUKER_GHODIUM_CAPACITY.saturating_sub(nuker.stock.get(Resource::Ghodium));
            self.load(&nuker, Resource::Ghodium, if lack == 0 { ghodium } else { 0 }, &sinks.kept);
        }
    }

    fn spare_energy(&self, mark: u32) -> u32 {
        self.facilities.storage.stock.energy().saturating_sub(mark).min(self.pool.energy())
    }

    /// Has up to `amount` brought, and tells how much that is.
    fn load(&mut self, store: &Store, resource: Resource, amount: u32, kept: &Stock) -> u32 {
        let amount = self.pool.take(resource, amount.min(self.pool.get(resource).saturating_sub(kept.get(resource))));
        self.facilities.bring(store, resource, amount);
        amount
    }
}

impl Inputs<'_> {
    /// A fair sale that could be made now, and the credits that a unit would bring after the fee.
    pub fn offer(&self, resource: Resource, units: u32) -> Result<(Task, f32), IndustryBlocker> {
        let facilities = self.may_sell().and_then(|()| Facilities::read(self))?;
        facilities.check(StructureType::Terminal)?;
        let sale = Sale::of(&facilities, &facilities.book(resource), resource, units)?;
        Ok((sale.task(Work::Sell), sale.per_raw_unit() as f32 / 1000.0))
    }

    pub fn check_working(&self, kind: StructureType) -> Result<Handle, IndustryBlocker> {
        let found = working(self.world, self.room, kind).next();
        found.map(|it| it.handle).ok_or(IndustryBlocker::Missing { room: self.room.name, kind })
    }
}

impl Industry {
    pub fn set_sinks(&mut self, room: RoomName, sinks: Sinks) {
        let colony = self.colonies.entry(room);
        if (colony.sinks.power_above, colony.sinks.nuker_above) != (sinks.power_above, sinks.nuker_above) {
            colony.next_pass = 0;
        }
        colony.sinks = Sinks { charge: colony.sinks.charge, ..sinks };
    }

    /// The target that the operator gave.
    pub fn ordered_target(&self, room: RoomName, resource: Resource) -> u32 {
        ordered(self.colony(room).map_or(&[], |colony| &colony.targets), &self.defaults, resource).unwrap_or(0)
    }

    /// In every tick. It reads nothing, since the last pass has counted what the power spawn holds.
    pub fn process_power(&mut self, world: &World, room: RoomName, ledger: &mut Ledger) {
        let (spawn, ticks) = &mut self.colonies.entry(room).sinks.charge;
        if *ticks > 0 && world.act(Intent::ProcessPower { spawn: *spawn }).is_ok() {
            ledger.post(room, Cause::Power, Resource::Power, -1);
            ledger.spend(room, Cause::Power, POWER_SPAWN_ENERGY_RATIO);
        }
        *ticks = ticks.saturating_sub(1);
    }

    /// Queues tasks for surplus, unless one for the same goods is open, or the factory is wanted for something else.
    pub fn take_on(&mut self, world: &World, room: RoomName, tasks: Vec<Task>) {
        let uses_factory = |task: &Task| task.work == Work::Make && task.resource.reaction_components().is_none();
        let clash = |new: &Task, old: &Task| {
            (new.work, new.resource) == (old.work, old.resource) || (uses_factory(new) && uses_factory(old))
        };
        if !tasks.iter().any(|new| self.tasks(room).iter().any(|old| clash(new, old))) {
            for task in tasks {
                // With a full queue it is tried again at the next plan.
                let origin = if task.work == Work::Make { Origin::Stock } else { Origin::Surplus };
                let _ = self.add(world, room, Task { origin, ..task });
            }
        }
    }
}
