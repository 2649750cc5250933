//! Ramparts that are raised to outlast the nukes on their way.

use crate::colony::economy::Assessment;
use crate::colony::layout::{CRITICAL, Plan};
use crate::kernel::game::constants::{REPAIR_POWER, rampart_hits_max};
use crate::kernel::game::formulas::nuke_damage;
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::reasons::reasons;
use crate::kernel::world::{Owner, Property, Room, Structure, World};

/// Hits above the damage, for the decay between the last repair and the landing.
const MARGIN: u32 = 20_000;
/// Energy a tick that the repairers from one spawn are counted on to spend.
const SPAWN_RATE: u32 = 30;
/// What each source at home is counted on to give for shields, once all creeps are paid.
const SOURCE_RATE: u32 = 5;
/// The stock that shields do not count on, as a multiple of the level at which emergency mode ends.
const KEPT_STOCK: f32 = 1.5;
/// The rest of the stock is spent over this many ticks, or over half the flight if that is less.
const SPEND_TICKS: u32 = 2000;
/// An unfinished shield asks for at least this much a tick, or its last stretch would get no repairer.
const LEAST_RATE: f32 = 5.0;
/// What the repairers' own bodies add to the price of a shield.
const WAGES: f32 = 1.15;
/// The energy that a unit of any other resource is taken to be worth.
const GOODS_WORTH: u32 = 5;

reasons! {
    /// Why a structure under a nuke is given up.
    pub enum Doom {
        TooWeak { hits: u32, most: u32 } =>
            "it needs a rampart of {hits} hits, and this level allows {most}", "raise the controller's level before the landing";
        TooLate { energy: u32, ticks: u32 } => "its rampart needs {energy} energy, more than can be spent in {ticks} ticks", "";
        TooPoor { energy: u32, means: u32 } =>
            "its rampart needs {energy} energy, and stock and income leave {means}", "send energy to the colony";
        TooDear { energy: u32, loss: u32 } => "its rampart would cost {energy} energy, and its loss costs {loss}", "";
        NoRampart => "it has no rampart yet", "debug.why(\"build\", room) tells what holds that up";
    }
}

/// A structure that the nukes on their way would destroy.
#[derive(Clone, Debug, PartialEq)]
pub struct Shield {
    pub kind: StructureType,
    pub tile: Tile,
    /// The hits that its rampart needs for all of them.
    pub target: u32,
    /// The ticks to the first landing that it is not ready for, and the hits for that one; or why it is given up.
    pub stage: Result<(u32, u32), Doom>,
}

/// A colony's answer to the nukes on their way.
#[derive(Debug, Default)]
pub(super) struct Shielding {
    /// In the order of work: by landing, and then the most precious first. So a shortfall costs only the last.
    pub shields: Vec<Shield>,
    /// Energy a tick for them.
    pub rate: f32,
}

/// Where a nuke lands, and in how many ticks.
type Nuke = (Tile, u32);

/// The hits that outlast all that lands within `ticks`.
fn needed(nukes: &[Nuke], tile: Tile, ticks: u32) -> u32 {
    let damage = |&(at, _): &Nuke| nuke_damage(at.range(tile));
    nukes.iter().filter(|&&(_, lands)| lands <= ticks).map(damage).fold(MARGIN, u32::saturating_add)
}

fn energy_for(hits: u32, target: u32) -> u32 {
    target.saturating_sub(hits).div_ceil(REPAIR_POWER)
}

/// What a colony can spend on shields, and what it has promised by each landing.
struct Means<'a> {
    nukes: &'a [Nuke],
    stock: u32,
    /// Energy a tick: what comes in, and what repairers can spend.
    income: u32,
    most_rate: u32,
    promised: Vec<u32>,
}

impl Means<'_> {
    /// A rampart that cannot be ready for each landing gets nothing, as half of one saves nothing.
    fn promise(&mut self, tile: Tile, hits: u32) -> Result<(), Doom> {
        let lacks = self.nukes.iter().map(|&(_, ticks)| match needed(self.nukes, tile, ticks) {
            MARGIN => (ticks, 0),
            target => (ticks, energy_for(hits, target)),
        });
        for ((ticks, energy), &promised) in lacks.clone().zip(&self.promised) {
            let means = (self.stock + self.income * ticks).saturating_sub(promised);
            // The margin alone is no reason to give up a rampart that is all but done.
            match energy.saturating_sub(MARGIN / REPAIR_POWER) {
                lack if lack > (self.most_rate * ticks).saturating_sub(promised) => {
                    return Err(Doom::TooLate { energy, ticks });
                }
                lack if lack > means => return Err(Doom::TooPoor { energy, means }),
                _ => {}
            }
        }
        lacks.zip(&mut self.promised).for_each(|((_, energy), promised)| *promised += energy);
        Ok(())
    }

    /// All income, and the stock as fast as repairers can take it: the next nuke may be launched at any time.
    fn rate(&self, net_income: f32) -> f32 {
        let open = self.nukes.iter().zip(&self.promised).filter(|&(_, &promised)| promised > 0);
        let Some(ticks) = open.map(|(&(_, ticks), _)| (ticks / 2).clamp(1, SPEND_TICKS)).min() else { return 0.0 };
        let lacking = self.promised.iter().copied().max().unwrap_or(0);
        let affordable = net_income.max(self.income as f32) + self.stock as f32 / ticks as f32;
        affordable.min(2.0 * lacking as f32 / ticks as f32).clamp(LEAST_RATE, self.most_rate as f32)
    }
}

/// What is under a nuke, most precious first. With each is the energy that its loss costs, unless it has no price.
fn at_stake<'a>(
    world: &World,
    room: &'a Room,
    plan: Option<&Plan>,
    nukes: &[Nuke],
) -> Vec<(&'a Structure, Option<u32>)> {
    use StructureType::{Rampart, Spawn, Storage, Terminal, Tower};
    let is_hit = |s: &&Structure| needed(nukes, s.tile, u32::MAX) > MARGIN;
    let mut spawns: Vec<&Structure> = room.mine(Spawn).collect();
    spawns.sort_by_key(|spawn| needed(nukes, spawn.tile, u32::MAX));
    // One spawn can rebuild all else.
    let (first, spare) = spawns.split_at(spawns.len().min(1));
    let stores = room.mine(Storage).chain(room.mine(Terminal));
    let critical = first.iter().copied().chain(stores).chain(spare.iter().copied()).chain(room.mine(Tower));
    let line = plan.and_then(Plan::perimeter).map_or(&[][..], |perimeter| &perimeter.line);
    let vital = critical.chain(room.mine(Rampart).filter(|rampart| line.contains(&rampart.tile)));

    let is_priced = |s: &&Structure| s.owner == Owner::Us && s.kind.is_obstacle() && !CRITICAL.contains(&s.kind);
    let mut priced: Vec<_> =
        room.structures().iter().filter(is_priced).filter(is_hit).map(|s| (s, Some(loss(world, s)))).collect();
    priced.sort_by_key(|&(_, loss)| std::cmp::Reverse(loss));
    vital.filter(is_hit).map(|s| (s, None)).chain(priced).collect()
}

/// Its rebuilding, and half of what it holds: the rest may be fetched from the ruin.
fn loss(world: &World, structure: &Structure) -> u32 {
    let stock = world.stock(structure.handle);
    let contents = stock.energy() + GOODS_WORTH * (stock.total() - stock.energy());
    structure.kind.construction_cost().unwrap_or(0) + contents / 2
}

/// Shares out the colony's means.
pub(super) fn shields(
    world: &World,
    room: &Room,
    plan: Option<&Plan>,
    economy: &Assessment,
    nukes: &[Nuke],
) -> Shielding {
    if nukes.is_empty() {
        return Shielding::default();
    }
    let kept = (KEPT_STOCK * economy.reserves.safe_level() as f32) as u32;
    let net_income = economy.budget.income - economy.budget.upkeep;
    let mut means = Means {
        nukes,
        stock: (room.storage().map_or(0, |storage| world.energy(storage.handle)).saturating_sub(kept) as f32 / WAGES)
            as u32,
        income: SOURCE_RATE * room.sources().len() as u32,
        most_rate: SPAWN_RATE * room.mine(StructureType::Spawn).count().max(1) as u32,
        promised: vec![0; nukes.len()],
    };
    let mut shields: Vec<Shield> = Vec::new();
    for (&Structure { kind, tile, .. }, loss) in at_stake(world, room, plan, nukes) {
        if shields.iter().all(|shield| shield.tile != tile) {
            let stage = weigh(world, room, tile, loss, &mut means);
            shields.push(Shield { kind, tile, target: needed(nukes, tile, u32::MAX), stage });
        }
    }
    shields.sort_by_key(|shield| shield.stage.as_ref().map_or(u32::MAX, |&(ticks, _)| ticks));
    Shielding { shields, rate: means.rate(net_income) }
}

fn weigh(world: &World, room: &Room, tile: Tile, loss: Option<u32>, means: &mut Means) -> Result<(u32, u32), Doom> {
    let rampart = room.structure_at(StructureType::Rampart, tile).filter(|rampart| rampart.owner == Owner::Us);
    let hits = rampart.map_or(0, |rampart| world.property(rampart.handle, Property::Hits));
    let (target, most) = (needed(means.nukes, tile, u32::MAX), rampart_hits_max(room.level()));
    let energy = (WAGES * energy_for(hits, target) as f32) as u32;
    match loss {
        Some(loss) if energy > loss => return Err(Doom::TooDear { energy, loss }),
        _ if most < target => return Err(Doom::TooWeak { hits: target, most }),
        _ => means.promise(tile, hits)?,
    }
    rampart.map(|_| stage(means.nukes, tile, hits)).ok_or(Doom::NoRampart)
}

/// A rampart within its slack of one landing's hits goes on to the next, and a finished one comes last.
fn stage(nukes: &[Nuke], tile: Tile, hits: u32) -> (u32, u32) {
    let stages = nukes.iter().map(|&(_, ticks)| (ticks, needed(nukes, tile, ticks)));
    let open = stages.filter(|&(_, target)| target > MARGIN && hits + super::policy::SLACK < target).min();
    open.unwrap_or((u32::MAX - 1, needed(nukes, tile, u32::MAX)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(dx: i32) -> Tile {
        Tile::CENTRE.offset(dx, 0).unwrap()
    }

    fn means(nukes: &[Nuke], stock: u32) -> Means<'_> {
        Means { nukes, stock, income: 10, most_rate: 90, promised: vec![0; nukes.len()] }
    }

    #[test]
    fn each_landing_needs_the_hits_for_all_before_it() {
        let nukes = [(at(2), 1000), (at(3), 2000), (at(0), 9000)];
        let mut means = means(&nukes, 100_000);
        assert_eq!(means.promise(at(0), 1_000_000), Ok(()));
        assert_eq!(means.promised, [40_200, 40_200, 140_200]);
        assert_eq!(stage(&nukes, at(0), 1_000_000), (1000, 5_020_000));
        assert_eq!(stage(&nukes, at(0), 5_015_000), (9000, 15_020_000));
    }

    #[test]
    fn a_shield_for_an_early_nuke_takes_nothing_that_a_more_precious_one_needs_for_a_later() {
        let nukes = [(at(-10), 5000), (at(10), 6000)];
        let mut means = means(&nukes, 60_000);
        assert_eq!(means.promise(at(10), 0), Ok(()));
        assert_eq!(means.promise(at(-9), 0), Err(Doom::TooPoor { energy: 50_200, means: 19_800 }));
        assert_eq!(means.promised, [0, 100_200]);
    }

    #[test]
    fn the_rate_follows_the_stock_and_ends_with_the_work() {
        let nukes = [(at(0), 50_000)];
        let rates = [500_000, 60_000, 0].map(|stock| {
            let mut means = means(&nukes, stock);
            assert_eq!(means.rate(12.0), 0.0);
            assert_eq!(means.promise(at(0), 0), Ok(()));
            means.rate(12.0)
        });
        assert_eq!(rates, [90.0, 42.0, 12.0]);
    }
}
