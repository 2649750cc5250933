//! A colony's vital stages. Each carries the results of lower owners to a higher one.

use crate::app::empire::Empire;
use crate::colony::defense::Posture;
use crate::colony::economy::{Cause, Outlook};
use crate::colony::maintenance::RepairDemand;
use crate::colony::{hauling, routes, staffing};
use crate::kernel::game::RoomName;
use crate::kernel::governor::{Class, Governor};
use crate::kernel::world::World;
use crate::missions::colonize::Colonizing;
use crate::missions::remote::Remotes;
use crate::services::roster::SpawnPriority;
use crate::services::spawning::{self, SpawnSettings};

/// With this share of the CPU limit in use, fewer and larger bodies are worth their price.
const SCARCE_CPU_SHARE: f32 = 0.7;

pub(super) fn is_cpu_scarce(world: &World, governor: &Governor) -> bool {
    governor.lasting_charge() > SCARCE_CPU_SHARE * world.cpu.limit as f32
}

pub(super) fn economy(empire: &mut Empire, name: RoomName) -> Option<()> {
    let Empire { world, economy, ledger, roster, construction, maintenance, config, .. } = empire;
    let room = world.room(name)?;
    if economy.is_due(world, room) {
        let RepairDemand { rate: repair_rate, vital_rate: vital_repair_rate, is_shielding, surplus_share, .. } =
            maintenance.demand(name);
        let backlog = construction.backlog(world, name);
        let remote_income = empire.hauling.colony(name).map_or(0.0, |colony| colony.remote_income(world.time));
        let left_behind: u32 = construction.clearing(name).iter().map(|it| world.energy(it.handle)).sum();
        let spare_stock = match room.storage() {
            Some(_) => 0,
            None => left_behind + hauling::backup_energy(world, room).min(backlog),
        };
        economy.assess(
            world,
            room,
            roster,
            config.at(name),
            Outlook {
                backlog,
                repair_rate,
                vital_repair_rate,
                is_shielding,
                remote_income,
                spare_stock,
                upkeep_share: empire.outlets.upkeep_share(name, surplus_share),
                is_funnelled: empire.outlets.funnel() == Some(name),
            },
        );
    }
    ledger.accrue(room);
    // A census reads every store.
    let has_counted = !empire.is_starting && ledger.audit(world, room, roster);
    has_counted.then(|| economy.check_alarms(world, name, ledger))
}

pub(super) fn upkeep(empire: &mut Empire, name: RoomName) -> Option<()> {
    let Empire { world, economy, layouts, construction, maintenance, config, .. } = empire;
    let room = world.room(name)?;
    construction.watch(world, room, layouts, empire.takeover.hold());
    let assessment = economy.assessment(name).copied().unwrap_or_default();
    let tiles = (empire.routes.live_roads(name), empire.defense.pressed(name, world.time));
    maintenance.update(world, room, layouts, config.at(name), &assessment, tiles);
    maintenance.look_out(world, room, &empire.intel, &empire.defense);
    Some(())
}

pub(super) fn logistics(empire: &mut Empire, name: RoomName) -> Option<()> {
    let Empire { world, economy, ledger, roster, layouts, construction, hauling, movement, launch, config, .. } =
        empire;
    let (room, settings) = (world.room(name)?, config.at(name));
    let emptied = construction.salvage(world, room).into_iter();
    let colonizing = empire.missions.get::<Colonizing>();
    let emptied = emptied.chain(colonizing.into_iter().flat_map(|it| it.inheritance(name)));
    hauling.submit(name, emptied.chain(empire.industry.requests(world.time, name).iter().copied()).collect());
    let assessment = economy.assessment(name).copied().unwrap_or_default();
    let inputs = hauling::Inputs {
        assessment: if colonizing.is_some_and(|it| it.is_abandoned(name)) {
            assessment.without_reserves()
        } else {
            assessment
        },
        charged: empire.governor.lasting_charge(),
        plan: layouts.plan(name),
        site: construction.queue(name).first(),
        roster,
        settings,
        is_attacked: empire.defense.posture(name, world.time) == Posture::Attack,
    };
    let lost = hauling.update(world, room, &mut movement.paths, inputs);
    if lost > 0 {
        ledger.spend(name, Cause::LinkLoss, lost);
    }
    hauling.colony_mut(name)?.submit_shortfall(empire.routes.lack_of_haulers(name));
    hauling.evaluate(world, room, roster, settings, launch.lease(Class::Logistics)?);
    Some(())
}

pub(super) fn population(empire: &mut Empire, name: RoomName) -> Option<()> {
    let Empire { world, population, roster, launch, governor, missions, .. } = empire;
    let room = world.room(name)?;
    let is_informed = !empire.economy.is_provisional(world, name);
    let Some(hauling) = empire.hauling.colony(name).filter(|colony| is_informed && colony.is_current(world.time))
    else {
        // A plan without logistics' or the economy's word would withdraw demand that took a lease to approve.
        population.suspend(name);
        // The economy's word comes in the next tick, which is worth waiting for. Logistics' may take long.
        if is_informed {
            staffing::spawn_essentials(world, room);
        }
        return None;
    };
    let defense = empire.defense.demand(name, missions.kinds().flat_map(|kind| kind.fighters(room)));
    let planned = || {
        population
            .lines(name)
            .iter()
            .map(|line| line.request)
            .filter(|request| request.role.fights() || request.rank == SpawnPriority::Defense)
    };
    let is_as_planned = planned().count() == defense.len() && planned().all(|old| defense.contains(&old));
    if population.is_due(world, room, roster, launch) || !is_as_planned {
        let (settings, tier) = (empire.config.at(name), governor.tier());
        let cpu_is_scarce = is_cpu_scarce(world, governor);
        let relieved =
            &[empire.industry.relieved_sources(world, roster, name), empire.creeps.posts_on_leave(world, roster, name)]
                .concat();
        staffing::assign_posts(world, room, roster, hauling.depots());
        let inputs = staffing::Inputs {
            settings,
            tier,
            cpu_is_scarce,
            assessment: empire.economy.assessment(name).copied().unwrap_or_default(),
            ledger: &empire.ledger,
            hauling,
            backlog: empire.construction.backlog(world, name),
            repairs: empire.maintenance.demand(name),
            upgrade_boost: empire.outlets.upgrade_boost(name),
            industry: empire.industry.staffing(room, settings),
            outside: missions.kinds().flat_map(|kind| kind.staffing(world, room)).collect(),
            defense,
            leaving: missions.get::<Colonizing>().and_then(|it| it.last_workers(world, room, roster)),
        };
        let (demand, hub) = (&staffing::demand(world, room, roster, &inputs), hauling.depots().hub);
        let terms = spawning::Terms { demand, relieved, hub, settings, tier, launch, cpu_is_scarce };
        population.plan(world, room, roster, &mut empire.movement.paths, &terms);
    }
    Some(())
}

pub(super) fn spawn(empire: &mut Empire, name: RoomName) -> Option<()> {
    let Empire { world, population, roster, ledger, config, .. } = empire;
    if roster.is_preparing(name) {
        population.release_groups(world, name, roster);
    }
    let (patience, nuke) =
        (config.at(name).of::<SpawnSettings>().patience, empire.maintenance.lands_in(name, world.time));
    let spent = population.spawn(world, world.room(name)?, roster, patience, nuke)?;
    ledger.spend(name, Cause::Spawn, spent);
    Some(())
}

/// Runs after the creeps, whose deeds it counts.
pub(super) fn network(empire: &mut Empire, name: RoomName) -> Option<()> {
    let Empire { world, routes, roster, construction, maintenance, movement, launch, .. } = empire;
    let inputs = routes::Inputs {
        world,
        room: world.room(name)?,
        hauling: empire.hauling.colony(name).filter(|colony| colony.is_current(world.time))?,
        plan: empire.layouts.plan(name),
        roster,
        construction,
        maintenance,
        is_failing_abroad: &|pos| empire.missions.get::<Remotes>().is_some_and(|it| it.is_failing(name, pos)),
        settings: empire.config.at(name),
        tier: empire.governor.tier(),
    };
    routes.update(&inputs, &mut movement.paths, launch.lease(Class::Infrastructure));
    Some(())
}
