use super::LOT;
use super::Outlets;
use crate::kernel::feature::{Context, stats};
use crate::kernel::game::{Resource, StructureType};
use crate::kernel::world::Room;

stats! {
    /// Surplus
    SURPLUS(cx: &Context, room: &Room) {
        let outlets = cx.get::<Outlets>();
        if let Some(funnel) = outlets.funnel() => {
            /// 1 for the colony that gets the others' surplus.
            "funnelled" = funnel == room.name;
        }
        if let Some(plan) = outlets.plans.get(room.name) => {
            "surplusWorth" {
                /// What a unit of energy brings an RCL8 colony in `controller`, `ramparts`, `funnel`, `power`,
                /// `batteries`, `sales` or `nuker`. It is 0 for a use that is closed.
                "<use>" in plan.outlets.iter().map(|it| (it.kind, it.worth.as_ref().map_or(0.0, |sum| sum.total() / LOT as f32)));
            }
        }
        if let Some(load) = room.mine(StructureType::Nuker).next().map(|nuker| cx.world.stock(nuker.handle)) => {
            "nuker" {
                /// The nuker's energy, of 300,000.
                "energy" = load.energy();
                /// Its ghodium, of 5,000.
                "ghodium" = load.get(Resource::Ghodium);
            }
        }
    }
}
