//! Orders to the game, and the one gate that they all pass.

use super::Handle;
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
    Heal,
    Reserve,
    Claim,
    /// By a lab.
    Boost,
    /// By a spawn.
    Recycle,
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
    React {
        lab: Handle,
        inputs: [Handle; 2],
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
    /// The game no longer mails the player when the creep is attacked.
    Mute {
        creep: Handle,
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

/// An actor does one thing of each channel in a tick.
#[derive(Clone, Copy)]
enum Channel {
    Legs,
    Hands,
    Bow,
    Upgrade,
    Transfer,
    Withdraw,
    Pickup,
    Drop,
}

impl Intent<'_> {
    fn channel(&self) -> Option<(Handle, Channel)> {
        Some(match *self {
            Intent::Move { creep, .. } | Intent::MoveTo { creep, .. } => (creep, Channel::Legs),
            Intent::Do { actor, action: Action::Upgrade, .. } => (actor, Channel::Upgrade),
            Intent::Do { actor, action: Action::Pickup, .. } => (actor, Channel::Pickup),
            Intent::Do { actor, action: Action::Shoot, .. } => (actor, Channel::Bow),
            Intent::Transfer { creep, .. } => (creep, Channel::Transfer),
            Intent::Withdraw { creep, .. } => (creep, Channel::Withdraw),
            Intent::Drop { creep, .. } => (creep, Channel::Drop),
            Intent::Do { actor, .. }
            | Intent::Spawn { spawn: actor, .. }
            | Intent::SendEnergy { link: actor, .. }
            | Intent::React { lab: actor, .. }
            | Intent::Produce { factory: actor, .. }
            | Intent::Send { terminal: actor, .. }
            | Intent::Deal { terminal: actor, .. }
            | Intent::Retire { creep: actor }
            | Intent::RemoveSite { site: actor }
            | Intent::SafeMode { controller: actor }
            | Intent::Unclaim { controller: actor }
            | Intent::Destroy { structure: actor } => (actor, Channel::Hands),
            Intent::PlaceSite { .. } | Intent::Mute { .. } | Intent::GeneratePixel => return None,
        })
    }

    fn is_pointless(&self) -> bool {
        match *self {
            Intent::Transfer { amount, .. }
            | Intent::Withdraw { amount, .. }
            | Intent::Drop { amount, .. }
            | Intent::SendEnergy { amount, .. } => amount == 0,
            Intent::Spawn { body, .. } => body.size() == 0,
            _ => false,
        }
    }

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

/// Remembers this tick's accepted intents, and drops those that the game would waste.
#[derive(Default)]
pub(super) struct Gate {
    /// Sorted: the handle in the high bits, the channel in the low.
    taken: Vec<u64>,
    sites: Vec<Pos>,
    pub accepted: u32,
}

impl Gate {
    pub fn reset(&mut self) {
        self.taken.clear();
        self.sites.clear();
        self.accepted = 0;
    }

    pub fn pass(&mut self, intent: &Intent, send: impl FnOnce() -> i32) -> Result<(), Refused> {
        if intent.is_pointless() {
            return Err(Refused::Pointless);
        }
        let key = intent.channel().map(|(actor, channel)| u64::from(actor.0) << 8 | channel as u64);
        let place = key.map(|key| self.taken.binary_search(&key));
        let site = if let Intent::PlaceSite { pos, .. } = intent { Some(*pos) } else { None };
        if matches!(place, Some(Ok(_))) || site.is_some_and(|pos| self.sites.contains(&pos)) {
            return Err(Refused::Conflict);
        }
        match send() {
            0 => self.accepted += 1,
            code => return Err(Refused::Game(code)),
        }
        if let (Some(key), Some(Err(index))) = (key, place) {
            self.taken.insert(index, key);
        }
        self.sites.extend(site);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn action(action: Action) -> Intent<'static> {
        Intent::Do { actor: Handle(1), action, target: Handle(2) }
    }

    #[test]
    fn deeds_that_the_game_cannot_combine_conflict() {
        let mut gate = Gate::default();
        assert_eq!(gate.pass(&action(Action::Harvest), || 0), Ok(()));
        assert_eq!(gate.pass(&action(Action::Upgrade), || 0), Ok(()));
        assert_eq!(gate.pass(&action(Action::Build), || panic!("sent")), Err(Refused::Conflict));
        gate.reset();
        assert_eq!(gate.pass(&action(Action::Build), || 0), Ok(()));
    }

    #[test]
    fn a_refused_intent_leaves_its_channel_free() {
        let mut gate = Gate::default();
        assert_eq!(gate.pass(&action(Action::Harvest), || -9), Err(Refused::Game(-9)));
        assert_eq!(gate.pass(&action(Action::Build), || 0), Ok(()));
    }

    #[test]
    fn moving_nothing_never_reaches_the_game() {
        let intent = Intent::Drop { creep: Handle(1), resource: Resource::Energy, amount: 0 };
        assert_eq!(Gate::default().pass(&intent, || panic!("sent")), Err(Refused::Pointless));
    }
}
