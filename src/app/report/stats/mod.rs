//! `Memory.stats`, the telemetry contract. An owner adds a file with a [`stats!`] block, and lists it below.

mod declare;
mod paths;
#[cfg(test)]
pub mod reference;
mod writer;

mod account;
mod base;
mod colony;
mod defense;
mod economy;
mod governor;
mod health;
mod industry;
mod network;
mod outside;
mod workforce;

use declare::{Block, Outline, stats};
pub use paths::declared;
use writer::Writer;

use crate::app::empire::Empire;
use crate::kernel::world::Room;

/// The most ticks between two writes.
const PERIOD: u32 = 10;

type EmpireBlock = Block<fn(&mut Writer, &Empire)>;
type RoomBlock = Block<fn(&mut Writer, &Empire, &Room)>;

/// At the top level.
const EMPIRE: &[EmpireBlock] =
    &[account::ACCOUNT, governor::GOVERNOR, governor::LAUNCH, outside::ABROAD, health::HEALTH, industry::MARKET];

/// Under `rooms.<name>`, for each colony.
const ROOMS: &[RoomBlock] = &[
    colony::COLONY,
    economy::ECONOMY,
    workforce::POPULATION,
    workforce::HAULING,
    network::NETWORK,
    industry::INDUSTRY,
    base::BASE,
    outside::OUTSIDE,
    defense::DEFENSE,
];

fn describe(outline: &mut dyn Outline) {
    EMPIRE.iter().for_each(|block| (block.describe)(outline));
    outline.open("rooms");
    outline.open("<name>");
    ROOMS.iter().for_each(|block| (block.describe)(outline));
}

/// Writes on a cadence, and in the tick of a change of posture.
pub fn write_stats(empire: &mut Empire) {
    let now = empire.world.time;
    if empire.is_starting {
        // The last instance's stats are still in Memory, and serve until the next turn.
        empire.stats_written.stamp(now.saturating_sub(1));
    }
    if empire.stats_written.take_staggered(now, PERIOD, 0) || empire.governor.posture_since() == now {
        write(empire);
    }
}

fn write(empire: &Empire) {
    let mut out = Writer::new();
    EMPIRE.iter().for_each(|block| (block.write)(&mut out, empire));
    out.open("rooms");
    for room in empire.world.colonies() {
        out.open_named(&room.name);
        ROOMS.iter().for_each(|block| (block.write)(&mut out, empire, room));
        out.close();
    }
    out.close();
    empire.world.host().write_stats(&out.finish());
}
