//! Removes a former owner's structures that are in the way, once they are empty.

use serde::{Deserialize, Serialize};

use super::demolition::INTRUDERS;
use super::wants::Yard;
use super::{Colony, Hold, Item};
use crate::game::constants::CARRY_CAPACITY;
use crate::game::{Kind, Tick, Tile};
use crate::settings::Authority;
use crate::world::{Intent, Refused, Room, Structure, World};

/// A stock that does not fall is waited for one tick per this many units, within [`PATIENCE`].
const UNITS_PER_TICK: u32 = 10;
const PATIENCE: (u32, u32) = (150, 1500);

/// The least that a structure has held, and since when.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Emptying(Tile, u32, Tick);

/// What haulers could still take out of it.
fn goods(world: &World, structure: &Structure) -> u32 {
    match structure.kind {
        Kind::Nuker | Kind::Wall | Kind::Rampart | Kind::Observer | Kind::Extractor => 0,
        // A spawn refills itself by one a tick, and would never read empty.
        Kind::Spawn => Some(world.energy(structure.handle)).filter(|&energy| energy >= CARRY_CAPACITY).unwrap_or(0),
        _ => world.stock(structure.handle).total(),
    }
}

impl Colony {
    /// Demolishes those of `structures` that are ready and that `allowed` lets go. The rest are left to haulers.
    pub(super) fn clear(
        &mut self,
        world: &World,
        room: &Room,
        structures: &[Structure],
        allowed: &dyn Fn(Item) -> bool,
    ) -> Option<Hold> {
        let before = std::mem::take(&mut self.emptying);
        self.clearing.clear();
        let (mut hold, mut unapproved) = (None, 0);
        for structure in structures {
            let item = Item { clears: true, kind: structure.kind, tile: structure.tile };
            let left = goods(world, structure);
            if left > 0 {
                let stalled = before.iter().find(|&&Emptying(tile, least, _)| tile == item.tile && least <= left);
                let record = stalled.copied().unwrap_or(Emptying(item.tile, left, world.time));
                self.emptying.push(record);
                self.clearing.push(*structure);
                if world.time.saturating_sub(record.2) < (left / UNITS_PER_TICK).clamp(PATIENCE.0, PATIENCE.1) {
                    continue;
                }
            }
            if !allowed(item) {
                unapproved += 1;
                continue;
            }
            match world.act(Intent::Destroy { structure: structure.handle }) {
                Ok(()) => {
                    log::info!("{}: cleared a former owner's {} at {}", room.name, item.kind, item.tile);
                    self.totals.cleared += 1;
                }
                Err(Refused::Game(INTRUDERS)) => hold = Some(Hold::Intruders),
                Err(Refused::Game(code)) => hold = Some(Hold::GameRefused { item, code }),
                Err(_) => {}
            }
        }
        self.unsaved |= self.emptying != before;
        let needs_approval = (unapproved > 0).then_some(Hold::NeedsApproval { waiting: unapproved });
        hold.or(needs_approval).or((!self.clearing.is_empty()).then_some(Hold::Emptying { count: self.clearing.len() }))
    }

    /// The clearing domain's pass.
    pub(super) fn clear_the_way(&mut self, world: &World, yard: Yard) -> Option<Hold> {
        // A stranger's site takes a tile and counts against our limits, and holds nothing.
        for site in yard.room.sites().iter().filter(|site| !site.mine) {
            self.totals.removed += u32::from(world.act(Intent::RemoveSite { site: site.handle }).is_ok());
        }
        let autonomous = yard.settings.authority.construction == Authority::Autonomous;
        let approved = self.approved.clone();
        self.clear(world, yard.room, &yard.in_the_way(), &|item| autonomous || approved.contains(&yard.ticket(item)))
    }
}
