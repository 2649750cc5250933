//! Industry's two stages: carrying out what is ordered, and under its lease what it does unasked.

use crate::app::empire::Empire;
use crate::colony::industry::{Books, Industry};
use crate::empire::allies;
use crate::empire::balancing::Balancing;
use crate::empire::outlets::Realm;
use crate::kernel::game::RoomName;
use crate::kernel::governor::{Class, Launch};
use crate::kernel::memory::Stored;
use crate::kernel::world::Room;
use crate::missions::colonize::{Colonizing, Outlet};

pub(super) fn work(empire: &mut Empire, name: RoomName) -> Option<()> {
    let Empire { world, industry, hauling, roster, config, economy, launch, ledger, routes, .. } = empire;
    industry.set_takeover(empire.takeover.hold());
    if industry.set_besieged(name, empire.defense.is_besieged(name)) {
        empire.balancing.hasten();
    }
    if roster.is_preparing(name) {
        industry.serve_newborn(world, world.room(name)?, roster);
    }
    industry.watch_mine(world, world.room(name)?, empire.layouts.plan(name));
    // A pass reads every store. With no task to carry on, waiting a tick delays only mining and routine hauling.
    if empire.is_starting && industry.tasks(name).is_empty() {
        return None;
    }
    let leaving = empire.missions.get::<Colonizing>().filter(|it| it.is_abandoned(name));
    industry.set_leaving(name, leaving.is_some());
    if may_balance(launch, industry) && empire.balancing.is_due(world, config.settings()) {
        industry.recount(name);
    }
    let is_due = industry.is_due(world.time, name, hauling.colony(name)?.journal());
    if is_due {
        let inputs = industry.inputs(world, world.room(name)?, config.settings(), economy, roster)?;
        let books = &mut Books { ledger, routes };
        if let Some(colonizing) = leaving {
            industry.clear_out(&inputs, colonizing.outlet(world, inputs.room).and_then(Outlet::by_terminal), books);
        } else {
            industry.run(&inputs, books);
        }
        // A deal must be on record even if this instance fails before the tick's end.
        industry.save_if_due(world.host(), world.time, 0);
    }
    industry.process_power(world, name, ledger);
    if is_due || !industry.tasks(name).is_empty() {
        industry.hand_over(world, name, roster, hauling);
    }
    Some(())
}

/// Aid for a colony under siege waits for no lease, since a siege takes CPU too.
fn may_balance(launch: &Launch, industry: &Industry) -> bool {
    launch.lease(Class::MineralDevelopment).is_some() || industry.has_siege()
}

fn use_surplus(empire: &mut Empire) {
    let Empire { world, outlets, industry, value, economy, maintenance, defense, roster, config, .. } = empire;
    if let Some(lease) = empire.launch.lease(Class::MineralDevelopment) {
        let realm = Realm { world, settings: config.settings(), economy, maintenance, defense, roster };
        outlets.plan(realm, industry, value, lease);
    }
}

pub(super) fn policy(empire: &mut Empire) {
    use_surplus(empire);
    let Empire { world, industry, roster, config, economy, launch, layouts, .. } = empire;
    if may_balance(launch, industry) {
        empire.balancing.plan(world, industry, (config.settings(), economy));
    }
    let Some(lease) = launch.lease(Class::MineralDevelopment) else { return };
    if industry.has_commodities_to_plan(world.time) {
        let shares =
            |room: &&Room| world.colony_names().len() == 1 || Balancing::is_autonomous(config.settings(), room.name);
        let inputs = |room| industry.inputs(world, room, config.settings(), economy, roster);
        let colonies: Vec<_> = world.colonies().filter(shares).filter_map(inputs).collect();
        industry.plan_commodities(world, &colonies, &empire.value, lease);
    }

    for room in world.colonies() {
        if let Some((plan, enhancement)) = layouts.plan(room.name).zip(lease.enhancement())
            && let Some(lacking) = industry.inspect_mine(room, plan, enhancement)
        {
            empire.construction.hasten(room.name, lacking);
        }
        if let Some(inputs) = industry.inputs(world, room, config.settings(), economy, roster) {
            industry.review(&inputs, Balancing::is_autonomous(config.settings(), room.name), &empire.value, lease);
        }
    }
}

pub(super) fn allies(empire: &mut Empire) {
    let Empire { world, allies, config, economy, value, industry, defense, governor, .. } = empire;
    let (settings, is_austere) = (config.settings(), governor.tier().is_austere());
    allies.update(&mut allies::Inputs { world, settings, economy, value, industry, defense, is_austere });
}
