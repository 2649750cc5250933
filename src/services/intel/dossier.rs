//! What is known of one room.

use std::fmt;

use crate::kernel::game::constants::INVADER_USERNAME;
use serde::{Deserialize, Serialize};

use super::Assessment;
use crate::kernel::game::{Resource, Tick, Tile};
use crate::kernel::reasons::named;
use crate::kernel::signals::{Cadence, Recent};
use crate::services::movement::Threats;

/// Confidence in a dossier falls to nothing over this many ticks.
const CONFIDENCE_TICKS: f32 = 20_000.0;
/// Towers and keepers are taken to stay this long after they were last seen.
const FORTIFIED_TICKS: u32 = 50_000;
/// A room is left to a friend for this long after they were last seen to work it.
const FRIEND_TICKS: u32 = 20_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SourceFact(pub String, pub Tile);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DepositFact {
    pub id: String,
    pub tile: Tile,
    pub resource: Resource,
    /// The pause after the last harvest. It grows with all that was ever taken.
    pub cooldown: u32,
    pub decays: Tick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BankFact {
    pub tile: Tile,
    pub power: u32,
    pub hits: u32,
    pub decays: Tick,
    /// The tiles from which it can be struck.
    pub seats: u32,
    /// What other players' creeps beside it can do to it in a tick.
    pub rivals: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StrongholdFact {
    /// Of its core.
    pub tile: Tile,
    pub level: u32,
    /// When it rises, or rose as far as is known, and when it falls in.
    pub rises: Tick,
    pub collapses: Tick,
}

/// Another player's hold on a controller. The name is untrusted text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Holder {
    pub name: String,
    /// 0 for a reservation.
    pub level: u32,
    /// When a reservation runs out, if it is not renewed.
    pub until: Tick,
}

impl Holder {
    /// Whether this is the reservation of an invader core, which no player is behind.
    pub fn is_invader(&self) -> bool {
        self.level == 0 && self.name == INVADER_USERNAME
    }
}

impl fmt::Display for Holder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.level {
            0 => write!(f, "reserved by {:?}", self.name),
            level => write!(f, "owned by {:?} at RCL{level}", self.name),
        }
    }
}

/// The last sign that a friend works a room. The name is untrusted text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FriendsUse {
    pub name: String,
    pub seen: Tick,
    /// They held its controller, and did not only harvest there.
    pub has_held: bool,
}

/// The armed creeps of other players in a room, with what they do in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Force {
    pub creeps: u32,
    pub attack: u32,
    pub ranged: u32,
    pub heal: u32,
    pub hits: u32,
    /// All of them are the game's own invaders.
    pub invaders: bool,
    /// Until when they are taken to be there.
    pub until: Tick,
}

/// What guards make of a room's strangers. They alone decide it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Guarding {
    /// Its armed strangers are parked out of the way, or the guards in it are the stronger. Work goes on.
    pub is_checked: bool,
    /// A player's armed foes are taken to be there until the guards that are coming have looked.
    pub is_raided: bool,
    /// A player's foe is about, who would trample any site that was placed.
    pub is_trampled: bool,
    /// An enemy has reserved it from under us, and it is being taken back.
    pub is_retaken: bool,
    /// It is, or lately was, left to its foes until then.
    pub conceded_until: Option<Tick>,
}

named! {
    pub enum Event {
        Discovered = "discovered",
        Holder = "holderChanged",
        Hostiles = "hostilesCame",
        Clear = "hostilesLeft",
        Fortified = "fortified",
        Core = "coreCame",
        Deposit = "depositFound",
        Advice = "adviceChanged",
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Dossier {
    pub seen: Tick,
    /// Counts visits and changes. An assessment is of one of them.
    pub observation: u32,
    pub sources: Vec<SourceFact>,
    pub controller: Option<Tile>,
    pub mineral: Option<Resource>,
    pub mineral_tile: Option<Tile>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub deposits: Vec<DepositFact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bank: Option<BankFact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stronghold: Option<StrongholdFact>,
    /// A Storage or a terminal that holds goods, in a room that has lost its owner.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub abandoned: Option<Tile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holder: Option<Holder>,
    /// Those who held it before, with the tick in which they were seen gone.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub former_holders: Recent<(Tick, String), 3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub friend: Option<FriendsUse>,
    /// When our own reservation runs out.
    #[serde(skip_serializing_if = "is_default")]
    pub reserved_until: Tick,
    #[serde(skip_serializing_if = "is_default")]
    pub towers: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub keepers: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub core: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hostiles: Option<Force>,
    /// The last force that has left, with `until` as the tick in which it was seen gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub past_hostiles: Option<Force>,
    pub events: Recent<(Tick, Event), 6>,
    #[serde(skip)]
    pub guarding: Guarding,
    /// The operator keeps us out of it, which counts as a danger that never ends.
    #[serde(skip)]
    pub is_avoided: bool,
    /// A creep of ours kills its keepers as they spawn.
    #[serde(skip)]
    pub is_tamed: bool,
    pub(super) assessment: Option<Assessment>,
    #[serde(skip)]
    pub(super) assessed: Cadence,
    #[serde(skip)]
    pub(super) looked: Cadence,
    /// When a foe last stood on one of its border tiles.
    #[serde(skip)]
    pub(super) foe_on_border: Cadence,
    #[serde(skip)]
    pub(super) in_sight: Tick,
    /// The room's revision and its count of strangers at the last look.
    #[serde(skip)]
    pub(super) summary: (u32, u32),
}

impl Dossier {
    /// The assessment, if it is of the latest observation.
    pub fn assessment(&self) -> Option<&Assessment> {
        self.assessment.as_ref().filter(|assessment| assessment.observation == self.observation)
    }

    /// From 1 for a room in sight down to 0.
    pub fn confidence(&self, now: Tick) -> f32 {
        (1.0 - now.wrapping_sub(self.seen) as f32 / CONFIDENCE_TICKS).max(0.0)
    }

    /// The hostiles that are taken to be there still.
    pub fn present_hostiles(&self, now: Tick) -> Option<Force> {
        self.hostiles.filter(|force| (self.seen..force.until).contains(&now))
    }

    /// The hostiles that keep workers out.
    pub fn menace(&self, now: Tick) -> Option<Force> {
        let force = if self.guarding.is_raided { self.hostiles } else { self.present_hostiles(now) };
        force.filter(|force| force.invaders || !self.guarding.is_checked)
    }

    /// Whether a hold on it is one that our reserver attacks.
    pub fn is_contested(&self, holder: &Holder) -> bool {
        holder.is_invader() || (holder.level == 0 && self.guarding.is_retaken)
    }

    /// The ticks for which it is still left to its foes.
    pub fn conceded_for(&self, now: Tick) -> u32 {
        self.guarding.conceded_until.map_or(0, |until| until.saturating_sub(now))
    }

    /// Another player's claim, or a reservation that cannot have run out yet.
    pub fn present_holder(&self, now: Tick) -> Option<&Holder> {
        self.holder.as_ref().filter(|holder| holder.level > 0 || now <= holder.until)
    }

    /// A friend's remote stays theirs through the gaps in its reservation and its crew.
    pub fn friends_use(&self, now: Tick) -> Option<&FriendsUse> {
        self.friend.as_ref().filter(|it| now.wrapping_sub(it.seen) < FRIEND_TICKS)
    }

    /// What makes the room dangerous now.
    pub fn threats(&self, now: Tick) -> Threats {
        let (is_recent, force) = (now < self.seen + FORTIFIED_TICKS, self.menace(now));
        let all = [
            (Threats::TOWERS, self.towers > 0 && is_recent),
            (Threats::KEEPERS, self.keepers && !self.is_tamed && is_recent),
            (Threats::INVADERS, force.is_some_and(|force| force.invaders)),
            (Threats::PLAYERS, force.is_some_and(|force| !force.invaders) || self.conceded_for(now) > 0),
        ];
        all.into_iter().filter(|&(_, holds)| holds).fold(Threats::NONE, |sum, (threat, _)| sum | threat)
    }

    /// Until when the room holds any threat.
    pub fn danger_until(&self, now: Tick) -> Option<Tick> {
        let fortified = (self.towers > 0 || (self.keepers && !self.is_tamed)).then_some(self.seen + FORTIFIED_TICKS);
        let fortified = if self.is_avoided { Some(now + FORTIFIED_TICKS) } else { fortified };
        let hostiles = self.menace(now).map(|force| force.until.max(now + 1));
        fortified.max(hostiles).max(self.guarding.conceded_until).filter(|&until| now < until)
    }
}
