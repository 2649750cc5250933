//! A source has one home: of the colonies that can work it, the one that nets most.

use super::blockers::RemoteBlocker;
use super::{Objective, Operation, Remotes};
use crate::kernel::game::{RoomName, Tile};

/// The energy a tick that a colony must net more to take a source whose crew is already there.
const HANDOVER_MARGIN: f32 = 0.25;

/// Another colony's hold on a source.
pub(super) struct Rival {
    home: RoomName,
    room: RoomName,
    tile: Tile,
    is_admitted: bool,
    /// `None` until that colony has reviewed it in this instance.
    net: Option<f32>,
    is_staffed: bool,
    /// The walk of its reserver or keeper killer, if it sends one.
    reserves: Option<u32>,
}

impl Remotes {
    pub(super) fn rivals(&self, home: RoomName) -> Vec<Rival> {
        let mut rivals = Vec::new();
        for (other, colony) in self.colonies.iter().filter(|&(other, _)| other != home) {
            for operation in colony.operations.iter().filter(|it| self.operation(home, it.room).is_some()) {
                let worked = operation.sources.iter().filter(|it| it.way.is_some());
                rivals.extend(worked.filter(|it| it.admitted.is_some() || it.crew > 0).map(|it| {
                    Rival {
                        home: other,
                        room: operation.room,
                        tile: it.tile,
                        is_admitted: it.admitted.is_some(),
                        net: it.standalone_net,
                        is_staffed: it.crew > 0,
                        reserves: ((operation.reserves || operation.keeping.is_some()) && it.is_funded())
                            .then_some(operation.walk),
                    }
                }));
            }
        }
        rivals
    }
}

impl Rival {
    fn beats(&self, home: RoomName, ours: &Objective) -> bool {
        let Some((theirs, net)) = self.net.zip(ours.standalone_net) else {
            return ours.admitted.is_none();
        };
        match ours.admitted {
            Some(_) => (theirs, home) > (net, self.home),
            None => net <= theirs + if self.is_staffed { HANDOVER_MARGIN } else { 0.0 },
        }
    }
}

impl Operation {
    /// Leaves to other colonies the sources that are theirs, and the controller to the one that is nearest.
    pub(super) fn defer_to(&mut self, home: RoomName, rivals: &[Rival]) {
        let here = || rivals.iter().filter(|rival| rival.room == self.room);
        self.is_reserved_by_other =
            here().any(|rival| rival.reserves.is_some_and(|walk| (walk, rival.home) < (self.walk, home)));
        for objective in &mut self.sources {
            let tile = objective.tile;
            let same = || here().filter(move |rival| rival.tile == tile);
            objective.awaits_handover = same().any(|rival| rival.is_staffed);
            let winner = same().find(|rival| rival.is_admitted && rival.beats(home, objective));
            if let Some(rival) = winner.filter(|_| objective.is_open()) {
                objective.blocker = Some(RemoteBlocker::OtherHome { home: rival.home });
            }
        }
    }
}
