//! The stages that look and work beyond the colonies.

use crate::app::empire::Empire;
use crate::colony::defense::Adequacy;
use crate::empire::expansion::Expansion;
use crate::empire::portfolio::Portfolio;
use crate::kernel::game::RoomName;
use crate::kernel::governor::{Class, Launch};
use crate::missions::guard::Guards;
use crate::missions::remote::Remotes;
use crate::missions::{Home, Liaison, Missions};
use crate::services::intel::IntelSettings;
use crate::services::movement::Paths;

/// Ticks between two checks for dangers that have run out.
const DANGER_PERIOD: u32 = 25;

pub(super) fn observe(empire: &mut Empire) {
    let Empire { world, intel, movement, missions, governor, config, .. } = empire;
    let (now, before) = (world.time, intel.revision());
    let avoided = config.avoided().iter().copied().chain(empire.flags.avoided().map(|(room, _)| room));
    intel.note_avoided(avoided.filter(|&room| !world.is_colony(room)).collect());
    intel.note_tamed(missions.get::<Remotes>().map(|remotes| remotes.tamed(now)).unwrap_or_default());
    intel.note_guarding(missions.get().map(Guards::guarding).unwrap_or_default());
    intel.observe(world, config.settings().of::<IntelSettings>(), &|name| empire.defense.diplomacy().is_friend(name));
    if intel.revision() != before || movement.paths.threats_read.take_staggered(now, DANGER_PERIOD, 0) {
        movement.paths.set_threats(intel.threats(now));
    }
    missions.kinds_mut().for_each(|kind| kind.observe(world));
    if let Some(budget) = governor.reclaim_budget() {
        governor.record_reclaim(intel.reclaim(now, budget));
    }
}

/// The features that plan beyond the home room.
struct Planners<'a> {
    missions: &'a mut Missions,
    portfolio: &'a mut Portfolio,
    expansion: &'a mut Expansion,
    paths: &'a mut Paths,
    launch: &'a Launch,
}

/// What other features have decided about a colony, for those that plan beyond it.
fn home(empire: &mut Empire, name: RoomName) -> Option<(Home<'_>, Planners<'_>)> {
    let Empire { world, missions, portfolio, expansion, movement, launch, governor, .. } = empire;
    let home = Home {
        world,
        room: world.room(name)?,
        settings: empire.config.at(name),
        config: &empire.config,
        intel: &empire.intel,
        value: &empire.value,
        roster: &empire.roster,
        industry: &empire.industry,
        depots: empire.hauling.colony(name).filter(|colony| colony.is_current(world.time))?.depots(),
        assessment: empire.economy.assessment(name).copied(),
        tier: governor.tier(),
        charged: governor.lasting_charge(),
        cpu_is_scarce: super::colony::is_cpu_scarce(world, governor),
        is_recovering: empire.population.is_recovering(name),
        is_attacked: empire.defense.is_besieged(name)
            || empire.defense.battle(name, world.time).is_some_and(|battle| battle.adequacy != Adequacy::Adequate),
        is_starting: empire.is_starting,
        takeover: empire.takeover.hold(),
        is_relieved: &|_| false,
    };
    Some((home, Planners { missions, portfolio, expansion, paths: &mut movement.paths, launch }))
}

pub(super) fn operations(empire: &mut Empire, name: RoomName) -> Option<()> {
    let (home, Planners { missions, portfolio, expansion, paths, launch }) = home(empire, name)?;
    let is_round = portfolio.review(home, missions, paths, launch.lease(Class::RemoteDevelopment));
    if portfolio.should_look_ahead(home, is_round) {
        missions.look_ahead(home, paths);
        expansion.weigh(home, missions);
    }
    if is_round {
        empire.portfolio.publish_prices(
            (&empire.world, empire.config.settings(), &empire.governor),
            name,
            &mut empire.value,
        );
    }
    let Empire { world, hauling, missions, movement, roster, industry, config, .. } = empire;
    if is_round {
        missions.kinds().flat_map(|kind| kind.boosts(name)).for_each(|it| industry.request_stock(world.time, name, it));
        for veteran in missions.kinds_mut().flat_map(|kind| kind.discharge(world, name)) {
            industry.unboost_veteran(world, veteran, config.at(name));
        }
    }
    let (room, settings, hauling, paths) =
        (world.room(name)?, config.at(name), hauling.colony_mut(name)?, &mut movement.paths);
    let colony = &mut Liaison { world, room, settings, industry, roster, hauling, paths, is_round };
    missions.kinds_mut().for_each(|kind| kind.liaise(colony));
    Some(())
}

pub(super) fn assess(empire: &mut Empire) {
    if let Some(lease) = empire.launch.lease(Class::Intelligence) {
        empire.intel.assess(&empire.world, lease);
    }
}

pub(super) fn scout(empire: &mut Empire, name: RoomName) -> Option<()> {
    empire.launch.lease(Class::Scouting)?;
    let (home, Planners { missions, paths, launch, .. }) = home(empire, name)?;
    missions.develop(home, paths, Class::Scouting, launch.lease(Class::Scouting)?);
    Some(())
}

/// Weighs candidates, places sites abroad and chooses the next colony.
pub(super) fn develop(empire: &mut Empire, name: RoomName) -> Option<()> {
    empire.launch.lease(Class::RemoteDevelopment)?;
    let (home, Planners { missions, portfolio, expansion, paths, launch }) = home(empire, name)?;
    let lease = launch.lease(Class::RemoteDevelopment)?;
    let has_news = missions.develop(home, paths, Class::RemoteDevelopment, lease)
        | missions.get_mut().is_some_and(|colonizing| expansion.expand(home, colonizing, paths, lease));
    has_news.then(|| portfolio.hasten(name))
}
