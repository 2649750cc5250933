//! Why a remote source is not worked, whatever its rank.

use super::roles::killer_body;
use super::settings::RemoteSettings;
use crate::colony::economy::{Assessment, Surplus};

use crate::kernel::game::{RoomName, room_distance};
use crate::kernel::reasons::reasons;
use crate::missions::Home;
use crate::services::intel::{Holder, IntelSettings};
use crate::services::movement::DeadEnd;

reasons! {
    pub enum RemoteBlocker {
        Avoided => "you have told the bot to avoid that room", "debug.avoided() tells how to open it again";
        Towers { towers: u32 } => "{towers} hostile towers stand there", "";
        Keepers { level: u32 } => "source keepers guard it, and such rooms are worked from RCL{level}, by a colony that can afford their killer", "remotes.keepersFrom sets that level";
        Untamed => "source keepers guard it until their killer has arrived", "debug.why(\"spawn\") tells when one is spawned";
        Friends { name: String } => "your ally {name:?} works that room, so it is left to them", "";
        Hostiles { creeps: u32, damage: u32, ticks: u32 } =>
            "{creeps} hostile creeps, with {damage} damage a tick, are there for up to {ticks} more ticks", "";
        Conceded { ticks: u32 } => "guards cannot hold it for what it yields, so it is looked at again in {ticks} ticks",
            "debug.why(\"defense\") tells what it would take";
        Core => "an invader core stands there", "";
        Held { holder: Holder } => "it is {holder}", "";
        Usurped { name: String, ticks: u32 } => "it is reserved by {name:?} for {ticks} more ticks",
            "a reserver attacks that, if the colony can afford one and it would arrive in time";
        NoRoute { cause: DeadEnd } => "{cause}", "";
        TooFar { rooms: u32, most: u32 } => "it is {rooms} rooms away, and the limit is {most}", "raise remotes.range";
        OtherHome { home: RoomName } => "{home} works that source, and nets as much or more from it", "";
        NoAssessment => "the colony's income is not known yet", "if that lasts, debug.faults() shows why";
        Sated { stock: u32 } => "the colony cannot spend more energy, and holds {stock}", "debug.why(\"surplus\") tells what would use it";
        Loses { gross: f32, costs: f32, round_trip: u32 } =>
            "it would yield {gross:.1} a tick and cost {costs:.1}, over a round trip of {round_trip} ticks", "";
        Stale { age: u32 } => "it was last seen {age} ticks ago", "a scout goes once the colony could afford the source; debug.scouting() shows where scouts are";
        Unassessed => "the room has not been scored since it was last seen", "that waits for spare CPU; debug.why(\"lease\") tells more";
        Unsurveyed => "its way is not measured yet, so the estimate is a cautious one", "that waits for spare CPU; debug.why(\"lease\") tells more";
        Cancelled => "you cancelled it", "debug.approve(id) takes it up again";
        Manual => "authority.remotes is manual", "debug.approve(id)";
    }
}

/// Whether a colony may work keeper rooms, and can afford their killer.
pub(super) fn can_tame(home: Home) -> bool {
    home.room.level() >= home.settings.of::<RemoteSettings>().keepers_from
        && killer_body().fits(home.room.energy_capacity())
}

impl RemoteBlocker {
    pub fn keeps_workers_out(&self) -> bool {
        use RemoteBlocker::*;
        matches!(
            self,
            Avoided
                | Friends { .. }
                | Towers { .. }
                | Keepers { .. }
                | Untamed
                | Hostiles { .. }
                | Conceded { .. }
                | Core
                | Held { .. }
                | Usurped { .. }
                | NoRoute { .. }
        )
    }

    /// It bars only an admission, and passes once someone has looked, thought or agreed.
    pub(super) fn is_readiness(&self) -> bool {
        matches!(
            self,
            RemoteBlocker::Stale { .. } | RemoteBlocker::Unassessed | RemoteBlocker::Unsurveyed | RemoteBlocker::Manual
        )
    }

    /// What bars all sources of a room.
    pub(super) fn of_room(home: Home, room: RoomName) -> Option<RemoteBlocker> {
        let (now, dossier) = (home.world.time, home.intel.dossier(room));
        let danger = dossier.and_then(|dossier| match (dossier.menace(now), dossier.present_holder(now)) {
            _ if dossier.is_avoided => Some(RemoteBlocker::Avoided),
            _ if dossier.towers > 0 => Some(RemoteBlocker::Towers { towers: dossier.towers }),
            _ if dossier.keepers && (dossier.controller.is_some() || !can_tame(home)) => {
                Some(RemoteBlocker::Keepers { level: home.settings.of::<RemoteSettings>().keepers_from })
            }
            _ if dossier.conceded_for(now) > 0 => Some(RemoteBlocker::Conceded { ticks: dossier.conceded_for(now) }),
            (Some(force), _) => Some(RemoteBlocker::Hostiles {
                creeps: force.creeps,
                damage: force.attack + force.ranged,
                ticks: force.until.saturating_sub(now),
            }),
            _ if dossier.core => Some(RemoteBlocker::Core),
            (_, holder) => holder
                .filter(|holder| !dossier.is_contested(holder))
                .map(|holder| RemoteBlocker::Held { holder: holder.clone() }),
        });
        danger.or_else(|| RemoteBlocker::of_home(home, room))
    }

    /// Of two allies who both harvest an unreserved room, the one who was there first stays.
    pub(super) fn of_friends(home: Home, room: RoomName, is_worked: bool) -> Option<RemoteBlocker> {
        let friend = home.intel.dossier(room)?.friends_use(home.world.time).filter(|it| it.has_held || !is_worked)?;
        Some(RemoteBlocker::Friends { name: friend.name.clone() })
    }

    /// What would bar a room even if it were safe.
    pub(super) fn of_home(home: Home, room: RoomName) -> Option<RemoteBlocker> {
        let (rooms, most) = (room_distance(home.room.name, room), home.settings.of::<RemoteSettings>().range);
        let Some(Assessment { surplus, reserves, .. }) = home.assessment else {
            return Some(RemoteBlocker::NoAssessment);
        };
        let has_no_use = surplus != Surplus::Inactive && home.value.energy(home.room.name) <= 0.0;
        let is_sated = has_no_use || reserves.is_brimming(surplus);
        (rooms > most)
            .then_some(RemoteBlocker::TooFar { rooms, most })
            .or(is_sated.then_some(RemoteBlocker::Sated { stock: reserves.stock }))
    }

    /// What a core or an enemy leaves behind. It bars harvesting, but no admission, since the room's reserver can end it.
    pub(super) fn of_usurper(home: Home, room: RoomName) -> Option<RemoteBlocker> {
        let dossier = home.intel.dossier(room)?;
        let holder = dossier.present_holder(home.world.time).filter(|holder| dossier.is_contested(holder))?;
        Some(RemoteBlocker::Usurped { name: holder.name.clone(), ticks: holder.until.saturating_sub(home.world.time) })
    }

    /// Admission needs a recent dossier, and an assessment of that same observation.
    pub(super) fn of_intelligence(home: Home, room: RoomName) -> Option<RemoteBlocker> {
        let (now, dossier) = (home.world.time, home.intel.dossier(room));
        let recent = dossier.filter(|dossier| dossier.is_recent(now, home.settings.of::<IntelSettings>().recent_ticks));
        // A scout looks before workers go back to a room that was given up.
        match recent.filter(|dossier| dossier.guarding.conceded_until.is_none_or(|until| until <= dossier.seen)) {
            None => Some(RemoteBlocker::Stale { age: dossier.map_or(now, |dossier| now.wrapping_sub(dossier.seen)) }),
            Some(dossier) => dossier.assessment().is_none().then_some(RemoteBlocker::Unassessed),
        }
    }
}
