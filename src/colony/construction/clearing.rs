//! Removes a former owner's structures that are in the way, once they are empty.

use serde::{Deserialize, Serialize};

use super::demolition::INTRUDERS;
use super::settings::ConstructionSettings;
use super::{BuildBlocker, ColonyConstruction, Item, Yard};
use crate::kernel::game::constants::CARRY_CAPACITY;
use crate::kernel::game::{Stock, StructureType, Tick, Tile};
use crate::kernel::settings::Authority;
use crate::kernel::world::{Intent, Refused, Room, Structure, World};

/// A stock that does not fall is waited for one tick per this many units, within [`PATIENCE`].
const UNITS_PER_TICK: u32 = 10;
const PATIENCE: (u32, u32) = (150, 1500);
/// The energy, and the other goods, that may be left to a ruin. With more in it, a structure waits for good.
const DREGS: (u32, u32) = (5000, 100);

/// The least that a structure has held, and since when.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Emptying(Tile, u32, Tick);

/// What haulers could still take out of it.
fn goods(world: &World, structure: &Structure) -> Stock {
    match structure.kind {
        StructureType::Nuker
        | StructureType::Wall
        | StructureType::Rampart
        | StructureType::Observer
        | StructureType::Extractor => Stock::default(),
        // A spawn refills itself by one a tick, and would never read empty.
        StructureType::Spawn if world.energy(structure.handle) < CARRY_CAPACITY => Stock::default(),
        _ => world.stock(structure.handle),
    }
}

fn is_valuable(stock: &Stock) -> bool {
    stock.energy() > DREGS.0 || stock.total() - stock.energy() >= DREGS.1
}

impl ColonyConstruction {
    /// Demolishes those of `structures` that are ready and that `allowed` lets go. The rest are left to haulers.
    pub(super) fn clear(
        &mut self,
        world: &World,
        room: &Room,
        structures: &[Structure],
        allowed: &dyn Fn(Item) -> bool,
    ) -> Option<BuildBlocker> {
        let before = std::mem::take(&mut self.emptying);
        self.clearing.clear();
        let (mut hold, mut unapproved, mut stranded) = (None, 0, None);
        for structure in structures {
            let item = Item { clears: true, kind: structure.kind, tile: structure.tile };
            let stock = goods(world, structure);
            let left = stock.total();
            if left > 0 {
                let stalled = before.iter().find(|&&Emptying(tile, least, _)| tile == item.tile && least <= left);
                let record = stalled.copied().unwrap_or(Emptying(item.tile, left, world.time));
                self.emptying.push(record);
                self.clearing.push(*structure);
                if world.time.saturating_sub(record.2) < (left / UNITS_PER_TICK).clamp(PATIENCE.0, PATIENCE.1) {
                    continue;
                }
                if is_valuable(&stock) {
                    stranded = Some(BuildBlocker::Stranded { kind: item.kind, tile: item.tile, amount: left });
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
                Err(Refused::Game(INTRUDERS)) => hold = Some(BuildBlocker::Intruders),
                Err(Refused::Game(code)) => hold = Some(BuildBlocker::GameRefused { item, code }),
                Err(_) => {}
            }
        }
        self.unsaved |= self.emptying != before;
        let needs_approval = (unapproved > 0).then_some(match self.takeover {
            Some(hold) => BuildBlocker::Takeover { count: unapproved, hold },
            None => BuildBlocker::NeedsApproval { waiting: unapproved },
        });
        hold.or(stranded)
            .or(needs_approval)
            .or((!self.clearing.is_empty()).then_some(BuildBlocker::Emptying { count: self.clearing.len() }))
    }

    /// The clearing domain's pass.
    pub(super) fn clear_the_way(&mut self, world: &World, yard: Yard) -> Option<BuildBlocker> {
        // A stranger's site takes a tile and counts against our limits, and holds nothing.
        for site in yard.room.sites().iter().filter(|site| !site.mine) {
            self.totals.removed += u32::from(world.act(Intent::RemoveSite { site: site.handle }).is_ok());
        }
        let autonomous = yard.settings.of::<ConstructionSettings>().authority == Authority::Autonomous;
        let (approved, is_held) = (self.approved.clone(), self.takeover.is_some());
        // A colony whose spawn is missing or switched off cannot wait.
        let is_rescue = |item: Item| {
            let takes_its_tile = || {
                yard.room.mine(StructureType::Spawn).next().is_none() && yard.plan.has(StructureType::Spawn, item.tile)
            };
            item.kind == StructureType::Spawn || takes_its_tile()
        };
        let allowed = |item| (autonomous && (!is_held || is_rescue(item))) || approved.contains(&yard.ticket(item));
        self.clear(world, yard.room, &yard.in_the_way(), &allowed)
    }
}
