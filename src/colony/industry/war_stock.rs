//! The boosts and the ghodium that a colony keeps for its defense.
//!
//! Idle labs first make enough of each boost at any tier. While the Storage is at its target they then raise it to the
//! highest tier whose inputs are there. Nothing is bought for it.

use super::chain::{Chain, Step};
use super::{ColonyIndustry, IndustrySettings, Inputs, Origin, Task, Work};
use crate::colony::defense::armory::{self, Tiers};
use crate::kernel::game::Resource;
use crate::kernel::game::constants::{LAB_REACTION_AMOUNT, SAFE_MODE_COST};
use crate::kernel::world::Room;

/// Each kind, with what `industry.warStock` is divided by for it.
const KINDS: [(Tiers, u32); 4] = [(armory::ATTACK, 2), (armory::RANGED, 1), (armory::REPAIR, 4), (armory::MOVE, 4)];
/// The batches that are tried, so that the labs are soon free again.
const BATCHES: [u32; 2] = [500, 100];

/// Smaller bodies need less.
fn wanted(settings: &IndustrySettings, room: &Room, share: u32) -> u32 {
    let by_level = match room.level() {
        ..6 => return 0,
        6 => 4,
        7 => 2,
        _ => 1,
    };
    settings.war_stock / share / by_level
}

/// The highest tiers first.
pub(super) fn compounds() -> impl Iterator<Item = Resource> {
    (0..3).rev().flat_map(|tier| KINDS.map(|(tiers, _)| tiers[tier]))
}

/// What a colony under siege should hold of a compound. `held` is what the whole empire has, since tiers below
/// one that it can get enough of would only take the terminals' time. A small colony asks for as much as a grown one:
/// with fewer towers it needs more bodies.
pub(super) fn siege_target(
    settings: &IndustrySettings,
    room: &Room,
    held: &dyn Fn(Resource) -> u32,
    compound: Resource,
) -> u32 {
    let Some((tiers, share)) = KINDS.into_iter().find(|(tiers, _)| tiers.contains(&compound)) else { return 0 };
    let higher = tiers.into_iter().skip_while(|&tier| tier != compound).skip(1);
    let whole = if wanted(settings, room, share) > 0 { settings.war_stock / share } else { 0 };
    whole.saturating_sub(higher.map(held).sum())
}

pub(super) fn lacks_safe_mode(settings: &IndustrySettings, room: &Room) -> bool {
    room.control().safe_modes < settings.safe_modes
}

impl ColonyIndustry {
    pub(super) fn stock_for_war(&self, inputs: &Inputs) -> Option<Task> {
        let (settings, room, reserves) =
            (inputs.settings.of::<IndustrySettings>(), inputs.room, inputs.assessment.reserves);
        let ghodium = if lacks_safe_mode(settings, room) {
            SAFE_MODE_COST.saturating_sub(self.free.get(Resource::Ghodium))
        } else {
            0
        };
        let highest = if reserves.stock >= reserves.target { 2 } else { 0 };
        let mut lacks: Vec<(u32, Resource, u32)> = Vec::new();
        for (tiers, share) in KINDS {
            let wanted = wanted(settings, room, share);
            for tier in 0..=highest {
                let held: u32 = tiers[tier..].iter().map(|&compound| self.free.get(compound)).sum();
                // Any tier that is lacking, then the highest, and among equals the kind that is lowest.
                let turn = [0, 200, 100][tier] + 99 * held.min(wanted) / wanted.max(1);
                lacks.push((turn, tiers[tier], wanted.saturating_sub(held)));
            }
        }
        lacks.push((99, Resource::Ghodium, ghodium));
        lacks.sort_by_key(|&(turn, ..)| turn);
        lacks.into_iter().find_map(|(_, compound, lack)| self.batch(compound, lack))
    }

    fn batch(&self, compound: Resource, lack: u32) -> Option<Task> {
        let recipes = &|_| None;
        let can_make = |&amount: &u32| {
            let step = Step::of(compound, amount, recipes);
            amount > 0 && step.is_ok_and(|step| Chain::of(step, &mut self.free.clone(), recipes).lacks.total() == 0)
        };
        let amounts = BATCHES.map(|batch| batch.min(lack.next_multiple_of(LAB_REACTION_AMOUNT)));
        amounts.into_iter().find(can_make).map(|amount| Task::new(Work::Make, Origin::Stock, compound, amount))
    }
}
