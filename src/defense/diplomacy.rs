//! Who is a friend and who an enemy. A player's name is only ever compared and shown.

use serde::{Deserialize, Serialize};

use crate::game::Tick;
use crate::reasons::{named, reasons};

pub const INVADERS: &str = "Invader";
const KEEPERS: &str = "Source Keeper";
/// For the operator's entries, and for grudges, each.
const MOST_PLAYERS: usize = 100;
const NAME_LIMIT: usize = 60;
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
        Name { most: usize } => "a player's name has 1 to {most} characters", "";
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
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Diplomacy(Vec<Relation>);

pub fn is_npc(name: &str) -> bool {
    name == INVADERS || name == KEEPERS
}

impl Diplomacy {
    /// All who are not neutral now.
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

    /// Making a player neutral also ends a grudge.
    pub(super) fn set(&mut self, name: &str, stance: Stance) -> Result<(), DiplomacyError> {
        let is_other = |relation: &&Relation| relation.until.is_none() && !relation.name.eq_ignore_ascii_case(name);
        if !(1..=NAME_LIMIT).contains(&name.chars().count()) {
            return Err(DiplomacyError::Name { most: NAME_LIMIT });
        } else if [INVADERS, KEEPERS].iter().any(|npc| npc.eq_ignore_ascii_case(name)) {
            return Err(DiplomacyError::Npc);
        } else if stance != Stance::Neutral && self.0.iter().filter(is_other).count() >= MOST_PLAYERS {
            return Err(DiplomacyError::TooMany { most: MOST_PLAYERS });
        }
        self.replace(name, (stance != Stance::Neutral).then(|| Relation { name: name.into(), stance, until: None }));
        Ok(())
    }

    /// Makes a neutral who attacked us an enemy for `ticks`. Tells whether anything changed.
    pub(super) fn resent(&mut self, name: &str, now: Tick, ticks: u32) -> bool {
        let is_settled = |relation: &Relation| relation.until.is_none_or(|until| until + RENEWAL > now + ticks);
        if is_npc(name) || self.find(name, now).is_some_and(is_settled) {
            return false;
        }
        self.0.retain(|relation| relation.until.is_none_or(|until| now < until));
        self.replace(name, Some(Relation { name: name.into(), stance: Stance::Enemy, until: Some(now + ticks) }));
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
        diplomacy.set("Ally", Stance::Friendly).unwrap();
        assert!(diplomacy.resent("Rival", 0, 500) && !diplomacy.resent("Rival", 50, 500));
        assert!(!diplomacy.resent("ALLY", 0, 500));
        assert_eq!([diplomacy.stance("rival", 499), diplomacy.stance("Rival", 500)], [Stance::Enemy, Stance::Neutral]);
        assert_eq!(diplomacy.stance("Ally", 10), Stance::Friendly);
    }

    #[test]
    fn neither_list_outgrows_its_cap_or_crowds_out_the_other() {
        let mut diplomacy = Diplomacy::default();
        for number in 0..150 {
            assert_eq!(diplomacy.set(&format!("friend{number}"), Stance::Friendly).is_ok(), number < 100);
            diplomacy.resent(&format!("raider{number}"), number, 5000);
        }
        assert_eq!(diplomacy.relations(150).count(), 200);
        assert_eq!(["raider49", "raider50"].map(|name| diplomacy.stance(name, 150)), [Stance::Neutral, Stance::Enemy]);
    }
}
