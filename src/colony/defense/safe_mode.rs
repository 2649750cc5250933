//! Safe mode is the last resort: for a building that is about to fall and is hard to replace, in the room most worth saving.

use super::foes::Foe;
use super::shelter::{Shelter, has_rampart};
use crate::kernel::game::constants::{CONTROLLER_DOWNGRADE_SAFEMODE_THRESHOLD, controller_downgrade};
use crate::kernel::game::{RoomName, StructureType, Tile};
use crate::kernel::reasons::reasons;
use crate::kernel::world::{Property, Room, Structure, World};
use crate::services::fight::Estimate;

/// It is fired this many ticks before the fall. It binds from the next tick, and one tick may be lost to a fault.
const LAST_TICKS: u32 = 5;
/// This late, it is fired even if the estimate has the foes dead in time.
const TOO_LATE: u32 = 2;
const VITAL: [StructureType; 5] = {
    use StructureType::*;
    [Spawn, Storage, Terminal, Tower, Lab]
};

reasons! {
    /// Why safe mode is advised.
    pub enum Peril {
        Falling { kind: StructureType, tile: Tile, hits: u32, damage: u32 } =>
            "the {kind} at {tile} has {hits} hits with its rampart, and takes {damage} a tick", "";
        Claimer { tile: Tile } => "the fight is lost, and the claimer at {tile} is about to block safe mode", "";
    }
}

reasons! {
    /// Why safe mode cannot, or will not, be fired.
    pub enum SafeModeBlocker {
        Running { room: RoomName, ticks: u32 } => "it runs in {room} for {ticks} more ticks, and serves one room at a time", "";
        NoneLeft => "the controller has no activation left", "each new level adds one, and so do 1,000 ghodium";
        Cooldown { ticks: u32 } => "the controller cools down for {ticks} more ticks", "";
        Attacked { ticks: u32 } => "an attack on the controller blocks it for {ticks} more ticks", "";
        Downgrading { ticks: u32, least: u32 } => "the controller has {ticks} ticks to its downgrade, and needs {least}", "upgrade it";
        Reserved { room: RoomName } => "it is kept for {room}, which is worth more and is losing too", "debug.safeMode(room) fires it anyway";
        Manual => "authority.safeMode is manual", "debug.safeMode(room) fires it";
        Refused { code: i32 } => "the game refused it with code {code}", "";
    }
}

/// The game's own conditions.
pub fn check(world: &World, room: &Room) -> Result<(), SafeModeBlocker> {
    let control = room.control();
    let half = controller_downgrade(room.level() as u8).unwrap_or(0) / 2;
    let least = half.saturating_sub(CONTROLLER_DOWNGRADE_SAFEMODE_THRESHOLD);
    Err(match world.colonies().find(|other| other.control().safe_mode > 0) {
        Some(other) => SafeModeBlocker::Running { room: other.name, ticks: other.control().safe_mode },
        _ if control.safe_modes == 0 => SafeModeBlocker::NoneLeft,
        _ if control.safe_mode_cooldown > 0 => SafeModeBlocker::Cooldown { ticks: control.safe_mode_cooldown },
        _ if control.upgrade_blocked > 0 => SafeModeBlocker::Attacked { ticks: control.upgrade_blocked },
        _ if control.ticks_to_downgrade < least => {
            SafeModeBlocker::Downgrading { ticks: control.ticks_to_downgrade, least }
        }
        _ => return Ok(()),
    })
}

pub(super) fn worth(world: &World, room: &Room) -> (u32, u32, RoomName) {
    (room.level(), room.storage().map_or(0, |storage| world.energy(storage.handle)), room.name)
}

/// `fight` is the estimate where the foes stand. `is_losing` tells that they will break in within their lives.
pub(super) fn peril(
    world: &World,
    room: &Room,
    (foes, shelter): (&[Foe], &Shelter),
    (fight, is_losing): (Estimate, bool),
) -> Option<Peril> {
    // The least range that a foe can have in the next tick.
    let closes_to = |foe: &Foe, target: Tile| {
        let is_open = |tile: &Tile| room.is_walkable(*tile) && !has_rampart(room, *tile);
        foe.tile.neighbours().filter(is_open).fold(foe.tile.range(target), |least, tile| least.min(tile.range(target)))
    };
    let falling = |&Structure { handle, kind, tile, .. }: &Structure| {
        let damage: u32 = foes.iter().map(|foe| foe.siege_damage(closes_to(foe, tile))).sum();
        let damage = Some(damage).filter(|&damage| damage > 0)?;
        let rampart =
            room.structure_at(StructureType::Rampart, tile).map_or(0, |it| world.property(it.handle, Property::Hits));
        let hits = world.property(handle, Property::Hits) + rampart;
        let ticks = hits.div_ceil(damage);
        // One who is not in reach yet loses a tick to the step.
        let strikes = foes.iter().any(|foe| foe.siege_damage(foe.tile.range(tile)) > 0);
        let is_saved = fight.is_won() && fight.ticks < ticks + u32::from(!strikes);
        // A lab has so few hits that it is always about to fall, even to a nuisance whom the towers are killing.
        let is_late = ticks <= TOO_LATE && (kind != StructureType::Lab || !is_saved);
        (is_late || (ticks <= LAST_TICKS && !is_saved)).then_some(Peril::Falling { kind, tile, hits, damage })
    };
    VITAL.into_iter().flat_map(|kind| room.mine(kind)).find_map(falling).or_else(|| {
        let controller = room.controller().filter(|_| is_losing)?.tile;
        let is_open = controller.neighbours().any(|tile| shelter.is_outside(tile));
        let claimer = foes.iter().find(|foe| is_open && foe.claims() && foe.tile.range(controller) <= 1 + TOO_LATE)?;
        Some(Peril::Claimer { tile: claimer.tile })
    })
}
