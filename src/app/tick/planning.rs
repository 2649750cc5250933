//! Optional work, which runs under a lease, and the requests for the next tick's leases.

use crate::app::empire::Empire;
use crate::colony::construction::{HaulingWants, Inputs};
use crate::colony::roles::{BUILDER, REPAIRER, UPGRADER};
use crate::kernel::game::RoomName;
use crate::kernel::governor::{Class, LeaseRequest};
use crate::kernel::reasons::Named;

pub(super) fn layout(empire: &mut Empire, name: RoomName) -> Option<()> {
    let Empire { world, layouts, launch, config, .. } = empire;
    layouts.step(world, world.room(name)?, config.at(name), launch.lease(Class::Infrastructure));
    Some(())
}

pub(super) fn construction(empire: &mut Empire, name: RoomName) -> Option<()> {
    let Empire { world, layouts, construction, launch, config, economy, roster, population, .. } = empire;
    let (room, settings) = (world.room(name)?, config.at(name));
    construction.rescue(world, room, layouts, settings);
    let lease = launch.lease(Class::Infrastructure)?;
    let inputs = Inputs {
        may_spend: economy.assessment(name).is_none_or(|assessment| assessment.may_spend()),
        workers: roster.crew(world, name).filter(|(_, m)| [BUILDER, REPAIRER, UPGRADER].contains(&m.role)).count()
            as u32,
        staffed: !population.is_recovering(name),
        is_trampled: empire.defense.offences().is_trampled(name, world.time),
        arterials: empire.routes.arterials(name),
        hauling: empire.hauling.colony(name).map_or_else(HaulingWants::default, |colony| HaulingWants {
            border_link: colony.depots().border_site,
            is_surveying: colony.depots().awaits_border_survey(room),
            controller_container: colony.fleet().jam.most.is_some(),
            early_containers: world.colonies().any(|other| other.level() > room.level()),
        }),
        shields: &empire.maintenance.unshielded(name),
    };
    construction.pass(world, room, layouts, settings, lease, &inputs);
    construction
        .take_news(name)
        .iter()
        .for_each(|hold| empire.alerts.raise(world.time, &format_args!("{name}: {hold}")));
    Some(())
}

pub(super) fn requests(empire: &mut Empire) {
    let Empire { world, roster, population, missions, .. } = empire;
    for &class in Class::ALL {
        let of_features = match class {
            Class::Infrastructure => {
                [empire.layouts.request(world), empire.construction.request(world.time), empire.routes.request()]
            }
            Class::Logistics => [empire.hauling.request(world), None, None],
            Class::Scouting => [None; 3],
            Class::Intelligence => [empire.intel.request(world), None, None],
            Class::MineralDevelopment => [
                empire.industry.request(world),
                empire.balancing.lease_request(world, empire.config.settings()),
                empire.power_creeps.lease_request().or(empire.outlets.lease_request(world)),
            ],
            Class::RemoteDevelopment => [empire.portfolio.lease_request(), empire.expansion.lease_request(), None],
        };
        let all = of_features
            .into_iter()
            .chain(missions.lease_requests(class, world, roster))
            .chain([population.request(class)]);
        empire.launch.publish(class, all.flatten().reduce(more_urgent));
    }
    super::save(empire);
}

/// A class speaks with one voice: the first of its most urgent requests, with the extra work of any.
fn more_urgent(first: LeaseRequest, next: LeaseRequest) -> LeaseRequest {
    LeaseRequest { extra: first.extra || next.extra, ..if next.urgency > first.urgency { next } else { first } }
}
