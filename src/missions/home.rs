//! What a mission may read of its colony.

use crate::colony::economy::Assessment;
use crate::colony::hauling::Depots;
use crate::colony::industry::Industry;
use crate::kernel::game::{Pos, RoomName, Tile};
use crate::kernel::governor::Tier;
use crate::kernel::settings::{Config, Preset, Settings, SettingsGroup};
use crate::kernel::world::{Room, World};
use crate::services::intel::Intel;
use crate::services::roster::Roster;
use crate::services::takeover::TakeoverHold;
use crate::services::value::Value;

/// What other owners have decided about a colony.
#[derive(Clone, Copy)]
pub struct Home<'a> {
    pub world: &'a World,
    pub room: &'a Room,
    pub settings: &'a Settings,
    /// For the settings of other colonies.
    pub config: &'a Config,
    pub intel: &'a Intel,
    pub value: &'a Value,
    pub roster: &'a Roster,
    pub depots: &'a Depots,
    pub assessment: Option<Assessment>,
    pub tier: Tier,
    /// The CPU charged in a tick, smoothed.
    pub charged: f32,
    /// Most of the CPU limit is in use.
    pub cpu_is_scarce: bool,
    /// A protected floor of its workforce is unmet.
    pub is_recovering: bool,
    pub is_attacked: bool,
    pub takeover: Option<TakeoverHold>,
    /// This is the tick after a global reset.
    pub is_starting: bool,
    /// Another mission would clear a room of its foes.
    pub is_relieved: &'a dyn Fn(RoomName) -> bool,
    pub industry: &'a Industry,
}

impl Home<'_> {
    /// The settings that say how much is undertaken: in austerity those of `pilot`, else the operator's.
    pub fn counts<T: SettingsGroup>(&self) -> &T {
        if self.tier.is_austere() { T::of(Preset::Pilot) } else { self.settings.of() }
    }

    pub fn hub(&self) -> Pos {
        self.depots.hub.unwrap_or(self.room.pos(Tile::CENTRE))
    }
}
