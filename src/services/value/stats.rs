use super::Value;
use crate::kernel::feature::{Context, stats};
use crate::kernel::world::Room;

stats! {
    /// Value
    VALUE(cx: &Context) {
        "value" {
            let value = cx.get::<Value>();
            /// The price of one CPU, in energy. Optional work that brings less is shed.
            "cpu" = value.cpu();
            /// The share of the CPU limit that missions get on top of their plan, since it went unused. Negative while colonies need more than theirs.
            "windfall" = value.windfall();
            "prices" {
                /// The market's price in energy, for each resource that has one and that the bot has lately priced.
                "<resource>" in value.known_prices();
            }
        }
    }
}

stats! {
    /// Value
    COLONY(cx: &Context, room: &Room) {
        "value" {
            /// The price of one tick of a spawn, in energy.
            "spawnTime" = cx.get::<Value>().spawn_time(room.name);
            /// What more energy is worth to the colony, from 0 to 1.
            "energy" = cx.get::<Value>().energy(room.name);
        }
    }
}
