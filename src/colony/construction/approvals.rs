//! The operator's word on single items. It needs no lease, and is checked again when it is carried out.

use super::orders::Walls;
use super::place::quota_is_full;
use super::rescue::lacks_spawn;
use super::{ColonyConstruction, Construction, Domain, Stale, Ticket, Yard};
use crate::colony::layout::Layouts;
use crate::kernel::game::StructureType;
use crate::kernel::settings::Settings;
use crate::kernel::world::{Room, World};

const MOST_APPROVED: usize = 100;

/// `Ok` when exactly this ticket could be carried out now; else what has changed.
fn check(yard: Yard, current: &[Ticket], ticket: Ticket) -> Result<(), Stale> {
    let item = ticket.item;
    if let Some(&fresh) = current.iter().find(|fresh| fresh.item == item) {
        return if fresh == ticket { Ok(()) } else { Err(Stale::Superseded { fresh }) };
    }
    Err(if item.clears {
        Stale::Gone { item }
    } else if yard.is_built(item) {
        Stale::Built { item }
    } else if let Some(site) = yard.room.sites().iter().find(|site| site.tile == item.tile) {
        Stale::Placed { item, site: site.kind }
    } else if !yard.is_planned(item) {
        Stale::Unplanned { item }
    } else if let Some(blocker) = yard.blockers(item).next() {
        Stale::Blocked { item, by: blocker.kind }
    } else if !matches!(item.kind, StructureType::Rampart | StructureType::Wall) && yard.ticket(item) != ticket {
        Stale::Postponed { item }
    } else {
        Stale::NotAllowed { item, level: yard.room.level() }
    })
}

impl Construction {
    fn yard<'a>(&'a self, room: &'a Room, layouts: &'a Layouts, settings: &'a Settings) -> Option<Yard<'a>> {
        let colony = self.colonies.get(room.name);
        let (arterials, walls) = colony.map_or((&[][..], Walls::NONE), |colony| (&colony.arterials, &colony.walls));
        let shields = colony.map_or(&[][..], |colony| &colony.shields);
        let hauling = colony.map(|colony| colony.hauling).unwrap_or_default();
        Some(Yard { room, plan: layouts.plan(room.name)?, settings, arterials, hauling, walls, shields })
    }

    /// All that could be placed or cleared in a colony now, most wanted first.
    pub fn proposals(&self, room: &Room, layouts: &Layouts, settings: &Settings) -> Vec<Ticket> {
        self.yard(room, layouts, settings).map(|yard| yard.tickets()).unwrap_or_default()
    }

    /// The approvals that wait to be carried out.
    pub fn approved(&self, room: &Room) -> &[Ticket] {
        self.colonies.get(room.name).map_or(&[], |colony| &colony.approved)
    }

    /// Approves the item with exactly this id. A refusal changes nothing.
    pub fn approve(
        &mut self,
        world: &World,
        layouts: &Layouts,
        settings: &Settings,
        id: &str,
    ) -> Result<Ticket, Stale> {
        let ticket = Ticket::parse(id).ok_or(Stale::NotATicket)?;
        let yard = world.room(ticket.room).and_then(|room| self.yard(room, layouts, settings.at(room.name)));
        let yard = yard.ok_or(Stale::NoPlan { room: ticket.room })?;
        check(yard, &yard.tickets(), ticket)?;
        let colony = self.colonies.entry(ticket.room);
        if colony.approved.len() >= MOST_APPROVED {
            return Err(Stale::TooMany { most: MOST_APPROVED });
        }
        if !colony.approved.contains(&ticket) {
            colony.approved.push(ticket);
        }
        colony.errands = Default::default();
        self.dirty.mark();
        Ok(ticket)
    }
}

impl ColonyConstruction {
    /// Carries out what was approved. What the quota or a hauler holds up stays for the next turn.
    pub(super) fn carry_out_approved(&mut self, world: &World, yard: Yard) {
        let current = yard.tickets();
        for ticket in std::mem::take(&mut self.approved) {
            let stays = match check(yard, &current, ticket) {
                Ok(()) if ticket.item.clears => true,
                Ok(())
                    if ticket.item.kind == StructureType::Spawn && lacks_spawn(yard.room) && quota_is_full(world) =>
                {
                    self.make_room_in_quota(world);
                    true
                }
                Ok(()) => self.place(world, yard.room, ticket.item).is_err(),
                Err(Stale::Gone { .. } | Stale::Built { .. }) => false,
                Err(stale) => {
                    log::warn!("the approval of {ticket} is dropped as {stale}");
                    false
                }
            };
            self.approved.extend(stays.then_some(ticket));
            self.unsaved |= !stays;
        }
        if self.approved.iter().any(|ticket| ticket.item.clears) {
            self.holds[Domain::Clearing] = self.clear_the_way(world, yard);
        }
    }
}
