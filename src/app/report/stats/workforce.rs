use super::stats;
use crate::app::empire::Empire;
use crate::colony::hauling::LinkClass;
use crate::kernel::reasons::Named;
use crate::kernel::world::Room;
use crate::services::roster::Role;
use crate::services::spawning::Line;

stats! {
    /// Population
    POPULATION(empire: &Empire, room: &Room) {
        let Empire { population, world, roster, .. } = empire;
        let lines = |role| population.lines(room.name).iter().filter(move |line| line.request.role == role);
        let sum = |role, figure: fn(&Line) -> u32| lines(role).map(figure).sum::<u32>();
        let roles = Role::ALL.iter().map(|&role| (role, roster.of_role(world, room.name, role).count()));
        "population" {
            /// 1 while a protected floor is unmet.
            "recovering" = population.is_recovering(room.name);
            /// Requests with a body on order.
            "queued" = population.lines(room.name).iter().filter(|line| line.order.is_some()).count();
            /// Requests that a lease or austerity holds back.
            "held" = population.lines(room.name).iter().filter(|line| line.held.is_some()).count();
            "roles" {
                "<role>" for (role, alive) in roles.filter(|&(role, alive)| alive > 0 || lines(role).next().is_some()) => {
                    /// Creeps of the role, those in a spawn included. A role that has no creep and no request is left out.
                    "alive" = alive;
                    /// The key parts of those that need no replacement yet: CARRY for haulers, WORK for workers, weapons for fighters.
                    "parts" = sum(role, |line| line.parts);
                    /// The key parts that the plan has approved.
                    "wanted" = sum(role, |line| line.request.parts);
                }
            }
            "next" {
                "<role>" for (role, body) in population.next(world, room, empire.config.settings().population.patience).into_iter() => {
                    /// The price of the body that is spawned next, under its role.
                    "cost" = body.cost();
                    /// How many of each part it has.
                    "<part>" in body.counts();
                }
            }
        }
    }
}

stats! {
    /// Hauling and links
    HAULING(empire: &Empire, room: &Room) {
        let world = &empire.world;
        if let Some(colony) = empire.logistics.colony(room.name) => {
            let (fleet, depots) = (colony.fleet(), colony.depots());
            "hauling" {
                let conditions = depots.producers.iter().map(|it| colony.condition(world, it)).collect::<Vec<_>>();
                /// Haulers' jobs under way.
                "jobs" = colony.jobs().len();
                /// The CARRY parts that distance and income call for.
                "computed" = fleet.computed;
                /// Haulers added on evidence.
                "granted" = fleet.granted;
                /// The share of their ticks in which haulers had nothing to do, smoothed.
                "idleShare" = fleet.idle_share;
                /// Energy that waits at the sources.
                "waiting" = depots.producers.iter().map(|it| colony.waiting_at(world, it)).sum::<u32>();
                /// Sources whose buffer is full.
                "full" = conditions.iter().filter(|it| it.is_full()).count();
                /// Sources that are empty, unstaffed or cut off.
                "starved" = conditions.iter().filter(|it| it.is_starved()).count();
                /// Energy in the controller's container or pile.
                "controllerBuffer" = depots.pad.map(|pad| colony.buffer_stock(world, room, &pad));
            }
            "links" {
                let of_class = |class| depots.links.all().iter().filter(move |it| it.1 == Some(class));
                /// Links that could serve two places, and so serve none.
                "unclassed" = depots.links.all().iter().filter(|it| it.1.is_none()).count();
                "<class>" for (class, count) in LinkClass::ALL.iter().map(|&it| (it, of_class(it).count())).filter(|it| it.1 > 0) => {
                    /// The links of a class: `source`, `storage` or `controller`.
                    "count" = count;
                    /// The energy in them.
                    "energy" = of_class(class).map(|(link, _)| world.energy(link.handle)).sum::<u32>();
                }
            }
        }
    }
}
