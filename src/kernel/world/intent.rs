//! Orders to the game.

use super::facts::Handle;
use super::powers::Deed;
use crate::kernel::game::{Body, Direction, Pos, Resource, RoomName, StructureType};

/// Something that a creep or a tower does to one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Harvest,
    Build,
    Repair,
    Upgrade,
    Pickup,
    Attack,
    /// A creep's ranged attack.
    Shoot,
    /// A creep's ranged mass attack, whose target is itself.
    ShootAround,
    Dismantle,
    Heal,
    /// A creep's ranged heal.
    HealFar,
    Reserve,
    Claim,
    AttackController,
    GenerateSafeMode,
    /// By a lab.
    Boost,
    /// By a spawn.
    Recycle,
    /// By a spawn.
    Renew,
    /// By a spawn, whose target is itself.
    CancelSpawning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent<'a> {
    Move {
        creep: Handle,
        direction: Direction,
    },
    /// The game's own search and step. Only the stateless fallback uses it.
    MoveTo {
        creep: Handle,
        to: Pos,
        range: u32,
    },
    Do {
        actor: Handle,
        action: Action,
        target: Handle,
    },
    Transfer {
        creep: Handle,
        to: Handle,
        resource: Resource,
        amount: u32,
    },
    Withdraw {
        creep: Handle,
        from: Handle,
        resource: Resource,
        amount: u32,
    },
    Drop {
        creep: Handle,
        resource: Resource,
        amount: u32,
    },
    Spawn {
        spawn: Handle,
        name: &'a str,
        body: Body,
    },
    SendEnergy {
        link: Handle,
        to: Handle,
        amount: u32,
    },
    /// The room is in sight in the next tick.
    Observe {
        observer: Handle,
        room: RoomName,
    },
    React {
        lab: Handle,
        inputs: [Handle; 2],
    },
    /// The lab splits its compound into the two others.
    Reverse {
        lab: Handle,
        into: [Handle; 2],
    },
    Unboost {
        lab: Handle,
        creep: Handle,
    },
    Produce {
        factory: Handle,
        resource: Resource,
    },
    Send {
        terminal: Handle,
        resource: Resource,
        amount: u32,
        to: RoomName,
    },
    Deal {
        terminal: Handle,
        order: &'a str,
        amount: u32,
        room: RoomName,
    },
    /// A standing order on the market, at a price in thousandths of a credit.
    PlaceOrder {
        buys: bool,
        resource: Resource,
        price: u64,
        amount: u32,
        room: RoomName,
    },
    WithdrawOrder {
        order: &'a str,
    },
    RepriceOrder {
        order: &'a str,
        price: u64,
    },
    /// By its name, since one that is not spawned is no object.
    PowerCreep {
        name: &'a str,
        deed: Deed,
    },
    /// The game no longer mails the player when the creep is attacked.
    Mute {
        creep: Handle,
    },
    Sign {
        creep: Handle,
        controller: Handle,
        text: &'a str,
    },
    /// The creep ends its life.
    Retire {
        creep: Handle,
    },
    PlaceSite {
        pos: Pos,
        kind: StructureType,
    },
    RemoveSite {
        site: Handle,
    },
    Destroy {
        structure: Handle,
    },
    Unclaim {
        controller: Handle,
    },
    SafeMode {
        controller: Handle,
    },
    ProcessPower {
        spawn: Handle,
    },
    LaunchNuke {
        nuker: Handle,
        at: Pos,
    },
    GeneratePixel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refused {
    /// It would change nothing, and still cost its fee.
    Pointless,
    /// The game would keep only one of this and an earlier order.
    Conflict,
    /// The game's error code.
    Game(i32),
}

impl Intent<'_> {
    /// The objects whose cargo it changes, should they be creeps.
    pub(super) fn cargo_holders(&self) -> [Option<Handle>; 2] {
        match *self {
            Intent::Transfer { creep, to, .. } => [Some(creep), Some(to)],
            Intent::Do { actor: creep, .. } | Intent::Withdraw { creep, .. } | Intent::Drop { creep, .. } => {
                [Some(creep), None]
            }
            _ => [None, None],
        }
    }
}
