//! What the plan asks for that the room lacks. Nothing here is saved: each answer comes from the live room.

use super::orders::barrier_orders;
use super::settings::ConstructionSettings;
use super::{Domain, HaulingWants, Item, Ticket, Yard, paves_only_swamps, respite};
use crate::colony::hauling::LinkClass;
use crate::colony::layout::{LayoutSettings, can_share};
use crate::kernel::game::{Ground, StructureType, Tile};
use crate::kernel::reasons::Named;
use crate::kernel::settings::Settings;
use crate::kernel::world::Structure;

#[derive(Default)]
pub(super) struct Wants {
    /// The game would accept each of these now.
    pub ready: Vec<Ticket>,
    /// A former owner's structures that keep the others back.
    pub in_the_way: Vec<Structure>,
}

/// The level from which the settings let a kind be built.
pub(super) fn first_level(settings: &Settings, hauling: HaulingWants, kind: StructureType) -> u32 {
    let (settings, layout) = (settings.of::<ConstructionSettings>(), settings.of::<LayoutSettings>());
    match kind {
        StructureType::Container => settings.containers_from - u32::from(hauling.early_containers),
        StructureType::Road => settings.roads_from,
        StructureType::Rampart => {
            settings.ramparts_from.min(settings.controller_ramparts_from).min(layout.perimeter_from)
        }
        _ => 1,
    }
}

impl Yard<'_> {
    pub fn ticket(&self, item: Item) -> Ticket {
        Ticket::new(self.room.name, item, self.plan.revision())
    }

    /// Every place for a kind at this level, filled or not, in the order of building.
    fn places(&self, kind: StructureType) -> Vec<Ticket> {
        let (room, plan) = (self.room, self.plan);
        let is_put_off = respite::covers(kind) && respite::ticks(room, self.settings) > 0;
        if room.level() < first_level(self.settings, self.hauling, kind) || is_put_off {
            let is_early = kind == StructureType::Container && self.hauling.controller_container && room.level() > 1;
            let pad = plan.controller_pad().filter(|_| is_early);
            return pad.into_iter().map(|tile| self.ticket(Item::build(kind, tile))).collect();
        }
        if matches!(kind, StructureType::Rampart | StructureType::Wall) {
            return barrier_orders(*self)
                .into_iter()
                .filter(|order| order.item.kind == kind)
                .map(|order| order.ticket(room.name))
                .collect();
        }
        // Other kinds are held back by their limit alone, so that a later slot can stand in for a blocked one.
        let by_level = matches!(kind, StructureType::Road | StructureType::Container);
        let slots = plan.slots_of(kind).filter(|slot| !by_level || slot.level <= room.level());
        let mut tiles: Vec<Tile> = slots.map(|slot| slot.tile).collect();
        for &tile in self.arterials.iter().filter(|_| kind == StructureType::Road) {
            if !tile.is_edge() && !room.terrain.is_wall(tile) && !plan.is_reserved(tile) && !tiles.contains(&tile) {
                tiles.push(tile);
            }
        }
        if kind == StructureType::Road {
            if paves_only_swamps(room, self.settings) {
                tiles.retain(|&tile| room.terrain.at(tile) == Ground::Swamp && self.arterials.contains(&tile));
            }
            tiles.sort_by_cached_key(|tile| self.arterials.iter().take_while(|&busier| busier != tile).count());
        }
        if kind == StructureType::Link {
            tiles.retain(|_| !self.hauling.is_surveying);
            self.add_border_link(&mut tiles);
        }
        tiles.into_iter().map(|tile| self.ticket(Item::build(kind, tile))).collect()
    }

    /// It comes before the plan's links, after one for it to send to. The controller's is best for that.
    fn add_border_link(&self, tiles: &mut Vec<Tile>) {
        let Some(border) = self.hauling.border_link else { return };
        let is_built = |tile| self.is_built(Item::build(StructureType::Link, tile));
        let receivers = [LinkClass::Controller, LinkClass::Storage]
            .map(|class| tiles.iter().copied().find(|&tile| LinkClass::at(self.room, tile) == Some(class)));
        let mut receivers = receivers.into_iter().flatten();
        let receiver = receivers.clone().find(|&tile| is_built(tile)).or(receivers.next());
        if let Some(receiver) = receiver {
            tiles.retain(|&tile| tile != receiver);
            tiles.splice(..0, [receiver, border]);
        }
    }

    /// Whether the plan, an order or a route has this item at any level.
    pub fn is_planned(&self, item @ Item { kind, tile, .. }: Item) -> bool {
        match kind {
            StructureType::Rampart | StructureType::Wall => {
                barrier_orders(*self).iter().any(|order| order.item == item)
            }
            StructureType::Link if LinkClass::at(self.room, tile) == Some(LinkClass::Border) => true,
            _ => self.plan.has(kind, tile) || (kind == StructureType::Road && self.arterials.contains(&tile)),
        }
    }

    pub fn is_built(&self, Item { kind, tile, .. }: Item) -> bool {
        self.room.structure_at(kind, tile).is_some_and(|structure| !self.plan.is_foreign(structure))
    }

    /// What stands on an item's tile and would keep it from being built or used.
    pub fn blockers(&self, Item { kind, tile, .. }: Item) -> impl Iterator<Item = &Structure> {
        self.room.structures().iter().filter(move |s| {
            s.tile == tile
                && match s.kind {
                    StructureType::Rampart => self.plan.is_foreign(s),
                    other => !can_share(kind, other) || (kind == StructureType::Road && other.is_obstacle()),
                }
        })
    }

    pub fn wants_of(&self, kind: StructureType) -> Wants {
        let (room, plan) = (self.room, self.plan);
        let foreign = || room.all(kind).iter().filter(|s| plan.is_foreign(s));
        // The game's limit counts every owner's structures and sites.
        let counted = room.all(kind).len() + room.sites().iter().filter(|site| site.kind == kind).count();
        let limit = kind.controller_structures(room.level()) as usize;
        let has_site = |tile| room.sites().binary_search_by_key(&tile, |site| site.tile).is_ok();
        let is_open = |&Ticket { item, .. }: &Ticket| {
            !self.is_built(item) && !has_site(item.tile) && self.blockers(item).all(|s| plan.is_foreign(s))
        };
        let allowed = (limit + foreign().count()).saturating_sub(counted);
        let open: Vec<Ticket> = self.places(kind).into_iter().filter(is_open).take(allowed).collect();
        let clear = open.iter().filter(|ticket| self.blockers(ticket.item).next().is_none());
        // Past the limit the game switches off the spawns and extensions farthest from the controller, ours too.
        let switches_off =
            matches!(kind, StructureType::Spawn | StructureType::Extension) && room.mine(kind).next().is_some();
        let over_limit =
            if open.is_empty() && !switches_off { 0 } else { (counted + open.len()).saturating_sub(limit) };
        let on_tiles = open.iter().flat_map(|ticket| self.blockers(ticket.item));
        Wants {
            ready: clear.take(limit.saturating_sub(counted)).copied().collect(),
            in_the_way: on_tiles.chain(foreign().take(over_limit)).copied().collect(),
        }
    }

    pub fn wants(&self, domain: Domain) -> Wants {
        let mut all = Wants::default();
        for mut wants in domain.kinds().iter().map(|&kind| self.wants_of(kind)) {
            all.ready.append(&mut wants.ready);
            all.in_the_way.append(&mut wants.in_the_way);
        }
        all
    }

    /// A former owner's structures that take a needed tile, bar a way to work or use up a limit.
    pub fn in_the_way(&self) -> Vec<Structure> {
        let (room, plan) = (self.room, self.plan);
        if !room.structures().iter().any(|s| plan.is_foreign(s)) {
            return Vec::new();
        }
        let mut needed: Vec<Structure> = Domain::ALL.iter().flat_map(|&domain| self.wants(domain).in_the_way).collect();
        let walked = |tile| {
            let ways =
                plan.slots().iter().filter(|slot| matches!(slot.kind, StructureType::Road | StructureType::Container));
            ways.filter(|slot| slot.level <= room.level()).any(|slot| slot.tile == tile)
                || plan.filler_spot() == Some(tile)
        };
        let bars = |s: &Structure| s.kind.is_obstacle() || s.kind == StructureType::Rampart;
        let barring = |s: &&Structure| bars(s) && (plan.is_leftover(s) || (plan.is_foreign(s) && walked(s.tile)));
        needed.extend(room.structures().iter().filter(barring));
        // Nothing can be taken out from under a stranger's rampart.
        let is_needed = |s: &&Structure| {
            needed
                .iter()
                .any(|n| n == *s || (n.tile == s.tile && s.kind == StructureType::Rampart && plan.is_foreign(s)))
        };
        room.structures().iter().filter(is_needed).filter(|s| s.kind.construction_cost().is_some()).copied().collect()
    }

    /// All that could be done now, as the operator would approve it.
    pub fn tickets(&self) -> Vec<Ticket> {
        let clearing =
            self.in_the_way().into_iter().map(|s| self.ticket(Item { clears: true, kind: s.kind, tile: s.tile }));
        clearing.chain(Domain::ALL.iter().flat_map(|&domain| self.wants(domain).ready)).collect()
    }
}
