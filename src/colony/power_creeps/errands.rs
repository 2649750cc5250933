//! What a living operator does next: its own upkeep, and else the first of its powers that pays.

use super::blocker::PowerCreepBlocker::{self, *};
use super::settings::PowerCreepSettings;
use super::{Inputs, factory_level, is_enabled, power_spawn};
use crate::colony::industry::{ColonyIndustry, working};
use crate::kernel::game::constants::{LAB_REACTION_AMOUNT, SPAWN_ENERGY_CAPACITY};
use crate::kernel::game::{Pos, Resource, StructureType, Tick, Tile};
use crate::kernel::world::{Creep, Handle, Power, PowerCreep, Property, Room};
use crate::services::movement::Goal;
use crate::services::value::Sum;

/// The most pressing first.
const ORDER: [Power; 7] = [
    Power::OperateTower,
    Power::OperateFactory,
    Power::RegenSource,
    Power::OperateExtension,
    Power::OperateSpawn,
    Power::OperateLab,
    Power::RegenMineral,
];
const POWER_RANGE: u32 = 3;
/// What a spawn, a lab or a factory is operated for.
const EFFECT_TICKS: f32 = 1000.0;
/// It is renewed with this much life left beyond a slow walk, and with the second much when it has nothing to do.
const RENEWAL: (u32, u32) = (500, 2500);
/// It sets out for what will be due this soon after its arrival.
const LEAD: u32 = 12;
const HOLD_PER_LEVEL: u32 = 100;
/// What a hauler's walk and its intents take to fill extensions, for each energy.
const HAULING: (f32, f32) = (0.01, 0.015);
/// The share of a compound's worth that having it sooner brings, where the market pays no more for it than for its inputs.
const SOONER: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Job {
    Renew,
    Enable,
    Fetch(u32),
    Stash(u32),
    Use(Power),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Errand {
    pub job: Job,
    pub target: Handle,
    pub goal: Goal,
    /// When the cooldown and the last effect are over.
    pub ready: Tick,
}

/// What a use brings, if that can be reckoned. A tower's and a factory's is decided by those who ask for it.
pub(super) type Verdict = Result<Option<Sum>, PowerCreepBlocker>;

type Targets = Vec<(Handle, Tile)>;

pub(super) struct Operator<'a> {
    pub inputs: &'a Inputs<'a>,
    pub creep: &'a Creep,
    pub powers: &'a PowerCreep,
    pub home: &'a Room,
    pub is_attacked: bool,
    /// Targets that another operator is on its way to, or that it found no way to.
    pub barred: &'a [Handle],
}

impl Operator<'_> {
    /// Notes the verdict on each power that it has weighed.
    pub fn choose(&self, verdicts: &mut Vec<(Power, Verdict)>) -> Option<Errand> {
        let world = self.inputs.shift.world;
        verdicts.clear();
        if let Some(renewal) = self.renewal(RENEWAL.0) {
            return Some(renewal);
        } else if !is_enabled(world, self.home) {
            let may_enable =
                self.inputs.settings.at(self.home.name).of::<PowerCreepSettings>().enable_rooms && !self.is_attacked;
            let controller = self.home.controller().filter(|_| may_enable)?;
            return Some(self.errand(Job::Enable, (controller.handle, controller.tile), 0));
        }
        let mut chosen = None;
        for power in ORDER.into_iter().filter(|&power| self.powers.level_of(power) > 0) {
            verdicts.push((
                power,
                self.weigh(power).map(|(errand, sum)| {
                    chosen.get_or_insert(errand);
                    sum
                }),
            ));
        }
        chosen
            .or_else(|| self.stash())
            .or_else(|| self.renewal(RENEWAL.1).filter(|it| it.goal.pos.room == self.home.name))
    }

    fn errand(&self, job: Job, (target, tile): (Handle, Tile), wait: u32) -> Errand {
        let goal = Goal::new(self.home.pos(tile), if matches!(job, Job::Use(_)) { POWER_RANGE } else { 1 });
        Errand { job, target, goal, ready: self.inputs.shift.world.time + wait }
    }

    fn renewal(&self, margin: u32) -> Option<Errand> {
        let (world, at) = (self.inputs.shift.world, self.creep.pos);
        let spawns =
            world.colonies().filter_map(|room| power_spawn(world, room).map(|it| (it.handle, room.pos(it.tile))));
        let (target, pos): (Handle, Pos) =
            spawns.filter(|it| !self.barred.contains(&it.0)).min_by_key(|it| at.range(it.1))?;
        let is_due = world.property(self.creep.handle, Property::TicksToLive) < margin + 3 * at.range(pos);
        is_due.then(|| Errand { job: Job::Renew, target, goal: Goal::new(pos, 1), ready: world.time })
    }

    fn ops(&self) -> u32 {
        self.creep.cargo().get(Resource::Ops)
    }

    pub fn hold(&self) -> u32 {
        HOLD_PER_LEVEL * (self.powers.level + 1)
    }

    fn colony(&self) -> Option<&ColonyIndustry> {
        self.inputs.industry.colony(self.home.name)
    }

    pub fn stored_ops(&self) -> u32 {
        self.colony().map_or(0, |colony| colony.free.get(Resource::Ops))
    }

    fn stash(&self) -> Option<Errand> {
        let is_full = self.ops() + HOLD_PER_LEVEL / 5 > self.hold();
        let storage = self.home.storage().filter(|_| is_full)?;
        Some(self.errand(Job::Stash(self.ops() - self.hold() / 2), (storage.handle, storage.tile), 0))
    }

    fn weigh(&self, power: Power) -> Result<(Errand, Option<Sum>), PowerCreepBlocker> {
        let Inputs { shift, value, .. } = self.inputs;
        let is_for_defense =
            self.is_attacked && matches!(power, Power::OperateTower | Power::OperateSpawn | Power::OperateExtension);
        if self.is_attacked && matches!(power, Power::RegenSource | Power::RegenMineral) {
            return Err(Attacked);
        } else if shift.tier.is_austere() && !is_for_defense {
            return Err(Austerity);
        }
        let (targets, gain) = self.use_of(power)?;
        let lasts =
            |handle| shift.world.property(handle, Property::EffectTicks) * u32::from(power != Power::OperateExtension);
        let walk = |tile| self.creep.pos.range(self.home.pos(tile)).saturating_sub(POWER_RANGE);
        let open = targets.into_iter().filter(|it| !self.barred.contains(&it.0));
        let (target, tile) = open.min_by_key(|&(handle, tile)| (lasts(handle), walk(tile))).ok_or(Needless)?;
        let cooldown = self.powers.powers.iter().find(|it| it.0 == power).map_or(0, |it| it.2);
        match (lasts(target), walk(tile) + if self.is_attacked { 0 } else { LEAD }) {
            (ticks, lead) if ticks > lead => return Err(InEffect { ticks }),
            (_, lead) if cooldown > lead => return Err(Cooling { ticks: cooldown }),
            _ => {}
        }
        let sum = gain.filter(|_| !is_for_defense).map(|gain| {
            let ops = power.ops() as f32 * value.price(shift.world, Resource::Ops);
            value.less_intents(gain.minus("ops", ops), (1 + 2 * walk(tile)) as f32)
        });
        if let Some(sum) = sum.filter(|sum| !sum.pays()) {
            return Err(Unprofitable { sum: sum.into() });
        }
        let errand = self.errand(Job::Use(power), (target, tile), cooldown.max(lasts(target)));
        Ok((self.fetch_for(power, is_for_defense)?.unwrap_or(errand), sum))
    }

    /// `None` if it has the ops with it. Those for the factory's next use are spent on nothing less.
    fn fetch_for(&self, power: Power, is_for_defense: bool) -> Result<Option<Errand>, PowerCreepBlocker> {
        let runs_factory = self.inputs.industry.operable(self.home.name) > 0;
        let kept =
            Power::OperateFactory.ops() * u32::from(runs_factory && !is_for_defense && power != Power::OperateFactory);
        let (needed, spare) = (power.ops(), (self.ops() + self.stored_ops()).saturating_sub(kept));
        if spare < needed {
            return Err(FewOps { spare, needed });
        } else if self.ops() >= needed {
            return Ok(None);
        }
        let stores = self.home.storage().into_iter().chain(self.home.mine(StructureType::Terminal));
        let held = stores.map(|store| (self.inputs.shift.world.stock(store.handle).get(Resource::Ops), store));
        let (held, store) =
            held.max_by_key(|it| it.0).filter(|it| it.0 > 0).ok_or(FewOps { spare: self.ops(), needed })?;
        let space = self.hold().saturating_sub(self.creep.cargo().total());
        let amount = ((self.hold() / 2).max(needed) - self.ops()).min(space).min(held).min(self.stored_ops());
        Ok(Some(self.errand(Job::Fetch(amount), (store.handle, store.tile), 0)))
    }

    /// What the colony would have a power used on now, and what one use brings.
    fn use_of(&self, power: Power) -> Result<(Targets, Option<Sum>), PowerCreepBlocker> {
        let (Inputs { shift, value, industry, .. }, home) = (self.inputs, self.home);
        let (world, level) = (shift.world, self.powers.level_of(power));
        let (effect, all) =
            (power.effect(level) as f32, |kind| working(world, home, kind).map(|it| (it.handle, it.tile)).collect());
        let when = |is_wanted: bool| if is_wanted { Ok(()) } else { Err(Needless) };
        Ok(match power {
            Power::OperateTower => {
                when(shift.defense.is_besieged(home.name) && self.is_attacked)?;
                (all(StructureType::Tower), None)
            }
            Power::OperateFactory => {
                if let Some(factory) = factory_level(world, home).filter(|&it| it > 0 && it != level) {
                    return Err(OtherLevel { factory });
                }
                let may_fix = self.inputs.settings.at(self.home.name).of::<PowerCreepSettings>().level_factories;
                when(may_fix || factory_level(world, home) == Some(level))?;
                when(
                    industry.operable(home.name) == level
                        && self.colony().is_some_and(|it| it.plants.loaded_level == level),
                )?;
                (all(StructureType::Factory), None)
            }
            Power::RegenSource => {
                let reserves = shift.hauling.colony(home.name).map(|it| it.assessment().reserves);
                when(reserves.is_some_and(|it| !it.has_storage() || it.stock < it.ceiling))?;
                (home.sources().iter().map(|it| (it.handle, it.tile)).collect(), Some(Sum::of("energy", effect)))
            }
            Power::OperateExtension => {
                let storage = home.storage().ok_or(Needless)?;
                let in_spawns = SPAWN_ENERGY_CAPACITY * home.mine(StructureType::Spawn).count() as u32;
                let most = home.energy_capacity().saturating_sub(in_spawns) * power.effect(level) / 100;
                let lack = (home.energy_capacity().saturating_sub(home.energy_available())).saturating_sub(in_spawns);
                let filled = lack.min(most).min(world.energy(storage.handle)) as f32;
                // The Storage's energy may be the towers' last.
                when(filled > 0.0 && shift.hauling.colony(home.name).is_some_and(|it| it.assessment().may_spend()))?;
                let saved = value.less_intents(Sum::of("hauling", filled * HAULING.0), -filled * HAULING.1);
                (vec![(storage.handle, storage.tile)], Some(saved))
            }
            Power::OperateSpawn => {
                let spawns: Targets = all(StructureType::Spawn);
                when(shift.population.lines(home.name).iter().any(|line| line.order.is_some()))?;
                when(spawns.iter().all(|it| world.property(it.0, Property::Spawning) > 0))?;
                (spawns, Some(Sum::of("spawn time", EFFECT_TICKS * effect / 100.0 * value.spawn_time(home.name))))
            }
            Power::OperateLab => {
                let (product, labs) = self.colony().and_then(|it| it.plants.reaction.as_ref()).ok_or(Needless)?;
                let (price, inputs) =
                    (value.price(world, *product), product.reaction_components().into_iter().flatten());
                let margin = (price - inputs.map(|it| value.price(world, it)).sum::<f32>()).max(price * SOONER);
                let more = effect * EFFECT_TICKS / product.reaction_time().unwrap_or(1) as f32;
                // One lab stays plain, for the last units of an order, which are too few for an operated one.
                (
                    labs[1..].to_vec(),
                    Some(value.less_intents(Sum::of("compounds", more * margin), -more / LAB_REACTION_AMOUNT as f32)),
                )
            }
            Power::RegenMineral => {
                let mineral = home
                    .mineral()
                    .filter(|_| self.colony().is_some_and(|it| matches!(it.mining, Some(Ok(_)))))
                    .ok_or(Needless)?;
                when(
                    world.property(mineral.handle, Property::Amount) > 0 && !self.keeps_a_source_waiting(mineral.tile),
                )?;
                let worth = mineral.resource.map_or(0.0, |it| value.price(world, it));
                (vec![(mineral.handle, mineral.tile)], Some(Sum::of("minerals", effect * worth)))
            }
            Power::GenerateOps => return Err(Needless),
        })
    }

    /// Whether the walk to a tile would make it late for a source, which is worth much more.
    fn keeps_a_source_waiting(&self, tile: Tile) -> bool {
        self.home.sources().iter().any(|source| {
            let lasts = self.inputs.shift.world.property(source.handle, Property::EffectTicks);
            lasts > 0 && lasts < self.creep.pos.range(self.home.pos(tile)) + tile.range(source.tile) + 2 * LEAD
        })
    }
}
