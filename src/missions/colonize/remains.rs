//! What a colony would lose by being unclaimed now.

use std::fmt;

use crate::colony::industry::{BASE_MINERALS, belongings};
use crate::kernel::game::{Resource, Stock};
use crate::kernel::world::{Room, World};
use crate::services::roster::Roster;

/// Less than this of energy, and of a raw mineral, is not worth waiting for. Anything else always is.
const DREGS: (u32, u32) = (1000, 100);
const ENERGY_STEP: u32 = 25_000;
const MOST_NAMED: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Remains(Stock);

impl Remains {
    pub fn of(world: &World, room: &Room, roster: &Roster) -> Remains {
        Remains(belongings(world, room, roster))
    }

    /// A figure that falls as goods leave. Energy counts in large steps, since the colony's own haulers use some up.
    pub(super) fn bulk(&self) -> u32 {
        self.0.total() - self.0.energy() + self.0.energy() / ENERGY_STEP
    }

    pub fn is_valuable(&self) -> bool {
        let counts = |&(resource, amount): &(Resource, u32)| !BASE_MINERALS.contains(&resource) || amount >= DREGS.1;
        self.0.energy() >= DREGS.0 || self.0.unknown() > 0 || self.0.others().iter().any(counts)
    }
}

impl fmt::Display for Remains {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut goods = self.0.others().to_vec();
        goods.sort_by_key(|&(resource, amount)| (BASE_MINERALS.contains(&resource), u32::MAX - amount));
        goods.iter().take(MOST_NAMED).try_for_each(|(resource, amount)| write!(f, "{amount} {resource}, "))?;
        if goods.len() > MOST_NAMED {
            write!(f, "{} more kinds of goods, ", goods.len() - MOST_NAMED)?;
        }
        if self.0.unknown() > 0 {
            write!(f, "{} of goods that the bot does not know, ", self.0.unknown())?;
        }
        write!(f, "{} energy", self.0.energy())
    }
}
