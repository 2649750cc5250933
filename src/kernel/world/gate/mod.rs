//! The one gate that all intents pass. It drops those that the game would charge for and then waste.
//!
//! The engine ranks a creep's actions in two overlapping pipelines, and of those ordered in one it carries out only
//! the highest. So building excludes both a melee and a ranged attack, which go together well. Outside those, an order
//! mostly just replaces an earlier one of its own kind. The gate keeps the first order instead of the engine's
//! favourite, since its caller has already booked the result.

use super::intent::{Action, Intent, Refused};

/// Of the orders that use one, a tick carries out a single one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Pipeline {
    Move,
    Melee,
    Ranged,
    Upgrade,
    /// A creep's claim or reservation.
    Claim,
    /// A creep's making of a safe mode.
    Fortify,
    Transfer,
    Withdraw,
    Pickup,
    Drop,
    Mute,
    Sign,
    /// The object's own end.
    Removal,
    /// What a structure is for: a tower's one action, a spawning, a reaction, a shipment.
    Operation,
    /// What a lab or a spawn does to a creep besides.
    Service,
    /// A tile's, not an object's.
    Site,
    /// The account's: a second activation cancels the first, in whichever room.
    SafeMode,
}

/// A pipeline of one object, tile or account.
type Slot = (u32, Pipeline);

/// `is_creep` tells whether the actor of an [`Intent::Do`] is one.
fn slots(intent: &Intent, is_creep: bool) -> [Option<Slot>; 2] {
    use Pipeline::*;
    let one = |subject, pipeline| [Some((subject, pipeline)), None];
    match *intent {
        Intent::Do { actor, action, .. } => match action {
            Action::Attack | Action::Heal | Action::Repair if !is_creep => one(actor.0, Operation),
            Action::Harvest | Action::Attack | Action::Dismantle | Action::Heal | Action::AttackController => {
                one(actor.0, Melee)
            }
            Action::Build | Action::Repair | Action::HealFar => [Some((actor.0, Melee)), Some((actor.0, Ranged))],
            Action::Shoot | Action::ShootAround => one(actor.0, Ranged),
            Action::Upgrade => one(actor.0, Upgrade),
            Action::GenerateSafeMode => one(actor.0, Fortify),
            Action::CancelSpawning | Action::Renew => one(actor.0, Operation),
            Action::Reserve | Action::Claim => one(actor.0, Claim),
            Action::Pickup => one(actor.0, Pickup),
            Action::Boost | Action::Recycle => one(actor.0, Service),
        },
        Intent::Move { creep, .. } | Intent::MoveTo { creep, .. } => one(creep.0, Move),
        Intent::Transfer { creep, .. } => one(creep.0, Transfer),
        Intent::Withdraw { creep, .. } => one(creep.0, Withdraw),
        Intent::Drop { creep, .. } => one(creep.0, Drop),
        Intent::Sign { creep, .. } => one(creep.0, Sign),
        Intent::Mute { creep } => one(creep.0, Mute),
        Intent::Retire { creep: object }
        | Intent::RemoveSite { site: object }
        | Intent::Destroy { structure: object } => one(object.0, Removal),
        // A shipment and a deal each start the cooldown that the other one fails on.
        Intent::Send { terminal: structure, .. }
        | Intent::Deal { terminal: structure, .. }
        | Intent::Spawn { spawn: structure, .. }
        | Intent::SendEnergy { link: structure, .. }
        | Intent::React { lab: structure, .. }
        | Intent::Reverse { lab: structure, .. }
        | Intent::Unboost { lab: structure, .. }
        | Intent::Observe { observer: structure, .. }
        | Intent::Produce { factory: structure, .. }
        | Intent::ProcessPower { spawn: structure }
        | Intent::LaunchNuke { nuker: structure, .. }
        | Intent::Unclaim { controller: structure } => one(structure.0, Operation),
        Intent::SafeMode { controller } => [Some((controller.0, Operation)), Some((0, SafeMode))],
        Intent::PlaceSite { pos, .. } => one(pos.packed(), Site),
        Intent::PlaceOrder { .. }
        | Intent::RepriceOrder { .. }
        | Intent::PowerCreep { .. }
        | Intent::WithdrawOrder { .. }
        | Intent::GeneratePixel => [None, None],
    }
}

fn is_pointless(intent: &Intent) -> bool {
    match *intent {
        Intent::Transfer { amount, .. }
        | Intent::Withdraw { amount, .. }
        | Intent::Drop { amount, .. }
        | Intent::SendEnergy { amount, .. } => amount == 0,
        Intent::Spawn { body, .. } => body.size() == 0,
        _ => false,
    }
}

/// Remembers this tick's accepted intents.
#[derive(Default)]
pub(super) struct Gate {
    /// Sorted.
    taken: Vec<Slot>,
    pub accepted: u32,
}

impl Gate {
    pub fn reset(&mut self) {
        self.taken.clear();
        self.accepted = 0;
    }

    /// `by_creep` tells a creep's attack, heal or repair from a tower's. `send` returns the game's code.
    pub fn pass(&mut self, intent: &Intent, by_creep: bool, send: impl FnOnce() -> i32) -> Result<(), Refused> {
        if is_pointless(intent) {
            return Err(Refused::Pointless);
        }
        let slots = slots(intent, by_creep);
        if slots.iter().flatten().any(|slot| self.taken.binary_search(slot).is_ok()) {
            return Err(Refused::Conflict);
        }
        match send() {
            0 => self.accepted += 1,
            code => return Err(Refused::Game(code)),
        }
        for slot in slots.into_iter().flatten() {
            self.taken.insert(self.taken.partition_point(|&other| other < slot), slot);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
