//! Plain records of the things in a room.

use serde::Deserialize;

use crate::kernel::game::constants::SOURCE_KEEPER_USERNAME;
use crate::kernel::game::{Abilities, BodyPart, Pos, Resource, RoomName, Stock, StructureType, Tick, Tile};

/// The loader's number for a game object, so that no id crosses the boundary as text in a normal tick.
/// It holds until the next global reset, and so is never saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(transparent)]
pub struct Handle(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// Roads, walls, containers and other things that belong to nobody.
    Nobody,
    Us,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Structure {
    pub handle: Handle,
    pub kind: StructureType,
    pub tile: Tile,
    pub owner: Owner,
    /// 0 for what cannot be destroyed. A rampart's changes with the room's level.
    pub hits_max: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub handle: Handle,
    pub kind: StructureType,
    pub tile: Tile,
    pub mine: bool,
    pub total: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub handle: Handle,
    pub id: String,
    pub tile: Tile,
    /// What it gives in one cycle, with what a power creep regenerates.
    pub capacity: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mineral {
    pub handle: Handle,
    pub tile: Tile,
    pub resource: Option<Resource>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deposit {
    pub handle: Handle,
    pub id: String,
    pub tile: Tile,
    pub resource: Option<Resource>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Controller {
    pub handle: Handle,
    pub tile: Tile,
    /// A player's name is untrusted text.
    pub owner: Option<String>,
    pub reserver: Option<String>,
    pub reserved_by_us: bool,
}

/// All that stands in a room. It is read again only when the room's signature changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    pub controller: Option<Controller>,
    pub sources: Vec<Source>,
    /// One, except on seasonal servers.
    pub minerals: Vec<Mineral>,
    pub deposits: Vec<Deposit>,
    /// Without the controller.
    pub structures: Vec<Structure>,
    pub sites: Vec<Site>,
    /// Tiles blocked by deposits, and by structures or sites of a type that this build does not know.
    pub obstacles: Vec<Tile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LootKind {
    Pile,
    Tombstone,
    Ruin,
}

/// Goods that lie about and will decay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loot {
    pub handle: Handle,
    pub kind: LootKind,
    pub tile: Tile,
    pub stock: Stock,
}

/// Another player's creep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ForeignCreep {
    pub handle: Handle,
    pub pos: Pos,
    /// Untrusted text.
    pub owner: String,
    pub hits: u32,
    pub body: Vec<BodyPart>,
}

impl ForeignCreep {
    pub fn abilities(&self) -> Abilities {
        Abilities::of(&self.body)
    }

    pub fn is_power_creep(&self) -> bool {
        self.body.is_empty()
    }

    pub fn is_keeper(&self) -> bool {
        self.owner == SOURCE_KEEPER_USERNAME
    }

    pub fn is_armed(&self) -> bool {
        let abilities = self.abilities();
        abilities.attack + abilities.ranged > 0
    }
}

/// One run of a lab or the factory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub amount: u32,
    pub cooldown: u32,
    /// The factory's level that it takes; 0 for any.
    pub level: u32,
    pub inputs: Vec<(Resource, u32)>,
}

/// An order on the market.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarketOrder {
    pub id: String,
    pub buys: bool,
    pub room: crate::kernel::game::RoomName,
    /// In thousandths of a credit.
    pub price: u64,
    pub amount: u32,
}

/// A deal of the account's, as the game recorded it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trade {
    pub time: crate::kernel::game::Tick,
    /// Where our terminal stands.
    pub room: crate::kernel::game::RoomName,
    pub resource: Resource,
    /// Whether we got the goods.
    pub buys: bool,
    /// Whether another player took an order of ours, rather than we theirs.
    pub is_own_order: bool,
    /// In thousandths of a credit.
    pub price: u64,
    pub amount: u32,
}

/// One day's deals in one resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TradingDay {
    /// The mean, in thousandths of a credit.
    pub price: u64,
    pub volume: u32,
}

/// Goods that a terminal has sent, as they arrived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parcel {
    pub time: Tick,
    pub from: RoomName,
    pub to: RoomName,
    pub amount: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flag {
    pub name: String,
    pub room: RoomName,
}
