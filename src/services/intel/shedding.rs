//! The two ways in which dossiers give up Memory: a cap on their number, and reclaiming under pressure.

use super::{Intel, home_range};
use crate::kernel::game::{RoomName, Tick};
use crate::kernel::governor::{ReclaimBudget, Reclaimed};
use crate::kernel::world::World;

/// A room this near a colony goes only when no farther one is left.
const NEAR: u32 = 4;

impl Intel {
    /// Drops the stalest distant rooms.
    pub(super) fn evict(&mut self, world: &World, most: usize) {
        let keeping = |room: RoomName, seen: Tick| {
            let freshness = (u32::MAX / 2).saturating_sub(world.time.wrapping_sub(seen));
            u32::from(home_range(world, room) <= NEAR) << 31 | freshness
        };
        let mut rooms: Vec<(RoomName, u32)> =
            self.dossiers.iter().map(|(room, d)| (room, keeping(room, d.seen))).collect();
        rooms.sort_by_key(|&(_, keeping)| keeping);
        let kept = &rooms[rooms.len().saturating_sub(most)..];
        self.dossiers.retain(|room, _| kept.iter().any(|&(other, _)| other == room));
        self.revision += 1;
        self.dirty.mark();
    }

    /// Drops old events, from the cursor on. Facts stay.
    pub fn reclaim(&mut self, now: Tick, budget: ReclaimBudget) -> Reclaimed {
        let rooms: Vec<RoomName> = self.dossiers.iter().map(|(room, _)| room).collect();
        let start =
            self.cursor.map_or(0, |cursor| rooms.partition_point(|room| room.packed_repr() <= cursor.packed_repr()));
        let mut done = Reclaimed::default();
        for &room in rooms.iter().cycle().skip(start).take(rooms.len().min(budget.inspect as usize)) {
            let events = &mut self.dossiers.entry(room).events;
            let aged = events.iter().take_while(|&&(tick, _)| now.wrapping_sub(tick) >= budget.min_age).count() as u32;
            let dropped = aged.min(budget.drop - done.dropped);
            events.drop_oldest(dropped as usize);
            done = Reclaimed { inspected: done.inspected + 1, dropped: done.dropped + dropped };
            self.cursor = Some(room);
        }
        self.dirty.mark();
        done
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::services::intel::{Event, SourceFact};

    #[test]
    fn reclaiming_keeps_to_its_budget_goes_round_and_spares_facts_and_young_events() {
        let mut intel = Intel::default();
        for x in 0..6 {
            let dossier = intel.dossiers.entry(format!("W{x}N1").parse().unwrap());
            dossier.sources.push(SourceFact::default());
            [100, 9000].into_iter().for_each(|tick| dossier.events.push((tick, Event::Hostiles)));
        }
        let budget = ReclaimBudget { inspect: 4, drop: 3, min_age: 5000 };
        let dropped: Vec<_> =
            (0..4).map(|_| intel.reclaim(10_000, budget)).map(|done| (done.inspected, done.dropped)).collect();
        assert_eq!(dropped, [(4, 3), (4, 2), (4, 1), (4, 0)]);
        assert!(
            intel
                .dossiers()
                .all(|(_, dossier)| dossier.sources.len() == 1 && *dossier.events == [(9000, Event::Hostiles)])
        );
    }
}
