//! The boosts and the ghodium that a colony keeps for its defense.
//!
//! Idle labs first make enough of each boost at any tier. While the Storage is at its target they then raise it to the
//! highest tier whose inputs are there. Nothing is bought for it.

use super::{ColonyIndustry, IndustrySettings, Inputs};
use crate::colony::defense::armory::{self, Tiers};
use crate::kernel::game::Resource;
use crate::kernel::game::constants::SAFE_MODE_COST;
use crate::kernel::world::Room;

/// Each kind, with what `industry.warStock` is divided by for it.
const KINDS: [(Tiers, u32); 4] = [(armory::ATTACK, 2), (armory::RANGED, 1), (armory::REPAIR, 4), (armory::MOVE, 4)];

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

pub(super) fn highest_tiers() -> [Resource; 4] {
    KINDS.map(|(tiers, _)| tiers[2])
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

/// What a colony should hold of a compound in peace. Only the highest tier is shared, since the others are its inputs.
pub(super) fn peace_target(settings: &IndustrySettings, room: &Room, compound: Resource) -> u32 {
    KINDS.into_iter().find(|(tiers, _)| tiers[2] == compound).map_or(0, |(_, share)| wanted(settings, room, share))
}

pub(super) fn lacks_safe_mode(settings: &IndustrySettings, room: &Room) -> bool {
    room.control().safe_modes < settings.safe_modes
}

impl ColonyIndustry {
    /// The most pressing first, and how many of them are lacking at any tier.
    pub(super) fn war_lacks(&self, inputs: &Inputs) -> (Vec<(Resource, u32)>, usize) {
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
        (lacks.into_iter().map(|(_, compound, lack)| (compound, lack)).collect(), KINDS.len() + 1)
    }
}
