//! The stages that look and work beyond the colonies.

use crate::app::empire::Empire;
use crate::colony::defense::Adequacy;
use crate::kernel::game::{RoomName, StructureType};
use crate::kernel::governor::{Class, Lease};
use crate::missions::{Home, Market, Operations};
use crate::services::movement::Paths;

/// Ticks between two checks for dangers that have run out.
const DANGER_PERIOD: u32 = 25;

pub(super) fn observe(empire: &mut Empire) {
    let Empire { world, intel, movement, operations, governor, config, .. } = empire;
    let (now, before) = (world.time, intel.revision());
    intel.observe(world, &config.settings().intel, &|name| empire.defense.diplomacy().is_friend(name));
    if intel.revision() != before || movement.paths.dangers_read.take_staggered(now, DANGER_PERIOD, 0) {
        movement.paths.set_dangers(
            intel.dossiers().filter(|(_, d)| d.danger_until(now).is_some()).map(|(room, _)| room).collect(),
        );
    }
    operations.scouting.watch(world);
    if let Some(budget) = governor.reclaim_budget() {
        governor.record_reclaim(intel.reclaim(now, budget));
    }
}

/// Hands a colony's operations what other owners have decided about it.
fn with_home(
    empire: &mut Empire,
    name: RoomName,
    work: fn(&mut Operations, Home, &mut Paths, Option<&Lease>),
) -> Option<()> {
    let Empire { world, operations, movement, launch, governor, .. } = empire;
    let room = world.room(name)?;
    let home = Home {
        world,
        room,
        settings: empire.config.settings(),
        intel: &empire.intel,
        roster: &empire.roster,
        depots: empire.logistics.colony(name).filter(|colony| colony.is_current(world.time))?.depots(),
        assessment: empire.economy.assessment(name).copied(),
        tier: governor.tier(),
        charged: governor.lasting_charge(),
        is_recovering: empire.population.is_recovering(name),
        is_attacked: empire
            .defense
            .battle(name, world.time)
            .is_some_and(|battle| battle.adequacy != Adequacy::Adequate),
        is_starting: empire.is_starting,
        takeover: empire.takeover.hold(),
        is_relieved: &|remote| empire.defense.zone(name).is_some_and(|zone| !zone.waits_out(remote)),
        market: &|resource| {
            let stores = room.storage().into_iter().chain(room.mine(StructureType::Terminal));
            let colony = empire.industry.colony(name);
            Market {
                stock: stores.map(|store| world.stock(store.handle).get(resource)).sum(),
                price: colony.and_then(|colony| colony.worth(resource)),
                is_lacking: colony.is_some_and(|colony| colony.lacks.get(resource) > 0),
            }
        },
    };
    work(operations, home, &mut movement.paths, launch.lease(Class::RemoteDevelopment));
    Some(())
}

pub(super) fn operations(empire: &mut Empire, name: RoomName) -> Option<()> {
    with_home(empire, name, Operations::review)?;
    let Empire { world, logistics, operations, movement, roster, .. } = empire;
    if operations.portfolio.has_run(name, world.time) {
        operations.colonising.rehome(world, roster);
        operations.colonising.evacuate(world, world.room(name)?, roster, &empire.config.settings().alerts);
    }
    let outposts = operations.remotes.outposts(name);
    logistics.colony_mut(name)?.follow(world, world.room(name)?, &mut movement.paths, roster, outposts);
    Some(())
}

pub(super) fn assess(empire: &mut Empire) {
    if let Some(lease) = empire.launch.lease(Class::Intelligence) {
        empire.intel.assess(&empire.world, lease);
    }
}

pub(super) fn scout(empire: &mut Empire, name: RoomName) -> Option<()> {
    let Empire { world, operations, roster, movement, launch, .. } = empire;
    operations.scouting.dispatch(world, roster, name, &mut movement.paths, launch.lease(Class::Scouting)?);
    Some(())
}

pub(super) fn develop(empire: &mut Empire, name: RoomName) -> Option<()> {
    empire.launch.lease(Class::RemoteDevelopment)?;
    with_home(empire, name, |operations, home, paths, lease| {
        lease.into_iter().for_each(|lease| operations.develop(home, paths, lease))
    })
}
