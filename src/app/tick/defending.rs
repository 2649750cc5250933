//! Defense's stages. Every colony is assessed before any acts, since they share one safe mode.

use crate::app::empire::Empire;
use crate::colony::defense;
use crate::colony::economy::Cause;
use crate::colony::hauling::HaulingSettings;
use crate::colony::maintenance::Class;
use crate::kernel::game::constants::RAMPART_DECAY_AMOUNT;
use crate::kernel::game::{RoomName, StructureType};
use crate::kernel::world::Property;
use crate::missions::Watch;

pub(super) fn assess(empire: &mut Empire, name: RoomName) -> Option<()> {
    let Empire { world, defense, roster, layouts, intel, missions, config, .. } = empire;
    let (room, settings) = (world.room(name)?, config.at(name));
    defense.assess(world, room, roster, layouts.plan(name), settings.of());
    missions.watch(Watch { world, room, settings, intel, roster, defense, guarded: &Vec::new });
    Some(())
}

pub(super) fn towers(empire: &mut Empire, name: RoomName) -> Option<()> {
    let Empire { world, defense, maintenance, ledger, alerts, config, .. } = empire;
    let room = world.room(name)?;
    if !defense.is_current(name, world.time) {
        defense::fire_at_nearest(world, room);
        return None;
    }
    defense.last_resort(world, room, config.at(name), alerts);
    let mut jobs = maintenance.jobs(name).iter().take_while(|job| job.class == Class::Critical);
    let failing = jobs.find(|job| job.kind == StructureType::Rampart && job.hits <= RAMPART_DECAY_AMOUNT);
    let failing = failing.filter(|job| world.property(job.handle, Property::Hits) <= RAMPART_DECAY_AMOUNT);
    let (battle, keep) = (defense.battle(name, world.time), config.at(name).of::<HaulingSettings>().tower_buffer / 2);
    let spent = defense::run_towers(world, room, battle, failing.map(|job| (job.handle, job.tile)), keep);
    (spent > 0).then(|| ledger.spend(name, Cause::Towers, spent))
}
