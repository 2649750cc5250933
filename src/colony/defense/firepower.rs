//! What the towers can do to a tile.

use crate::kernel::game::constants::{TOWER_ENERGY_COST, TOWER_POWER_ATTACK};
use crate::kernel::game::formulas::tower_effect;
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::world::{Power, Property, Room, Structure, World};

pub(super) fn holding<'a>(world: &'a World, room: &'a Room, least: u32) -> impl Iterator<Item = &'a Structure> {
    room.mine(StructureType::Tower).filter(move |tower| world.energy(tower.handle) >= least)
}

pub(super) fn shot(world: &World, tower: &Structure, tile: Tile) -> u32 {
    let left = 100u32.saturating_sub(world.property(tower.handle, Property::Disruption));
    let operated = 100 + Power::OperateTower.effect(world.property(tower.handle, Property::EffectLevel));
    tower_effect(TOWER_POWER_ATTACK, tower.tile.range(tile)) * operated / 100 * left / 100
}

/// What the towers that have energy do to a tile in one tick.
pub fn damage_at(world: &World, room: &Room, tile: Tile) -> u32 {
    holding(world, room, TOWER_ENERGY_COST).map(|tower| shot(world, tower, tile)).sum()
}
