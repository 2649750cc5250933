//! Keeper rooms as remotes. Their sources share a killer as other rooms' share a reserver, and while it is on duty the
//! room is tamed: workers go in, and ways lead through it to the sector's centre.

use serde::{Deserialize, Serialize};

use super::blockers::{RemoteBlocker, can_tame};
use super::roles::{KILLER, KILLER_SPARE_TICKS, killer_body};
use super::settings::RemoteSettings;
use super::{Objective, Operation, Remotes};
use crate::kernel::game::constants::{CREEP_LIFE_TIME, ENERGY_REGEN_TIME};
use crate::kernel::game::{Part, RoomName, Tick, is_central, room_distance};
use crate::missions::Home;
use crate::services::roster::{BodyTemplate, Fit, SpawnPriority, SpawnRequest};

/// A killer that walks further spends too little of its life on duty.
const FARTHEST: i32 = 2;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Keeping {
    /// When the keepers would all be back if the killer did no more.
    pub tamed_until: Tick,
    /// Those that live, or are being spawned.
    #[serde(skip)]
    pub killers: u32,
}

/// The energy a tick, and the living parts, that keep a killer on duty.
pub(super) fn cost(walk: u32) -> (f32, f32) {
    let duty = CREEP_LIFE_TIME.saturating_sub(walk + KILLER_SPARE_TICKS).max(1) as f32;
    (killer_body().cost() as f32 / duty, (killer_body().size() * CREEP_LIFE_TIME) as f32 / duty)
}

/// Scouts keep away from keeper rooms, and from the centre behind them, unless they are asked.
pub(super) fn unseen_rooms(home: Home) -> impl Iterator<Item = RoomName> {
    let (name, settings) = (home.room.name, home.settings.of::<RemoteSettings>());
    let most = if can_tame(home) && settings.rooms > 0 { FARTHEST.min(settings.range as i32) } else { 0 };
    let around = (-most..=most).flat_map(move |x| (-most..=most).filter_map(move |y| name.checked_add((x, y))));
    around.filter(move |&room| {
        room_distance(name, room) <= most as u32 && is_central(room) && home.intel.dossier(room).is_none()
    })
}

impl Remotes {
    pub fn tamed(&self, now: Tick) -> Vec<RoomName> {
        let operations = self.colonies.iter().flat_map(|(_, colony)| &colony.operations);
        operations.filter(|it| it.keeping.is_some_and(|keeping| now < keeping.tamed_until)).map(|it| it.room).collect()
    }

    pub(super) fn note_duty(&mut self, home: RoomName, room: RoomName, now: Tick) {
        let operations = self.colonies.get_mut(home).into_iter().flat_map(|colony| &mut colony.operations);
        for keeping in operations.filter(|it| it.room == room).filter_map(|it| it.keeping.as_mut()) {
            keeping.tamed_until = now + ENERGY_REGEN_TIME;
        }
    }
}

impl Operation {
    /// Follows the dossier, and tells whether the keepers still bar the workers.
    pub(super) fn weigh_keepers(&mut self, home: Home) -> Option<RemoteBlocker> {
        let dossier = home.intel.dossier(self.room)?;
        self.keeping = dossier.keepers.then(|| self.keeping.unwrap_or_default());
        for objective in &mut self.sources {
            (objective.is_central, objective.has_keeper) = (self.controller.is_none(), dossier.keepers);
        }
        (dossier.keepers && !dossier.is_tamed && self.is_admitted()).then_some(RemoteBlocker::Untamed)
    }

    /// A harvester that was spawned before it would only wait.
    pub(super) fn awaits_killer(&self) -> bool {
        self.keeping.is_some_and(|keeping| keeping.killers == 0) && !self.is_reserved_by_other
    }

    pub(super) fn killer(&self) -> Option<SpawnRequest> {
        self.keeping.filter(|_| !self.is_reserved_by_other && self.sources.iter().any(Objective::is_staffed))?;
        let request =
            SpawnRequest::optional(KILLER, BodyTemplate::only(killer_body()), killer_body().count(Part::Attack));
        Some(SpawnRequest {
            post: Some(self.controller()),
            rank: SpawnPriority::Income,
            fit: Fit::Exact,
            travel: self.walk,
            ..request
        })
    }
}
