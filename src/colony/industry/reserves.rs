//! Goods that the operator keeps for trading by hand. They wait in the terminal, and only the operator's own orders draw
//! on them.

use serde::{Deserialize, Serialize};

use super::Industry;
use super::targets::{Targets, put};
use crate::kernel::game::{PerRoom, Resource, RoomName, Stock};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Reserves {
    /// For colonies without one of their own.
    defaults: Targets,
    rooms: PerRoom<Targets>,
}

impl Reserves {
    pub(super) fn is_empty(&self) -> bool {
        self.defaults.is_empty() && self.rooms.is_empty()
    }

    /// The default ones, and those of each room.
    pub fn all(&self) -> impl Iterator<Item = (Option<RoomName>, &Targets)> {
        [(None, &self.defaults)].into_iter().chain(self.rooms.iter().map(|(room, reserve)| (Some(room), reserve)))
    }

    pub fn at(&self, room: RoomName) -> Stock {
        let mut reserve = Stock::default();
        for &(resource, amount) in self.defaults.iter().chain(self.rooms.get(room).into_iter().flatten()) {
            reserve.take(resource, u32::MAX);
            reserve.add(Some(resource), amount);
        }
        reserve
    }
}

impl Industry {
    pub fn reserves(&self) -> &Reserves {
        &self.reserves
    }

    /// Sets a colony's own reserve, or with no room the default. `None` removes it.
    pub fn set_reserve(&mut self, room: Option<RoomName>, resource: Resource, amount: Option<u32>) {
        let Reserves { defaults, rooms } = &mut self.reserves;
        put(room.map_or(defaults, |room| rooms.entry(room)), resource, amount);
        rooms.retain(|_, reserve| !reserve.is_empty());
        self.colonies.iter_mut().for_each(|(_, colony)| colony.next_pass = 0);
        self.dirty.mark();
    }
}
