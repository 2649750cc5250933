//! The build order for a remote source's container.
//!
//! An order is a revision and a snapshot of what it rests on: the source, its spot, and whether the room is reserved,
//! which doubles the yield that must repay it. A change to any of those, or the loss of what it built, supersedes it.
//! The next order is then weighed afresh.

use super::Objective;
use super::economics::Kit;
use super::works::{Pass, price};
use crate::colony::roles::HARVESTER;
use crate::kernel::game::{Pos, RoomName, StructureType, Tile};
use crate::kernel::signals::Fingerprint;
use crate::kernel::world::{Intent, Property, Room, Site};
use crate::missions::Home;

const CONTAINER: StructureType = StructureType::Container;
/// A keeper that reaches the seat before it dies treads out a site there in each cycle, sooner than one can be built.
const MOST_TRAMPLED: u32 = 2;

impl Objective {
    fn order_fingerprint(&self, reserved: bool) -> u32 {
        let snapshot = Fingerprint::default().bytes(self.source.as_bytes()).number(self.spot.index() as u32);
        snapshot.number(reserved.into()).number(self.revision).value() >> 8
    }
}

fn site_at(room: &Room, tile: Tile) -> Option<&Site> {
    room.my_sites().find(|site| (site.kind, site.tile) == (CONTAINER, tile))
}

/// The live room's word, right before a site is placed.
fn takes_site(room: &Room, spot: Tile) -> bool {
    let is_ours = room.controller().is_none_or(|it| it.owner.is_none() && (it.reserver.is_none() || it.reserved_by_us));
    let is_safe = !room.foreign_creeps().iter().any(|foreign| foreign.is_armed() && !foreign.is_keeper());
    is_ours && is_safe && room.is_walkable(spot) && room.sites().iter().all(|site| site.tile != spot)
}

impl Pass<'_> {
    /// Nothing is decided about a room that is out of sight.
    pub fn order_container(&mut self, objective: &mut Objective, room: RoomName, reserved: bool) {
        let (world, spot) = (self.home.world, Pos::new(room, objective.spot));
        let Some(room) = world.room(room) else { return };
        let (site, stands) = (site_at(room, spot.tile), room.structure_at(CONTAINER, spot.tile).is_some());
        let is_current = objective.container == Some(objective.order_fingerprint(reserved));
        let is_lost = is_current && objective.is_order_begun && !stands && site.is_none();
        objective.trampled = if stands { 0 } else { objective.trampled + u32::from(is_lost) };
        if is_lost || !is_current {
            let was_funded = objective.container.take().is_some() && !is_lost;
            // Energy that is in a site already is not given up.
            let is_sunk = stands || site.is_some_and(|site| world.property(site.handle, Property::Progress) > 0);
            objective.awaits_container = !is_sunk && self.repays(objective, reserved);
            let post = room.pos(objective.tile);
            if is_sunk || (objective.awaits_container && (was_funded || self.may_begin_container(post))) {
                objective.awaits_container = false;
                objective.revision += 1;
                objective.container = Some(objective.order_fingerprint(reserved));
            }
            self.remove_superseded(objective, room);
        }
        let is_begun = stands || site.is_some();
        objective.is_order_begun =
            objective.container.is_some() && (is_begun || (takes_site(room, spot.tile) && self.place(spot, CONTAINER)));
    }

    /// Without a Storage they are built one by one: a source yields nothing meanwhile, and its haulers need other work.
    /// The turn goes to one whose harvester can start at once.
    fn may_begin_container(&mut self, source: Pos) -> bool {
        let Home { world, room, roster, depots, .. } = self.home;
        let can_build = || roster.in_slot(world, room.name, HARVESTER.at(source)).any(|it| it.abilities.capacity > 0);
        let has_turn = depots.storage.is_some() || (!self.builds_container && can_build());
        let may = has_turn && self.fund(price(CONTAINER));
        self.builds_container |= may;
        may
    }

    fn repays(&self, objective: &Objective, reserved: bool) -> bool {
        let kit = |container| Kit { container, ..objective.kit(reserved) };
        let is_in_vain = objective.has_keeper && objective.trampled >= MOST_TRAMPLED;
        let price = objective.estimate.worth_at_home(price(CONTAINER));
        !is_in_vain && self.is_worth(objective, kit(false), (objective.way.unwrap_or_default(), kit(true)), price)
    }

    /// Takes back the site of an order that no longer holds. One that the operator placed stays.
    fn remove_superseded(&self, objective: &Objective, room: &Room) {
        let is_anothers =
            |tile: Tile| room.sources().iter().any(|it| it.tile != objective.tile && it.tile.range(tile) <= 1);
        let is_ordered = |tile| objective.container.is_some() && tile == objective.spot;
        let sites = objective.tile.neighbours().filter(|&tile| tile == objective.spot || !is_anothers(tile));
        for site in sites.filter(|&tile| !is_ordered(tile)).filter_map(|tile| site_at(room, tile)) {
            if self.placed.contains(&room.pos(site.tile)) {
                let _ = self.home.world.act(Intent::RemoveSite { site: site.handle });
            }
        }
    }
}
