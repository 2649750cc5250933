//! What a trip keeps out of. Its first and last rooms are taken as they are.

use std::ops::BitOr;

use super::Goal;
use crate::kernel::game::RoomName;
use crate::kernel::signals::Fingerprint;

/// A set of the things that make a room dangerous.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threats(u8);

impl Threats {
    pub const NONE: Threats = Threats(0);
    pub const TOWERS: Threats = Threats(1);
    pub const KEEPERS: Threats = Threats(2);
    pub const INVADERS: Threats = Threats(4);
    /// Armed creeps of a player who is no friend.
    pub const PLAYERS: Threats = Threats(8);
    pub const ALL: Threats = Threats(15);
    /// The operator's word, which holds under every policy, and for a trip's last room too.
    pub const AVOIDED: Threats = Threats(128);

    pub const fn except(self, other: Threats) -> Threats {
        Threats(self.0 & !other.0)
    }

    pub fn meets(self, other: Threats) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Threats {
    type Output = Threats;

    fn bitor(self, other: Threats) -> Threats {
        Threats(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TravelPolicy<'a> {
    pub threats: Threats,
    /// Kept out of whatever is known of them.
    pub rooms: &'a [RoomName],
}

impl TravelPolicy<'_> {
    /// For whoever cannot fight back.
    pub const CAUTIOUS: TravelPolicy<'static> = TravelPolicy::avoiding(Threats::ALL);

    pub const fn avoiding(threats: Threats) -> TravelPolicy<'static> {
        TravelPolicy { threats, rooms: &[] }
    }

    /// Trips share their fields only under the same policy.
    pub(super) fn digest(self) -> u32 {
        let threats = Fingerprint::default().number(self.threats.0.into());
        self.rooms.iter().fold(threats, |sum, room| sum.number(room.packed_repr().into())).value()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Trip<'a> {
    pub goal: Goal,
    pub policy: TravelPolicy<'a>,
}

impl Goal {
    pub fn under(self, policy: TravelPolicy) -> Trip {
        Trip { goal: self, policy }
    }

    pub fn cautiously(self) -> Trip<'static> {
        self.under(TravelPolicy::CAUTIOUS)
    }
}
