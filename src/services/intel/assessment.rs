//! An advisory reading of a dossier. Every score runs from 0 to 100.

use super::scores::{Advice, Assessment};
use super::{Dossier, home_range, is_within};
use crate::kernel::game::{Ground, RoomName, Tile};
use crate::kernel::world::World;

/// Hostiles that have left still count against a room for this long.
const PAST_THREAT_TICKS: u32 = 5000;
/// The threat from which a room is best avoided.
const AVOID_FROM: u32 = 60;

/// What a room's place and ground add to its dossier.
#[derive(Clone, Copy)]
struct Setting {
    range: u32,
    /// The shares of the room, in hundredths, that are not wall, and of those that are swamp.
    open: u32,
    swamp: u32,
}

impl Assessment {
    pub(super) fn of(dossier: &Dossier, world: &World, room: RoomName) -> Assessment {
        let terrain = world.terrain(room);
        let count =
            |ground| terrain.as_ref().map_or(0, |t| Tile::all().filter(|&tile| t.at(tile) == ground).count()) as u32;
        let (plain, swamp) = (count(Ground::Plain), count(Ground::Swamp));
        let open = (plain + swamp) * 100 / Tile::COUNT as u32;
        let setting = Setting { range: home_range(world, room), open, swamp: swamp * 100 / (plain + swamp).max(1) };
        Assessment::score(dossier, setting, world.time)
    }

    /// Whether time, or a colony's founding or loss, has changed what the same facts mean.
    pub(super) fn is_outdated(&self, dossier: &Dossier, world: &World, room: RoomName) -> bool {
        self.threat != threat(dossier, world.time) || self.range.is_some_and(|range| range != home_range(world, room))
    }

    fn score(dossier: &Dossier, setting: Setting, now: u32) -> Assessment {
        let sources = dossier.sources.len() as u32;
        let economy =
            (sources * 42 + u32::from(dossier.mineral.is_some()) * 16 + dossier.deposits.len() as u32 * 50).min(100);
        let logistics = 100u32.saturating_sub(setting.range.saturating_sub(1).saturating_mul(18) + setting.swamp / 2);
        let is_free = u32::from(dossier.controller.is_some() && dossier.holder.is_none() && setting.range > 0);
        // A colony next door would take its parent's remotes, and one far off cannot be helped.
        let spacing = [0, 60, 90, 100, 90, 75, 60].get(setting.range as usize).copied().unwrap_or(30);
        let expansion = is_free * economy * spacing / 100 * (50 + setting.open.min(50)) / 100;
        let remote = is_free * (sources * 50).min(100) * logistics / 100;
        let military = dossier.holder.as_ref().map_or(0, |holder| (20 + holder.level * 10) * logistics / 100);
        let threat = threat(dossier, now);
        let overall = (economy + logistics + 2 * expansion.max(remote)) / 4 * (100 - threat) / 100;
        let advice = match () {
            _ if setting.range == 0 => Advice::Ours,
            _ if threat >= AVOID_FROM => Advice::Avoid,
            _ if dossier.holder.is_some() || dossier.core => Advice::Watch,
            _ if !dossier.deposits.is_empty() => Advice::Prospect,
            _ if expansion >= 70 && expansion > remote => Advice::Expand,
            _ if remote >= 20 => Advice::Harvest,
            _ => Advice::Ignore,
        };
        Assessment {
            observation: dossier.observation,
            economy,
            threat,
            logistics,
            expansion,
            remote,
            military,
            overall,
            advice,
            range: Some(setting.range),
        }
    }
}

fn threat(dossier: &Dossier, now: u32) -> u32 {
    let fortified = if dossier.towers > 0 || dossier.keepers { 80 + 4 * dossier.towers } else { 0 };
    let present = dossier.hostiles.map_or(0, |force| AVOID_FROM + (force.attack + force.ranged + force.heal) / 20);
    let past = dossier.past_hostiles.filter(|force| is_within(now, force.until, PAST_THREAT_TICKS));
    let lingering = past.map_or(0, |force| if force.invaders { 5 } else { 25 }) + 30 * u32::from(dossier.core);
    fortified.max(present).max(lingering + 15 * u32::from(dossier.holder.is_some())).min(100)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::services::intel::{Holder, SourceFact};

    fn assess(range: u32, change: impl FnOnce(&mut Dossier)) -> Assessment {
        let sources = vec![SourceFact::default(); 2];
        let mut dossier = Dossier { sources, controller: Some(Tile::CENTRE), ..Dossier::default() };
        change(&mut dossier);
        Assessment::score(&dossier, Setting { range, open: 70, swamp: 10 }, 100)
    }

    #[test]
    fn a_near_room_is_for_harvest_and_a_farther_one_for_a_colony() {
        assert_eq!(
            [0, 1, 3].map(|range| assess(range, |_| {}).advice),
            [Advice::Ours, Advice::Harvest, Advice::Expand]
        );
    }

    #[test]
    fn threat_lowers_the_overall_score_and_leaves_the_economy() {
        let (calm, towered) = (assess(1, |_| {}), assess(1, |dossier| dossier.towers = 1));
        assert_eq!((towered.economy, towered.advice), (calm.economy, Advice::Avoid));
        assert!(towered.overall < calm.overall / 4);
        let held = assess(1, |dossier| dossier.holder = Some(Holder::default()));
        assert_eq!((held.remote, held.expansion, held.advice), (0, 0, Advice::Watch));
    }
}
