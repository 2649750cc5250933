//! One thing that construction may do, and the name by which the operator approves it.

use std::fmt;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::colony::layout::BUILDABLE;
use crate::kernel::game::{RoomName, StructureType, Tile};
use crate::kernel::signals::Fingerprint;

/// Written as `extension-30-12`, or as `clear-spawn-30-12` for a former owner's structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    pub clears: bool,
    pub kind: StructureType,
    pub tile: Tile,
}

impl Item {
    pub(super) fn build(kind: StructureType, tile: Tile) -> Item {
        Item { clears: false, kind, tile }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}-{}-{}", if self.clears { "clear-" } else { "" }, self.kind, self.tile.x(), self.tile.y())
    }
}

impl FromStr for Item {
    type Err = ();

    fn from_str(text: &str) -> Result<Item, ()> {
        let mut words = text.split('-').peekable();
        let clears = words.next_if(|word| word.eq_ignore_ascii_case("clear")).is_some();
        let mut parse = || {
            let name = words.next()?;
            let kind = BUILDABLE.into_iter().find(|kind| kind.to_string().eq_ignore_ascii_case(name))?;
            let tile = Tile::new(words.next()?.parse().ok()?, words.next()?.parse().ok()?)?;
            words.next().is_none().then_some(Item { clears, kind, tile })
        };
        parse().ok_or(())
    }
}

impl Serialize for Item {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(|()| D::Error::custom("not a construction item"))
    }
}

/// An item with the fingerprint of the facts that it rests on, written as `W7N3-extension-30-12-9c41f0`.
/// It names its item, so a stale one can be explained with no history kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    pub room: RoomName,
    pub item: Item,
    pub fingerprint: u32,
}

impl Ticket {
    pub(super) fn new(room: RoomName, item: Item, basis: u32) -> Ticket {
        let digest = Fingerprint::default().number(basis).number(room.packed_repr().into());
        let digest = digest.number(item.tile.index() as u32).number(item.kind as u32 * 2 + u32::from(item.clears));
        Ticket { room, item, fingerprint: digest.value() >> 8 }
    }

    pub fn parse(text: &str) -> Option<Ticket> {
        let (room, rest) = text.trim().split_once('-')?;
        let (item, fingerprint) = rest.rsplit_once('-').filter(|(_, digits)| digits.len() == 6)?;
        let fingerprint = u32::from_str_radix(fingerprint, 16).ok()?;
        Some(Ticket { room: room.parse().ok()?, item: item.parse().ok()?, fingerprint })
    }
}

impl fmt::Display for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{:06x}", self.room, self.item, self.fingerprint)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_reads_back_in_any_letter_case() {
        let item = Item { clears: true, kind: StructureType::PowerSpawn, tile: Tile::CENTRE };
        let ticket = Ticket::new("W7N3".parse().unwrap(), item, 1);
        assert!(ticket.to_string().starts_with("W7N3-clear-powerSpawn-25-25-"));
        assert_eq!(Ticket::parse(&format!(" {} ", ticket.to_string().to_lowercase())), Some(ticket));
        assert_ne!(Ticket::new(ticket.room, item, 2), ticket);
    }

    #[test]
    fn what_is_no_ticket_is_refused() {
        for text in ["", "W7N3", "W7N3-tower-25-25", "W7N3-tower-50-25-abcdef", "W7N3-portal-5-5-abcdef", "é-é-é"] {
            assert_eq!(Ticket::parse(text), None, "{text}");
        }
    }
}
