//! Optional work, which runs under a lease, and the requests for the next tick's leases.

use crate::app::empire::Empire;
use crate::colony::construction::Inputs;
use crate::kernel::game::RoomName;
use crate::kernel::governor::{Class, LeaseRequest};
use crate::services::roster::Role;

pub(super) fn layout(empire: &mut Empire, name: RoomName) -> Option<()> {
    let Empire { world, layouts, launch, config, .. } = empire;
    layouts.step(world, world.room(name)?, config.settings(), launch.lease(Class::Infrastructure)?);
    Some(())
}

pub(super) fn construction(empire: &mut Empire, name: RoomName) -> Option<()> {
    let Empire { world, layouts, construction, launch, config, economy, roster, population, .. } = empire;
    let (room, settings) = (world.room(name)?, config.settings());
    construction.rescue(world, room, layouts, settings);
    let lease = launch.lease(Class::Infrastructure)?;
    let inputs = Inputs {
        may_spend: economy.assessment(name).is_none_or(|assessment| assessment.may_spend()),
        workers: roster
            .crew(world, name)
            .filter(|(_, m)| matches!(m.role, Role::Builder | Role::Repairer | Role::Upgrader))
            .count() as u32,
        staffed: !population.is_recovering(name),
        arterials: empire.network.arterials(name),
    };
    construction.pass(world, room, layouts, settings, lease, &inputs);
    construction
        .take_news(name)
        .iter()
        .for_each(|hold| empire.alerts.raise(world.time, &format_args!("{name}: {hold}")));
    Some(())
}

pub(super) fn requests(empire: &mut Empire) {
    let Empire { world, layouts, construction, logistics, population, launch, .. } = empire;
    let (now, infrastructure) = (world.time, Class::Infrastructure);
    let requests = [
        layouts.request(world),
        construction.request(now),
        population.request(infrastructure),
        empire.network.request(),
    ];
    launch.publish(infrastructure, most_urgent(&requests));
    launch.publish(Class::Logistics, most_urgent(&[logistics.request(now), population.request(Class::Logistics)]));
    let scouting = [empire.operations.scouting.request(world, &empire.roster), population.request(Class::Scouting)];
    launch.publish(Class::Scouting, most_urgent(&scouting));
    let industry =
        [empire.industry.request(world, empire.config.settings()), population.request(Class::MineralDevelopment)];
    launch.publish(Class::MineralDevelopment, most_urgent(&industry));
    launch.publish(Class::Intelligence, empire.intel.request(world));
    launch.publish(Class::RemoteDevelopment, empire.operations.development_request(world));
    super::save(empire);
}

/// A class speaks with one voice: the first of its most urgent requests, with the extra work of any.
fn most_urgent(requests: &[Option<LeaseRequest>]) -> Option<LeaseRequest> {
    let extra = requests.iter().flatten().any(|request| request.extra);
    requests
        .iter()
        .flatten()
        .rev()
        .max_by_key(|request| request.urgency)
        .map(|&request| LeaseRequest { extra, ..request })
}
