//! Whether a remote room repays a reserver.

use super::economics::{Estimate, reservation_cost};
use super::roles::RESERVER_BODY;
use super::settings::RemoteSettings;
use super::{ColonyRemotes, Objective, Operation};
use crate::kernel::game::Part;
use crate::missions::envelope::{self, Load};
use crate::missions::{Budget, Home, NEWCOMER_SHARE};

impl ColonyRemotes {
    /// Whether every source that has a way would fit the envelope even if reserved. It rests on no choice that it
    /// leads to, so it cannot flap.
    pub(super) fn has_room_for_all(&self, home: Home) -> bool {
        let envelope = envelope::uncut(home, 0.0);
        let mut load = Load::default();
        self.operations.iter().all(|operation| {
            load = load.plus(operation.reserved_load(home), 1.0);
            let needs = home.needs(load, 0.0);
            [Budget::SpawnTime, Budget::Workforce, Budget::Cpu]
                .iter()
                .all(|&budget| needs[budget] <= NEWCOMER_SHARE * envelope[budget])
        })
    }
}

impl Operation {
    /// With `has_room`, the spawn time of more haulers would earn nothing elsewhere, and only energy counts.
    pub(super) fn weigh_reserving(&mut self, home: Home, has_room: bool) {
        let settings = home.settings.of::<RemoteSettings>();
        let parts = settings.claim_parts.min(home.counts::<RemoteSettings>().claim_parts);
        let reserver = RESERVER_BODY.best(parts, home.room.energy_capacity()).filter(|_| self.controller.is_some());
        self.claim_parts = reserver.map_or(0, |body| body.count(Part::Claim));
        let value = if has_room { Estimate::net } else { Estimate::worth };
        let gain = |it: &Objective| value(&it.model(home, self.room, true)) - value(&it.model(home, self.room, false));
        let gain: f32 = self.reachable().map(|objective| gain(objective).max(0.0)).sum();
        self.reserves = self.claim_parts > 0 && (gain > reservation_cost(self.walk).0 || !settings.invest_by_return);
    }

    pub(super) fn reachable(&self) -> impl Iterator<Item = &Objective> {
        self.sources.iter().filter(|objective| objective.way.is_some())
    }

    fn reserved_load(&self, home: Home) -> Load {
        let reserver = Load { parts: reservation_cost(self.walk).1, creeps: 1.0 };
        let sources = self.reachable().map(|objective| objective.model(home, self.room, true).load(home));
        sources.reduce(|sum, load| sum.plus(load, 1.0)).map_or(Load::default(), |sum| sum.plus(reserver, 1.0))
    }
}
