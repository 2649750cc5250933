//! The extra work of an enhanced lease: following the extractor and the container that the plan has for the mine.
//!
//! Without it, a mine that is finished or lost is found at the colony's next pass, and what the mine lacks waits its
//! turn among the other sites. It only reports: construction decides whether a site may be placed.

use super::{Industry, IndustryBlocker};
use crate::colony::layout::Plan;
use crate::kernel::game::{StructureType, Tick, Tile};
use crate::kernel::governor::Enhancement;
use crate::kernel::signals::Fingerprint;
use crate::kernel::world::{Room, World};

/// What an enhanced pass reads of the plan, and keeps of it.
const MOST_ENTRIES: usize = 32;
const MOST_KEPT: usize = 4;
/// A change asks for a lease by itself for this long. If no enhancement is to be had, it then waits for a review.
const NEWS_TICKS: u32 = 25;

const KINDS: [StructureType; 2] = [StructureType::Extractor, StructureType::Container];

pub(super) fn can_mine(room: &Room) -> bool {
    StructureType::Extractor.controller_structures(room.level()) > 0
}

#[derive(Debug, Default)]
pub(super) struct Prerequisites {
    /// The revisions of the room and of its plan at the last look, and what then bore on the mine.
    seen: Option<(u32, u32)>,
    signature: Fingerprint,
    /// When that changed, until an enhanced pass has looked into it.
    changed: Option<Tick>,
    /// What the last such pass found planned and not built.
    pub lacking: Vec<(StructureType, Tile)>,
}

impl Prerequisites {
    pub fn has_changed(&self) -> bool {
        self.changed.is_some()
    }

    pub fn is_news(&self, now: Tick) -> bool {
        self.changed.is_some_and(|since| now.wrapping_sub(since) < NEWS_TICKS)
    }
}

impl Industry {
    /// Notes whether anything has changed that bears on a colony's mine. It reads no plan entry.
    pub fn watch_mine(&mut self, world: &World, room: &Room, plan: Option<&Plan>) {
        let Some(plan) = plan.filter(|_| can_mine(room)) else { return };
        let (mine, revisions) = (&mut self.colonies.entry(room.name).prerequisites, (room.revision, plan.revision()));
        let before = mine.seen.replace(revisions);
        if before == Some(revisions) {
            return;
        }
        let counts = KINDS.map(|kind| room.mine(kind).count() as u32);
        let signature = counts.into_iter().fold(Fingerprint::default().number(revisions.1), Fingerprint::number);
        if std::mem::replace(&mut mine.signature, signature) != signature {
            // A first look finds no news, and the review that is due with it does the reading.
            mine.changed = Some(world.time.wrapping_sub(if before.is_some() { 0 } else { NEWS_TICKS }));
        }
    }

    /// After a change, has the miner called for or called off at once, and returns what the mine lacks.
    pub fn inspect_mine(&mut self, room: &Room, plan: &Plan, _: &Enhancement) -> Option<&[(StructureType, Tile)]> {
        let colony = self.colonies.get_mut(room.name)?;
        colony.prerequisites.changed.take()?;
        let entries = KINDS.into_iter().flat_map(|kind| plan.slots_of(kind)).take(MOST_ENTRIES);
        let for_mining =
            entries.filter(|slot| slot.kind == StructureType::Extractor || Some(slot.tile) == plan.mineral_spot());
        let lacking = for_mining.filter(|slot| room.mine(slot.kind).all(|built| built.tile != slot.tile));
        colony.prerequisites.lacking = lacking.map(|slot| (slot.kind, slot.tile)).take(MOST_KEPT).collect();
        // After a global reset the pass has mostly found the same already, and a second would be wasted.
        let was_lacking =
            colony.mining.as_ref().is_some_and(|it| it.as_ref().is_err_and(IndustryBlocker::is_of_the_mine));
        if was_lacking == colony.prerequisites.lacking.is_empty() {
            colony.next_pass = 0;
        }
        Some(&colony.prerequisites.lacking)
    }
}
