//! What a colony can spare for work outside. Its own load is modelled rather than counted, so that the envelope
//! does not swing with each birth and death.

use enum_map::EnumMap;

use super::Home;
use super::bid::{Budget, Budgets, Cut};
use super::settings::AllocatorSettings;
use crate::colony::bodies;
use crate::colony::economy::{Assessment, EconomySettings};
use crate::colony::roles::HAULER;
use crate::kernel::game::constants::{CREEP_LIFE_TIME, CREEP_SPAWN_TIME, ENERGY_REGEN_TIME, SOURCE_ENERGY_CAPACITY};
use crate::kernel::game::formulas::carry_for;
use crate::kernel::game::{Body, Part, StructureType};
use crate::kernel::governor::Tier;

/// CPU a tick for one creep: the least that is assumed, its intent's fee included, and the most.
const CPU_PER_CREEP: (f32, f32) = (0.24, 0.6);
/// With fewer creeps than this, the fixed costs say more than their own.
const FEW_CREEPS: usize = 25;
/// Living parts and creeps of a source's harvester, and of a colony's odd jobs.
const HARVESTER_LOAD: Load = Load { parts: 8.0, creeps: 1.0 };
const ODD_JOBS: Load = Load { parts: 12.0, creeps: 2.0 };
/// From this level colonies pool their CPU. A younger one keeps its own share: its small creeps would lose every contest,
/// and its growth is worth more than its energy.
pub const POOLING_LEVEL: u32 = 6;
/// A colony of that level has a miner too.
const MINER_LOAD: Load = Load { parts: 0.0, creeps: 1.0 };
/// What a body part costs, over the mix that a colony's own creeps have.
const PART_COST: f32 = 65.0;
/// Sites are opened abroad only as far as the colony could pay for them, and for its own, within this many ticks.
const BUILD_TICKS: f32 = 750.0;

/// Living parts, and creeps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Load {
    pub parts: f32,
    pub creeps: f32,
}

impl Load {
    pub fn plus(self, other: Load, times: f32) -> Load {
        Load { parts: self.parts + other.parts * times, creeps: self.creeps + other.creeps * times }
    }

    /// Of one key part in the largest body of a design.
    fn per_part(body: Option<Body>, key: Part) -> Load {
        let (size, keys) = body.map_or((2, 1), |body| (body.size(), body.count(key).max(1)));
        Load { parts: size as f32 / keys as f32, creeps: 1.0 / keys as f32 }
    }
}

impl Home<'_> {
    pub fn carry_load(&self, paved: bool) -> Load {
        Load::per_part(bodies::hauler(paved).best(u32::MAX, self.room.energy_capacity()), Part::Carry)
    }

    /// The workers and haulers that it takes to spend one more energy a tick.
    pub fn spending_load(&self) -> Load {
        let has_storage = self.depots.storage.is_some();
        let upgrader = bodies::upgrader(self.depots.pad_trip / 2).best(u32::MAX, self.room.energy_capacity());
        // Haulers go straight to the controller, which for some of them is on the way. Few loads stop at a Storage.
        let carry =
            carry_for(1.0, self.depots.pad_trip / 2 + if has_storage { self.depots.pad_trip / 8 + 1 } else { 0 });
        Load::per_part(upgrader, Part::Work).plus(self.carry_load(false), carry)
    }

    pub fn cpu_per_creep(&self) -> f32 {
        let creeps = self.world.creeps().len();
        let measured = if creeps < FEW_CREEPS { 0.0 } else { self.charged / creeps as f32 };
        // In steps, so that noise in the measurement moves no budget.
        ((measured * 100.0).round() / 100.0).clamp(CPU_PER_CREEP.0, CPU_PER_CREEP.1)
    }

    /// The pool follows the measured load as a whole. If each plan did too, one peak would shed work twice over.
    fn planned_cpu(&self, load: Load) -> f32 {
        load.creeps * if self.room.level() >= POOLING_LEVEL { CPU_PER_CREEP.0 } else { self.cpu_per_creep() }
    }

    /// What a load takes of the budgets that it is counted in.
    pub fn needs(&self, load: Load, energy: f32) -> Budgets {
        let mut needs = Budgets::default();
        needs[Budget::SpawnEnergy] = energy;
        needs[Budget::SpawnTime] = load.parts;
        needs[Budget::Workforce] = load.creeps;
        needs[Budget::Cpu] = self.planned_cpu(load);
        needs
    }

    fn cut(&self) -> Option<Cut> {
        let assessment = self.assessment.unwrap_or_default();
        let is_short = assessment.reserves.has_storage() && assessment.reserves.stock < assessment.reserves.target;
        let lacks_reserves =
            self.settings.of::<AllocatorSettings>().need_reserves && (is_short || !assessment.reserves.has_storage());
        let has_hauler = self.roster.of_role(self.world, self.room.name, HAULER).next().is_some();
        let cuts = [
            (self.tier == Tier::Critical, Cut::Cpu),
            (self.is_attacked, Cut::Defense),
            (!has_hauler, Cut::HaulerFloor),
            (self.is_recovering, Cut::Recovery),
            (assessment.emergency || lacks_reserves, Cut::Reserves),
        ];
        cuts.into_iter().find(|&(holds, _)| holds).map(|(_, cut)| cut)
    }
}

impl Home<'_> {
    /// `begun` is the energy that the open sites of its admitted missions need.
    pub fn envelope(self, begun: f32) -> Result<Budgets, Cut> {
        self.cut().map_or_else(|| Ok(uncut(self, begun)), Err)
    }

    /// What its own creeps leave of an even share of the CPU. It may be less than nothing.
    pub fn spare_cpu(&self) -> f32 {
        let share = self.settings.of::<AllocatorSettings>().cpu_share / self.world.colony_names().len().max(1) as f32;
        self.world.cpu.limit as f32 * share - self.planned_cpu(self.own_load())
    }

    /// The creeps that work its own sources and spend their yield.
    fn own_load(&self) -> Load {
        let rate = (SOURCE_ENERGY_CAPACITY / ENERGY_REGEN_TIME) as f32;
        let sources = self.depots.producers.iter().filter(|it| it.reachable && !it.is_remote);
        let jobs = ODD_JOBS.plus(MINER_LOAD, f32::from(self.room.level() >= POOLING_LEVEL));
        sources.fold(jobs, |own, producer| {
            let carry = carry_for(rate, if producer.link.is_some() { 4 } else { producer.to_hub + 4 });
            own.plus(HARVESTER_LOAD, 1.0).plus(self.carry_load(false), carry).plus(self.spending_load(), 0.85 * rate)
        })
    }
}

pub(super) fn uncut(home: Home, begun: f32) -> Budgets {
    let (settings, own) = (home.settings.of::<AllocatorSettings>(), home.own_load());
    let Assessment { budget, reserves, backlog, .. } = home.assessment.unwrap_or_default();
    let spare = reserves.stock.saturating_sub(reserves.target) as f32;
    let spawns = home.room.mine(StructureType::Spawn).count() as f32;

    let for_sites = (budget.income - budget.upkeep).max(0.0) * home.settings.of::<EconomySettings>().build_share;

    let mut envelope = Budgets(EnumMap::from_fn(|kind| match kind {
        Budget::SpawnEnergy => budget.income + (spare - own.parts * PART_COST) / CREEP_LIFE_TIME as f32,
        Budget::SpawnTime => spawns * settings.spawn_share * (CREEP_LIFE_TIME / CREEP_SPAWN_TIME) as f32 - own.parts,
        Budget::Workforce => settings.workforce as f32,
        Budget::Hauling => settings.haulers as f32 / home.carry_load(false).creeps,
        Budget::Cpu => home.spare_cpu(),
        // What is begun is finished.
        Budget::Construction => (for_sites * BUILD_TICKS + spare - backlog as f32).max(begun),
        Budget::Reservation => spawns * settings.reservations as f32,
    }));
    envelope.0.values_mut().for_each(|amount| *amount = amount.max(0.0));
    envelope
}
