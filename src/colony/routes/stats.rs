use super::Routes;
use crate::colony::routes::{Key, Method, Place, State};
use crate::kernel::feature::{Context, stats};
use crate::kernel::world::{Room, World};

stats! {
    /// Routes
    NETWORK(cx: &Context, room: &Room) {
        let routes = cx.get::<Routes>().routes(room.name);
        let count = |state| routes.iter().filter(|route| route.state == state).count();
        "logistics" {
            if let Some(totals) = cx.get::<Routes>().colony(room.name).map(|colony| colony.totals()) => {
                /// Energy that haulers have put down, in all.
                "energyDelivered" = totals.energy;
                /// Other goods that they have put down, in all.
                "goodsDelivered" = totals.goods;
                /// Loads delivered to their last unit, in all.
                "jobsCompleted" = totals.completed;
                /// Jobs that lapsed, and loads that died with their hauler, in all.
                "jobsAbandoned" = totals.abandoned;
            }
            /// Goods that wait on trusted routes because every hauler is busy.
            "shortfall" = cx.get::<Routes>().lack_of_haulers(room.name);
            /// Routes that moved less than was asked of them.
            "starved" = count(State::Starved);
            /// Routes on which nothing can move.
            "blocked" = count(State::Blocked);
            "routes" {
                let named = routes.iter().filter_map(|route| Some((name(cx.world, route.key)?, route)));
                "<route>" for (name, route) in named => {
                    /// Energy delivered, in all. A route is `in_` or `out_`, then a source's id or a kind of place, then `_link` if by link.
                    "delivered" = route.delivered;
                    /// The same a tick, smoothed.
                    "rate" = route.performance.rate;
                    /// What has waited for a whole rollup.
                    "shortfall" = route.shortfall;
                    /// 0 idle, 1 stocked, 2 moving, 3 starved, 4 blocked.
                    "state" = route.state as u32;
                    /// 0 full, 1 partial, 2 degraded, 3 blocked.
                    "support" = route.support as u32;
                    /// 0 unproven, 1 healthy, 2 strained, 3 failing.
                    "health" = route.performance.health() as u32;
                }
            }
        }
    }
}

/// `None` for a route that comes and goes, which would leave a series behind each time.
fn name(world: &World, key: Key) -> Option<String> {
    let place = match key.place {
        _ if key.is_passing() => return None,
        Place::Source(pos) => world.remembered(pos.room)?.sources().iter().find(|s| s.tile == pos.tile)?.id.clone(),
        place => place.to_string(),
    };
    Some(
        [if key.inbound { "in_" } else { "out_" }, &place, if key.method == Method::Link { "_link" } else { "" }]
            .concat(),
    )
}
