use super::Hauling;
use crate::colony::hauling::LinkClass;
use crate::kernel::feature::{Context, stats};
use crate::kernel::reasons::Named;
use crate::kernel::world::Room;

stats! {
    /// Hauling and links
    HAULING(cx: &Context, room: &Room) {
        let world = cx.world;
        if let Some(colony) = cx.get::<Hauling>().colony(room.name) => {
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
                    /// The links of a class: `source`, `storage`, `controller` or `border`.
                    "count" = count;
                    /// The energy in them.
                    "energy" = of_class(class).map(|(link, _)| world.energy(link.handle)).sum::<u32>();
                }
            }
        }
    }
}
