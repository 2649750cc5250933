//! How operations end, what is learned from that, and why one that has ended cannot be approved.

use serde::{Deserialize, Serialize};

use super::Deposits;
use super::prospect::{Phase, Prospect};
use crate::kernel::game::{Resource, RoomName, Tick};
use crate::kernel::reasons::reasons;
use crate::kernel::signals::Average;
use crate::kernel::world::World;
use crate::services::intel::Intel;

/// A deposit whose operation has ended is not admitted again for this long.
pub(super) const BAR_TICKS: u32 = 20_000;

const MOST_SAMPLES: u32 = 20;

/// How the operations on one resource have done.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Outcomes {
    pub resource: Resource,
    /// Delivered against appraised.
    pub ratio: Average,
    pub samples: u32,
    pub abandoned: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ending {
    pub deposit: String,
    pub room: RoomName,
    pub tick: Tick,
    pub delivered: u32,
    /// It wound down, as against being given up.
    pub completed: bool,
}

reasons! {
    pub enum ApprovalError {
        Vanished { room: RoomName } => "that deposit in {room} has decayed or is gone", "debug.deposits() lists those that are known";
        Ended { room: RoomName, ticks: u32 }
            => "the operation on that deposit in {room} has ended, and it is left alone for {ticks} more ticks", "";
    }
}

impl Deposits {
    pub(super) fn end(&mut self, index: usize, now: Tick) {
        let Prospect { deposit, pos, resource, phase, delivered, promised, cancelled, lost_cargo, .. } =
            self.prospects.remove(index);
        if cancelled {
            return self.endings.push(Ending { deposit, room: pos.room, tick: now, delivered, completed: false });
        }
        if phase == Phase::Candidate {
            return;
        }
        let completed = !lost_cargo && (phase == Phase::WindingDown || delivered > 0);
        if self.outcomes.iter().all(|outcomes| outcomes.resource != resource) {
            self.outcomes.push(Outcomes { resource, ratio: Average::default(), samples: 0, abandoned: 0 });
        }
        for outcomes in self.outcomes.iter_mut().filter(|outcomes| outcomes.resource == resource) {
            outcomes.samples = (outcomes.samples + 1).min(MOST_SAMPLES);
            outcomes.abandoned = (outcomes.abandoned + u32::from(!completed)).min(MOST_SAMPLES);
            outcomes.ratio.add((delivered as f32 / promised.max(1) as f32).min(1.5), 1.0 / outcomes.samples as f32);
        }
        log::info!(
            "{}: the deposit operation {} with {delivered} {resource}",
            pos.room,
            if completed { "is complete" } else { "is given up" }
        );
        self.completed += u32::from(completed);
        self.endings.push(Ending { deposit, room: pos.room, tick: now, delivered, completed });
    }

    /// One that has no harvester yet ends at once.
    pub(super) fn call_off(&mut self, index: usize, now: Tick) {
        self.prospects[index].cancelled = true;
        match self.prospects[index].phase {
            Phase::Active | Phase::WindingDown => self.prospects[index].enter(Phase::WindingDown, now),
            Phase::Candidate | Phase::Preparing => self.end(index, now),
        }
        self.dirty.mark();
    }

    /// `None` if the id is no known deposit's. Otherwise the deposit's colony.
    pub(super) fn record_approval(
        &mut self,
        world: &World,
        intel: &Intel,
        id: &str,
    ) -> Option<Result<RoomName, ApprovalError>> {
        let Some(prospect) = self.prospects.iter_mut().find(|prospect| prospect.id().eq_ignore_ascii_case(id)) else {
            return self.explain_ending(world, intel, id).map(Err);
        };
        if prospect.fact(intel, world.time).is_none() {
            return Some(Err(ApprovalError::Vanished { room: prospect.pos.room }));
        }
        prospect.approved = true;
        self.dirty.mark();
        Some(Ok(prospect.home))
    }

    /// `None` unless the id is that of an operation that has ended.
    fn explain_ending(&self, world: &World, intel: &Intel, id: &str) -> Option<ApprovalError> {
        let (_, place) = id.strip_prefix("deposit:")?.split_once(':')?;
        let is_meant = |end: &&Ending| place.eq_ignore_ascii_case(&format!("{}:{}", end.room, end.deposit));
        let Ending { deposit, room, tick, .. } = self.endings.iter().rev().find(is_meant)?;
        let mut facts = intel.dossier(*room).into_iter().flat_map(|dossier| &dossier.deposits);
        if !facts.any(|fact| fact.id == *deposit && world.time < fact.decays) {
            return Some(ApprovalError::Vanished { room: *room });
        }
        BAR_TICKS.checked_sub(world.time.wrapping_sub(*tick)).map(|ticks| ApprovalError::Ended { room: *room, ticks })
    }
}
