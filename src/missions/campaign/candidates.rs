//! The campaigns that the bot weighs by itself.

use super::blocker::End;
use super::settings::CampaignSettings;
use super::{Aim, Campaign, Campaigns, MOST_CAMPAIGNS, Phase};
use crate::kernel::game::{Pos, RoomName, StructureType, Tile, room_distance};
use crate::kernel::world::Room;
use crate::missions::{Home, Overrun, Walled};

/// A room whose campaign failed or was cancelled is left alone this long, and one where it was won for a moment.
pub const BAR_TICKS: (u32, u32) = (20_000, 50);
/// The level from which a colony has the labs and the spawns for a stronghold.
const STRONGHOLD_LEVEL: u32 = 7;
/// What a squad has over guards is its boosts, which take labs.
const RELIEF_LEVEL: u32 = 6;
/// Candidates leave this much of the list to the operator's orders.
const KEPT_FOR_ORDERS: usize = 10;

/// The most grown colony in range that has a spawn, and of those the nearest.
pub fn best_home<'w>(colonies: &mut dyn Iterator<Item = &'w Room>, room: RoomName, range: u32) -> Option<&'w Room> {
    let able =
        colonies.filter(|it| room_distance(it.name, room) <= range && it.mine(StructureType::Spawn).next().is_some());
    able.min_by_key(|it| (u32::MAX - it.level(), room_distance(it.name, room)))
}

impl Campaigns {
    fn propose(&mut self, home: Home, aim: Aim, place: Pos) -> Option<&mut Campaign> {
        let now = home.world.time;
        let bar = |end| if end == End::Won { BAR_TICKS.1 } else { BAR_TICKS.0 };
        let is_barred = self
            .endings
            .iter()
            .any(|it| (it.aim, it.room) == (aim, place.room) && now.wrapping_sub(it.tick) < bar(it.end));
        if self.index_of(place.room).is_none() && !is_barred && self.campaigns.len() < MOST_CAMPAIGNS - KEPT_FOR_ORDERS
        {
            self.campaigns.push(Campaign::new(aim, home.room.name, place, now));
            self.dirty.mark();
        }
        self.campaigns.iter_mut().find(|campaign| (campaign.aim, campaign.place.room) == (aim, place.room))
    }

    pub(super) fn list_spoils(&mut self, home: Home) {
        let (world, range) = (home.world, home.settings.of::<CampaignSettings>().range);
        for (room, dossier) in home.intel.dossiers().filter(|(_, it)| it.stronghold.is_some() || it.abandoned.is_some())
        {
            let stronghold =
                dossier.stronghold.filter(|it| world.time < it.collapses && home.room.level() >= STRONGHOLD_LEVEL);
            let store = dossier
                .abandoned
                .filter(|_| home.room.storage().is_some() && dossier.friends_use(world.time).is_none());
            let spoils = stronghold.map(|it| (Aim::Stronghold, it.tile)).or(store.map(|tile| (Aim::Salvage, tile)));
            let is_ours = best_home(&mut world.colonies(), room, range).is_some_and(|it| it.name == home.room.name);
            if let Some((aim, tile)) = spoils.filter(|_| is_ours && !home.intel.is_avoided(room)) {
                self.propose(home, aim, Pos::new(room, tile));
            }
        }
    }

    pub(super) fn list_raids(&mut self, home: Home, overrun: &[Overrun]) {
        let is_awaited = |campaign: &Campaign| overrun.iter().any(|it| it.room == campaign.place.room);
        let proposed = (Aim::Relief, home.room.name, Phase::Proposed);
        self.campaigns.retain(|it| (it.aim, it.home, it.state.phase) != proposed || is_awaited(it));
        for &Overrun { room, worth } in overrun.iter().filter(|_| home.room.level() >= RELIEF_LEVEL) {
            if let Some(campaign) = self.propose(home, Aim::Relief, Pos::new(room, Tile::CENTRE)) {
                campaign.state.gain = worth;
            }
        }
    }

    /// Walls are broken only where nobody holds the room.
    pub(super) fn list_walls(&mut self, home: Home, walled: &[Walled]) {
        let (name, now) = (home.room.name, home.world.time);
        let is_awaited = |campaign: &Campaign| walled.iter().any(|it| it.wall.room == campaign.place.room);
        self.campaigns
            .retain(|it| (it.aim, it.home, it.state.phase) != (Aim::Walls, name, Phase::Proposed) || is_awaited(it));
        for &Walled { place, wall, worth } in walled.iter().filter(|it| !home.world.is_colony(it.wall.room)) {
            let is_free = home
                .intel
                .dossier(wall.room)
                .is_some_and(|it| it.present_holder(now).is_none() && it.friends_use(now).is_none());
            let place = if place.room == wall.room { place } else { wall };
            if is_free && let Some(campaign) = self.propose(home, Aim::Walls, place) {
                campaign.state.gain = worth.unwrap_or(0.0).max(campaign.state.gain);
                campaign.state.is_ordered |= worth.is_none();
            }
        }
    }
}
