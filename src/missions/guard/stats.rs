use super::Guards;
use crate::kernel::feature::{Context, stats};
use crate::kernel::world::Room;

stats! {
    /// Guards
    ZONE(cx: &Context, room: &Room) {
        if let Some(zone) = cx.get::<Guards>().zones.get(room.name) => {
            "defense" {
                "zone" {
                    /// 0 ready, 1 mobilising, 2 pending.
                    "standing" = zone.standing as u32;
                    /// Its rooms that hold armed strangers or an invader core.
                    "calls" = zone.calls.len();
                    /// The RANGED_ATTACK parts that they take.
                    "need" = zone.need;
                    /// Rooms of the ring around it that hold a player's armed creeps.
                    "alerts" = zone.alerts.len();
                }
            }
        }
    }
}
