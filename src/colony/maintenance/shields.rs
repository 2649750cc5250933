//! Ramparts that are raised to outlast the nukes on their way.

use crate::kernel::game::constants::REPAIR_POWER;
use crate::kernel::game::formulas::nuke_damage;
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::reasons::reasons;
use crate::kernel::world::{Owner, Property, Room, World};

/// What is worth a shield, in the order in which energy goes to them.
const SHIELDED: [StructureType; 3] = [StructureType::Storage, StructureType::Spawn, StructureType::Terminal];
/// Hits above the damage, for the decay between the last repair and the landing.
const MARGIN: u32 = 20_000;
/// Energy a tick that a colony's repairers are counted on to spend, and that each of its sources gives for it.
const MOST_RATE: u32 = 30;
const SOURCE_RATE: u32 = 5;
/// The share of the stock that is counted on. The rest is the reserve, and pays for the repairers.
const STOCK_SHARE: f32 = 0.5;
/// An unfinished shield asks for at least this much a tick, or its last stretch would get no repairer.
const LEAST_RATE: f32 = 5.0;
/// The work is paced to end after this share of the flight.
const PACE: f32 = 0.5;

reasons! {
    /// Why a structure under a nuke is given up.
    pub enum Doom {
        TooWeak { hits: u32, most: u32 } => "it needs a rampart of {hits} hits, and this level allows {most}",
            "raise the controller's level before the landing";
        TooLate { energy: u32, ticks: u32 } => "its rampart needs {energy} energy, more than can be spent in {ticks} ticks", "";
        TooPoor { energy: u32, means: u32 } => "its rampart needs {energy} energy, and stock and income leave {means}",
            "send energy to the colony";
        NoRampart => "it has no rampart yet", "debug.why(\"build\", room) tells what holds that up";
    }
}

/// A structure that the nukes on their way would destroy.
#[derive(Clone, Debug, PartialEq)]
pub struct Shield {
    pub kind: StructureType,
    pub tile: Tile,
    /// The hits that its rampart needs.
    pub target: u32,
    /// Energy a tick that gets it there in time, or why nothing does.
    pub rate: Result<f32, Doom>,
}

/// What a rampart lacks at each landing: ticks from now, and the energy that must be spent by then.
fn deadlines(nukes: &[(Tile, u32)], tile: Tile, hits: u32) -> impl Iterator<Item = (u32, u32)> {
    let hitting = nukes.iter().filter(move |&&(at, _)| nuke_damage(at.range(tile)) > 0);
    hitting.map(move |&(_, ticks)| (ticks, needed(nukes, tile, ticks).saturating_sub(hits).div_ceil(REPAIR_POWER)))
}

/// The hits that outlast all that lands within `ticks`.
fn needed(nukes: &[(Tile, u32)], tile: Tile, ticks: u32) -> u32 {
    let damage = |&(at, _): &(Tile, u32)| nuke_damage(at.range(tile));
    nukes.iter().filter(|&&(_, lands)| lands <= ticks).map(damage).fold(MARGIN, u32::saturating_add)
}

/// Shares out the colony's means. A rampart that cannot be finished gets nothing, as half of one saves nothing.
pub(super) fn shields(world: &World, room: &Room) -> Vec<Shield> {
    let nukes = world.host().nukes(room.name);
    if nukes.is_empty() {
        return Vec::new();
    }
    let stores = room.mine(StructureType::Storage).chain(room.mine(StructureType::Terminal));
    let stock = (STOCK_SHARE * stores.map(|store| world.energy(store.handle)).sum::<u32>() as f32) as u32;
    let income = SOURCE_RATE * room.sources().len() as u32;
    let (mut shields, mut promised) = (Vec::new(), 0);
    for s in SHIELDED.iter().flat_map(|&kind| room.mine(kind)) {
        let target = needed(&nukes, s.tile, u32::MAX);
        if target == MARGIN {
            continue;
        }
        let rampart = room.structure_at(StructureType::Rampart, s.tile).filter(|rampart| rampart.owner == Owner::Us);
        let hits = rampart.map_or(0, |rampart| world.property(rampart.handle, Property::Hits));
        let pace = |rate: f32, (ticks, energy): (u32, u32)| {
            let means = (stock + income * ticks).saturating_sub(promised);
            // The margin alone is no reason to give up a rampart that is all but done.
            match energy.saturating_sub(MARGIN / REPAIR_POWER) {
                lack if lack > (MOST_RATE * ticks).saturating_sub(promised) => Err(Doom::TooLate { energy, ticks }),
                lack if lack > means => Err(Doom::TooPoor { energy, means }),
                _ => Ok(rate.max(energy as f32 / (PACE * ticks as f32).max(1.0)).min(MOST_RATE as f32)),
            }
        };
        let rate = match rampart.map(|rampart| rampart.hits_max) {
            None => Err(Doom::NoRampart),
            Some(most) if most < target => Err(Doom::TooWeak { hits: target, most }),
            Some(_) => deadlines(&nukes, s.tile, hits).try_fold(if hits < target { LEAST_RATE } else { 0.0 }, pace),
        };
        promised += if rate.is_ok() { target.saturating_sub(hits).div_ceil(REPAIR_POWER) } else { 0 };
        shields.push(Shield { kind: s.kind, tile: s.tile, target, rate });
    }
    shields
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_landing_needs_the_hits_for_all_before_it() {
        let at = |dx| Tile::CENTRE.offset(dx, 0).unwrap();
        let nukes = [(at(2), 100), (at(3), 200), (at(0), 900)];
        let lacks: Vec<_> = deadlines(&nukes, Tile::CENTRE, 1_000_000).collect();
        assert_eq!(lacks, [(100, 40_200), (900, 140_200)]);
    }
}
