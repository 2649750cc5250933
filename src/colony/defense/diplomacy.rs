//! Who is a friend and who an enemy. A player's name is only ever compared and shown.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::kernel::game::Tick;
use crate::kernel::reasons::{named, reasons};
use crate::kernel::world::Room;

pub const INVADERS: &str = "Invader";
const KEEPERS: &str = "Source Keeper";
/// For the operator's entries, and for grudges, each.
const MOST_PLAYERS: usize = 100;
const MOST_MEMBERS: usize = 200;
/// The game sets no upper limit, but Memory needs one.
const NAME_LENGTH: RangeInclusive<usize> = 3..=60;
/// A grudge is renewed this seldom, so that a long fight does not save it in every tick.
const RENEWAL: u32 = 100;

named! {
    pub enum Stance {
        Friendly = "friendly",
        Neutral = "neutral",
        Enemy = "enemy",
    }
}

reasons! {
    pub enum DiplomacyError {
        Name { name: String, least: usize, most: usize } =>
            "{name:?} is no player's name: those have {least} to {most} letters, digits, _ or -", "separate several names with commas";
        Npc => "the game's own invaders and keepers are always enemies", "";
        TooMany { most: usize } => "{most} players are listed already", "make one neutral first";
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relation {
    pub name: String,
    pub stance: Stance,
    /// The end of a grudge. The operator's word has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<Tick>,
    /// A friend by the alliance's list, and not by the operator's word.
    #[serde(default, rename = "isMember", skip_serializing_if = "std::ops::Not::not")]
    pub is_member: bool,
}

impl Relation {
    pub fn is_operators(&self) -> bool {
        self.until.is_none() && !self.is_member
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Diplomacy(Vec<Relation>);

/// The names in a list with commas.
pub fn split_names(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|name| !name.is_empty())
}

/// By the game's rule for new accounts. A private server's own bots may have any other name.
fn is_valid(name: &str) -> bool {
    NAME_LENGTH.contains(&name.len()) && name.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it))
}

pub fn is_npc(name: &str) -> bool {
    name == INVADERS || name == KEEPERS
}

/// The other player who owns or reserves a room.
pub fn other_holder(room: &Room) -> Option<&str> {
    let controller = room.controller().filter(|it| room.level() == 0 && !it.reserved_by_us)?;
    controller.owner.as_deref().or(controller.reserver.as_deref()).filter(|name| !is_npc(name))
}

impl Diplomacy {
    /// All who are not neutral now, and the members of the alliance whom the operator has made neutral.
    pub fn relations(&self, now: Tick) -> impl Iterator<Item = &Relation> {
        self.0.iter().filter(move |relation| relation.until.is_none_or(|until| now < until))
    }

    /// The game keeps names unique whatever their letter case.
    fn find(&self, name: &str, now: Tick) -> Option<&Relation> {
        self.relations(now).find(|relation| relation.name.eq_ignore_ascii_case(name))
    }

    pub fn stance(&self, name: &str, now: Tick) -> Stance {
        if is_npc(name) { Stance::Enemy } else { self.find(name, now).map_or(Stance::Neutral, |it| it.stance) }
    }

    pub fn is_friend(&self, name: &str) -> bool {
        self.0.iter().any(|it| it.stance == Stance::Friendly && it.name.eq_ignore_ascii_case(name))
    }

    /// Turns each saved entry that is a whole list into one for each of its names.
    pub(super) fn split_lists(&mut self) {
        for list in self.0.extract_if(.., |it| it.until.is_none() && it.name.contains(',')).collect::<Vec<_>>() {
            let is_new =
                |name: &&str| self.0.iter().all(|it| it.until.is_some() || !it.name.eq_ignore_ascii_case(name));
            for name in split_names(&list.name).filter(is_new).collect::<Vec<_>>() {
                let _ = self.set(name, list.stance, false);
            }
        }
    }

    /// Making a player neutral also ends a grudge. `is_seen` vouches for a name that the rule would refuse.
    pub(super) fn set(&mut self, name: &str, stance: Stance, is_seen: bool) -> Result<(), DiplomacyError> {
        let is_other = |relation: &&Relation| relation.is_operators() && !relation.name.eq_ignore_ascii_case(name);
        let is_listed = self.0.iter().any(|relation| relation.name.eq_ignore_ascii_case(name));
        if [INVADERS, KEEPERS].iter().any(|npc| npc.eq_ignore_ascii_case(name)) {
            return Err(DiplomacyError::Npc);
        } else if !is_valid(name) && !is_seen && !is_listed {
            let (least, most) = NAME_LENGTH.into_inner();
            return Err(DiplomacyError::Name { name: name.chars().take(most).collect(), least, most });
        } else if stance != Stance::Neutral && self.0.iter().filter(is_other).count() >= MOST_PLAYERS {
            return Err(DiplomacyError::TooMany { most: MOST_PLAYERS });
        }
        // Without an entry, the alliance's list would make a member a friend again.
        let is_exception =
            self.0.iter().any(|it| it.name.eq_ignore_ascii_case(name) && (it.is_member || it.stance == stance));
        let relation = Relation { name: name.into(), stance, until: None, is_member: false };
        self.replace(name, (stance != Stance::Neutral || is_exception).then_some(relation));
        Ok(())
    }

    /// The same list with these in place of all that the operator has said. Grudges and the alliance stay.
    pub fn with_stances(&self, stances: &[(&str, Stance)]) -> Result<Diplomacy, DiplomacyError> {
        let mut list = Diplomacy(self.0.iter().filter(|it| !it.is_operators()).cloned().collect());
        for &(name, stance) in stances {
            list.set(name, Stance::Enemy, name.len() <= *NAME_LENGTH.end())?;
            list.replace(name, Some(Relation { name: name.into(), stance, until: None, is_member: false }));
        }
        Ok(list)
    }

    /// The same list with these as the alliance's members. The operator's word and a grudge both outrank that.
    pub fn with_members(&self, names: &[&str], now: Tick) -> Diplomacy {
        let mut list = Diplomacy(self.relations(now).filter(|it| !it.is_member).cloned().collect());
        for &name in
            names.iter().filter(|name| is_valid(name) && !name.eq_ignore_ascii_case(INVADERS)).take(MOST_MEMBERS)
        {
            if list.find(name, now).is_none() {
                list.0.push(Relation { name: name.into(), stance: Stance::Friendly, until: None, is_member: true });
            }
        }
        list
    }

    /// Makes a neutral who attacked us an enemy for `ticks`. Tells whether anything changed.
    pub(super) fn resent(&mut self, name: &str, now: Tick, ticks: u32) -> bool {
        let is_settled = |relation: &Relation| match relation.until {
            Some(until) => until + RENEWAL > now + ticks,
            None => relation.stance != Stance::Neutral,
        };
        if is_npc(name) || self.find(name, now).is_some_and(is_settled) {
            return false;
        }
        self.0.retain(|relation| relation.until.is_none_or(|until| now < until));
        self.replace(
            name,
            Some(Relation { name: name.into(), stance: Stance::Enemy, until: Some(now + ticks), is_member: false }),
        );
        // The list is in the order of the last offence, so the stalest grudge gives way.
        let grudges = || (0..self.0.len()).filter(|&at| self.0[at].until.is_some());
        if let Some(stalest) = grudges().next().filter(|_| grudges().count() > MOST_PLAYERS) {
            self.0.remove(stalest);
        }
        true
    }

    fn replace(&mut self, name: &str, relation: Option<Relation>) {
        self.0.retain(|other| !other.name.eq_ignore_ascii_case(name));
        self.0.extend(relation);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grudge_ends_and_never_overrules_the_operator() {
        let mut diplomacy = Diplomacy::default();
        diplomacy.set("Ally", Stance::Friendly, false).unwrap();
        assert!(diplomacy.resent("Rival", 0, 500) && !diplomacy.resent("Rival", 50, 500));
        assert!(!diplomacy.resent("ALLY", 0, 500));
        assert_eq!([diplomacy.stance("rival", 499), diplomacy.stance("Rival", 500)], [Stance::Enemy, Stance::Neutral]);
        assert_eq!(diplomacy.stance("Ally", 10), Stance::Friendly);
    }

    #[test]
    fn neither_list_outgrows_its_cap_or_crowds_out_the_other() {
        let mut diplomacy = Diplomacy::default();
        for number in 0..150 {
            assert_eq!(diplomacy.set(&format!("friend{number}"), Stance::Friendly, false).is_ok(), number < 100);
            diplomacy.resent(&format!("raider{number}"), number, 5000);
        }
        assert_eq!(diplomacy.relations(150).count(), 200);
        assert_eq!(["raider49", "raider50"].map(|name| diplomacy.stance(name, 150)), [Stance::Neutral, Stance::Enemy]);
    }
}
