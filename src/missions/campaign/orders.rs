//! The operator's orders to guard and to attack a room.

use super::blocker::{End, OrderError};
use super::candidates::best_home;
use super::{Aim, Campaign, Campaigns, MOST_CAMPAIGNS};
use crate::colony::defense::{Diplomacy, is_npc};
use crate::kernel::game::{Pos, RoomName, Tick, Tile};
use crate::kernel::world::World;
use crate::services::intel::Intel;

/// The most rooms that a squad is sent on an order.
const ORDER_RANGE: u32 = 10;

/// The campaign that an order would be. It changes nothing.
pub(super) fn draft(
    world: &World,
    intel: &Intel,
    diplomacy: &Diplomacy,
    aim: Aim,
    room: RoomName,
) -> Result<Campaign, OrderError> {
    let dossier = intel.dossier(room);
    let holder = dossier.and_then(|it| it.present_holder(world.time)).filter(|holder| !is_npc(&holder.name));
    let stronghold = dossier.and_then(|it| it.stronghold).filter(|_| aim == Aim::Attack);
    let (name, is_friend) =
        holder.map_or((String::new(), false), |it| (it.name.clone(), diplomacy.is_friend(&it.name)));
    let home = match holder {
        _ if world.is_colony(room) => return Err(OrderError::Ours { room }),
        _ if world.terrain(room).is_none() => return Err(OrderError::NoRoom { room }),
        _ if intel.is_avoided(room) => return Err(OrderError::Avoided { room }),
        Some(_) if aim == Aim::Attack && is_friend => return Err(OrderError::Friend { name }),
        Some(holder) if aim == Aim::Guard && holder.level > 0 && !is_friend => {
            return Err(OrderError::Foreign { name });
        }
        None if aim == Aim::Attack && dossier.is_some() && stronghold.is_none() => {
            return Err(OrderError::Nobody { room });
        }
        _ => best_home(&mut world.colonies(), room, ORDER_RANGE).ok_or(OrderError::NoColony { most: ORDER_RANGE })?,
    };
    let tile = stronghold.map(|it| it.tile).or(dossier.and_then(|it| it.controller).filter(|_| aim == Aim::Attack));
    let aim = if stronghold.is_some() { Aim::Stronghold } else { aim };
    let mut campaign = Campaign::new(aim, home.name, Pos::new(room, tile.unwrap_or(Tile::CENTRE)), world.time);
    campaign.state.foe = holder.filter(|_| aim == Aim::Attack).map(|_| name);
    Ok(campaign)
}

impl Campaigns {
    /// Lists a draft, unless the same is listed. A mere question displaces nothing that is under way.
    pub(super) fn enlist(
        &mut self,
        draft: Campaign,
        is_ordered: bool,
        now: Tick,
    ) -> Result<Option<&mut Campaign>, OrderError> {
        let room = draft.place.room;
        match self.index_of(room) {
            Some(index) if self.campaigns[index].aim == draft.aim => {}
            Some(_) if !is_ordered => return Ok(None),
            Some(index) => {
                self.end(index, End::Cancelled, now);
                self.campaigns.push(draft);
            }
            None if self.campaigns.len() >= MOST_CAMPAIGNS => return Err(OrderError::TooMany { most: MOST_CAMPAIGNS }),
            None => self.campaigns.push(draft),
        }
        self.dirty.mark();
        let mut campaign = self.campaigns.iter_mut().find(|campaign| campaign.place.room == room);
        if let Some(Campaign { state, .. }) = &mut campaign {
            (state.is_ordered, state.since) = (state.is_ordered || is_ordered, now);
        }
        Ok(campaign)
    }

    /// Takes back the operator's order for a room, and tells whether there was one.
    pub fn call_off(&mut self, room: RoomName, aim: Aim, now: Tick) -> bool {
        let is_meant =
            |it: &Campaign| it.aim == aim || (aim == Aim::Attack && it.aim == Aim::Stronghold && it.state.is_ordered);
        let index = self.index_of(room).filter(|&index| is_meant(&self.campaigns[index]));
        index.inspect(|&index| self.end(index, End::Cancelled, now)).is_some()
    }
}
