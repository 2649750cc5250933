use super::Population;
use super::settings::SpawnSettings;
use crate::kernel::feature::{Context, stats};
use crate::kernel::world::Room;
use crate::services::roster::Roster;
use crate::services::spawning::Line;

stats! {
    /// Population
    POPULATION(cx: &Context, room: &Room) {
        let (population, world, roster) = (cx.get::<Population>(), cx.world, cx.get::<Roster>());
        let lines = |role| population.lines(room.name).iter().filter(move |line| line.request.role == role);
        let sum = |role, figure: fn(&Line) -> u32| lines(role).map(figure).sum::<u32>();
        let roles = roster.roles().map(|role| (role, roster.of_role(world, room.name, role).count()));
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
                "<role>" for (role, body) in population.next(world, room, cx.settings().at(room.name).of::<SpawnSettings>().patience).into_iter() => {
                    /// The price of the body that is spawned next, under its role.
                    "cost" = body.cost();
                    /// How many of each part it has.
                    "<part>" in body.counts();
                }
            }
        }
    }
}
