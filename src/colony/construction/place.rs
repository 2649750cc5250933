//! Places sites, at a pace that the colony can follow.

use super::settings::ConstructionSettings;
use super::{BuildBlocker, ColonyConstruction, Domain, Inputs, Item, Ticket, Yard};
use crate::colony::layout::CRITICAL;
use crate::kernel::game::constants::MAX_CONSTRUCTION_SITES;
use crate::kernel::game::formulas::nuke_damage;
use crate::kernel::game::{StructureType, Tick, Tile};
use crate::kernel::settings::Authority;
use crate::kernel::world::{Intent, Refused, Room, World};

/// Ticks before a full quota is tried again.
const QUOTA_RETRY: u32 = 100;
/// A new rampart has one hit, so only this many are begun at a time.
const OPEN_RAMPARTS: u32 = 2;
/// `ERR_FULL`: the account's own count leaves out the sites placed in this tick.
const FULL: i32 = -8;
/// Sites remembered as our own doing. No more can exist.
const MOST_PLACED: usize = MAX_CONSTRUCTION_SITES as usize;

pub(super) fn quota_is_full(world: &World) -> bool {
    world.account().sites >= MAX_CONSTRUCTION_SITES
}

impl ColonyConstruction {
    pub(super) fn place(&mut self, world: &World, room: &Room, item: Item) -> Result<(), BuildBlocker> {
        let placed = match quota_is_full(world) {
            true => Err(Refused::Game(FULL)),
            false => world.act(Intent::PlaceSite { pos: room.pos(item.tile), kind: item.kind }),
        };
        match placed {
            Ok(()) => {
                if self.placed.len() < MOST_PLACED && !self.placed.contains(&item) {
                    self.placed.push(item);
                }
                self.totals.placed += 1;
                self.unsaved = true;
                Ok(())
            }
            Err(Refused::Game(FULL)) => {
                self.quota_full.stamp(world.time);
                Err(quota_hold(world.time))
            }
            Err(Refused::Game(code)) => Err(BuildBlocker::GameRefused { item, code }),
            // Another item took the tile in this tick.
            Err(_) => Ok(()),
        }
    }

    /// Places what a domain lacks, and tells what keeps back the rest.
    pub(super) fn plan_domain(
        &mut self,
        world: &World,
        yard: Yard,
        domain: Domain,
        inputs: &Inputs,
    ) -> Option<BuildBlocker> {
        self.remove_unwanted(world, yard, domain);
        let mut wants = yard.wants(domain);
        let waiting = wants.ready.len();
        let sites = || yard.room.my_sites().filter(|site| domain.kinds().contains(&site.kind));
        let room_for = (allowance(yard, domain, inputs) as usize).saturating_sub(sites().count());
        if waiting == 0 {
            return (!wants.in_the_way.is_empty()).then_some(BuildBlocker::InTheWay { count: wants.in_the_way.len() });
        } else if yard.settings.of::<ConstructionSettings>().authority == Authority::Manual {
            return Some(BuildBlocker::NeedsApproval { waiting });
        } else if yard.room.mine(StructureType::Spawn).next().is_none() {
            return Some(BuildBlocker::NoSpawn);
        } else if inputs.is_trampled {
            return Some(BuildBlocker::Trampled { waiting });
        } else if !self.quota_full.is_due(world.time, QUOTA_RETRY) {
            return self.quota_full.last().map(quota_hold);
        } else if domain.is_optional() && !inputs.may_spend {
            let nukes = if domain == Domain::Defenses { world.host().nukes(yard.room.name) } else { Vec::new() };
            wants.ready.retain(|&Ticket { item, .. }| {
                yard.shields.contains(&item.tile) || is_shield(yard.room, &nukes, item.tile)
            });
            if wants.ready.is_empty() {
                return Some(BuildBlocker::NoSpending { domain, waiting });
            }
        }
        let (mut placed, mut refusal) = (0, None);
        for ticket in &wants.ready {
            // One tile that the game refuses must not hold up the rest.
            let has_turn = placed < room_for || (inputs.staffed && self.hastened.contains(&ticket.item));
            if has_turn && !matches!(refusal, Some(BuildBlocker::QuotaFull { .. })) {
                match self.place(world, yard.room, ticket.item) {
                    Ok(()) => placed += 1,
                    Err(hold) => refusal = Some(hold),
                }
            }
        }
        refusal.or(match waiting - placed {
            0 => None,
            waiting if inputs.staffed => Some(BuildBlocker::Paced { open: sites().count() + placed, waiting }),
            waiting => Some(BuildBlocker::Unstaffed { waiting }),
        })
    }

    /// Takes back the sites that we placed and no plan wants any more. Any other site of ours is the operator's.
    fn remove_unwanted(&mut self, world: &World, yard: Yard, domain: Domain) {
        for site in yard.room.my_sites().filter(|site| domain.kinds().contains(&site.kind)) {
            let item = Item::build(site.kind, site.tile);
            if self.placed.contains(&item) && !yard.is_planned(item) {
                self.totals.removed += u32::from(world.act(Intent::RemoveSite { site: site.handle }).is_ok());
            }
        }
    }
}

/// Whether a rampart here would cover a critical structure under a nuke. That cannot wait for permission to spend.
fn is_shield(room: &Room, nukes: &[(Tile, u32)], tile: Tile) -> bool {
    nukes.iter().any(|&(at, _)| nuke_damage(at.range(tile)) > 0)
        && CRITICAL.iter().any(|&kind| room.structure_at(kind, tile).is_some())
}

fn quota_hold(since: Tick) -> BuildBlocker {
    BuildBlocker::QuotaFull { sites: MAX_CONSTRUCTION_SITES, retry: since + QUOTA_RETRY }
}

/// How many of a domain's sites may be open at once.
fn allowance(yard: Yard, domain: Domain, inputs: &Inputs) -> u32 {
    let settings = yard.settings.of::<ConstructionSettings>();
    match domain {
        Domain::Core if !inputs.staffed => 1,
        _ if !inputs.staffed => 0,
        Domain::Roads => settings.open_roads,
        Domain::Defenses => OPEN_RAMPARTS,
        // Each of these takes thousands of ticks to pay for.
        Domain::Industry => 1,
        _ => settings.open_sites.min(inputs.workers.max(1) + 1),
    }
}
