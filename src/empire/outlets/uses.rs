//! One colony's uses of surplus: the mark of each, and what a lot of energy brings in it or why it is closed.

use super::funnel::{Funnel, check_allowed, delivery};
use super::unused::Unused;
use super::{LOT, Realm, SurplusSettings};
use crate::colony::industry::{Industry, IndustrySettings, Inputs, Origin, Sinks, Task, Work};
use crate::kernel::game::Resource::{self, Battery, Energy, Ghodium, Power};
use crate::kernel::game::constants::*;
use crate::kernel::game::{RoomName, StructureType};
use crate::kernel::reasons::{Named, named};
use crate::kernel::settings::Authority;
use crate::services::value::{Sum, Value};

/// What an RCL8 colony should hold for its power spawn, which lasts as many ticks.
const POWER_STOCK: u32 = 1000;
/// The factory's recipes: energy for a battery, energy from one, and the batteries of one run.
const PACKED: u32 = 12;
const UNPACKED: u32 = 10;
const RUN: u32 = 50;
/// The most batteries of one order, and the least and the most energy of one sale.
const BATCH: u32 = 10 * RUN;
const SALE: (u32, u32) = (5000, 20_000);
/// Repairers spend the stock above the target at their highest rate once it is this share of the target.
const RAMPARTS_SPAN: f32 = 0.6;
/// What a power spawn's run takes, with its share of the hauling.
const INTENTS_PER_POWER: f32 = 1.3;

named! {
    /// In the order in which they are served.
    pub enum Use {
        Controller = "controller",
        Ramparts = "ramparts",
        Funnel = "funnel",
        Power = "power",
        Batteries = "batteries",
        Sales = "sales",
        Nuker = "nuker",
    }
}

#[derive(Clone, Debug)]
pub(super) struct Outlet {
    pub kind: Use,
    /// It takes what the Storage holds above this.
    pub mark: u32,
    pub worth: Result<Sum, Unused>,
}

#[derive(Debug, Default)]
pub(super) struct Plan {
    pub outlets: Vec<Outlet>,
    pub sinks: Sinks,
    /// Those of one list are queued together or not at all.
    pub tasks: Vec<Vec<Task>>,
}

impl Plan {
    fn paying(&self, from: Use) -> impl Iterator<Item = f32> {
        let outlets = self.outlets.iter().filter(move |it| (from..Use::Nuker).contains(&it.kind));
        outlets.filter_map(|it| it.worth.as_ref().ok()).map(Sum::total)
    }

    pub fn is_exporting(&self) -> bool {
        self.paying(Use::Funnel).next().is_some()
    }

    /// What one more unit would bring, in steps that noise does not move. The controller is served already, and no
    /// remote is worked for a nuker.
    pub fn energy_worth(&self) -> f32 {
        (self.paying(Use::Ramparts).fold(0.0, f32::max) / LOT as f32 * 20.0).round() / 20.0
    }
}

pub(super) struct Appraiser<'a> {
    pub realm: Realm<'a>,
    pub inputs: &'a Inputs<'a>,
    pub industry: &'a Industry,
    pub value: &'a Value,
    pub funnel: Option<&'a Funnel>,
}

fn allowed(is_on: bool, key: &'static str) -> Result<(), Unused> {
    is_on.then_some(()).ok_or(Unused::Off { key })
}

fn paying(sum: Sum) -> Result<Sum, Unused> {
    if sum.pays() { Ok(sum) } else { Err(Unused::Loses { sum }) }
}

fn make(resource: Resource, amount: u32) -> Task {
    Task::new(Work::Make, Origin::Stock, resource, amount)
}

impl Appraiser<'_> {
    pub fn plan(&self) -> Plan {
        let (name, mut plan) = (self.inputs.room.name, Plan::default());
        let is_threatened = self.realm.defense.is_besieged(name) || self.realm.maintenance.demand(name).is_shielding;
        let sale = self.sale();
        for &kind in Use::ALL {
            let worth = match kind {
                Use::Controller => self.controller(),
                Use::Ramparts => self.ramparts(),
                _ if is_threatened => Err(Unused::Threatened),
                Use::Funnel => self.funnel(&mut plan),
                Use::Power => self.power(&mut plan),
                Use::Batteries => self.batteries(sale.as_ref().map_or(0.0, |(_, sum)| sum.total()), &mut plan),
                Use::Sales => sale.clone().map(|(task, sum)| {
                    plan.tasks.extend((self.spare(kind) >= SALE.0).then(|| vec![task]));
                    sum
                }),
                Use::Nuker => self.nuker(&mut plan),
            };
            plan.outlets.push(Outlet { kind, mark: self.mark(kind), worth });
        }
        plan.tasks.extend(self.unpacking().map(|task| vec![task]));
        plan
    }

    fn settings(&self) -> &SurplusSettings {
        self.inputs.settings.of()
    }

    fn mark(&self, kind: Use) -> u32 {
        let reserves = self.inputs.assessment.reserves;
        let share = match kind {
            Use::Controller => return reserves.target / 2,
            Use::Ramparts => return reserves.target,
            Use::Funnel => 0.025,
            Use::Power => 0.075,
            Use::Nuker if self.settings().nuker_first => 0.11,
            Use::Batteries => 0.15,
            Use::Sales => 0.2,
            Use::Nuker => 0.5,
        };
        let are_ramparts_first = self.realm.maintenance.demand(self.inputs.room.name).surplus_share >= 1.0;
        let share = share + if are_ramparts_first { RAMPARTS_SPAN } else { 0.0 };
        // Every mark must be within reach of a Storage that is full of other goods.
        let span = reserves.target.min(reserves.ceiling.saturating_sub(reserves.target) / 2);
        reserves.target + (span as f32 * share) as u32
    }

    fn spare(&self, kind: Use) -> u32 {
        let above = self.inputs.assessment.reserves.stock.saturating_sub(self.mark(kind));
        above.min(self.free(self.inputs.room.name, Energy))
    }

    fn kept(&self, resource: Resource) -> u32 {
        self.industry.ordered_target(self.inputs.room.name, resource)
    }

    /// What a colony holds that neither an order nor a target of the operator's wants.
    fn free(&self, room: RoomName, resource: Resource) -> u32 {
        let free = self.industry.colony(room).map_or(0, |colony| colony.free.get(resource));
        free.saturating_sub(self.industry.ordered_target(room, resource))
    }

    fn controller(&self) -> Result<Sum, Unused> {
        let upgrade = self.inputs.assessment.budget.upgrade;
        let is_steady = upgrade >= CONTROLLER_MAX_UPGRADE_PER_TICK as f32;
        is_steady.then(|| Sum::of("control points", LOT as f32)).ok_or(Unused::Saving { upgrade })
    }

    fn ramparts(&self) -> Result<Sum, Unused> {
        let is_due = self.realm.maintenance.demand(self.inputs.room.name).surplus_share > 0.0;
        is_due.then(|| Sum::of("hits", LOT as f32)).ok_or(Unused::Raised)
    }

    fn funnel(&self, plan: &mut Plan) -> Result<Sum, Unused> {
        check_allowed(self.realm, self.inputs.room.name)?;
        let world = self.realm.world;
        let to = self.funnel.and_then(|funnel| world.room(funnel.room)).ok_or(Unused::NoYoungColony)?;
        let sum = paying(delivery(world, self.value, self.inputs.room, to)?)?;
        plan.sinks.gives_above = Some(self.mark(Use::Funnel));
        Ok(sum)
    }

    fn power(&self, plan: &mut Plan) -> Result<Sum, Unused> {
        let (world, name, settings) = (self.realm.world, self.inputs.room.name, self.settings());
        if settings.power == Authority::Manual {
            return Err(Unused::Manual { key: "power" });
        }
        let spawn = self.inputs.check_working(StructureType::PowerSpawn)?;
        let is_held = world.colony_names().iter().any(|&room| self.free(room, Power) > 0);
        if !is_held && world.stock(spawn).get(Power) == 0 {
            return Err(Unused::NoPower);
        }
        let units = (LOT / POWER_SPAWN_ENERGY_RATIO) as f32;
        let sum = Sum::of("GPL", units * settings.gpl_point).minus("power", units * self.value.price(world, Power));
        let sum = paying(self.value.less_intents(sum, units * INTENTS_PER_POWER))?;
        plan.sinks.power_above = Some(self.mark(Use::Power).max(self.kept(Energy)));
        plan.sinks.kept.add(Some(Power), self.industry.ordered_target(name, Power));
        plan.sinks.wanted.add(Some(Power), POWER_STOCK);
        Ok(sum)
    }

    fn check_factory(&self) -> Result<(), Unused> {
        if self.inputs.settings.of::<IndustrySettings>().authority == Authority::Manual {
            return Err(Unused::Manual { key: "industry" });
        }
        Ok(self.inputs.check_working(StructureType::Factory).map(drop)?)
    }

    /// First for the colony's own reserve, and then for sale while that brings more than `plain`, a lot sold as it is.
    fn batteries(&self, plain: f32, plan: &mut Plan) -> Result<Sum, Unused> {
        self.check_factory()?;
        let held = self.free(self.inputs.room.name, Battery);
        let (each, lack) = (LOT as f32 / PACKED as f32, self.settings().batteries.saturating_sub(held));
        let amount = (self.spare(Use::Batteries) / PACKED).min(BATCH) / RUN * RUN;
        let (sum, tasks) = if lack > 0 {
            (Sum::of("energy in store", each * UNPACKED as f32), vec![make(Battery, amount.min(lack))])
        } else {
            let (task, price) = self.offer(Battery, BATCH).map_err(|_| Unused::Packed { held })?;
            (Sum::of("credits", each * price), vec![make(Battery, amount), Task { left: amount, ..task }])
        };
        let sum = paying(self.value.less_intents(sum, 4.0))?;
        if lack == 0 && sum.total() <= plain {
            return Err(Unused::Packed { held });
        }
        plan.tasks.extend((amount > 0).then_some(tasks));
        Ok(sum)
    }

    fn unpacking(&self) -> Option<Task> {
        let runs = self.free(self.inputs.room.name, Battery).min(self.settings().batteries).min(BATCH) / RUN;
        let is_low = self.inputs.assessment.reserves.stock < self.mark(Use::Controller);
        (is_low && runs > 0 && self.check_factory().is_ok()).then(|| make(Energy, runs * RUN * UNPACKED))
    }

    /// A sale, and what a unit would bring in energy.
    fn offer(&self, resource: Resource, units: u32) -> Result<(Task, f32), Unused> {
        allowed(self.settings().sell, "surplus.sell")?;
        let rate = self.value.credits_per_energy(self.realm.world).ok_or(Unused::NoMarket)?;
        let (task, credits) = self.inputs.offer(resource, units)?;
        Ok((task, credits / rate))
    }

    fn sale(&self) -> Result<(Task, Sum), Unused> {
        let (task, price) = self.offer(Energy, self.spare(Use::Sales).clamp(SALE.0, SALE.1))?;
        Ok((task, paying(self.value.less_intents(Sum::of("credits after the fee", LOT as f32 * price), 2.0))?))
    }

    fn nuker(&self, plan: &mut Plan) -> Result<Sum, Unused> {
        allowed(self.settings().fill_nuker, "nuker.fill")?;
        let load = self.realm.world.stock(self.inputs.check_working(StructureType::Nuker)?);
        let lack = NUKER_GHODIUM_CAPACITY.saturating_sub(load.get(Ghodium));
        if load.energy() >= NUKER_ENERGY_CAPACITY {
            if lack == 0 {
                return Err(Unused::Loaded);
            }
            plan.sinks.wanted.add(Some(Ghodium), lack);
        }
        let safe_modes = self.inputs.settings.of::<IndustrySettings>().safe_modes;
        let for_safe_modes = SAFE_MODE_COST * safe_modes.saturating_sub(self.inputs.room.control().safe_modes);
        plan.sinks.kept.add(Some(Ghodium), self.kept(Ghodium) + for_safe_modes);
        // Its ghodium takes no energy, so it need not wait for the Storage to reach the last mark.
        let kind = if load.energy() >= NUKER_ENERGY_CAPACITY { Use::Ramparts } else { Use::Nuker };
        plan.sinks.nuker_above = Some(self.mark(kind).max(self.kept(Energy)));
        Ok(Sum::of("until you fire it", 0.0))
    }
}
